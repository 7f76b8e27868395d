package fairness

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

const twins = gnats + `
class.midge = { hull = 30, speed = 200, radius = 2, range = 100, damage = 10, reload = 1, shot_speed = 500, accuracy = 0.7 }
`

func matchups(t *testing.T, o Options, costs map[string]int) MatchupReport {
	t.Helper()
	if o.Classes == nil {
		o.Classes = []string{"gnat", "midge"}
	}
	o.Steps = 1000
	report, err := Matchups(t.Context(), MatchupOptions{Options: o, Ships: 10, Costs: costs})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestTwinsAreEvenUntilOneIsCheaper(t *testing.T) {
	for rules := 1; rules <= galaxy.Rules; rules++ {
		o := quick(twins, rules)
		o.Battles = 103 // more than one galaxy holds for each side
		if m := matchups(t, o, nil).Pairings[0]; m.Winner != "" || m.Error == 0 || m.Wins+m.Losses+m.Draws != 103 {
			t.Errorf("rules %d: twins give %+v", rules, m)
		}
		m := matchups(t, quick(twins, rules), map[string]int{"gnat": 10, "midge": 5}).Pairings[0]
		if m.Winner != "midge" || m.Losses != 8 || m.Margin > -50 || m.ShipsA != 10 || m.ShipsB != 20 {
			t.Errorf("rules %d: at half the cost, %+v", rules, m)
		}
	}
}

func TestFleetsCostTheSameOnAverage(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for _, costs := range [][2]int{{8, 13}, {13, 8}, {7, 7}, {1, maxCost}} {
		var spent [2]float64
		for range 10_000 {
			for side, count := range equalCost([2]contender{{cost: costs[0]}, {cost: costs[1]}}, 3, dice) {
				if spent[side] += float64(count * costs[side]); count < 1 || count > largestFleet {
					t.Fatalf("costs of %v give a fleet of %d", costs, count)
				}
			}
		}
		if math.Abs(spent[0]/spent[1]-1) > 0.005 {
			t.Errorf("costs of %v spend %v", costs, spent)
		}
	}
}

func TestJudgeGivesAConfidenceInterval(t *testing.T) {
	// The margins are 50, 30, -20, 0 and 40: a mean of 20, and a standard error of √170. A table gives t as 2.776.
	ends := [][2]float64{{0.5, 0}, {0.3, 0}, {0, 0.2}, {0, 0}, {0.9, 0.5}}
	m := judge("a", "b", ends)
	if math.Abs(m.Margin-20) > 1e-9 || math.Abs(m.Error/math.Sqrt(170)-2.776) > 0.01 || m.Winner != "" ||
		[4]int{m.Wins, m.Losses, m.Draws, m.Undecided} != [4]int{2, 1, 1, 1} {
		t.Errorf("got %+v", m)
	}
	if m := judge("a", "b", slices.Repeat(ends, 4)); m.Winner != "a" {
		t.Errorf("four times the battles give %+v", m)
	}
}

func TestCostIsTheRecipeOrElseTheDefault(t *testing.T) {
	const byFormula = 6 // 5 + √(30 × 11) / 12
	for rules := 1; rules <= galaxy.Rules; rules++ {
		for more, want := range map[string][]Price{
			"":             {{"gnat", byFormula, "default"}, {"midge", byFormula, "default"}},
			"economy = {}": {{"gnat", byFormula, "recipe"}, {"midge", byFormula, "recipe"}},
			`recipe = [{ class = "midge", metal = 9, wood = 3 }]`: {{"gnat", byFormula, "default"}, {"midge", 12, "recipe"}},
		} {
			if got := matchups(t, quick(twins+more, rules, economy.Mod()), nil).Classes; !slices.Equal(got, want) {
				t.Errorf("rules %d, with %q: got %v, want %v", rules, more, got, want)
			}
		}
	}
}

// swat is a mod's system that destroys every ship of a class.
type swat planet.ClassID

func (swat) Describe(*state.Visitor) {}

func (s swat) Run(p *planet.Planet) {
	for row, ship := range p.OfClass(planet.ClassID(s)) {
		p.Hurt(row, ship.Hull)
	}
}

func TestAModDecidesAMatchup(t *testing.T) {
	mod := galaxy.Mod{Name: "swat", Start: func(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) {
		gnat, _ := g.FindClass("gnat")
		for at := range g.Planets() {
			g.Edit(at).Attach("swat", swat(gnat))
		}
	}}
	report := matchups(t, quick(twins, galaxy.Rules, mod), nil)
	if m := report.Pairings[0]; m.Margin != -100 || !slices.Equal(report.Mods, []string{"swat"}) {
		t.Errorf("got %+v", report)
	}
}

func TestNeitherDronesNorMendingAfterwardsCount(t *testing.T) {
	o := quick(gnats+`
class.hive = { hull = 200, speed = 50, radius = 5, drones = { class = "gnat", count = 4, range = 150, rebuild = 1 } }
class.troll = { hull = 100, regen = 2, speed = 200, radius = 2, range = 100, damage = 10, reload = 1, shot_speed = 500 }
`, galaxy.Rules)
	for _, winner := range []string{"hive", "troll"} {
		o.Classes = []string{"gnat", winner}
		if m := matchups(t, o, map[string]int{"gnat": 1, winner: 1}).Pairings[0]; m.Losses != 8 || m.Margin < -97 {
			t.Errorf("the winner took hits, and yet %+v", m)
		}
	}
}

func TestAPairingDoesNotDependOnTheOthers(t *testing.T) {
	o := quick(twins+"class.ant = { hull = 9, speed = 90, radius = 2, range = 90, damage = 9, reload = 1, shot_speed = 500 }", galaxy.Rules)
	alone := matchups(t, o, nil).Pairings[0]
	o.Classes, o.Config.Workers = []string{"ant", "gnat", "midge"}, 2
	if among := matchups(t, o, nil).Pairings[2]; among != alone {
		t.Errorf("got %+v alone, and %+v among others", alone, among)
	}
}
