package link

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"errors"
	"log/slog"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/starstep-engine/starstep/netsync/internal/portmap"
)

// Config describes an Endpoint. The zero value listens on a free port of every
// address, with a new key, and contacts nobody.
type Config struct {
	Key       ed25519.PrivateKey
	Listen    string         // "host:port"; either may be left out
	Socket    net.PacketConn // used in place of Listen, and closed with the Endpoint
	Advertise string         // if set, the only address in the Contact
	Relay     string         // a relay's word, to open a new match on that relay
	MapPort   bool           // ask the router to forward a port
	Log       *slog.Logger
}

// Endpoint listens and dials on one UDP socket. It is safe for concurrent use.
type Endpoint struct {
	id         ID
	tls        *tls.Config
	log        *slog.Logger
	socket     net.PacketConn
	loopback   bool
	advertised netip.AddrPort
	lease      *portmap.Lease // nil without a mapped port
	direct     *quic.Transport
	pingers    *pingers // nil unless this is a relay
	accepted   chan *Conn
	strangers  atomic.Int32 // connections taken and not yet admitted

	ctx     context.Context // done once Close has closed the connections
	cancel  context.CancelFunc
	running sync.WaitGroup
	closing sync.Once

	mu      sync.Mutex
	closed  bool
	own     []netip.AddrPort
	ownAt   time.Time      // when own was read
	seen    netip.AddrPort // where a peer that we dialled sees us
	conns   map[*Conn]struct{}
	probing map[*candidateList]struct{}
	punched map[ID]*candidateList
	tunnel  *tunnel // nil without a relay
}

// Listen opens an Endpoint. It waits for the relay and the router, if config
// asks for them, so that the first Contact is complete. The context bounds that
// wait alone.
func Listen(ctx context.Context, config Config) (*Endpoint, error) {
	return newEndpoint(ctx, config, nil)
}

func newEndpoint(ctx context.Context, config Config, relay *pingers) (*Endpoint, error) {
	if config.Key == nil {
		config.Key = NewKey()
	}
	tlsConfig, err := newTLS(config.Key)
	if err != nil {
		return nil, err
	}
	if config.Socket == nil {
		if config.Socket, err = openSocket(config.Listen); err != nil {
			return nil, err
		}
	}
	// With a reset key, a restarted process ends its old connections at once.
	resetKey := quic.StatelessResetKey(derive(config.Key.Seed(), "stateless reset"))
	e := &Endpoint{
		id:       IDOf(config.Key),
		tls:      tlsConfig,
		log:      cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		socket:   config.Socket,
		loopback: addrPort(config.Socket.LocalAddr()).Addr().IsLoopback(),
		direct:   &quic.Transport{Conn: forQUIC(config.Socket), StatelessResetKey: &resetKey},
		pingers:  relay,
		accepted: make(chan *Conn, maxStrangers),
		conns:    map[*Conn]struct{}{},
		probing:  map[*candidateList]struct{}{},
		punched:  map[ID]*candidateList{},
	}
	e.ctx, e.cancel = context.WithCancel(context.WithoutCancel(ctx))
	if err := e.start(ctx, config); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

func (e *Endpoint) start(ctx context.Context, config Config) (err error) {
	if config.Advertise != "" {
		if e.advertised, err = resolveAdvertised(config.Advertise, e.LocalAddr().Port()); err != nil {
			return err
		}
	}
	if err := e.serve(e.direct); err != nil {
		return err
	}
	e.answerProbes()
	if config.Relay != "" {
		if err := e.openOnRelay(ctx, config.Relay); err != nil {
			return err
		}
	}
	if config.MapPort {
		return e.mapPort(ctx)
	}
	return nil
}

// spawn runs f in a goroutine that Close waits for, unless Close has begun.
// The caller holds mu.
func (e *Endpoint) spawn(f func()) bool {
	if !e.closed {
		e.running.Go(f)
	}
	return !e.closed
}

// ID returns the fingerprint of the endpoint's key.
func (e *Endpoint) ID() ID { return e.id }

// LocalAddr returns the address that the socket is bound to.
func (e *Endpoint) LocalAddr() netip.AddrPort { return addrPort(e.socket.LocalAddr()) }

// Contact tells others how to reach this endpoint. It changes when the machine
// moves, and when a peer or the router reveals an outside address.
func (e *Endpoint) Contact() Contact {
	e.mu.Lock()
	defer e.mu.Unlock()
	c := Contact{ID: e.id}
	var mapped, seenByRelay netip.AddrPort
	if e.lease != nil {
		mapped = e.lease.Addr()
	}
	if e.tunnel != nil {
		c.pass, seenByRelay = e.tunnel.pass, e.tunnel.seen
	}
	if e.advertised.IsValid() {
		c.Addrs = []netip.AddrPort{e.advertised}
		return c
	}
	if time.Since(e.ownAt) > time.Second {
		e.own, e.ownAt = ownAddrs(e.LocalAddr()), time.Now()
	}
	for _, addr := range append([]netip.AddrPort{mapped, seenByRelay, e.seen}, e.own...) {
		if e.mayUse(addr) && !slices.Contains(c.Addrs, addr) {
			c.Addrs = append(c.Addrs, addr)
		}
	}
	return c
}

// mayUse keeps an endpoint on loopback away from every other address.
func (e *Endpoint) mayUse(addr netip.AddrPort) bool {
	return dialable(addr) && (!e.loopback || addr.Addr().IsLoopback())
}

// Close ends every connection, gives back a mapped port and closes the socket.
// What a connection has not yet sent is lost.
func (e *Endpoint) Close() (err error) {
	e.closing.Do(func() {
		e.mu.Lock()
		e.closed = true
		conns, tunnel := slices.Collect(maps.Keys(e.conns)), e.tunnel
		e.mu.Unlock()

		if tunnel != nil {
			tunnel.close(conns)
		}
		for _, c := range conns {
			c.Close("")
		}
		e.cancel()
		err = errors.Join(e.socket.Close(), e.direct.Close())
		e.running.Wait()
	})
	return err
}
