package fairness

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

const cursed = gnats + `
faction = [{ name = "Blue", control = "player" }, { name = "Red", control = "ai", planner = "curse" }]
fleet = [{ planet = "Aster", faction = "Red", class = "gnat", count = 1 }]
`

// curse is a mod that kills a side's ships at a planet when it finds a sign there. It does so in one role: as a system,
// a director, a planner or advice.
type curse struct {
	role    string
	sign    func(g *galaxy.Galaxy, at int) bool
	victims func(g *galaxy.Galaxy, f planet.Faction) bool
	g       *galaxy.Galaxy
	at      int
}

func (c curse) mod() galaxy.Mod {
	return galaxy.Mod{
		Name:     "curse",
		Planners: []galaxy.PlannerKind{{Name: "curse", Version: 1, New: func() galaxy.Planner { return c }}},
		Advise: func(_ *galaxy.Galaxy, _ planet.Faction, at int) galaxy.Command {
			advice := c
			advice.at = at
			return advice
		},
		Start: func(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) {
			g.Direct("curse", c)
			g.SetJudge((*galaxy.Galaxy).Draw)
			for at := range g.Planets() {
				g.Edit(at).Attach("curse", curse{c.role, c.sign, c.victims, g, at})
			}
		},
	}
}

func (c curse) strike(role string, g *galaxy.Galaxy, at int, edit func(int) *planet.Planet) {
	if role != c.role || g.Over() || g.Steps() < 10 || !g.Site(at).Fighting || !c.sign(g, at) {
		return
	}
	p := edit(at)
	for row, s := range p.Ships() {
		if c.victims(g, s.Faction) {
			p.Hurt(row, s.Hull)
		}
	}
}

func (curse) Describe(*state.Visitor) {}
func (curse) Name() string            { return "curse" }
func (curse) Fields(*galaxy.Fields)   {}

func (c curse) Run(*planet.Planet)                              { c.strike("system", c.g, c.at, c.g.Planet) }
func (c curse) Plan(g *galaxy.Galaxy, _ planet.Faction, at int) { c.strike("planner", g, at, g.Edit) }
func (c curse) Apply(g *galaxy.Galaxy, _ planet.Faction)        { c.strike("advice", g, c.at, g.Edit) }

func (c curse) Step(g *galaxy.Galaxy) {
	for at := range g.Planets() {
		c.strike("director", g, at, g.Edit)
	}
}

func TestAModThatKillsASideWhenUnviewedFails(t *testing.T) {
	tier := func(g *galaxy.Galaxy, at int) bool { return g.Inspect(at).Tier() != planet.Viewed }
	remote := func(g *galaxy.Galaxy, at int) bool { return g.Inspect(at).Tier() == planet.Remote }
	longRun := func(g *galaxy.Galaxy, at int) bool { return g.Inspect(at).LocalDeltaTime() > fixed.Step }
	siteTier := func(g *galaxy.Galaxy, at int) bool { return g.Site(at).Tier != planet.Viewed }
	firstSeat := func(g *galaxy.Galaxy, at int) bool { return g.Seat(0).View != at }
	always := func(*galaxy.Galaxy, int) bool { return true }
	noSeat := func(g *galaxy.Galaxy, at int) bool {
		for seat := range g.Seats() {
			if g.Seat(seat).View == at && g.Seat(seat).Status == galaxy.Taken {
				return false
			}
		}
		return true
	}
	lastTeam := func(g *galaxy.Galaxy, f planet.Faction) bool { return g.Faction(f).Team == g.NewTeam()-1 }
	players := func(g *galaxy.Galaxy, f planet.Faction) bool { return g.Faction(f).Control == galaxy.Player }
	red := func(g *galaxy.Galaxy, f planet.Faction) bool { return g.Faction(f).Name == "Red" }
	both := []string{"tier 2", "tier 3"}
	for _, test := range []struct {
		name   string
		curse  curse
		rules  int
		unfair []string
	}{
		{"a system asks its tier", curse{role: "system", sign: tier, victims: lastTeam}, 2, both},
		{"the same under rules 1", curse{role: "system", sign: tier, victims: lastTeam}, 1, both},
		{"a system asks its time", curse{role: "system", sign: longRun, victims: lastTeam}, 2, both},
		{"a director asks the site", curse{role: "director", sign: siteTier, victims: lastTeam}, 2, both},
		{"a director asks the seats", curse{role: "director", sign: noSeat, victims: lastTeam}, 2, both},
		{"a director asks the first seat", curse{role: "director", sign: firstSeat, victims: lastTeam}, 2, both},
		{"a planner asks the site", curse{role: "planner", sign: siteTier, victims: lastTeam}, 2, both},
		{"advice asks the seats", curse{role: "advice", sign: noSeat, victims: lastTeam}, 2, both},
		{"only on tier 3", curse{role: "system", sign: remote, victims: lastTeam}, 2, both[1:]},
		{"only one of the scenario's factions", curse{role: "system", sign: tier, victims: red}, 2, both},
		{"players die viewed or not", curse{role: "director", sign: always, victims: players}, 2, nil},
		{"it does nothing", curse{}, 2, nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			o := quick(cursed, test.rules, test.curse.mod())
			o.Classes, o.Steps = []string{"gnat"}, 100
			report := must(Measure(t.Context(), o))
			var unfair []string
			for _, r := range report.Results {
				if r.Ratio > 2 || r.Bias > 20 { // wide, for so few battles
					unfair = append(unfair, r.Mode)
				}
			}
			if !slices.Equal(unfair, test.unfair) || !slices.Equal(report.Mods, []string{"curse"}) {
				t.Errorf("%q are unfair, want %q: %+v", unfair, test.unfair, report)
			}
		})
	}
}

func TestTheBattlesShareTheLimitOfFactions(t *testing.T) {
	crowd := func(factions int) Options {
		var text strings.Builder
		for i := range factions {
			fmt.Fprintf(&text, "[[faction]]\nname = 'F%d'\ncontrol = 'none'\n", i)
		}
		o := quick(gnats+text.String(), 2, galaxy.Mod{Name: "idle"}, galaxy.Mod{Name: "unused", Keys: []string{"unused"}})
		o.Classes, o.Battles = []string{"gnat"}, 2
		return o
	}
	report := must(Measure(t.Context(), crowd(252)))
	if left := strings.Join(report.LeftOut, "\n"); !strings.Contains(left, "the mod unused") || !strings.Contains(left, "factions after the first 16") {
		t.Errorf("left out: %s", left)
	}
	if _, err := Measure(t.Context(), crowd(253)); err == nil || !strings.Contains(err.Error(), "needs 3 more") {
		t.Errorf("got %v", err)
	}
}
