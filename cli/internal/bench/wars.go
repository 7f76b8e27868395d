package bench

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
)

// frailClasses are quicker and frailer than those of [War], as a real game's are. Each verb takes more keys for its class.
const frailClasses = `seed = 1

[class]
fighter = { hull = 120, speed = 110, radius = 4, range = 180, damage = 9, reload = 0.8, shot_speed = 700, accuracy = 0.8%s }
bomber = { hull = 260, speed = 85, radius = 6, range = 160, damage = 30, reload = 3, shot_speed = 320, blast = 30%s }
frigate = { speed = 75, radius = 9, %s }
warden = { hull = 700, speed = 75, radius = 12, range = 200, damage = 6, reload = 1, shot_speed = 600, field = 90, field_strength = 900, gravity = 200, gravity_slow = 0.35%s }
`

func frail() string {
	return fmt.Sprintf(frailClasses, "", "", "hull = 300, range = 460, damage = 42, reload = 2.4, shot_speed = 1000, accuracy = 0.9", "")
}

// deep adds armour, shields, regeneration and a second weapon.
func deep() string {
	return fmt.Sprintf(frailClasses, ", armour = 'light', against = { heavy = 0.6 }", ", armour = 'medium', against = { heavy = 2 }, regen = 2",
		"hull = 220, armour = 'heavy', shield = 120, shield_regen = 10, shield_delay = 3, weapon = ["+
			"{ range = 460, damage = 36, reload = 2.4, shot_speed = 1000, accuracy = 0.9, against = { light = 0.5 } }, "+
			"{ range = 140, damage = 4, reload = 0.4, shot_speed = 900, accuracy = 0.7, against = { light = 1.5 } }]",
		", armour = 'heavy'")
}

// scenario is a galaxy to measure.
type scenario interface {
	fmt.Stringer
	TOML() []byte
}

// fronts is a galaxy where, on every planet, teams start in a ring and meet in its middle.
type fronts struct {
	classes               string
	planets, ships, teams int
	marching              bool // each fleet is ordered to the far side
	rocks                 int  // in a row across the middle
	bases                 bool // the second team has a fifth of the ships, and a base
	viewed                bool // the first is a player's, who views the first planet
}

func (w fronts) String() string { return War{Planets: w.planets, Ships: w.ships}.String() }

func (w fronts) TOML() []byte {
	text, dice := bytes.NewBufferString(w.classes), rand.New(rand.NewPCG(1, 1))
	for team := range w.teams {
		if fmt.Fprintf(text, "[[faction]]\nname = 'F%d'\n", team); team == 0 && w.viewed {
			text.WriteString("control = 'player'\nview = 'P0'\n")
		} else {
			text.WriteString("control = 'none'\n")
		}
	}
	// Fleets are equally dense whatever their size, until they fill the planet.
	apart := math.Sin(math.Pi / float64(w.teams))
	spread := min(math.Round(20*math.Sqrt(float64(w.ships/w.teams))), math.Floor((3990*apart-200)/(1+apart)))
	ring := (spread + 200) / apart
	for p := range w.planets {
		fmt.Fprintf(text, "[[planet]]\nname = 'P%d'\n", p)
		turn := dice.Float64() * 2 * math.Pi
		place := func(angle, distance float64) string {
			return fmt.Sprintf("[%d, %d]", int(distance*math.Cos(turn+angle)), int(distance*math.Sin(turn+angle)))
		}
		for team := range w.teams {
			angle, ships, order := 2*math.Pi*float64(team)/float64(w.teams), float64(w.ships)/float64(w.teams), ""
			if w.marching {
				order = "to = " + place(angle, -ring)
			}
			if w.bases {
				ships = float64(w.ships) * [...]float64{0.8, 0.2}[team]
			}
			for _, part := range shares {
				fmt.Fprintf(text, "[[fleet]]\nplanet = 'P%d'\nfaction = 'F%d'\nclass = '%s'\ncount = %.0f\nat = %s\nspread = %.0f\n%s\n",
					p, team, part.class, max(1, ships*part.share), place(angle, ring), spread, order)
			}
		}
		if w.bases {
			fmt.Fprintf(text, "[[base]]\nplanet = 'P%d'\nfaction = 'F1'\nat = %s\nwidth = 21\ndepth = 21\nlevels = 4\nwalls = 2\n", p, place(math.Pi, 450))
		}
		for i := range w.rocks {
			fmt.Fprintf(text, "[[obstacle]]\nplanet = 'P%d'\nat = %s\nradius = %d\n", p, place(math.Pi/2, float64(2*i+1-w.rocks)*160), 50+dice.IntN(61))
		}
	}
	return text.Bytes()
}

// living is a generated galaxy, with asteroids, that AI factions with bases and reinforcements cross to fight.
type living struct{ planets, ships int }

func (w living) String() string { return War{Planets: w.planets, Ships: w.ships}.String() }

func (w living) TOML() []byte {
	text := bytes.NewBufferString(frail())
	for i := range max(w.planets/2, 2) {
		fmt.Fprintf(text, "[[faction]]\nname = 'F%d'\ncontrol = 'ai'\n", i)
	}
	fmt.Fprintf(text, "[economy]\nhome_bases = true\nore = 120\ntrees = 200\n[generate]\nplanets = %d\n[generate.fleet]\n", max(w.planets, 4))
	var wave string
	for _, part := range shares {
		fmt.Fprintf(text, "%s = %.0f\n", part.class, max(1, float64(w.ships)*part.share))
		for range int(math.Round(10 * part.share)) {
			wave += "'" + part.class + "', "
		}
	}
	fmt.Fprintf(text, "[reinforcements]\nevery = 2\nlimit = %d\nships = [%s]\n", w.ships, wave)
	return text.Bytes()
}
