// Package linktest is a bad network in memory, with routers, for tests. It
// starts no goroutine and works on the virtual clock of testing/synctest.
package linktest

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// Conditions is what happens to every packet.
type Conditions struct {
	Delay     time.Duration // one way
	Jitter    time.Duration // up to this much more, which reorders packets
	Loss      float64       // chance, from 0 to 1
	Duplicate float64       // chance, from 0 to 1
}

// Network joins sockets. It is safe for concurrent use.
type Network struct {
	mu         sync.Mutex // guards the sockets too
	dice       *rand.Rand
	conditions Conditions
	last       netip.Addr             // the latest address given out
	at         map[netip.Addr]*Socket // by outside address
	side       []*Socket              // of a split
}

// New returns a perfect network. Under worse conditions, the seed decides which packets suffer.
func New(seed uint64) *Network {
	return &Network{
		dice: rand.New(rand.NewPCG(seed, 0)),
		last: netip.MustParseAddr("198.18.0.0"), // reserved for tests
		at:   map[netip.Addr]*Socket{},
	}
}

// Set changes the conditions for packets sent from now on.
func (n *Network) Set(c Conditions) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.conditions = c
}

// Split lets no packet pass between side and the other sockets, in place of
// any earlier split.
func (n *Network) Split(side ...*Socket) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.side = side
}

// Heal ends a split.
func (n *Network) Heal() { n.Split() }

// Socket adds a machine with a public address.
func (n *Network) Socket() *Socket { return n.Behind(NoRouter) }

// Behind adds a machine behind a router of its own.
func (n *Network) Behind(router Router) *Socket {
	s := &Socket{network: n, router: router, wake: make(chan struct{}, 1)}
	s.Move()
	return s
}

// deliver routes, delays or drops a packet that has left its sender's router.
func (n *Network) deliver(sender *Socket, from, to netip.AddrPort, data []byte) {
	receiver, c := n.at[to.Addr()], n.conditions
	if receiver == nil || sender.cut || receiver.cut ||
		slices.Contains(n.side, sender) != slices.Contains(n.side, receiver) || n.dice.Float64() < c.Loss {
		return
	}
	copies := 1
	if n.dice.Float64() < c.Duplicate {
		copies++
	}
	for range copies {
		delay := c.Delay + time.Duration(n.dice.Int64N(int64(c.Jitter)+1))
		receiver.expect(packet{from, to.Port(), slices.Clone(data), time.Now().Add(delay)})
	}
}
