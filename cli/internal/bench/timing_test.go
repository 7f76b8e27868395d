package bench

import (
	"encoding/json"
	"testing"
	"time"
)

// useCoarseClock stands in for Windows' clock at its coarsest.
func useCoarseClock(t *testing.T) {
	now = func() time.Time { return time.Now().Truncate(15625 * time.Microsecond) }
	t.Cleanup(func() { now = time.Now })
}

func TestTheFloorIsMeasuredOnACoarseClock(t *testing.T) {
	fine := floor()
	useCoarseClock(t)
	if coarse := floor(); !(coarse > fine/100 && coarse < fine*100) { // the machine may be busy
		t.Errorf("the floor is %v ns, and %v ns on a fine clock", coarse, fine)
	}
}

// JSON has no infinity and no NaN.
func TestEveryFigureIsANumberOnACoarseClock(t *testing.T) {
	useCoarseClock(t)
	check := func(figures any, err error) {
		t.Helper()
		if err == nil {
			_, err = json.Marshal(figures)
		}
		if err != nil {
			t.Errorf("%v, in %+v", err, figures)
		}
	}
	check(Galaxy(t.Context(), GalaxyOptions{Only: Measures()[1:], Planets: 2, Ships: 20, Steps: 2})) // the first only repeats the floors of the second
	check(Bases(t.Context(), BasesOptions{Config: config(), Rounds: 3, Bases: 1, Planets: 4, Steps: 3}))
	bot := BotOptions{Config: config(), Steps: 1}
	check(bot.duel(t.Context(), 0))
}
