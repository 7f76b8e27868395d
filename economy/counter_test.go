package economy

import (
	"fmt"
	"testing"
)

func TestTheBuiltInClassesCounterEachOtherAtEqualCost(t *testing.T) {
	g := onAster(t, workshop).ground()
	count := func(class string) int32 {
		product, _ := g.catalogue.product(class)
		return 500 / g.Recipes()[product].Cost[Metal]
	}
	for winner, loser := range map[string]string{"fighter": "bomber", "bomber": "frigate", "frigate": "fighter"} {
		w := onAster(t, fmt.Sprintf(`fleet = [
			{ planet = "Aster", faction = "Blue", class = %q, count = %d, at = [-500, 0], spread = 150 },
			{ planet = "Aster", faction = "Red", class = %q, count = %d, at = [500, 0], spread = 150 },
		]`, winner, count(winner), loser, count(loser)))
		if w.run(900); w.Faction(red).Ships > 0 || w.Faction(blue).Ships < int(count(winner))/4 {
			t.Errorf("%d of the %ss are left, and %d of the %ss", w.Faction(blue).Ships, winner, w.Faction(red).Ships, loser)
		}
	}
}
