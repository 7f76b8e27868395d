package fairness

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
)

const (
	// batchSize is how many battles one galaxy holds. Each needs a seat of its own to be viewed from.
	batchSize = 100
	// largestFleet bounds a fleet of a class that is far weaker than the others.
	largestFleet = 1000
	// escorts is how many ships a mixed fleet has of each class that shields or is unarmed.
	escorts = 2
)

// fleet is the classes on one side of a battle, by index.
type fleet struct {
	name    string
	classes []int
}

// strength is what a ship is worth in a fleet. By Lanchester's square law, two fleets are a match
// when their numbers times this are equal.
func strength(c planet.Class) float64 {
	return math.Sqrt(float64(c.Hull) * float64(c.Damage) * float64(c.Accuracy) / float64(max(c.Reload, 1)))
}

func isEscort(c planet.Class) bool { return c.Field > 0 || strength(c) == 0 }

// fleets returns a fleet of each class that fights, and a mixed one if there are several classes.
func fleets(classes []planet.Class) []fleet {
	var all []fleet
	mixed := fleet{name: "mixed"}
	for i, c := range classes {
		if !isEscort(c) {
			all = append(all, fleet{c.Name, []int{i}})
		}
		if strength(c) > 0 || c.Field > 0 || c.Gravity > 0 {
			mixed.classes = append(mixed.classes, i)
		}
	}
	if len(mixed.classes) > 1 || len(all) == 0 && len(mixed.classes) > 0 {
		all = append(all, mixed)
	}
	return all
}

// batch is battles between two kinds of fleet, each on a planet of its own.
type batch struct {
	Options
	battles int
	seed    int64
	text    []byte // the classes, planets and fleets
	mods    []galaxy.Mod
}

func newBatch(o Options, a, b fleet, d drill, battles int, dice *rand.Rand) batch {
	var text bytes.Buffer
	var typical, armed float64
	var places []fixed.Pos
	for i, c := range o.Classes {
		writeClass(&text, i, c)
		if s := strength(c); s > 0 {
			typical, armed = typical+s, armed+1
		}
	}
	between := func(lo, hi float64) float64 { return lo + dice.Float64()*(hi-lo) }
	for i := range battles {
		fmt.Fprintf(&text, "[[planet]]\nname = 'P%d'\n", i)
		worth := between(25, 70) * typical / armed
		x, y := between(250, 500), between(-400, 400)
		places = append(places, fixed.At(int32(x), int32(y)))
		for rock := 0; rock < 3 && d.name != ""; rock++ {
			fmt.Fprintf(&text, "[[obstacle]]\nplanet = 'P%d'\nat = [%.0f, %.0f]\nradius = %.0f\n", i, between(-100, 100), between(-400, 400), between(40, 130))
		}
		for side, f := range []fleet{a, b} {
			faction := [...]string{fmt.Sprint("A", i), "B"}[side]
			share := worth * between(0.8, 1.25) / float64(len(f.classes))
			for _, class := range f.classes {
				count := float64(escorts)
				if c := o.Classes[class]; !isEscort(c) {
					count = min(max(1, share/strength(c)), largestFleet)
				}
				fmt.Fprintf(&text, "[[fleet]]\nplanet = 'P%d'\nfaction = '%s'\nclass = 'c%d'\ncount = %.0f\nat = [%.0f, %.0f]\nspread = 120\n",
					i, faction, class, count, x, y)
			}
			x, y = -x, -y
		}
	}
	text.WriteString("[[planet]]\nname = 'Home'\n")
	made := batch{Options: o, battles: battles, seed: dice.Int64N(1 << 62), text: text.Bytes()}
	if d.name != "" {
		made.mods = append(made.mods, d.mod(places))
	}
	return made
}

func writeClass(text *bytes.Buffer, i int, c planet.Class) {
	fmt.Fprintf(text, "[class.c%d]\nhull = %v\nspeed = %v\nradius = %v\nrange = %v\ndamage = %v\nreload = %v\nshot_speed = %v\n",
		i, c.Hull, c.Speed, c.Radius, c.Range, c.Damage, c.Reload, c.ShotSpeed)
	fmt.Fprintf(text, "accuracy = %v\nblast = %v\nfield = %v\nfield_strength = %v\ngravity = %v\ngravity_slow = %v\n",
		c.Accuracy, c.Blast, c.Field, c.FieldStrength, c.Gravity, c.GravitySlow)
}

// viewMode is how the battles are viewed, which decides their tier.
type viewMode struct {
	name   string
	coarse bool
	player bool // a player owns the first fleet
	flip   int  // the player's view comes and goes, every so many steps
}

// fight returns each battle's margin, with the dice of the batch's seed plus reroll.
func (b batch) fight(ctx context.Context, mode viewMode, reroll int64) ([]float64, error) {
	g, err := b.galaxy(mode, b.seed+reroll)
	if err != nil {
		return nil, err
	}
	before := b.hulls(g)
	for step := range b.Steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		entries, err := b.flips(g, mode.flip, step)
		if err != nil {
			return nil, err
		}
		g.Step(entries)
	}
	margins := make([]float64, b.battles)
	for i, left := range b.hulls(g) {
		margins[i] = 100 * (left[0]/before[i][0] - left[1]/before[i][1])
	}
	return margins, nil
}

func (b batch) galaxy(mode viewMode, seed int64) (*galaxy.Galaxy, error) {
	control := "none"
	if mode.player {
		control = "player"
	}
	text := bytes.NewBuffer(bytes.Clone(b.text))
	for i := range b.battles {
		fmt.Fprintf(text, "[[faction]]\nname = 'A%d'\ncontrol = '%s'\nteam = 1\nview = 'Home'\n", i, control)
	}
	fmt.Fprintf(text, "[[faction]]\nname = 'B'\ncontrol = 'none'\n[settings]\ncoarse = %t\nbundle = %d\nbundle_tier2 = %t\nbalance = %t\n",
		mode.coarse, b.Settings.Bundle, b.Settings.BundleTier2, b.Settings.Balance)
	if b.Settings.PlayerShotsBoth {
		text.WriteString("player_shots = 'both'\n")
	}
	config := galaxy.Config{Mods: b.mods, Workers: b.Workers, Portable: b.Portable}
	setup, err := config.Resolve("the battles", text.Bytes(), galaxy.Overrides{Seed: &seed, Rules: b.Rules})
	if err != nil {
		return nil, err
	}
	return config.New(cmp.Or(b.Rules, galaxy.Rules), setup)
}

// flips returns the commands of the seats whose view changes in a step. They are out of phase with
// one another, so that every phase is tried.
func (b batch) flips(g *galaxy.Galaxy, period, step int) (entries []lockstep.Entry, err error) {
	for seat := 0; seat < b.battles && period > 0; seat++ {
		if (step+seat)%period != 0 {
			continue
		}
		view := galaxy.View{Planet: seat}
		if (step+seat)/period%2 == 1 {
			view.Planet = b.battles
		}
		data, err := g.Encode(&view)
		if err != nil {
			return nil, err
		}
		entries = append(entries, lockstep.Entry{Kind: lockstep.Command, Seat: seat, Data: data})
	}
	return entries, nil
}

// hulls returns the points of hull that the two sides of each battle have.
func (b batch) hulls(g *galaxy.Galaxy) [][2]float64 {
	hulls := make([][2]float64, b.battles)
	for i := range hulls {
		for _, p := range g.Planet(i).Census() {
			side := 1
			if int(p.Faction) == i {
				side = 0
			}
			hulls[i][side] = float64(p.Hull) / float64(fixed.Point)
		}
	}
	return hulls
}
