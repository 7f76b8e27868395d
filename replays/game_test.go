package replays_test

import (
	"bytes"
	"testing"

	"go.uber.org/goleak"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("runtime.handleEvent")) // WebAssembly's own
}

// tally is a game whose state depends on every byte that it was ever told.
type tally struct {
	steps int64
	sum   uint64
	hull  int32
	quirk func(*tally) // called in every step
}

func (g *tally) Seats() int { return 4 }

func (g *tally) Describe(v *state.Visitor) {
	state.Int(v, "steps", &g.steps)
	state.Int(v, "sum", &g.sum)
	state.Int(v, "hull", &g.hull)
}

func (g *tally) Step(entries []lockstep.Entry) {
	g.steps++
	for _, b := range lockstep.AppendEntries(nil, entries) {
		g.sum = g.sum*31 + uint64(b)
	}
	if g.quirk != nil {
		g.quirk(g)
	}
}

func tallyWith(quirk func(*tally)) lockstep.Definition {
	return lockstep.Definition{Name: "tally", Rules: 1, New: func(_ int, setup []byte) (lockstep.Game, error) {
		return &tally{hull: int32(len(setup)), quirk: quirk}, nil
	}}
}

var (
	definition = tallyWith(nil)
	identity   = definition.Identity([]byte("four"))
)

// entriesOf returns the entries of a step in the usual match.
func entriesOf(step int64) []lockstep.Entry {
	if step%7 != 0 || step/20%3 == 2 {
		return nil
	}
	return []lockstep.Entry{{Kind: lockstep.Command, Seat: int(step % 4), Data: []byte{'g', 'o', byte(step)}}}
}

// truth returns the game after a step of the usual match.
func truth(step int64) *tally {
	g := &tally{hull: 4}
	for g.steps < step {
		g.Step(entriesOf(g.steps + 1))
	}
	return g
}

// peer records a match as a story.
type peer struct {
	lockstep.Recorder
	game *tally
	file bytes.Buffer
}

func newPeer(t testing.TB) *peer {
	p := &peer{game: truth(0)}
	p.Recorder = must(replays.NewWriter(&p.file, identity))(t)
	return p
}

// play runs the usual match up to a step, with a seek snapshot every 25.
func (p *peer) play(to int64) *peer {
	for p.game.steps < to {
		p.step(entriesOf(p.game.steps + 1)...)
	}
	return p
}

func (p *peer) step(entries ...lockstep.Entry) *peer {
	p.game.Step(entries)
	p.Step(p.game.steps, entries, state.Hash(p.game))
	if p.game.steps%25 == 0 {
		p.SeekPoint(p.game.steps, state.Save(p.game))
	}
	return p
}

func (p *peer) reload(step int64) *peer {
	p.game = truth(step)
	p.Base(step, state.Hash(p.game), state.Save(p.game))
	return p
}

func (p *peer) corrupt() *peer {
	p.game.hull--
	return p
}

func (p *peer) mark(kind lockstep.MarkKind, step int64) *peer {
	p.Mark(lockstep.Mark{Kind: kind, Step: step})
	return p
}

func (p *peer) bytes(t testing.TB) []byte {
	if err := p.Recorder.(*replays.Writer).Close(); err != nil {
		t.Fatal(err)
	}
	return p.file.Bytes()
}

func (p *peer) replay(t testing.TB) *replays.Replay { return must(read(p.bytes(t)))(t) }

// eventful joins late, heals a desync, is rewound, and misses some steps.
func eventful(t testing.TB) *peer {
	stray := lockstep.Entry{Kind: lockstep.Leave}
	return newPeer(t).reload(12).play(39).
		corrupt().play(53).mark(lockstep.MarkDiverged, 40).reload(52).play(72).
		step(stray).play(78).mark(lockstep.MarkRewind, 72).mark(lockstep.MarkHostChange, 72).reload(74).play(90).
		reload(104).play(131)
}

func read(file []byte) (*replays.Replay, error) {
	return replays.Read(bytes.NewReader(file), int64(len(file)))
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}
