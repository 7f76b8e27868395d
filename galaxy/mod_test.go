package galaxy_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// minefields returns a mod that uses every part of the door.
func minefields() galaxy.Mod {
	return galaxy.Mod{
		Name:      "minefields",
		Version:   2,
		Keys:      []string{"mines"},
		Classes:   "class.sweeper = { hull = 50, speed = 40, radius = 2 }",
		Scenarios: fstest.MapFS{"duel.toml": {Data: []byte("[[mines]]\nplanet = 'Crux'\nfaction = 'Red'")}},
		Columns:   []string{"exposure"},
		Commands:  []func() galaxy.Command{func() galaxy.Command { return &summon{Count: 1} }},
		Planners: []galaxy.PlannerKind{
			{Name: "counter", Version: 2, New: func() galaxy.Planner { return &counter{} }},
			{Name: "counter", Version: 1, New: func() galaxy.Planner { return &counter{} }},
		},
		Start: func(g *galaxy.Galaxy, _ int, f *galaxy.Fields) {
			var fields []minefield
			galaxy.List(f, "mines", &fields, 10, func(f *galaxy.Fields, m *minefield) {
				var at int
				f.Planet("planet", &at)
				if f.Faction("faction", &m.owner[0]); !f.Failed() {
					m.column = g.Column("exposure")
					g.Edit(at).Attach("minefields", m)
				}
			})
		},
		Advise: func(g *galaxy.Galaxy, f planet.Faction, at int) galaxy.Command {
			if g.Faction(f).Ships < 3 {
				return &summon{Planet: at, Count: 1}
			}
			return nil
		},
	}
}

// minefield counts the time that each ship has spent in it.
type minefield struct {
	owner  [1]planet.Faction
	column int
	age    fixed.Duration
}

func (m *minefield) Describe(v *state.Visitor) { state.Int(v, "age", &m.age) }
func (m *minefield) Holders() []planet.Faction { return m.owner[:] }
func (m *minefield) Run(p *planet.Planet) {
	m.age += p.LocalDeltaTime()
	for row := range p.Len() {
		p.SetValue(m.column, row, p.Value(m.column, row)+int32(p.LocalDeltaTime()))
	}
}

type summon struct{ Planet, Count int }

func (*summon) Name() string { return "summon" }
func (c *summon) Fields(f *galaxy.Fields) {
	f.Optional("count")
	f.Planet("planet", &c.Planet)
	galaxy.Int(f, "count", &c.Count, 1, 1000)
}

func (c *summon) Apply(g *galaxy.Galaxy, by planet.Faction) {
	sweeper, _ := g.FindClass("sweeper")
	for i := range int32(c.Count) {
		g.Edit(c.Planet).Launch(by, sweeper, fixed.At(i*10, 1000))
	}
}

// counter is a planner that counts its calls, and those in which its planet was owed time.
type counter struct{ calls, late int32 }

func (c *counter) Describe(v *state.Visitor) {
	state.Int(v, "calls", &c.calls)
	state.Int(v, "late", &c.late)
}

func (c *counter) Plan(g *galaxy.Galaxy, _ planet.Faction, at int) {
	if c.calls++; g.Planet(at).Clock() != g.Steps() {
		c.late++
	}
}

func modded() galaxy.Config { return galaxy.Config{Mods: []galaxy.Mod{minefields()}, Workers: 1} }

func TestAnUnusedModChangesNothing(t *testing.T) {
	plain, other := start(t, chain), startWith(t, modded(), chain)
	idle(plain, 30)
	idle(other, 30)
	same(t, plain, other)
	if _, err := other.Encode(&summon{Count: 1}); !errors.Is(err, galaxy.ErrCommand) {
		t.Errorf("its command gave %v", err)
	}
}

func TestAModsSystemsColumnsAndCommands(t *testing.T) {
	const scenario = chain + `mines = [{ planet = "C", faction = "Red" }]`
	g := startWith(t, modded(), scenario)
	if site := g.Site(2); site.Tier != planet.Held || !site.Owned || site.Owner != 1 {
		t.Errorf("a planet with Red's structures is %+v", site)
	}
	idle(g, 4)
	step(t, g, `"seat": 0, "summon": {"planet": "C"}`)
	idle(g, 20)
	got := ships(g, 2)
	if len(got) != 1 || got[0].ID != 21 || !g.Site(2).Fighting {
		t.Fatalf("planet C has %+v, want ship 21 among enemy mines", got)
	}
	if got, want := g.Planet(2).Value(0, 0), int32(g.Planet(2).Clock()-4)*int32(fixed.Step); got != want {
		t.Errorf("the ship's exposure is %d, want %d", got, want)
	}
	restored := restore(t, startWith(t, modded(), scenario), g)
	idle(g, 15)
	idle(restored, 15)
	same(t, g, restored)
}

