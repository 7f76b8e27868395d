package netsync

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/starstep-engine/starstep/internal/linktest"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

// diary is a game that writes down what it is told.
type diary struct {
	steps   int64
	hull    int32
	seats   []page
	ballast []uint8 // random, so that the snapshot does not compress
	cache   state.Cache
}

type page struct {
	orders []uint32 // the numbers of the seat's commands, as they ran
	leftAt int64
}

func (d *diary) Seats() int   { return len(d.seats) }
func (d *diary) PlantDesync() { d.hull++ }

func (d *diary) Step(entries []lockstep.Entry) {
	d.steps++
	for _, e := range entries {
		switch p := &d.seats[e.Seat]; {
		case e.Kind == lockstep.Command && len(e.Data) >= 4:
			p.orders = append(p.orders, binary.LittleEndian.Uint32(e.Data))
		case e.Kind == lockstep.Leave:
			p.leftAt = d.steps
		}
	}
}

type ballast []uint8

func (b *ballast) Describe(v *state.Visitor) { state.Column(v, "bytes", (*[]uint8)(b)) }

func (d *diary) Describe(v *state.Visitor) {
	state.Int(v, "steps", &d.steps)
	state.Int(v, "hull", &d.hull)
	v.Cached("ballast", &d.cache, (*ballast)(&d.ballast))
	state.List(v, "seats", &d.seats, func(v *state.Visitor, p *page) {
		state.Column(v, "orders", &p.orders)
		state.Int(v, "left_at", &p.leftAt)
	})
}

// A diary's setup is its seats, and its ballast in units of 20 kB.
var diaryGame = lockstep.Definition{Name: "diary", Rules: 1, New: func(_ int, setup []byte) (lockstep.Game, error) {
	d := &diary{hull: 400, seats: make([]page, setup[0]), ballast: make([]uint8, 20_000*int(setup[1]))}
	_, err := rand.NewChaCha8([32]byte{}).Read(d.ballast)
	return d, err
}}

// table is a match over real QUIC, in memory and on virtual time, at a round trip of 100 ms.
type table struct {
	*testing.T
	net     *linktest.Network
	dir     string
	invite  string // the first
	ballast byte
	game    lockstep.Definition // a diary
}

type player struct {
	*Match
	name   string
	socket *linktest.Socket
	replay bytes.Buffer
	given  uint32 // commands so far
}

var cleanLink = linktest.Conditions{Delay: 50 * time.Millisecond}

func lossyLink(loss float64) linktest.Conditions {
	return linktest.Conditions{Delay: cleanLink.Delay, Loss: loss}
}

func play(t *testing.T, seed uint64, story func(*table)) {
	t.Parallel()
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		tb := &table{T: t, net: linktest.New(seed), dir: dir, game: diaryGame}
		tb.net.Set(cleanLink)
		story(tb)
	})
}

// seat fills in what every peer's options need.
func (t *table) seat(name string, opts *Options) *player {
	p := &player{name: name, socket: t.net.Socket()}
	opts.Name, opts.Dir, opts.Socket = name, t.dir, p.socket
	if opts.Record == nil {
		opts.Record = &p.replay
	}
	t.Cleanup(func() {
		if p.Match == nil {
			return
		}
		p.kill()
		if t.Failed() {
			t.Logf("%s: %+v", name, p.Status())
			for _, e := range p.Events(0) {
				t.Logf("  step %d: %v", e.Step, e)
			}
		}
	})
	return p
}

func (t *table) host(seats byte, opts HostOptions) *player {
	t.Helper()
	p := t.seat(hostName, &opts.Options)
	var err error
	p.Match, err = Host(t.Context(), t.game, t.game.Identity([]byte{seats, t.ballast}), opts)
	t.must(err)
	t.invite = p.Status().Invite
	return p
}

func (t *table) try(def lockstep.Definition, name, invite string, opts JoinOptions) (_ *player, err error) {
	p := t.seat(name, &opts.Options)
	p.Match, err = Join(t.Context(), def, invite, opts)
	return p, err
}

func (t *table) join(name string, opts JoinOptions) *player {
	t.Helper()
	p, err := t.try(t.game, name, t.invite, opts)
	t.must(err)
	return p
}

