package link

import (
	"context"
	"crypto/rand"
	"net/netip"
	"slices"
	"time"
)

const (
	eagerPause = 150 * time.Millisecond // between probes while a dial waits
	// restPause is between probes otherwise. Routers forget a quiet hole after 30 s or so.
	restPause = 5 * time.Second
	// freshFor is how long an answer counts: a round can go unanswered and be retried.
	freshFor = restPause + 2*time.Second
	maxWays  = maxAddrs + 4
)

// A trail keeps probing the ways to one peer. That finds the best of them, and
// holds our own router open to the peer. Endpoint.mu guards its fields.
type trail struct {
	contact   Contact
	ways      []*way
	best      *way      // the first to answer since the last silence
	bestAt    time.Time // when it last answered
	relayedAt time.Time // when the relay last had the peer
	began     time.Time
	eager     bool            // a dial is waiting
	seen      *netip.AddrPort // where to note how the peer sees us, if anywhere
	news      chan struct{}   // for the dial: something has answered
	stop      context.CancelFunc
}

// A way is one address at which a peer might be.
type way struct {
	addr     netip.AddrPort
	token    [8]byte
	stranger bool  // another peer answered there
	err      error // from the last attempt to send
}

// add returns the new way to addr, or nil if there already is one.
func (t *trail) add(addr netip.AddrPort) *way {
	if slices.ContainsFunc(t.ways, func(w *way) bool { return w.addr == addr }) {
		return nil
	}
	if len(t.ways) == maxWays {
		t.ways = slices.Delete(t.ways, maxAddrs, maxAddrs+1) // the oldest that is not the contact's
	}
	w := &way{addr: addr}
	rand.Read(w.token[:])
	t.ways = append(t.ways, w)
	return w
}

func (t *trail) announce() {
	select {
	case t.news <- struct{}{}:
	default:
	}
}

// follow probes a peer until the trail is stopped. The caller holds mu.
func (e *Endpoint) follow(peer Contact) *trail {
	ctx, stop := context.WithCancel(e.ctx)
	t := &trail{contact: peer, began: time.Now(), news: make(chan struct{}, 1), stop: stop}
	for _, addr := range peer.Addrs[:min(len(peer.Addrs), maxAddrs)] {
		t.add(addr)
	}
	e.trails[t] = struct{}{}
	e.spawn(func() {
		e.keepProbing(ctx, t)
		e.mu.Lock()
		defer e.mu.Unlock()
		delete(e.trails, t)
	})
	return t
}

// keepProbing rests while the best way answers. When it falls silent, all ways
// are tried again, quickly at first.
func (e *Endpoint) keepProbing(ctx context.Context, t *trail) {
	pause := eagerPause
	for {
		sent := time.Now()
		e.probeWays(t)
		if !sleep(ctx, pause) {
			return
		}
		e.mu.Lock()
		eager, answered := t.eager, !t.bestAt.Before(sent)
		e.mu.Unlock()
		switch {
		case eager:
		case answered:
			// The answer took less than this pause, so the next one should too.
			if !sleep(ctx, restPause-pause) {
				return
			}
			pause = time.Second / 2
		default:
			pause = min(2*pause, restPause)
		}
	}
}

func (e *Endpoint) probeWays(t *trail) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if time.Since(t.bestAt) > freshFor {
		t.best = nil
	}
	for _, w := range t.ways {
		if t.best == nil || t.best == w {
			w.err = e.sendProbe(probe{kind: ping, token: w.token}, w.addr)
		}
	}
	if e.tunnel != nil && t.contact.pass != nil {
		e.tunnel.send(introduce, t.contact.ID, nil)
	}
}

// answered takes in a pong.
func (e *Endpoint) answered(p probe) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for t := range e.trails {
		for _, w := range t.ways {
			if w.token != p.token {
				continue
			}
			w.stranger = p.from != t.contact.ID
			if !w.stranger && (t.best == nil || t.best == w) {
				t.best, t.bestAt = w, time.Now()
				if t.seen != nil {
					*t.seen = p.seen
				}
				t.announce()
			}
		}
	}
}

// sighted takes in an address that a peer's ping came from, or that the relay
// sees it at. Behind some routers the peer itself cannot know that address.
func (e *Endpoint) sighted(peer ID, addr netip.AddrPort, byRelay bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for t := range e.trails {
		if t.contact.ID != peer {
			continue
		}
		if byRelay {
			t.relayedAt = time.Now()
			t.announce()
		}
		if w := t.add(addr); w != nil {
			w.err = e.sendProbe(probe{kind: ping, token: w.token}, addr)
		}
	}
}

// Punch keeps holes open to these peers and no others, so that they can dial
// this endpoint and it can dial them. A hole between two routers opens only if
// both peers punch.
func (e *Endpoint) Punch(peers []Contact) {
	e.mu.Lock()
	defer e.mu.Unlock()
	old := e.punched
	e.punched = make(map[ID]*trail, len(peers))
	for _, peer := range peers {
		switch t := old[peer.ID]; {
		case peer.ID == e.id || e.punched[peer.ID] != nil:
		case t != nil && t.contact.Equal(peer):
			e.punched[peer.ID] = t
			delete(old, peer.ID)
		default:
			e.punched[peer.ID] = e.follow(peer)
		}
	}
	for _, t := range old {
		t.stop()
	}
}

// Reaches reports whether a peer given to Punch has answered in the last few
// seconds, directly or through the relay.
func (e *Endpoint) Reaches(peer ID) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	t := e.punched[peer]
	return t != nil && (time.Since(t.bestAt) <= freshFor || time.Since(t.relayedAt) <= freshFor)
}

// sleep reports whether d passed before ctx was done.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
