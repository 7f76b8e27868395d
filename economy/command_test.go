package economy

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

type checked interface {
	galaxy.Command
	Check(*galaxy.Galaxy, planet.Faction) error
}

const yard = workshop + `wood = 12
metal = 8
[[forest]]
planet = "Aster"
at = [200, 0]
spread = 0
count = 1
[[fleet]]
planet = "Aster"
faction = "Blue"
class = "turret"
count = 1
at = [0, 1000]
`

func TestARefusedCommandSaysWhyAndChangesNothingOnAViewedPlanet(t *testing.T) {
	w := onAster(t, yard)
	station := w.machine(Station).Cell
	for name, c := range map[string]struct {
		by      planet.Faction
		command checked
		want    error
	}{
		"on another's land":    {red, &Build{Cell: cell(4, 0, 0)}, ErrOwner},
		"on a part":            {blue, &Build{Cell: cell(3, 0, 0)}, bases.ErrOverlap},
		"on a machine":         {blue, &Build{Kind: bases.Wall, Cell: station}, bases.ErrOverlap},
		"a machine in a part":  {blue, &Build{Kind: Furnace, Cell: cell(3, 0, 0)}, bases.ErrOverlap},
		"on a tree":            {blue, &Build{Cell: cell(10, 0, 0)}, bases.ErrOverlap},
		"in the air":           {blue, &Build{Kind: bases.Wall, Cell: cell(3, 0, 5)}, bases.ErrSupport},
		"a machine on grass":   {blue, &Build{Kind: Furnace, Cell: cell(5, 0, 0)}, bases.ErrSupport},
		"beyond the stock":     {blue, &Build{Kind: Furnace, Cell: cell(3, 0, 1)}, ErrCost},
		"on a bare planet":     {blue, &Build{Planet: 1}, ErrCost},
		"off the planet":       {blue, &Build{Cell: cell(190, 190, 0)}, bases.ErrReach},
		"beside a base":        {blue, &Build{Cell: cell(0, 30, 0)}, bases.ErrReach},
		"a base of a wall":     {blue, &Build{Kind: bases.Wall, Cell: cell(0, 50, 1)}, bases.ErrSupport},
		"a base far from all":  {blue, &Build{Cell: cell(0, -50, 0)}, ErrOwner},
		"repair nothing":       {blue, &Repair{Cell: cell(9, 9, 0)}, ErrNoPart},
		"repair what is whole": {blue, &Repair{}, ErrNoPart},
		"repair another's":     {red, &Repair{}, ErrOwner},
		"demolish another's":   {red, &Demolish{}, ErrOwner},
		"demolish on nothing":  {blue, &Demolish{Planet: 1}, ErrNoPart},
		"craft at another's":   {red, &Craft{Cell: station, Product: "wall", Count: 1}, ErrOwner},
		"craft at no station":  {blue, &Craft{Product: "wall", Count: 1}, ErrNoPart},
		"craft the unknown":    {blue, &Craft{Cell: station, Product: "moon", Count: 1}, ErrProduct},
		"craft beyond stock":   {blue, &Craft{Cell: station, Product: "warden", Count: 1}, ErrCost},
	} {
		if err := c.command.Check(w.Galaxy, c.by); !errors.Is(err, c.want) {
			t.Errorf("%s: %v, want %v", name, err, c.want)
		}
		given, idle := w.fresh(), w.fresh()
		given.give(c.by, c.command)
		if idle.run(1); given.Hash() != idle.Hash() {
			t.Errorf("%s: the command changed the game", name)
		}
	}
}

func TestAnUnknownProductIsToldTheRecipes(t *testing.T) {
	w := onAster(t, yard)
	err := (&Craft{Cell: w.machine(Station).Cell, Product: "frigat", Count: 1}).Check(w.Galaxy, blue)
	if !strings.Contains(fmt.Sprint(err), `"frigate"`) {
		t.Errorf("got %v", err)
	}
}

func TestARefusedCommandOnlyCatchesABackgroundPlanetUp(t *testing.T) {
	given := load(t, fmt.Sprintf(twoPlanets, "Void")+yard, "balance=false")
	caughtUp := given.fresh()
	given.run(5)
	given.give(red, &Build{Cell: cell(4, 0, 0)})
	caughtUp.run(5)
	behind := caughtUp.Inspect(0).Clock()
	caughtUp.Edit(0)
	if caughtUp.run(1); behind != 0 || given.Inspect(0).Clock() != 5 || given.Hash() != caughtUp.Hash() {
		t.Errorf("the planet's clock went from %d to %d, and the hashes are %x and %x", behind, given.Inspect(0).Clock(), given.Hash(), caughtUp.Hash())
	}
}