// exchange changes one planet after it has asked for another.
type exchange struct{}

func (*exchange) Name() string          { return "exchange" }
func (*exchange) Fields(*galaxy.Fields) {}
func (*exchange) Apply(g *galaxy.Galaxy, by planet.Faction) {
	first, second := g.Edit(2), g.Edit(3)
	first.Launch(by, 0, fixed.Pos{})
	second.Launch(by, 0, fixed.Pos{})
}

func TestACommandCanEditTwoPlanetsAtOnce(t *testing.T) {
	mod := galaxy.Mod{Name: "exchange", Commands: []func() galaxy.Command{func() galaxy.Command { return &exchange{} }}}
	g := startWith(t, galaxy.Config{Mods: []galaxy.Mod{mod}}, chain, "balance=false")
	idle(g, 5)
	if step(t, g, `"seat": 0, "exchange": true`); g.Faction(0).Ships != 12 || g.Faction(0).Planets != 3 {
		t.Errorf("Blue is %+v, want a new ship on each of two planets", g.Faction(0))
	}
}

func TestAModsPlannerAndAdvice(t *testing.T) {
	const scenario = `mines = []
faction = [{ name = "Bee", control = "ai", planner = "counter" }]
planet = [{ name = "A", owner = "Bee" }, { name = "B" }]`
	setup, err := modded().Resolve("", []byte(scenario), galaxy.Overrides{})
	if err != nil || !strings.Contains(string(setup), `"planner_version":2`) {
		t.Fatalf("the setup is %s, %v", setup, err)
	}
	g := open(t, modded(), setup)
	before := state.Save(g)
	idle(g, 100)
	differences, _ := state.Diff(before, state.Save(g), 0)
	differences = slices.DeleteFunc(differences, func(d state.Difference) bool { return !strings.HasPrefix(d.Path, "factions/") })
	if want := (state.Difference{Path: "factions/Bee/plans/calls", A: "0", B: "10"}); !slices.Equal(differences, []state.Difference{want}) {
		t.Errorf("the planner's state changed by %v, want %v", differences, want)
	}
	if got := g.Faction(0).Ships; got != 3 {
		t.Errorf("the advice gave %d ships, want 3", got)
	}
}

func TestAModAddsToABuiltInScenario(t *testing.T) {
	g := load(t, modded(), "duel")
	if crux, _ := g.FindPlanet("Crux"); g.Planet(crux).System("minefields") == nil {
		t.Error("Crux has no mines")
	}
}

func TestModsArePartOfTheIdentity(t *testing.T) {
	setup, err := modded().Resolve("", []byte(chain+"mines = []"), galaxy.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	older, newer, clash := minefields(), minefields(), minefields()
	older.Version, newer.Version, clash.Name = 1, 3, "other"
	for want, mods := range map[string][]galaxy.Mod{
		`uses the mod "minefields", which this program lacks`:                       nil,
		`version 2 of the mod "minefields", and this program's newest is version 1`: {older},
		`mod "other" has the key "mines", which is taken`:                           {newer, clash},
	} {
		if _, err := (galaxy.Config{Mods: mods}).New(galaxy.Rules, setup); !errors.Is(err, galaxy.ErrMod) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	played := 0
	newer.Start = func(_ *galaxy.Galaxy, version int, _ *galaxy.Fields) { played = version }
	if open(t, galaxy.Config{Mods: []galaxy.Mod{newer}}, setup); played != 2 {
		t.Errorf("a newer mod played version %d of a version 2 setup", played)
	}
	if _, err := modded().New(galaxy.Rules+1, setup); !errors.Is(err, lockstep.ErrOtherRules) {
		t.Errorf("newer rules gave %v", err)
	}
}

func TestAModsKeysAreCheckedLikeAnyOther(t *testing.T) {
	_, err := modded().Resolve("m.toml", []byte(chain+"[[mines]]\nplanet = 'A'\nfaction = 'Rde'"), galaxy.Overrides{})
	if want := `bad scenario: m.toml:11: mines[1].faction: there is no faction named "Rde"; did you mean "Red"?`; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
