package locksteptest_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/locksteptest"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

// raid is a small game, with room for a bug that strikes in step 7.
type raid struct {
	step   int64
	dice   uint64
	target uint64
	fleet  fleet
	cache  state.Cache

	grudge int32 // not described
	bug    func(*raid)
}

type fleet struct {
	ids   []uint16
	hulls []int32
}

func (f *fleet) Describe(v *state.Visitor) {
	v.Key("id")
	state.Column(v, "id", &f.ids)
	state.Column(v, "hull", &f.hulls)
}

func (r *raid) Describe(v *state.Visitor) {
	state.Int(v, "step", &r.step)
	state.Int(v, "dice", &r.dice)
	state.Int(v, "target", &r.target)
	v.Cached("ships", &r.cache, &r.fleet)
}

func (r *raid) Seats() int { return 1 }

func (r *raid) roll() uint64 {
	r.dice++
	return r.dice * 0x9e3779b97f4a7c15 >> 32
}

func (r *raid) Step(entries []lockstep.Entry) {
	r.step++
	r.target = r.roll()
	r.grudge++
	for _, e := range entries {
		r.fleet.hulls[0] -= int32(e.Data[0])
		r.cache.Touch()
	}
	if r.step == 7 && r.bug != nil {
		r.bug(r)
	}
}

func raidWith(bug func(*raid)) lockstep.Definition {
	return lockstep.Definition{Name: "raid", Rules: 1, New: func(int, []byte) (lockstep.Game, error) {
		return &raid{bug: bug, fleet: fleet{ids: []uint16{16, 17}, hulls: []int32{400, 400}}}, nil
	}}
}

func attackEveryThirdStep(step int64, _ lockstep.Game) []lockstep.Entry {
	if step%3 != 0 {
		return nil
	}
	return []lockstep.Entry{{Kind: lockstep.Command, Data: []byte{2}}}
}

func TestASoundGamePasses(t *testing.T) {
	var last *raid
	hash := locksteptest.Run(t, locksteptest.Match{
		Definition: raidWith(nil),
		Entries:    attackEveryThirdStep,
		Read:       func(game lockstep.Game) { last = game.(*raid) },
	})
	if last.step != 100 || last.fleet.hulls[0] != 400-2*33 || hash != state.Hash(last) {
		t.Errorf("the match ended as %+v with hash %x", last, hash)
	}
}

func TestPlantedBugsAreCaughtWithTheirStepAndField(t *testing.T) {
	var shared uint64
	for _, test := range []struct {
		name          string
		bug, variant  func(*raid)
		read          func(*raid)
		reason, field string
	}{
		{name: "map iteration", reason: "the game differs", field: "target", bug: func(r *raid) {
			ships := map[uint64]bool{}
			for id := range uint64(1000) {
				ships[id] = true
			}
			for id := range ships {
				r.target = r.target*31 + id
			}
		}},
		{name: "reading the clock", reason: "the game differs", field: "target",
			bug: func(r *raid) { r.target = uint64(time.Now().UnixNano()) }},
		{name: "reading the calendar", reason: "clock", field: "target",
			bug: func(r *raid) { r.target = uint64(time.Now().Year()) }},
		{name: "a global shared between games", reason: "second time", field: "target",
			bug: func(r *raid) { shared++; r.target = shared }},
		{name: "a field left out of the snapshot", reason: "restored", field: "ships[id=17]/hull",
			bug: func(r *raid) { r.fleet.hulls[1] -= r.grudge; r.cache.Touch() }},
		{name: "a read that draws a random number", reason: "read", field: "dice",
			read: func(r *raid) { r.roll() }},
		{name: "a read that fills a cache which a rule uses", reason: "read", field: "target",
			read: func(r *raid) { r.grudge = -5 },
			bug:  func(r *raid) { r.target = uint64(min(r.grudge, 0)) }},
		{name: "a change without a touch", reason: "afresh", field: "ships[id=17]/hull",
			bug: func(r *raid) { r.fleet.hulls[1]-- }},
		{name: "a variant that rounds another way", reason: "run with shortcuts", field: "target",
			variant: func(r *raid) { r.target++ }},
	} {
		t.Run(test.name, func(t *testing.T) {
			m := locksteptest.Match{Definition: raidWith(test.bug), Entries: attackEveryThirdStep}
			m.Read = func(game lockstep.Game) {
				if r := game.(*raid); r.step == 6 && test.read != nil {
					test.read(r)
				}
			}
			if test.variant != nil {
				m.Variants = []replays.Variant{{Name: "with shortcuts", Definition: raidWith(test.variant)}}
			}
			_, err := locksteptest.Check(t, m)
			var found *replays.Mismatch
			if !errors.As(err, &found) {
				t.Fatalf("got %v, want a mismatch", err)
			}
			if found.Step != 7 || !strings.Contains(found.Reason, test.reason) || len(found.Fields) == 0 || found.Fields[0].Path != test.field {
				t.Errorf("got %v\nwant step 7, %q and the field %s", found, test.reason, test.field)
			}
		})
	}
}

func TestAnEntryThatCannotBeSentIsAnError(t *testing.T) {
	_, err := locksteptest.Check(t, locksteptest.Match{
		Definition: raidWith(nil),
		Entries: func(int64, lockstep.Game) []lockstep.Entry {
			return []lockstep.Entry{{Kind: lockstep.Command, Data: make([]byte, lockstep.MaxCommandSize+1)}}
		},
	})
	if !errors.Is(err, lockstep.ErrBadEntries) {
		t.Errorf("got %v", err)
	}
}

func TestTheExamplePasses(t *testing.T) { testTug(t) }

func TestAQuickGameIsPlayedForTenSecondsUnlessToldOtherwise(t *testing.T) {
	for stepTime, want := range map[time.Duration]int64{0: 100, time.Second / 30: 300, time.Second: 100} {
		var last int64
		locksteptest.Run(t, locksteptest.Match{
			Definition: lockstep.Definition{Rules: 1, StepTime: stepTime, New: func(int, []byte) (lockstep.Game, error) { return new(raid), nil }},
			Entries: func(step int64, _ lockstep.Game) []lockstep.Entry {
				last = step
				return nil
			},
		})
		if last != want {
			t.Errorf("with steps of %v it played %d, want %d", stepTime, last, want)
		}
	}
}
