package planet_test

import (
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

func planetWithColumns(version, later int, columns ...string) *planet.Planet {
	rules := &planet.Rules{Version: version, Classes: []planet.Class{fighter}, Factions: []planet.Side{{}}, Columns: columns, LaterColumns: later}
	return planet.New(rules, 1)
}

func TestAGamesColumnMayHaveTheNameOfABuiltInOne(t *testing.T) {
	names := []string{"id", "faction", "class", "x", "y", "hull", "drain", "ready", "fuse", "order", "goal", "vx", "stop"}
	for _, version := range versions {
		for _, order := range []planet.Order{{}, {Kind: planet.Move, To: fixed.At(900, 0)}} {
			for _, value := range []int32{0, 77} {
				p, loaded := planetWithColumns(version, 0, names...), planetWithColumns(version, 0, names...)
				p.Spawn(1, 0, 0, fixed.At(5, 6), order)
				p.Run(fixed.Step, planet.Mode{Tier: planet.Viewed}, planet.NewWorker(false, 1))
				for column := range names {
					p.SetValue(column, 0, value*int32(column+1))
				}
				if err := state.Load(loaded, state.Save(p)); err != nil || loaded.Ship(0) != p.Ship(0) || state.Hash(loaded) != state.Hash(p) {
					t.Fatalf("rules %d: %v; %+v became %+v", version, err, p.Ship(0), loaded.Ship(0))
				}
				for column, name := range names {
					if got := loaded.Value(column, 0); got != value*int32(column+1) {
						t.Errorf("rules %d: %s is %d, want %d", version, name, got, value*int32(column+1))
					}
				}
				loaded.SetValue(7, 0, 5)
				if found, err := state.Diff(state.Save(p), state.Save(loaded), 0); err != nil || len(found) != 1 || found[0].B != "5" {
					t.Errorf("rules %d: the differences are %v, %v", version, found, err)
				}
			}
		}
	}
}

func TestALaterColumnLeavesATravellersHashAloneUntilItIsUsed(t *testing.T) {
	for _, version := range versions {
		travel := func(p *planet.Planet, values ...int32) (inWormhole uint64) {
			p.Spawn(1, 0, 0, fixed.Pos{}, planet.Order{Kind: planet.Travel})
			for column, value := range values {
				p.SetValue(column, 0, value)
			}
			worker := planet.NewWorker(false, 1)
			p.Run(fixed.Second, planet.Mode{Tier: planet.Remote}, worker)
			p.Expect(p.TakeDepartures()[0], fixed.Pos{}, planet.Order{})
			inWormhole = state.Hash(p)
			p.Run(fixed.Second, planet.Mode{Tier: planet.Remote}, worker)
			p.Run(fixed.Second, planet.Mode{Tier: planet.Remote}, worker)
			for column, value := range values {
				if got := p.Value(column, 0); got != value {
					t.Errorf("rules %d: %d went in and %d came out", version, value, got)
				}
			}
			return inWormhole
		}
		old := travel(planetWithColumns(version, 0, "a", "b"), 7)
		unused, used := travel(planetWithColumns(version, 1, "a", "b", "c"), 7), travel(planetWithColumns(version, 1, "a", "b", "c"), 7, 0, 9)
		if unused != old || used == old {
			t.Errorf("rules %d: the hash %x became %x with an unused column, and %x with a used one", version, old, unused, used)
		}
	}
}

func TestEveryChangeTouchesTheHashCache(t *testing.T) {
	for _, version := range versions {
		p := planetWithColumns(version, 0, "cargo")
		cached := describeFunc(func(v *state.Visitor) { v.Cached("planet", p.HashCache(), p) })
		var gone []planet.Traveller
		for i, change := range []func(){
			func() { p.Spawn(1, 0, 0, fixed.Pos{}, planet.Order{}) },
			func() { p.Hurt(0, point) },
			func() { p.Repair(0, point) },
			func() { p.SetValue(0, 0, 1) },
			func() { p.Dice(false).Uint32() },
			func() { p.Launch(0, 0, fixed.At(1, 1)) },
			func() { p.TakeLaunches() },
			func() { p.Attach("storm", &storm{blown: 1}) },
			func() { p.Order(0, everyShip, planet.Order{Kind: planet.Travel}) },
			func() { p.Run(fixed.Step, planet.Mode{Tier: planet.Viewed}, planet.NewWorker(false, 1)) },
			func() { gone = p.TakeDepartures() },
			func() { p.Expect(gone[0], fixed.Pos{}, planet.Order{}) },
		} {
			before := state.Hash(cached)
			if change(); state.Hash(cached) == before || state.Hash(cached) != state.HashAfresh(cached) {
				t.Errorf("rules %d: change %d left a stale hash", version, i)
			}
		}
	}
}

type describeFunc func(*state.Visitor)

func (d describeFunc) Describe(v *state.Visitor) { d(v) }
