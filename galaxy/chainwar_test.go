package galaxy_test

import (
	"fmt"
	"math"
	"strings"
)

// chainWar is a chain of planets P0, P1 and so on, on each of which two equal fleets meet. Each player
// views one planet, and has the friendly fleet there and on every fifth.
type chainWar struct {
	Planets, Ships, Players int
	Uneven                  bool // every tenth planet has 20 times the ships
}

func (w chainWar) toml() string {
	var text strings.Builder
	text.WriteString(`seed = 1
class.gun = { hull = 400, speed = 60, radius = 3, range = 200, damage = 10, reload = 0.7, shot_speed = 600, accuracy = 0.8 }
class.bomb = { hull = 700, speed = 40, radius = 4, range = 150, damage = 45, reload = 3.3, shot_speed = 300, blast = 15, field = 20, field_strength = 50 }
`)
	for i := range w.Players {
		fmt.Fprintf(&text, "[[faction]]\nname = 'Player%d'\ncontrol = 'player'\nteam = 1\nview = 'P%d'\n", i, i)
	}
	text.WriteString("[[faction]]\nname = 'Allies'\ncontrol = 'none'\nteam = 1\n[[faction]]\nname = 'Swarm'\ncontrol = 'none'\n")
	for i := range w.Planets {
		fmt.Fprintf(&text, "[[planet]]\nname = 'P%d'\n", i)
		if i > 0 {
			fmt.Fprintf(&text, "links = ['P%d']\n", i-1)
		}
		friend, ships := "Allies", w.Ships/2
		if w.Players > 0 && (i < w.Players || i%5 == 0) {
			friend = fmt.Sprint("Player", i%w.Players)
		}
		if w.Uneven && i%10 == 9 {
			ships *= 20
		}
		spread := int(12 * math.Sqrt(float64(ships)))
		for side, faction := range []string{friend, "Swarm"} {
			const fleet = "[[fleet]]\nplanet = 'P%d'\nfaction = '%s'\nclass = '%s'\ncount = %d\nat = [%d, 0]\nspread = %d\n"
			fmt.Fprintf(&text, fleet, i, faction, "gun", ships-ships/4, (1-2*side)*(spread+100), spread)
			fmt.Fprintf(&text, fleet, i, faction, "bomb", ships/4, (1-2*side)*(spread+100), spread)
		}
	}
	return text.String()
}
