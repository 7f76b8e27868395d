package fairness

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

const gnats = `
planet = [{ name = "Aster" }]
class.gnat = { hull = 30, speed = 200, radius = 2, range = 100, damage = 10, reload = 1, shot_speed = 500, accuracy = 0.7 }
`

// must is for what fails only if the test itself is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// quick returns options for a few short battles of a scenario.
func quick(scenario string, rules int, mods ...galaxy.Mod) Options {
	config := galaxy.Config{Mods: mods, Workers: 1}
	setup := must(config.Resolve("scenario", []byte(scenario), galaxy.Overrides{Rules: rules}))
	return Options{Config: config, Rules: rules, Setup: setup, Battles: 8, Steps: 200, MaxBias: 200}
}

func twoBattles(s *stage, m match) *batch { return newBatch(s, m, 2, rand.New(rand.NewPCG(1, 0))) }

func TestCompareTellsBiasFromChance(t *testing.T) {
	viewed, reseeded := []float64{10, -20, 30, 0}, []float64{14, -24, 34, -4}
	for _, c := range []struct {
		unviewed []float64
		want     Pairing
	}{
		{reseeded, Pairing{Noise: 4, Error: 4}},
		{[]float64{2, -32, 22, -12}, Pairing{Noise: 4, Error: 10, Shift: -10, Bias: 10}},
		{[]float64{25, -15, 45, 5}, Pairing{Noise: 4, Error: 10, Shift: 10, Bias: 10 - 2*math.Sqrt(3)}},
	} {
		if got := compare(sample{viewed, reseeded, c.unviewed}); got != c.want {
			t.Errorf("%v gives %+v, want %+v", c.unviewed, got, c.want)
		}
	}
}

func TestOnlyAPairingInDoubtGetsMoreBattles(t *testing.T) {
	if (Pairing{Shift: -30, Bias: 25}).inDoubt(4) || (Pairing{Shift: 12, Bias: 3}).inDoubt(4) || !(Pairing{Shift: -12, Bias: 5}).inDoubt(4) {
		t.Error("a bias is in doubt only if it is just past the limit")
	}
	o := quick(gnats, 2)
	var fought int
	o.Battles, o.Progress = 2, func(done, _ int) { fought = done }
	planned := o.Battles * len(must(Measure(t.Context(), o)).Results[0].Pairings)
	if fought != planned {
		t.Errorf("%d battles were fought, want %d", fought, planned)
	}
	o.MaxBias = 0 // which chance passes in so few battles
	if must(Measure(t.Context(), o)); fought <= planned {
		t.Errorf("%d battles were fought, want more than %d", fought, planned)
	}
}

func TestEachViewModePutsTheBattlesOnItsTier(t *testing.T) {
	s := must(newStage(quick(gnats+"settings.coarse = false", 2)))
	b := twoBattles(s, s.matches()[0])
	for mode, want := range map[viewMode][]planet.Tier{
		{viewed: true}:               {1, 1, 1, 1, 1, 1},
		{viewed: true, player: true}: {1, 1, 1, 1, 1, 1},
		{}:                           {3, 3, 3, 3, 3, 3},
		{player: true}:               {2, 2, 2, 2, 2, 2},
		{player: true, flip: 2}:      {1, 1, 2, 2, 1, 1},
	} {
		g := must(b.galaxy(mode.player, 1))
		var got []planet.Tier
		for step := range want {
			g.Step(must(b.views(g, mode, step)))
			got = append(got, g.Edit(0).Tier())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+v: the tiers are %v, want %v", mode, got, want)
		}
	}
}

func TestDrillsGiveTheirOrdersAmongObstacles(t *testing.T) {
	s := must(newStage(quick(gnats, 2)))
	kinds, stances := map[planet.OrderKind]bool{}, map[planet.Stance]bool{}
	for _, m := range s.matches()[1:] {
		g := must(twoBattles(s, m).galaxy(false, 1))
		if len(g.Inspect(1).Obstacles()) == 0 {
			t.Fatalf("%s has no obstacles", m.drill.name)
		}
		for _, s := range g.Inspect(1).Ships() {
			kinds[s.Order.Kind], stances[s.Stance] = true, true
		}
	}
	if len(kinds) != 5 || len(stances) != 3 {
		t.Errorf("the drills have the orders %v and the stances %v", kinds, stances)
	}
}

