package galaxy_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// standoff has a gun of Blue's in range of Green's hulk on A. Blue views the planet %q.
const standoff = `
faction = [{ name = "Blue", control = "player", view = %q, team = 1 }, { name = "Green", control = "none", team = 1 }]
planet = [{ name = "A", links = ["B"] }, { name = "B" }]
fleet = [{ planet = "A", faction = "Blue", class = "gun", count = 1 }, { planet = "A", faction = "Green", class = "hulk", count = 1, at = [90, 0] }]
class.gun = { hull = 10, speed = 0, radius = 1, range = 100, damage = 10, reload = 1, shot_speed = 9000 }
class.hulk = { hull = 100, speed = 900, radius = 1 }
`

// play is a director that does something in each step, and a system that does on each planet.
type play struct {
	step func(g *galaxy.Galaxy)
	run  func(p *planet.Planet)
}

func (play) Describe(*state.Visitor)        {}
func (d play) Step(g *galaxy.Galaxy)        { d.step(g) }
func (d play) Run(p *planet.Planet)         { d.run(p) }
func (play) NextAlarm(*planet.Planet) int64 { return 23 }

func directed(t *testing.T, view string, d play, set ...func(*galaxy.Galaxy)) *galaxy.Galaxy {
	return startWith(t, galaxy.Config{Mods: []galaxy.Mod{{Name: "play", Columns: []string{"mark"}, Start: func(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) {
		g.Listen(combat.ReportDeath | combat.ReportHit | combat.ReportArrival)
		if g.Direct("play", d); d.run != nil {
			g.Edit(0).Attach("play", d)
		}
		for _, s := range set {
			s(g)
		}
	}}}}, fmt.Sprintf(standoff, view))
}

func TestABetrayalResearchAndReportsComeAtTheSameStepsViewedOrNot(t *testing.T) {
	for _, view := range []string{"A", "B"} {
		var heard []string
		d := play{step: func(g *galaxy.Galaxy) {
			switch g.Steps() {
			case 13:
				g.SetTeam(1, g.NewTeam())
			case 37:
				gun, _ := g.FindClass("gun")
				g.SetModifier(0, gun, combat.Modifier{Damage: 2 * fixed.Whole, Reload: -fixed.Whole / 2})
			}
			for _, r := range g.Reports() {
				heard = append(heard, fmt.Sprint(g.Steps(), r.Step, r.Ship.ID, r.By.ID, r.Value, r.Topic))
			}
		}, run: func(p *planet.Planet) {
			if p.Clock() == 23 {
				p.Report(combat.Report{Topic: " bell", Value: 7})
			}
		}}
		g := directed(t, view, d)
		for g.Steps() < 80 {
			g.Step(nil)
			g = restore(t, directed(t, view, d), g)
		}
		// It fires for 10 in steps 14, 24 and 34, and then for 30 in 44, 49 and 54.
		if want := []string{"33 23 0 0 7 bell", "64 54 2 1 0"}; !slices.Equal(heard, want) || !slices.Equal(g.Winners(), []planet.Faction{0}) {
			t.Errorf("viewing %s, it heard %q and the winners are %v", view, heard, g.Winners())
		}
	}
}

func TestAModifierThatChangesNothingCostsNothing(t *testing.T) {
	set := func(g *galaxy.Galaxy) { g.SetModifier(0, 0, combat.Modifier{Range: fixed.Whole}) }
	once, always := directed(t, "B", play{step: func(*galaxy.Galaxy) {}}, set), directed(t, "B", play{step: set}, set)
	idle(once, 15)
	idle(always, 15)
	same(t, once, always)
}

func TestAJudgeReplacesTheRuleOfVictory(t *testing.T) {
	g := directed(t, "A", play{step: func(g *galaxy.Galaxy) { g.SetTeam(1, 9) }}, func(g *galaxy.Galaxy) {
		g.SetJudge(func(g *galaxy.Galaxy) {
			if g.Steps() == 200 {
				g.Win(9)
			}
		})
	})
	if idle(g, 199); g.Over() || g.Faction(1).Standing {
		t.Errorf("before its verdict: %+v", g.Summary())
	}
	if g.Step(nil); !slices.Equal(g.Winners(), []planet.Faction{1}) {
		t.Errorf("the winners are %v", g.Winners())
	}
}

func TestALaunchAppearsASecondLaterWithItsOutfitViewedOrNot(t *testing.T) {
	var arrivals []int64
	for _, view := range []string{"A", "B"} {
		d := play{step: func(g *galaxy.Galaxy) {
			for _, r := range g.Reports() {
				arrivals = append(arrivals, r.Step)
			}
		}, run: func(p *planet.Planet) {
			if outfit := (&planet.Outfit{Orders: []planet.Order{{Kind: planet.Travel, Dest: 1}}, Stance: new(planet.Hold)}); p.Clock() == 23 {
				p.LaunchWith(planet.Launch{Class: p.Ship(1).Class, At: fixed.At(0, 500), Outfit: outfit.Set(0, 42)})
			}
		}}
		g := directed(t, view, d)
		idle(g, 31)
		g = restore(t, directed(t, view, d), g)
		if idle(g, 100); len(ships(g, 1)) != 1 || ships(g, 1)[0].Stance != planet.Hold || g.Inspect(1).Value(0, 0) != 42 {
			t.Errorf("viewing %s, B has %+v", view, ships(g, 1))
		}
	}
	if len(arrivals) != 2 || arrivals[0] != arrivals[1] {
		t.Errorf("it arrived in the steps %v", arrivals)
	}
}