func TestBuildRepairAndDemolish(t *testing.T) {
	w := onAster(t, yard)
	expect := func(what string, wood int32, parts int) {
		t.Helper()
		if got, size := w.ground().Stock(blue)[Wood], w.ground().bases[0].size(); got != wood || size != parts {
			t.Fatalf("after %s there are %d wood and %d parts, want %d and %d", what, got, size, wood, parts)
		}
	}
	expect("loading", 12, 54)
	w.give(blue, &Build{Kind: bases.Wall, Cell: cell(3, 0, 1), Rotation: 1})
	w.give(blue, &Build{Kind: bases.Floor, Cell: cell(4, 0, 1)})
	expect("building", 6, 56)
	if top, _ := w.ground().Top(4, 0); top != cell(4, 0, 1) {
		t.Errorf("the top is %v", top)
	}
	w.hurt(cell(3, 0, 1), 150)
	w.give(blue, &Repair{Cell: cell(3, 0, 1)})
	expect("repairing 3/8 of a wall", 4, 56)
	if wall, _ := w.ground().bases[0].at(cell(3, 0, 1)); wall.health != 400*fixed.Point {
		t.Errorf("the repaired wall has %v", wall.health)
	}
	w.give(blue, &Demolish{Cell: cell(3, 0, 0)})
	expect("demolishing the foundation of both", 4, 53)
	w.give(blue, &Demolish{Cell: w.machine(Station).Cell.Below()})
	expect("demolishing the station's foundation", 4, 51)
	w.give(blue, &Build{Cell: cell(0, 40, 0)})
	if expect("beginning a base", 2, 51); len(w.ground().Bases()) != 2 {
		t.Fatal("no base was begun")
	}
	if w.give(blue, &Demolish{Cell: cell(0, 40, 0)}); len(w.ground().Bases()) != 1 {
		t.Error("an empty base was kept")
	}
}

func TestAKitIsUsedBeforeMaterials(t *testing.T) {
	w := onAster(t, yard)
	w.give(blue, &Craft{Cell: w.machine(Station).Cell, Product: "furnace", Count: 1})
	w.run(20)
	w.give(blue, &Build{Kind: Furnace, Cell: cell(3, 3, 1)})
	if _, ok := w.ground().PartAt(cell(3, 3, 1)); !ok || w.ground().Stock(blue) != (Items{Wood: 2, Metal: 8}) {
		t.Errorf("built: %v, leaving %v", ok, w.ground().Stock(blue))
	}
}

func TestAQueueIsBoundedAndCanBeEmptied(t *testing.T) {
	w := onAster(t, yard)
	order := &Craft{Cell: w.machine(Station).Cell, Product: "wall", Count: maxQueue}
	if w.give(blue, order); !errors.Is(order.Check(w.Galaxy, blue), ErrLimit) {
		t.Error("a full queue takes more")
	}
	w.give(blue, &Craft{Cell: order.Cell})
	if w.run(50); w.ground().Stock(blue) != (Items{Wood: 12, Metal: 8}) {
		t.Errorf("after cancelling, the stock is %v", w.ground().Stock(blue))
	}
}

func TestCommandsAsText(t *testing.T) {
	w := onAster(t, yard)
	for _, line := range []string{
		`{"step":5,"seat":0,"build":{"planet":"Aster","part":"wall","cell":[3,-2,1],"rotation":1}}`,
		`{"step":5,"seat":0,"repair":{"planet":"Aster","cell":[3,-2,1]}}`,
		`{"step":5,"seat":0,"demolish":{"planet":"Aster","cell":[3,-2,1]}}`,
		`{"step":5,"seat":0,"craft":{"planet":"Aster","cell":[0,0,1],"product":"fighter","count":5}}`,
	} {
		step, entry, err := w.ParseLine([]byte(line))
		if got := w.AppendLine(nil, step, entry); err != nil || string(bytes.ReplaceAll(got, []byte(" "), nil)) != line {
			t.Errorf("%s became %s; error: %v", line, got, err)
		}
	}
	for _, bad := range []string{"[1,2]", "[1,2,3,4]", "[0,0,-1]", "[0,0,32]", "[999,0,0]", "[0.5,0,0]", `"here"`} {
		if _, err := w.ParseCommand([]byte(`{"repair":{"planet":"Aster","cell":` + bad + `}}`)); !errors.Is(err, galaxy.ErrCommand) {
			t.Errorf("the cell %s: %v", bad, err)
		}
	}
}

func FuzzCommand(f *testing.F) {
	seed := onAster(f, yard)
	f.Add(seed.entry(blue, &Build{Kind: bases.Wall, Cell: cell(3, 0, 1)}).Data)
	f.Add(seed.entry(blue, &Demolish{}).Data)
	f.Add(seed.entry(blue, &Craft{Cell: seed.machine(Station).Cell, Product: "wall", Count: 3}).Data)
	f.Fuzz(func(t *testing.T, data []byte) {
		w := world{t: t, setup: seed.setup}.fresh()
		entry := w.entry(blue, &Repair{})
		entry.Data = data
		w.Step([]lockstep.Entry{entry})
		if err := state.Load(w.fresh(), state.Save(w)); err != nil {
			t.Error(err)
		}
	})
}
