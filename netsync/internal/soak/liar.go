package soak

import (
	"fmt"
	"time"
)

const liarName = "liar"

// maxHonestTerm is far beyond what a schedule's elections reach, even at the greatest leaps.
const maxHonestTerm = 1 << 30

// Lie has the peer send a message that it should not.
func (p *Peer) Lie() { p.do(func() { p.Node.Lie(p.world.Now, &p.world.dice) }) }

// lie keeps a dishonest peer talking, and brings it back whenever it is put out. A spectator lies to
// the very end, since it must not be able to break any promise.
func (s *schedule) lie(p *Peer) {
	if !p.Alive {
		p = s.Join(p.Name, s.first, p.spectator)
	}
	p.dishonest = true
	p.Lie()
	s.After(s.upTo(100*time.Millisecond), func() { s.lie(p) })
}

// outlastALiar judges a schedule with a dishonest player, who can become the host and then ruin the
// match. It still must not crash a peer, or use up the terms.
func (s *schedule) outlastALiar() error {
	for _, p := range s.Peers {
		if term := p.Node.Directory().Term; !p.dishonest && term > maxHonestTerm {
			return fmt.Errorf("%s was led to term %d", p.Name, term)
		}
	}
	return nil
}
