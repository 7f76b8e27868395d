package link

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// idleReason closes an idle match's connections. Peers don't come back after it.
const idleReason = "the match was idle for too long"

// RelayLimits bounds what a relay does for those who hold its word.
type RelayLimits struct {
	Matches int           // at once
	Peers   int           // in one match
	Rate    int           // bytes a second forwarded for one match
	Idle    time.Duration // a match in which no peer asks for another is closed after this
}

// DefaultRelayLimits suits a small rented server.
func DefaultRelayLimits() RelayLimits {
	return RelayLimits{Matches: 64, Peers: 256, Rate: 2 << 20, Idle: time.Hour}
}

// Relay introduces the peers of a match to each other, and forwards their
// packets when they cannot punch through. It cannot read what it forwards.
type Relay struct {
	endpoint *Endpoint
	limits   RelayLimits
	secret   []byte
	running  sync.WaitGroup

	mu    sync.Mutex
	rooms map[ticket]*room
}

// A room holds the peers of one match. Relay.mu guards peers.
type room struct {
	peers  map[ID]*Conn
	budget *rate.Limiter
	idle   *time.Timer
}

// ListenRelay starts a relay. Its word depends on its key and addresses alone.
func ListenRelay(ctx context.Context, config Config, limits RelayLimits) (*Relay, error) {
	if config.Key == nil {
		config.Key = NewKey()
	}
	endpoint, err := newEndpoint(ctx, config, new(pingers))
	if err != nil {
		return nil, err
	}
	secret := derive(config.Key.Seed(), "relay word")
	r := &Relay{endpoint: endpoint, limits: limits, secret: secret[:secretSize], rooms: map[ticket]*room{}}
	r.running.Go(func() {
		for {
			c, err := endpoint.Accept(endpoint.ctx)
			if err != nil {
				return
			}
			r.running.Go(func() { r.serve(c) })
		}
	})
	return r, nil
}

// Word returns what a host needs to use the relay.
func (r *Relay) Word() string { return relayWord(r.Contact(), r.secret) }

// Contact returns the relay's addresses.
func (r *Relay) Contact() Contact { return r.endpoint.Contact() }

// Close stops the relay.
func (r *Relay) Close() error {
	defer r.running.Wait()
	return r.endpoint.Close()
}

func (r *Relay) serve(c *Conn) {
	stream, err := c.AcceptStream(c.Context())
	if err != nil {
		return
	}
	var t ticket
	if _, err := io.ReadFull(stream, t[:]); err != nil || !t.valid(r.secret) {
		r.refuse(c, "that is not this relay's word")
		return
	}
	room, replaced, err := r.enter(t, c)
	if err != nil {
		r.refuse(c, err.Error())
		return
	}
	defer r.leave(t, room, c)
	if replaced != nil {
		replaced.Close("the same peer connected again")
	}
	c.Admit()
	_ = stream.Close() // a failure shows in Receive
	var whole reassembler
	for {
		datagram, err := c.Receive(c.Context())
		if err != nil {
			return
		}
		r.route(room, c, whole.add(datagram))
	}
}

func (r *Relay) refuse(c *Conn, reason string) {
	r.endpoint.log.Debug("refused a peer", "address", c.RemoteAddr(), "reason", reason)
	c.Close(reason)
}

// enter puts c in its match's room, in place of any connection with its key.
func (r *Relay) enter(t ticket, c *Conn) (_ *room, replaced *Conn, _ error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := r.rooms[t]
	if m == nil {
		if len(r.rooms) >= r.limits.Matches {
			return nil, nil, fmt.Errorf("the relay is at its limit of %d matches", r.limits.Matches)
		}
		m = &room{peers: map[ID]*Conn{}, budget: rate.NewLimiter(rate.Limit(r.limits.Rate), r.limits.Rate)}
		m.idle = time.AfterFunc(r.limits.Idle, func() { r.closeIdle(m) })
		r.rooms[t] = m
		r.endpoint.log.Info("a match opened", "matches", len(r.rooms))
	}
	replaced = m.peers[c.peer]
	if replaced == nil && len(m.peers) >= r.limits.Peers {
		return nil, nil, fmt.Errorf("the match is at the relay's limit of %d peers", r.limits.Peers)
	}
	m.peers[c.peer] = c
	return m, replaced, nil
}

func (r *Relay) leave(t ticket, m *room, c *Conn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if m.peers[c.peer] != c {
		return
	}
	delete(m.peers, c.peer)
	if len(m.peers) == 0 {
		m.idle.Stop()
		delete(r.rooms, t)
		r.endpoint.log.Info("a match closed", "matches", len(r.rooms))
	}
}

func (r *Relay) closeIdle(m *room) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range m.peers {
		go c.Close(idleReason)
	}
}

// route acts on one datagram. It looks for the addressee in the sender's room
// alone, and names the sender by the key that it proved.
func (r *Relay) route(m *room, from *Conn, datagram []byte) {
	kind, peer, body := openEnvelope(datagram)
	r.mu.Lock()
	to := m.peers[peer]
	if to != nil {
		m.idle.Reset(r.limits.Idle)
	}
	r.mu.Unlock()
	if to == nil {
		return
	}
	send := func(to *Conn, kind byte, about ID, body []byte) {
		if m.budget.AllowN(time.Now(), envelopeSize+len(body)) {
			to.queue(envelope(kind, about, body))
		}
	}
	switch kind {
	case forward:
		send(to, forward, from.peer, body)
	case introduce:
		send(to, introduce, from.peer, appendAddr(nil, addrPort(from.session.RemoteAddr())))
		send(from, introduce, to.peer, appendAddr(nil, addrPort(to.session.RemoteAddr())))
	}
}