// gather returns the players of a match that has run for two seconds. The first is the host.
func (t *table) gather(seats byte, opts HostOptions) []*player {
	t.Helper()
	players := []*player{t.host(seats, opts)}
	for len(players) < players[0].Status().Players {
		players = append(players, t.join(fmt.Sprint("guest", len(players)), JoinOptions{}))
	}
	t.reach(20, players...)
	return players
}

func (t *table) must(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// within lets time pass until done, and returns how much it took.
func (t *table) within(limit time.Duration, what string, done func() bool) time.Duration {
	t.Helper()
	began := time.Now()
	for !done() {
		if time.Since(began) > limit {
			t.Fatalf("after %v, still waiting for %s", limit, what)
		}
		time.Sleep(20 * time.Millisecond)
	}
	return time.Since(began)
}

func (t *table) reach(step int64, players ...*player) {
	t.Helper()
	for _, p := range players {
		t.within(time.Minute, fmt.Sprint(p.name, " to reach step ", step), func() bool { return p.Status().Step >= step })
	}
}

// order has each player give three commands a second for a while.
func (t *table) order(span time.Duration, players ...*player) {
	t.Helper()
	for range span / (330 * time.Millisecond) {
		for _, p := range players {
			t.must(p.order())
		}
		time.Sleep(330 * time.Millisecond)
	}
}

func (p *player) order() error {
	command := make([]byte, 24) // about the size of an order to a fleet
	binary.LittleEndian.PutUint32(command, p.given)
	err := p.Send(command)
	if err == nil {
		p.given++
	}
	return err
}

// kill ends a peer without a word to the others.
func (p *player) kill() {
	p.socket.Cut(true)
	p.stop()
	<-p.Done()
}

func (p *player) page(seat int) (copied page) {
	p.Read(func(game lockstep.Game, _ int64) {
		copied = game.(*diary).seats[seat]
		copied.orders = slices.Clone(copied.orders)
	})
	return copied
}

// told reports whether the player has had an event of this kind that holds the text.
func (p *player) told(kind EventKind, text string) bool {
	return slices.ContainsFunc(p.Events(0), func(e Event) bool { return e.Kind == kind && strings.Contains(e.Text, text) })
}

func (p *player) peer(name string) (peer Peer) {
	peers := p.Status().Peers
	if i := slices.IndexFunc(peers, func(p Peer) bool { return p.Name == name }); i >= 0 {
		peer = peers[i]
	}
	return peer
}

func hostAmong(players []*player) int {
	return slices.IndexFunc(players, func(p *player) bool { return p.Status().Hosting })
}

// endAlike waits for the match's last step. There the players and their replays must have one hash,
// and each player's commands must have run once and in order.
func (t *table) endAlike(players ...*player) {
	t.Helper()
	for _, p := range players {
		t.within(5*time.Minute, p.name+" to finish", func() bool { return isClosed(p.Done()) })
		if err := p.Err(); err != nil {
			t.Fatalf("%s: %v", p.name, err)
		}
		status, hash := p.Status(), p.Stats().Hash
		if want := players[0].Stats().Hash; status.Step != status.LastStep || hash != want {
			t.Fatalf("%s ended at step %d with hash %x, want %d and %x", p.name, status.Step, hash, status.LastStep, want)
		}
		if got := t.verify(p.replay.Bytes()); got != hash {
			t.Errorf("%s's replay ends with hash %x, want %x", p.name, got, hash)
		}
		if p.given == 0 {
			continue
		}
		ran := p.page(status.Seat).orders
		if len(ran) != int(p.given) || !slices.IsSorted(ran) || len(slices.Compact(slices.Clone(ran))) != len(ran) {
			t.Errorf("%s gave %d commands, and these ran: %v", p.name, p.given, ran)
		}
	}
}

func (t *table) open(replay []byte) *replays.Replay {
	t.Helper()
	r, err := replays.Read(bytes.NewReader(replay), int64(len(replay)))
	t.must(err)
	return r
}

func (t *table) verify(replay []byte) uint64 {
	t.Helper()
	hash, err := replays.Verify(context.Background(), t.game, t.open(replay), replays.VerifyOptions{})
	t.must(err)
	return hash
}

func (t *table) wantMark(p *player, kind lockstep.MarkKind) {
	t.Helper()
	marks := t.open(p.replay.Bytes()).Info().Marks
	if !slices.ContainsFunc(marks, func(m lockstep.Mark) bool { return m.Kind == kind }) {
		t.Errorf("%s's replay has no mark of a %v: %v", p.name, kind, marks)
	}
}
