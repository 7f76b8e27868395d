package view

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

func (c *client) seek(step int64) {
	c.ask(`{"verb":"seek","step":%d}`, step)
	c.until(func() bool { return c.status.Step == step })
}

func TestAReplayShowsTheSameWhicheverWayItGotThere(t *testing.T) {
	c := dial(t, watch(t, nil))
	c.look(fixture.Aster, 0, 0, 4000)
	c.seek(40)
	forward := c.tables[shipsTable]
	if c.seek(150); slices.Equal(c.tables[shipsTable], forward) {
		t.Fatal("no ship moved")
	}
	c.seek(42)
	c.ask(`{"verb":"nudge","step":-1}`)
	c.ask(`{"verb":"nudge","step":-1}`)
	c.until(func() bool { return c.status.Step == 40 })
	if !slices.Equal(c.tables[shipsTable], forward) {
		t.Error("step 40 looks different on the way back")
	}
}

func TestAReplayStopsAtItsEndAndCanStartOver(t *testing.T) {
	c := dial(t, watch(t, nil))
	c.ask(`{"verb":"speed","speed":64}`)
	c.ask(`{"verb":"pause","on":false}`)
	c.until(func() bool { return c.status.Step == fixture.RecordedSteps && c.status.Paused })
	if len(c.events) > 0 || len(c.status.StepTimes) != plottedSteps {
		t.Errorf("playing it through gave the events %v and %d step times", c.events, len(c.status.StepTimes))
	}
	c.ask(`{"verb":"speed","speed":0.1}`)
	c.ask(`{"verb":"pause","on":false}`)
	c.until(func() bool { return c.status.Step < fixture.RecordedSteps })
	c.ask(`{"verb":"seek","step":9999}`)
	c.until(func() bool { return c.status.Step == fixture.RecordedSteps })
}

func TestAReplayRefusesWhatOnlyAMatchCanDo(t *testing.T) {
	c := dial(t, watch(t, nil))
	for request, want := range map[string]string{
		`{"verb":"command","command":{"resign":true}}`: "takes no orders",
		`{"verb":"chat","text":"hello"}`:               `cannot "chat"`,
		`{"verb":"speed","speed":0}`:                   "from 0.1 to 64",
		`{"verb":"resume"}`:                            "cannot be resumed",
	} {
		if got := c.refusal(request); !strings.Contains(got, want) {
			t.Errorf("%s got %q, which lacks %q", request, got, want)
		}
	}
}

func TestResumingTakesTheSeatThatIsFollowed(t *testing.T) {
	s := watch(t, fixture.ResumeAlone(t))
	c, other := dial(t, s), dial(t, s)
	c.seek(70)
	other.until(func() bool { return other.status.Step == 70 })
	c.ask(`{"verb":"look","look":{"planet":%d,"seat":1}}`, fixture.Zenith)
	c.ask(`{"verb":"resume"}`)
	for _, tab := range []*client{c, other} {
		tab.until(func() bool { return tab.status.Timeline == nil && tab.status.Step > 70 })
		if tab.status.Seat != 1 {
			t.Errorf("the match goes on in seat %d", tab.status.Seat)
		}
	}
}

// endless is a game whose steps take as long as the test likes.
type endless struct {
	steps int64
	step  func()
}

func (*endless) Seats() int                  { return 0 }
func (e *endless) Describe(v *state.Visitor) { state.Int(v, "steps", &e.steps) }
func (e *endless) Step([]lockstep.Entry)     { e.steps++; e.step() }

func TestCloseDoesNotWaitOutASeek(t *testing.T) {
	const steps = 100_000
	def := lockstep.Definition{Name: "endless", Rules: 1}
	var file bytes.Buffer
	w := fixture.Must(replays.NewWriter(&file, def.Identity(nil)))(t)
	for game := (&endless{}); game.steps < steps; w.Step(game.steps, nil, state.Hash(game)) {
		game.steps++
	}
	succeed(t, w.Close())

	seeking := make(chan struct{})
	game := &endless{step: func() {
		select {
		case seeking <- struct{}{}:
		case <-time.After(time.Millisecond):
		}
	}}
	def.New = func(int, []byte) (lockstep.Game, error) { return game, nil }
	r := fixture.Must(replays.Read(bytes.NewReader(file.Bytes()), int64(file.Len())))(t)
	s := fixture.Must(Watch(fixture.Must(replays.NewPlayer(def, r))(t), nil, Extension{}))(t)
	c := dial(t, s)
	c.ask(`{"verb":"seek","step":%d}`, steps)
	<-seeking
	c.ask(`{"verb":"next"}`)
	c.ask(`{"verb":"resume"}`) // both wait for the game
	if succeed(t, s.Close()); game.steps == steps {
		t.Error("the seek ran to its end")
	}
}

func TestTotalsAreTheMatchsWhereverWatchingBegan(t *testing.T) {
	player := fixture.Replay(t)
	succeed(t, player.Seek(t.Context(), fixture.RecordedSteps))
	want := player.Game().(*galaxy.Galaxy).Totals().ShotsHit
	c := dial(t, fixture.Closing(t, fixture.Must(Watch(player, nil, Extension{}))(t)))
	if c.until(func() bool { return c.world != nil }); c.status.ShotsHit != want || want == 0 {
		t.Errorf("%d shots hit, want %d", c.status.ShotsHit, want)
	}
}
