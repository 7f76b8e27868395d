package soak

import (
	"container/heap"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/protocol"
	"github.com/starstep-engine/starstep/rng"
)

const (
	dialPatience  = 8 * time.Second
	dialTrips     = 3 // round trips to probe, shake hands and show the secret
	streamTick    = 100 * time.Millisecond
	packetHeaders = 62 // bytes of IP, UDP and QUIC around a datagram
)

// Weather is what the network does to every datagram.
type Weather struct {
	Delay, Jitter     time.Duration // one way; jitter is added at random, and so reorders
	Loss, Duplication int           // in percent
}

// World is a network of peers on a clock of its own. The same seed and calls give the same run.
type World struct {
	Now time.Duration
	Weather
	Peers []*Peer   // every process that ever ran
	Log   io.Writer // if set, it gets each peer's events

	Ballast  int           // bytes added to the setup of a match, and so to its snapshots
	StepTime time.Duration // of the game of each peer that starts; 0 is the default

	// Tamper, if set, can change a datagram on its way.
	Tamper func(from, to *Peer, datagram []byte) []byte

	dice    rng.Quality
	agenda  agenda
	serial  uint64
	cuts    map[[2]string]bool // by the names of the sender and the receiver
	running map[protocol.Key]*Peer
}

// NewWorld returns a world with a clean network whose round trip is 100 ms.
func NewWorld(seed uint64) *World {
	return &World{
		Weather: Weather{Delay: 50 * time.Millisecond}, dice: rng.Quality(seed),
		cuts: map[[2]string]bool{}, running: map[protocol.Key]*Peer{},
	}
}

// Run lets time pass.
func (w *World) Run(d time.Duration) { w.RunUntil(d, func() bool { return false }) }

// RunUntil lets time pass until done, which it asks every 10 ms. It returns false at the limit.
func (w *World) RunUntil(limit time.Duration, done func() bool) bool {
	for end := w.Now + limit; !done(); {
		if w.Now == end {
			return false
		}
		next := min(end, w.Now+10*time.Millisecond)
		for len(w.agenda) > 0 && w.agenda[0].at <= next {
			task := w.agenda[0]
			heap.Pop(&w.agenda)
			w.Now = task.at
			task.do()
		}
		w.Now = next
	}
	return true
}

// After does something later.
func (w *World) After(d time.Duration, do func()) {
	w.serial++
	heap.Push(&w.agenda, &task{w.Now + d, w.serial, do})
}

// Cut stops all that one peer sends to another.
func (w *World) Cut(from, to *Peer) { w.cuts[[2]string{from.Name, to.Name}] = true }

// Split cuts some peers off from all the others, both ways.
func (w *World) Split(side ...*Peer) {
	inside := map[string]bool{}
	for _, p := range side {
		inside[p.Name] = true
	}
	for _, p := range side {
		for _, q := range w.Peers {
			if !inside[q.Name] {
				w.Cut(p, q)
				w.Cut(q, p)
			}
		}
	}
}

// Mend undoes every cut.
func (w *World) Mend() { clear(w.cuts) }

func (w *World) passes(from, to *Peer) bool {
	return to.Alive && (len(w.cuts) == 0 || !w.cuts[[2]string{from.Name, to.Name}])
}

func (w *World) connected(p, q *Peer) bool { return w.passes(p, q) && w.passes(q, p) }

func (w *World) below(n int) int { return int(rng.Below(&w.dice, uint32(n))) }

func (w *World) chance(percent int) bool { return w.below(100) < percent }

func (w *World) upTo(d time.Duration) time.Duration {
	return time.Duration(w.below(int(d/time.Microsecond)+1)) * time.Microsecond
}

func (w *World) logf(format string, args ...any) {
	if w.Log != nil {
		fmt.Fprintf(w.Log, "%8.3f  %s\n", w.Now.Seconds(), fmt.Sprintf(format, args...))
	}
}

// deliver gets something across the network once, twice or never.
func (w *World) deliver(from, to *Peer, arrive func()) {
	copies := 1
	if w.chance(w.Duplication) {
		copies = 2
	}
	for range copies {
		if w.passes(from, to) && !w.chance(w.Loss) {
			w.After(w.Delay+w.upTo(w.Jitter), func() { to.do(arrive) })
		}
	}
}

var errNoAnswer = errors.New("no answer")

func (w *World) dial(from *Peer, key protocol.Key, giveUp time.Duration) {
	w.After(dialTrips*2*(w.Delay+w.upTo(w.Jitter))+time.Millisecond, func() {
		to := w.running[key]
		switch {
		case !from.Alive:
		case to != nil && w.connected(from, to):
			w.serial++
			id := protocol.LinkID(w.serial)
			from.links[id], to.links[id] = to, from
			to.do(func() { to.Node.LinkUp(w.Now, id, from.key) })
			from.do(func() { from.Node.LinkUp(w.Now, id, key) })
		case w.Now >= giveUp:
			from.do(func() { from.Node.DialFailed(w.Now, key, errNoAnswer) })
		default:
			w.After(streamTick, func() { w.dial(from, key, giveUp) })
		}
	})
}

// stream carries a snapshot at the receiver's rate, for as long as its link lasts.
func (w *World) stream(from, to *Peer, t protocol.Transfer, left int) {
	w.After(max(w.Delay, streamTick), func() {
		if from.links[t.Link] == nil || to.links[t.Link] == nil || !from.Alive || !to.Alive || !to.Node.Expects(t.Link) {
			return
		}
		if w.connected(from, to) && to.Download > 0 {
			left -= to.Download
			to.do(func() { to.Node.Receiving(w.Now, t.Link) })
		}
		if left > 0 {
			w.stream(from, to, t, left)
		} else {
			to.do(func() { to.Node.Snapshot(w.Now, t.Link, t.Data) })
		}
	})
}

type task struct {
	at     time.Duration
	serial uint64
	do     func()
}

// An agenda is a heap of tasks. Those for the same time keep their order.
type agenda []*task

func (a agenda) Len() int      { return len(a) }
func (a agenda) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a agenda) Less(i, j int) bool {
	return a[i].at < a[j].at || a[i].at == a[j].at && a[i].serial < a[j].serial
}

func (a *agenda) Push(t any) {
	if t, ok := t.(*task); ok {
		*a = append(*a, t)
	}
}

func (a *agenda) Pop() any {
	*a = (*a)[:len(*a)-1]
	return nil // RunUntil has read it already
}