func TestFleetsAreSizedByAllThatAClassHas(t *testing.T) {
	const gun = "range = 100, damage = 10, reload = 1, shot_speed = 500"
	s := must(newStage(quick(`
		planet = [{ name = "Aster" }]
		[class]
		plain = { hull = 100, speed = 50, radius = 2, armour = "light", `+gun+` }
		guns = { hull = 100, speed = 50, radius = 2, weapon = [{ `+gun+` }, { `+gun+` }, { `+gun+` }, { `+gun+` }] }
		piercing = { hull = 100, speed = 50, radius = 2, against = { light = 4 }, `+gun+` }
		shielded = { hull = 100, speed = 50, radius = 2, shield = 200, regen = 20, `+gun+` }
		carrier = { hull = 300, speed = 50, radius = 2, drones = { class = "plain", count = 1, range = 500, rebuild = 9 } }
		beacon = { hull = 100, speed = 50, radius = 2, aura = { kind = "boost", strength = 1, radius = 90 } }
		spotter = { hull = 100, speed = 50, radius = 2, detect = 300 }
		barge = { hull = 100, speed = 50, radius = 2 }
	`, 2)))
	plain := s.classes[slices.IndexFunc(s.classes, func(c class) bool { return c.Name == "plain" })]
	got := map[string]int{}
	for _, c := range s.classes {
		got[c.Name] = c.count(40*plain.strength(nil), []class{plain})
	}
	want := map[string]int{"plain": 40, "guns": 20, "piercing": 20, "shielded": 20, "carrier": 20, "beacon": escorts, "spotter": escorts}
	if !maps.Equal(got, want) || !strings.HasSuffix(s.leftOut[0], ": barge") {
		t.Errorf("the fleets are %v, want %v; left out: %q", got, want, s.leftOut)
	}
}

func TestBattlesThatNobodyCanWinAreSetAside(t *testing.T) {
	o := quick(gnats+`
		class.post = { hull = 30, speed = 0, radius = 2, range = 50, damage = 10, reload = 1, shot_speed = 500 }
		class.clam = { hull = 30, speed = 200, radius = 2, range = 50, damage = 10, reload = 1, shot_speed = 500, armour = "shell", against = { shell = 0 } }
	`, 2)
	for _, name := range []string{"post", "clam"} {
		o.Classes = []string{name}
		if _, err := Measure(t.Context(), o); err == nil || !strings.Contains(err.Error(), "nobody can win") {
			t.Errorf("%s alone gives %v", name, err)
		}
		o.Classes = []string{name, "gnat"}
		r := must(Measure(t.Context(), o)).Results[0]
		var noise float64
		for _, p := range r.Pairings {
			if noise += p.Noise; p.Stalemate != (p.A == name && p.B == name) {
				t.Errorf("with %s, got %#v", name, p)
			}
		}
		if want := noise / float64(len(r.Pairings)-1); math.Abs(r.Noise-want) > 1e-9 {
			t.Errorf("with %s the noise is %v, want %v", name, r.Noise, want)
		}
	}
}

func TestAHugeWarShrinksToWhatItsModsMayNeed(t *testing.T) {
	const war = `
		faction = [{ name = "Blue", control = "player" }, { name = "Red", control = "ai" }]
		generate = { planets = 500, fleet = { fighter = 200_000 } }
		economy = { home_bases = true, ore = 5 }
	`
	if s := must(newStage(quick(war, 2, economy.Mod()))); s.planets != 0 || len(s.factions) != 0 {
		t.Errorf("the economy alone is left %d planets and %d factions", s.planets, len(s.factions))
	}
	planets := must(galaxy.Config{Mods: []galaxy.Mod{economy.Mod()}}.New(2, quick(strings.Replace(war, "200_000", "1", 1), 2, economy.Mod()).Setup))
	goal, found := planets.Site(499).Name, ""
	quest := galaxy.Mod{Name: "quest", Keys: []string{"goal"}, Start: func(g *galaxy.Galaxy, _ int, f *galaxy.Fields) {
		var at int
		f.Planet("goal", &at)
		found = g.Site(at).Name
	}}
	s := must(newStage(quick(war+"goal = '"+goal+"'", 2, economy.Mod(), quest)))
	found = ""
	g := must(twoBattles(s, s.matches()[0]).galaxy(true, 1))
	if blue := g.Faction(0); found != goal || s.planets > keptPlanets+3 || blue.Name != "Blue" || blue.Ships != 1 {
		t.Errorf("the mod found %q among %d planets, with %+v", found, s.planets, blue)
	}
}
