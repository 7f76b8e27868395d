package galaxy_test

import (
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/internal/corpus"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/locksteptest"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

// deepWar has classes with every key, in battles on each tier.
const deepWar = `
faction = [{ name = "Blue", control = "player", view = "A" }, { name = "Red", control = "ai" }, { name = "Green", control = "none" }]
planet = [{ name = "A", links = ["B", "C"] }, { name = "B", links = ["C"] }, { name = "C" }]
obstacle = [{ planet = "A", at = [0, 250], radius = 80 }]
fleet = [
  { planet = "A", faction = "Blue", class = "carrier", count = 2, spread = 99 },
  { planet = "A", faction = "Red", class = "spy", count = 3, spread = 300 },
  { planet = "B", faction = "Blue", class = "spy", count = 3, spread = 300 },
  { planet = "B", faction = "Green", class = "carrier", count = 2, spread = 99 },
  { planet = "C", faction = "Red", class = "carrier", count = 1 },
  { planet = "C", faction = "Green", class = "frigate", count = 3, spread = 300 },
]
class.barge = { hull = 500, speed = 900, radius = 3, field = 90, field_strength = 50, aura = { kind = "protect", strength = 0.5, radius = 300 } }
class.spy = { hull = 300, speed = 900, radius = 3, cloaked = true, regen = 2, range = 90, damage = 9, reload = 3, shot_speed = 99, effect = { kind = "stun", time = 1 } }
[class.carrier]
hull = 400
speed = 700
radius = 9
armour = "heavy"
shield = 50
shield_regen = 5
detect = 100
drones = { class = "fighter", count = 2, range = 500, rebuild = 2 }
weapon = [
  { range = 300, damage = 5, reload = 1, shot_speed = 200, against = { light = 0 } },
  { range = 200, damage = 3, reload = 0.3, shot_speed = 200, blast = 50, effect = { kind = "slow", strength = 0.5, time = 2 } },
]
`

var meddling = galaxy.Config{Mods: []galaxy.Mod{corpus.Meddler()}}

func TestAllThatAModCanDoIsDeterministic(t *testing.T) {
	setup, err := meddling.Resolve("test.toml", []byte(deepWar), galaxy.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	locksteptest.Run(t, locksteptest.Match{
		Definition: meddling.Definition(), Setup: setup, Steps: 600,
		Read: func(game lockstep.Game) { game.(*galaxy.Galaxy).Watch(1, true) },
	})
}

// A snapshot can come from anyone. Whatever loads must run.
func FuzzDeepSnapshot(f *testing.F) {
	setup, err := meddling.Resolve("test.toml", []byte(deepWar), galaxy.Overrides{})
	if err != nil {
		f.Fatal(err)
	}
	g, dice := open(f, meddling, setup), rng.Quality(1)
	idle(g, 95)
	snapshot := state.Save(g)
	for range 300 {
		f.Add(rng.Below(&dice, uint32(len(snapshot))), dice.Uint32()>>rng.Below(&dice, 32))
	}
	f.Fuzz(func(t *testing.T, at, damage uint32) {
		damaged := slices.Clone(snapshot)
		for i := range uint32(4) {
			damaged[(at+i)%uint32(len(damaged))] ^= byte(damage >> (8 * i))
		}
		if g := open(t, meddling, setup); state.Load(g, damaged) == nil {
			idle(g, 25)
			g.Summary()
		}
	})
}
