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
	freshFor      = restPause + 2*time.Second
	maxCandidates = maxAddrs + 4
)

// A candidateList holds the addresses at which one peer might be, as in ICE.
// Probing them finds the best, and holds our own router open to the peer.
// Endpoint.mu guards its fields.
type candidateList struct {
	contact    Contact
	candidates []*candidate
	best       *candidate // the first to answer since the last silence
	bestAt     time.Time  // when it last answered
	fragments  bool       // best is a relay that takes them
	relayedAt  time.Time  // when the relay last had the peer
	began      time.Time
	eager      bool            // a dial is waiting
	seen       *netip.AddrPort // where to note how the peer sees us, if anywhere
	news       chan struct{}   // for the dial: something has answered
	stop       context.CancelFunc
}

// A candidate is one address at which a peer might be.
type candidate struct {
	addr     netip.AddrPort
	token    [8]byte
	stranger bool  // another peer answered there
	err      error // from the last attempt to send
}

// add returns the new candidate for addr, or nil if there already is one.
func (list *candidateList) add(addr netip.AddrPort) *candidate {
	if slices.ContainsFunc(list.candidates, func(c *candidate) bool { return c.addr == addr }) {
		return nil
	}
	if len(list.candidates) == maxCandidates {
		list.candidates = slices.Delete(list.candidates, maxAddrs, maxAddrs+1) // the oldest that is not the contact's
	}
	c := &candidate{addr: addr}
	rand.Read(c.token[:])
	list.candidates = append(list.candidates, c)
	return c
}

func (list *candidateList) announce() {
	select {
	case list.news <- struct{}{}:
	default:
	}
}

// startProbing probes a peer until its list is stopped. The caller holds mu.
func (e *Endpoint) startProbing(peer Contact) *candidateList {
	ctx, stop := context.WithCancel(e.ctx)
	list := &candidateList{contact: peer, began: time.Now(), news: make(chan struct{}, 1), stop: stop}
	for _, addr := range peer.Addrs[:min(len(peer.Addrs), maxAddrs)] {
		list.add(addr)
	}
	e.probing[list] = struct{}{}
	e.spawn(func() {
		e.keepProbing(ctx, list)
		e.mu.Lock()
		defer e.mu.Unlock()
		delete(e.probing, list)
	})
	return list
}

// keepProbing rests while the best candidate answers. When it falls silent, all
// are tried again, quickly at first.
func (e *Endpoint) keepProbing(ctx context.Context, list *candidateList) {
	pause := eagerPause
	for {
		sent := time.Now()
		e.probeCandidates(list)
		if !sleep(ctx, pause) {
			return
		}
		e.mu.Lock()
		eager, answered := list.eager, !list.bestAt.Before(sent)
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

func (e *Endpoint) probeCandidates(list *candidateList) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if time.Since(list.bestAt) > freshFor {
		list.best = nil
	}
	for _, c := range list.candidates {
		if list.best == nil || list.best == c {
			c.err = e.sendProbe(probe{kind: ping, token: c.token}, c.addr)
		}
	}
	if e.tunnel != nil && list.contact.pass != nil {
		e.tunnel.send(introduce, list.contact.ID, nil)
	}
}

// answered takes in a pong.
func (e *Endpoint) answered(p probe) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for list := range e.probing {
		for _, c := range list.candidates {
			if c.token != p.token {
				continue
			}
			c.stranger = p.from != list.contact.ID
			if !c.stranger && (list.best == nil || list.best == c) {
				list.best, list.bestAt, list.fragments = c, time.Now(), p.kind == fragmentsPong
				if list.seen != nil {
					*list.seen = p.seen
				}
				list.announce()
			}
		}
	}
}

// sighted takes in an address that a peer's ping came from, or that the relay
// sees it at. Behind some routers the peer itself cannot know that address.
func (e *Endpoint) sighted(peer ID, addr netip.AddrPort, byRelay bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for list := range e.probing {
		if list.contact.ID != peer {
			continue
		}
		if byRelay {
			list.relayedAt = time.Now()
			list.announce()
		}
		if c := list.add(addr); c != nil {
			c.err = e.sendProbe(probe{kind: ping, token: c.token}, addr)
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
	e.punched = make(map[ID]*candidateList, len(peers))
	for _, peer := range peers {
		switch list := old[peer.ID]; {
		case peer.ID == e.id || e.punched[peer.ID] != nil:
		case list != nil && list.contact.Equal(peer):
			e.punched[peer.ID] = list
			delete(old, peer.ID)
		default:
			e.punched[peer.ID] = e.startProbing(peer)
		}
	}
	for _, list := range old {
		list.stop()
	}
}

// Reaches reports whether a peer given to Punch has answered in the last few
// seconds, directly or through the relay.
func (e *Endpoint) Reaches(peer ID) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	list := e.punched[peer]
	return list != nil && (time.Since(list.bestAt) <= freshFor || time.Since(list.relayedAt) <= freshFor)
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
