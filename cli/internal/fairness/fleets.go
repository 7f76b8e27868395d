package fairness

import (
	"math"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
)

const (
	// largestFleet bounds a fleet of a class that is far weaker than the others.
	largestFleet = 1000
	// escorts is how many ships a mixed fleet has of each class that has a forcefield or is unarmed.
	escorts = 2
	// underFire is how many seconds of regeneration count as hull.
	underFire = 5
	// leastFactor keeps a fleet small whose weapons do little or nothing to its enemy.
	leastFactor = 0.25
)

// class is a class of the scenario, with what its fleets are sized by.
type class struct {
	*planet.Class
	drone  *planet.Class // or nil
	modded bool          // it has a key of a mod
}

// fleet is the classes on one side of a battle.
type fleet struct {
	name    string
	classes []class
}

// fleets returns a fleet of each class that fights, and a mixed one if several take part.
func fleets(classes []class) []fleet {
	var all []fleet
	mixed := fleet{"mixed", classes}
	for _, c := range classes {
		if !c.isEscort() {
			all = append(all, fleet{c.Name, []class{c}})
		}
	}
	if len(classes) > 1 || len(all) == 0 {
		all = append(all, mixed)
	}
	return all
}

func (c class) armed() bool { return c.strength(nil) > 0 }

func (c class) isEscort() bool { return c.Field > 0 || !c.armed() }

// takesPart reports whether a class can make a difference to a battle.
func (c class) takesPart() bool {
	return c.armed() || c.Field > 0 || c.Gravity > 0 || c.Aura.Radius > 0 || c.Detect > 0 || c.modded
}

// strength is what a ship is worth against some classes. By Lanchester's square law, two fleets are a match
// when their numbers times this are equal.
func (c class) strength(enemies []class) float64 {
	hull, fire := toughness(c.Class), firepower(c.Class, enemies)
	if drones := float64(c.Hangar.Drones); drones > 0 {
		hull, fire = hull+drones*toughness(c.drone), fire+drones*firepower(c.drone, enemies)
	}
	return math.Sqrt(hull * fire)
}

func toughness(c *planet.Class) float64 {
	return float64(c.Hull) + float64(c.Shield) + underFire*float64(c.Regen)
}

func firepower(c *planet.Class, enemies []class) (sum float64) {
	for _, w := range c.Weapons() {
		factor := 1.0
		for _, e := range enemies {
			factor += (float64(w.Against.Of(e.Armour))/float64(fixed.Whole) - 1) / float64(len(enemies))
		}
		sum += max(factor, leastFactor) * float64(w.Damage) * float64(w.Accuracy) / float64(max(w.Reload, 1))
	}
	return sum
}

// typicalStrength is the median of the armed classes, which one giant among them doesn't move.
func typicalStrength(classes []class) float64 {
	var all []float64
	for _, c := range classes {
		if c.armed() {
			all = append(all, c.strength(nil))
		}
	}
	slices.Sort(all)
	return all[(len(all)-1)/2]
}

// count returns how many ships of a class have a strength against some classes.
func (c class) count(strength float64, enemies []class) int {
	if c.isEscort() {
		return escorts
	}
	return int(math.Round(min(max(1, strength/c.strength(enemies)), largestFleet)))
}
