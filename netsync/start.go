package netsync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/link"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

// ProtocolVersion returns the newest version of the match protocol. Each connection speaks the newest
// that both its ends have.
func ProtocolVersion() int { return protocol.Version }

// Host begins a match of the game that id names, and returns once others can join it. The context
// bounds only that.
func Host(ctx context.Context, def lockstep.Definition, id lockstep.Identity, opts HostOptions) (*Match, error) {
	opts.Name = cmp.Or(opts.Name, hostName)
	m, err := newMatch(opts.Options)
	if err != nil {
		return nil, err
	}
	plan, err := opts.plan(id)
	if err == nil {
		err = m.listen(ctx, newSecret(), link.Config{Listen: opts.Listen, Advertise: opts.Advertise, Relay: opts.Relay})
	}
	if err != nil {
		m.release()
		return nil, err
	}
	return m.host(def, plan)
}

// Solo plays alone, with no socket. The options about players and addresses do not apply.
func Solo(def lockstep.Definition, id lockstep.Identity, opts HostOptions) (*Match, error) {
	opts.Name, opts.Players, opts.Dedicated = cmp.Or(opts.Name, playerName), 1, false
	opts.ManualStart, opts.Lineup = false, false
	plan, err := opts.plan(id)
	if err != nil {
		return nil, err
	}
	plan.Marks = nil // without a key of its own, it goes by name
	m, err := newMatch(opts.Options)
	if err != nil {
		return nil, err
	}
	return m.host(def, plan)
}

// Join joins the match of an invite, and returns once the host has let this peer in. The context
// bounds only that: a snapshot may still be [Loading]. For a player who comes back to find other players
// but no host, it returns while [Stranded], and the match goes on once most of them are back.
func Join(ctx context.Context, def lockstep.Definition, invite string, opts JoinOptions) (*Match, error) {
	if err := lockstep.CheckStepTime(def.StepTime); err != nil {
		return nil, err
	}
	inv, err := parseInvite(invite)
	if err != nil {
		return nil, err
	}
	m, err := newMatch(opts.Options)
	if err != nil {
		return nil, err
	}
	if err := m.listen(ctx, inv.secret, link.Config{Listen: cmp.Or(opts.Listen, inv.host.ListenAddr())}); err != nil {
		m.release()
		return nil, err
	}
	m.invite = inv.String()
	m.node, m.sim = protocol.Join(m.now(), m.config(def), withPeer(m.keyring.Directory, inv.host), opts.Spectate)
	m.start()
	select {
	case <-m.admitted:
		return m, nil
	case <-m.stranded:
		return m, nil
	case <-m.done:
		return nil, cmp.Or(m.Err(), ErrEnded)
	case <-ctx.Done():
		return nil, errors.Join(context.Cause(ctx), m.Close())
	}
}

// withPeer adds the peer of an invite to a saved directory. Either may be the older of the two, so
// a peer that is in both keeps the addresses of both.
func withPeer(saved protocol.Directory, invited link.Contact) protocol.Directory {
	peers := slices.Clone(saved.Peers)
	if i := slices.IndexFunc(peers, func(p protocol.Peer) bool { return link.ID(p.Key) == invited.ID }); i >= 0 {
		for _, addr := range contactOf(peers[i]).Addrs {
			if !slices.Contains(invited.Addrs, addr) {
				invited.Addrs = append(invited.Addrs, addr)
			}
		}
		peers = slices.Delete(peers, i, i+1)
	}
	saved.Peers = slices.Insert(peers, 0, peerOf(invited))
	return saved
}

func peerOf(c link.Contact) protocol.Peer {
	return protocol.Peer{Key: protocol.Key(c.ID), Contact: c.Append(nil)}
}

// contactOf reads the addresses that a peer gave for itself. If they are malformed it has none, and
// whatever they say, only the holder of its key will be accepted there.
func contactOf(p protocol.Peer) link.Contact {
	c, _, _ := link.ReadContact(p.Contact)
	c.ID = link.ID(p.Key)
	return c
}

func newMatch(opts Options) (*Match, error) {
	opts, err := opts.complete()
	if err != nil {
		return nil, err
	}
	return &Match{
		opts: opts, began: time.Now(),
		wake: make(chan struct{}, 1), jobs: make(chan protocol.Job, 1),
		admitted: make(chan struct{}), stranded: make(chan struct{}), done: make(chan struct{}), changed: make(chan struct{}),
		connections: map[protocol.LinkID]*connection{}, unsaved: map[string]func() error{},
		directorySaves: rate.NewLimiter(rate.Every(promptSaves*lookEvery), promptSaves),
	}, nil
}

// listen takes this peer's key and opens its socket.
func (m *Match) listen(ctx context.Context, s secret, config link.Config) (err error) {
	if m.keyring, err = openKeyring(m.opts.Dir, s, m.opts.Name); err != nil {
		return err
	}
	m.secret, m.opts.Name = s, m.keyring.Name
	config.Key, config.Socket, config.MapPort, config.Log = m.keyring.key(), m.opts.Socket, m.opts.MapPort, m.opts.Logger
	m.endpoint, err = link.Listen(ctx, config)
	switch {
	case errors.Is(err, link.ErrBadAddress), errors.Is(err, link.ErrBadWord):
		return fmt.Errorf("%w: %w", ErrInvalid, err)
	case errors.Is(err, link.ErrUnreachable):
		return relayError{err}
	}
	return err
}

// release gives back all that the match holds. The socket goes first, since that ends the goroutines
// that wait on it, and the files when nothing can still be writing them.
func (m *Match) release() {
	var err error
	if m.endpoint != nil {
		err = m.endpoint.Close()
	}
	m.running.Wait()
	if m.keyring != nil {
		err = errors.Join(err, m.keyring.close())
	}
	if m.recorder != nil {
		_ = m.recorder.Close() // it has warned of any error
	}
	if err != nil {
		m.opts.Logger.Warn("closing the match", "error", err)
	}
}

func (m *Match) config(def lockstep.Definition) protocol.Config {
	config := protocol.Config{Game: def, Name: m.opts.Name, Session: rand.Uint64(), PlantDesync: m.opts.PlantDesync, MaxSnapshot: int(m.opts.MaxSnapshot)}
	if m.opts.Record != nil {
		config.Record = m.record
	}
	if m.endpoint != nil {
		config.Self, config.Former = peerOf(m.endpoint.Contact()), m.keyring.formerKeys()
	}
	return config
}

func (m *Match) host(def lockstep.Definition, plan protocol.Plan) (_ *Match, err error) {
	m.mu.Lock() // the recorder may warn before there is a node
	if m.node, m.sim, err = protocol.Host(m.now(), m.config(def), plan); err == nil {
		m.updateInvite()
	}
	m.mu.Unlock()
	if err != nil {
		m.release()
		return nil, err
	}
	m.start()
	return m, nil
}
