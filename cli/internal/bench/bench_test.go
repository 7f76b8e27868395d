package bench

import (
	"testing"
	"time"

	"github.com/starstep-engine/starstep/galaxy"
)

func TestTheWarHasItsShipsAndTiers(t *testing.T) {
	g, _, err := load(galaxy.Config{}, War{Planets: 20, Ships: 200, Players: 4, Uneven: true}.TOML())
	if err != nil {
		t.Fatal(err)
	}
	if got, want := g.Totals(), (galaxy.Totals{Tiers: [3]int{4, 3, 13}, Ships: (18 + 2*20) * 200}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestPercentile(t *testing.T) {
	times := make([]time.Duration, 300)
	for i := range times {
		times[i] = time.Duration(300 - i)
	}
	for p, want := range map[int]time.Duration{0: 1, 50: 150, 99: 297, 100: 300} {
		if got := percentile(times, p); got != want {
			t.Errorf("percentile %d is %d, want %d", p, got, want)
		}
	}
}

func TestAFigureSaysWhenItMissesItsGoal(t *testing.T) {
	for goal, want := range map[Goal]string{
		{}: "", {Most: 2}: "at most 2", {Most: 1.5}: "at most 1.5: missed", {Least: 2}: "at least 2", {Least: 3}: "at least 3: missed",
	} {
		if _, _, got := (Figure{Value: 2, Goal: goal}).Cells(); got != want {
			t.Errorf("2 against %+v gives %q, want %q", goal, got, want)
		}
	}
}
