package fairness

import (
	"math"
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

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
		if got := compare(viewed, reseeded, c.unviewed); got != c.want {
			t.Errorf("%v gives %+v, want %+v", c.unviewed, got, c.want)
		}
	}
}

func TestEachViewModePutsTheBattlesOnItsTier(t *testing.T) {
	gnat := planet.Class{Name: "gnat", Hull: 5000, Speed: fixed.Unit, Range: fixed.Unit, Damage: 100, Reload: 1000, ShotSpeed: fixed.Unit, Accuracy: 1}
	o := Options{Classes: []planet.Class{gnat}, Settings: galaxy.Settings{Bundle: 10, BundleTier2: true}}
	side := fleets(o.Classes)[0]
	b := newBatch(o, side, side, drill{}, 2, newDice(1))
	for mode, want := range map[viewMode][]planet.Tier{
		{}:                                    {1, 1, 1, 1, 1, 1},
		{coarse: true}:                        {3, 3, 3, 3, 3, 3},
		{coarse: true, player: true}:          {2, 2, 2, 2, 2, 2},
		{coarse: true, player: true, flip: 2}: {1, 1, 2, 2, 1, 1},
	} {
		g, err := b.galaxy(mode, 1)
		if err != nil {
			t.Fatal(err)
		}
		if g.Classes()[0].Accuracy != gnat.Accuracy {
			t.Errorf("the class became %+v", g.Classes()[0])
		}
		var got []planet.Tier
		for step := range want {
			entries, err := b.flips(g, mode.flip, step)
			if err != nil {
				t.Fatal(err)
			}
			g.Step(entries)
			got = append(got, g.Site(0).Tier)
			if !mode.coarse {
				got[step] = g.Planet(0).Tier()
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+v: the tiers are %v, want %v", mode, got, want)
		}
	}
}

func TestDrillsGiveTheirOrdersAmongObstacles(t *testing.T) {
	gnat := planet.Class{Name: "gnat", Hull: 5000, Speed: fixed.Unit, Range: fixed.Unit, Damage: 100, Reload: 1000, ShotSpeed: fixed.Unit, Accuracy: 1}
	o := Options{Classes: []planet.Class{gnat}, Settings: galaxy.Settings{Bundle: 10}}
	kinds, stances := map[planet.OrderKind]bool{}, map[planet.Stance]bool{}
	for _, m := range o.matches()[1:] {
		g, err := newBatch(o, m.a, m.b, m.drill, 2, newDice(1)).galaxy(viewMode{}, 1)
		if err != nil || len(g.Inspect(1).Obstacles()) == 0 {
			t.Fatalf("%s has no obstacles: %v", m.drill.name, err)
		}
		for _, s := range g.Inspect(1).Ships() {
			kinds[s.Order.Kind], stances[s.Stance] = true, true
		}
	}
	if len(kinds) != 5 || len(stances) != 3 {
		t.Errorf("the drills have the orders %v and the stances %v", kinds, stances)
	}
}
