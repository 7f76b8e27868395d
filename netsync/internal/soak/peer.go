package soak

import (
	"crypto/sha256"
	"encoding/binary"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
	"github.com/starstep-engine/starstep/netsync/internal/wording"
)

// Peer is one run of the program in a [World]: a node, a sim, and a driver for them.
type Peer struct {
	Name  string
	Node  *protocol.Node
	Alive bool // it has not crashed or finished

	JobTime  time.Duration // how long each step, load or save takes
	Download int           // bytes of a snapshot that it receives in 100 ms

	Events         []protocol.Event
	Record         Record
	Given          int // commands that its node has accepted
	Dials          int
	Sent, Received int // bytes of datagrams, with their headers

	world     *World
	sim       *protocol.Sim
	key       protocol.Key
	session   uint32
	spectator bool
	dishonest bool
	ran       int // of its commands
	// followedFork says that it followed another peer into a fork, which need not hold the commands
	// that ran in the match that it left.
	followedFork bool
	saved        protocol.Directory
	links        map[protocol.LinkID]*Peer
	wake         time.Duration
	stopped      time.Duration // when a schedule crashed it or had it quit, or 0
}

// An Option changes a peer's configuration.
type Option func(*protocol.Config)

func (w *World) newPeer(name string, options []Option) (*Peer, protocol.Config) {
	sum := sha256.Sum256([]byte(name))
	p := &Peer{
		Name: name, Alive: true, JobTime: time.Millisecond, Download: 1 << 20, world: w,
		key: protocol.Key(sum[:]), session: uint32(len(w.Peers) + 1), links: map[protocol.LinkID]*Peer{},
	}
	cfg := protocol.Config{
		Game: Definition(), Self: p.contact(), Name: name, Session: w.dice.Uint64(),
		Record: func(lockstep.Identity) (lockstep.Recorder, error) { return &p.Record, nil },
	}
	cfg.Game.StepTime = w.StepTime
	for _, option := range options {
		option(&cfg)
	}
	w.Peers, w.running[p.key] = append(w.Peers, p), p
	return p, cfg
}

func (p *Peer) contact() protocol.Peer { return protocol.Peer{Key: p.key, Contact: []byte(p.Name)} }

// Host starts a peer that hosts a [Game] with this many seats.
func (w *World) Host(name string, seats int, plan protocol.Plan, options ...Option) (*Peer, error) {
	p, cfg := w.newPeer(name, options)
	plan.Identity = cfg.Game.Identity(append([]byte{byte(seats)}, make([]byte, w.Ballast)...))
	var err error
	if p.Node, p.sim, err = protocol.Host(w.Now, cfg, plan); err != nil {
		p.Alive = false
		return nil, err
	}
	p.poll()
	return p, nil
}

// Join starts a peer with another's invite. If one of that name ran before, it has that one's key
// and directory.
func (w *World) Join(name string, inviter *Peer, spectate bool, options ...Option) *Peer {
	var dir protocol.Directory
	for _, earlier := range w.Peers {
		if earlier.Name == name {
			dir = earlier.saved
		}
	}
	p, cfg := w.newPeer(name, options)
	p.saved, p.spectator = dir, spectate
	dir.Peers = append([]protocol.Peer{inviter.contact()}, dir.Peers...)
	p.Node, p.sim = protocol.Join(w.Now, cfg, dir, spectate)
	p.poll()
	return p
}

// Crash stops the peer without a word.
func (p *Peer) Crash() { p.Alive = false }

// Game returns the peer's game, or nil.
func (p *Peer) Game() *Game {
	game, _ := p.sim.Game()
	g, _ := game.(*Game)
	return g
}

// Command gives a command of at least eight bytes. Its tag is [Peer.Tag] of its number, from 1.
func (p *Peer) Command(size int) error {
	data := make([]byte, size)
	binary.LittleEndian.PutUint64(data, p.Tag(p.Given+1))
	err := p.Node.Command(p.world.Now, data)
	if err == nil {
		p.Given++
		p.do(func() {})
	}
	return err
}

// Tag returns the tag of the peer's nth command.
func (p *Peer) Tag(n int) uint64 { return uint64(p.session)<<32 | uint64(n) }

// Saw returns the peer's events of one kind.
func (p *Peer) Saw(kind protocol.EventKind) (events []protocol.Event) {
	for _, e := range p.Events {
		if e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}

// do gives the node an input, if the peer is alive.
func (p *Peer) do(input func()) {
	if p.Alive {
		input()
		p.poll()
	}
}

func (p *Peer) poll() {
	w := p.world
	out := p.Node.Poll(w.Now)
	for _, t := range out.Datagrams {
		p.send(t)
	}
	for _, t := range out.Snapshots {
		w.stream(p, p.links[t.Link], t, len(t.Data))
	}
	for _, peer := range out.Dial {
		p.Dials++
		w.dial(p, peer.Key, w.Now+dialPatience)
	}
	for _, c := range out.Close {
		to := p.links[c.Link]
		delete(p.links, c.Link)
		if to != nil {
			w.deliver(p, to, func() {
				delete(to.links, c.Link)
				to.Node.LinkDown(w.Now, c.Link)
			})
		}
	}
	for _, e := range out.Events {
		p.notice(e)
	}
	if job := out.Job; job != nil {
		w.After(p.JobTime, func() { p.do(func() { p.Node.Finish(w.Now, p.sim.Do(job)) }) })
	}
	if out.Done {
		p.Alive = false
		w.logf("%s: finished (%v)", p.Name, p.Node.Err())
	} else if p.wake <= w.Now || out.Wake < p.wake {
		p.wake = out.Wake
		w.After(out.Wake-w.Now, func() {
			if p.Alive && p.wake == w.Now {
				p.poll()
			}
		})
	}
}

func (p *Peer) send(t protocol.Transfer) {
	w, to := p.world, p.links[t.Link]
	if to == nil {
		return
	}
	if w.Tamper != nil {
		t.Data = w.Tamper(p, to, t.Data)
	}
	p.Sent += len(t.Data) + packetHeaders
	w.deliver(p, to, func() {
		to.Received += len(t.Data) + packetHeaders
		to.Node.Datagram(w.Now, t.Link, t.Data)
	})
}

func (p *Peer) notice(e protocol.Event) {
	if e.Kind == protocol.NewDirectory {
		p.saved = p.Node.Directory()
		return
	}
	p.followedFork = p.followedFork || e.Kind == protocol.Forked && !p.Node.Status().Hosting
	if p.Events = append(p.Events, e); e.Kind == protocol.CommandRan {
		p.ran++
	}
	if text := wording.Event(e); text != "" {
		p.world.logf("%s: %s", p.Name, text)
	}
}

// Record is a [lockstep.Recorder] that keeps the outline of a match.
type Record struct {
	Last   int64 // the last step recorded
	Bases  []int64
	Marks  []lockstep.Mark
	Broken bool // a step or a seek point did not follow the one before
}

// Step implements [lockstep.Recorder].
func (r *Record) Step(step int64, _ []lockstep.Entry, _ uint64) {
	r.Broken, r.Last = r.Broken || step != r.Last+1, step
}

// Base implements [lockstep.Recorder].
func (r *Record) Base(step int64, _ uint64, _ []byte) { r.Bases, r.Last = append(r.Bases, step), step }

// SeekPoint implements [lockstep.Recorder].
func (r *Record) SeekPoint(step int64, _ []byte) { r.Broken = r.Broken || step != r.Last }

// Mark implements [lockstep.Recorder].
func (r *Record) Mark(mark lockstep.Mark) { r.Marks = append(r.Marks, mark) }
