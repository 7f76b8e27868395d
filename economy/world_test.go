package economy

import (
	"fmt"
	"testing"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

const (
	blue planet.Faction = iota
	red
)

// twoPlanets begins most test scenarios. Blue views the planet named by %q, and Red views Void.
const twoPlanets = `
faction = [{ name = "Blue", control = "player", view = %q }, { name = "Red", control = "player", view = "Void" }]
planet = [{ name = "Aster", links = ["Void"] }, { name = "Void" }]
`

// workshop is Blue's base on Aster. Its deck is the cells from -2 to 2 at level 1.
const workshop = `
[[base]]
planet = "Aster"
faction = "Blue"
at = [0, 0]
width = 7
depth = 7
generators = 2
furnaces = 1
storages = 1
stations = 1
`

func config() galaxy.Config { return galaxy.Config{Mods: []galaxy.Mod{Mod()}, Workers: 1} }

// world is a game under test, whose first planet is the one of interest.
type world struct {
	*galaxy.Galaxy
	t     testing.TB
	setup []byte
}

func load(t testing.TB, scenario string, settings ...string) world {
	t.Helper()
	setup, err := config().Resolve("test.toml", []byte(scenario), galaxy.Overrides{Set: settings})
	if err != nil {
		t.Fatal(err)
	}
	return world{t: t, setup: setup}.fresh()
}

func onAster(t testing.TB, tables string) world {
	t.Helper()
	return load(t, fmt.Sprintf(twoPlanets, "Aster")+tables)
}

func (w world) fresh() world {
	w.t.Helper()
	game, err := config().New(galaxy.Rules, w.setup)
	if err != nil {
		w.t.Fatal(err)
	}
	return world{game, w.t, w.setup}
}

func (w world) ground() *Ground { return At(w.Galaxy, 0) }

func (w world) run(steps int) {
	w.t.Helper()
	for range steps {
		w.Step(nil)
		w.Hash()
	}
	if path, stale := state.FindStale(w); stale {
		w.t.Fatalf("%s changed and kept its hash", path)
	}
}

func (w world) entry(by planet.Faction, c galaxy.Command) lockstep.Entry {
	w.t.Helper()
	data, err := w.Encode(c)
	if err != nil {
		w.t.Fatal(err)
	}
	return lockstep.Entry{Kind: lockstep.Command, Seat: int(by), Data: data}
}

// give runs one step with a command.
func (w world) give(by planet.Faction, c galaxy.Command) {
	w.t.Helper()
	w.Hash()
	w.Step([]lockstep.Entry{w.entry(by, c)})
	w.run(0)
}

func (w world) machine(kind Kind) *machine {
	w.t.Helper()
	b := w.ground().bases[0]
	for i := range b.machines {
		if b.machines[i].Kind == kind {
			return &b.machines[i]
		}
	}
	w.t.Fatalf("there is no %s", partName(kind))
	return nil
}

// hurt damages a part as a shot would.
func (w world) hurt(c bases.Cell, points int32) {
	id, _ := w.ground().PartAt(c)
	(*system)(On(w.Edit(0))).Damage(id, fixed.Amount(points)*fixed.Point)
}

func cell(x, y int16, z uint8) bases.Cell { return bases.Cell{X: x, Y: y, Z: z} }
