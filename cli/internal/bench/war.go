package bench

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
)

// War is the benchmark galaxy: a chain of planets, on each of which two equal fleets meet.
type War struct {
	Planets int
	Ships   int // on each planet

	// Players view one planet each, and have the friendly fleet there and on every fifth planet.
	Players int

	Peace  bool // the two fleets are allies
	Uneven bool // every tenth planet has 20 times the ships
}

const warClasses = `seed = 1

[class]
fighter = { hull = 400, speed = 60, radius = 3, range = 200, damage = 10, reload = 0.7, shot_speed = 600, accuracy = 0.8 }
bomber = { hull = 700, speed = 40, radius = 4, range = 150, damage = 45, reload = 3.3, shot_speed = 300, blast = 15 }
frigate = { hull = 500, speed = 25, radius = 6, range = 450, damage = 22, reload = 2.4, shot_speed = 900, accuracy = 0.9 }
warden = { hull = 900, speed = 30, radius = 8, range = 120, damage = 6, reload = 1, shot_speed = 600, field = 60, field_strength = 1500, gravity = 120, gravity_slow = 0.3 }
`

// shares are those of the classes in every fleet.
var shares = [...]struct {
	class string
	share float64
}{{"fighter", 0.6}, {"bomber", 0.2}, {"frigate", 0.19}, {"warden", 0.01}}

// String gives the galaxy's size.
func (w War) String() string { return fmt.Sprintf("%d planets of %d ships", w.Planets, w.Ships) }

// TOML returns the scenario. Its planets are named P0, P1 and so on, and its players Player0 and so on.
func (w War) TOML() []byte {
	text := bytes.NewBufferString(warClasses)
	for i := range w.Players {
		fmt.Fprintf(text, "[[faction]]\nname = 'Player%d'\ncontrol = 'player'\nteam = 1\nview = 'P%d'\n", i, i%w.Planets)
	}
	swarmTeam := 2
	if w.Peace {
		swarmTeam = 1
	}
	fmt.Fprintf(text, "[[faction]]\nname = 'Allies'\ncontrol = 'none'\nteam = 1\n")
	fmt.Fprintf(text, "[[faction]]\nname = 'Swarm'\ncontrol = 'none'\nteam = %d\n", swarmTeam)

	dice := rand.New(rand.NewPCG(1, 1))
	for i := range w.Planets {
		fmt.Fprintf(text, "[[planet]]\nname = 'P%d'\n", i)
		if i > 0 {
			fmt.Fprintf(text, "links = ['P%d']\n", i-1)
		}
		friend := "Allies"
		if w.Players > 0 && (i < w.Players || i%5 == 0) {
			friend = fmt.Sprintf("Player%d", i%w.Players)
		}
		ships := float64(w.Ships) / 2
		if w.Uneven && i%10 == 9 {
			ships *= 20
		}
		// Fleets are equally dense whatever their size, and their fronts begin 200 units apart.
		spread := math.Round(12 * math.Sqrt(ships))
		sin, cos := math.Sincos(dice.Float64() * 2 * math.Pi)
		for side, faction := range []string{friend, "Swarm"} {
			away := float64(1-2*side) * (spread + 100)
			for _, part := range shares {
				fmt.Fprintf(text, "[[fleet]]\nplanet = 'P%d'\nfaction = '%s'\nclass = '%s'\ncount = %.0f\nat = [%.0f, %.0f]\nspread = %.0f\n",
					i, faction, part.class, max(1, ships*part.share), away*cos, away*sin, spread)
			}
		}
	}
	return text.Bytes()
}
