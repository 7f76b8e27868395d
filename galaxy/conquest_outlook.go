package galaxy

import (
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// outlook is how many planets each faction owns, as far as the brain knows. It counts a few at each decision.
type outlook struct {
	next            int32
	counted, owning []int32 // by faction: in this pass so far, and in the last
}

const (
	countedAtOnce = 8
	// despairSteps is how long it goes on with no hope.
	despairSteps = 600
)

func (o *outlook) Describe(v *state.Visitor) {
	state.Int(v, "next", &o.next)
	state.Column(v, "counted", &o.counted)
	state.Column(v, "owning", &o.owning)
}

func (o *outlook) update(s Sight) {
	for range min(countedAtOnce, s.Planets()) {
		if o.next < 0 || int(o.next) >= s.Planets() || len(o.counted) != s.Factions() {
			o.next, o.owning, o.counted = 0, o.counted, make([]int32, s.Factions())
		}
		if seen := s.Planet(int(o.next)); seen.Owned {
			o.counted[seen.Owner]++
		}
		o.next++
	}
}

// owns returns how many planets a faction has, as far as the brain knows.
func (c *conquest) owns(f planet.Faction) int32 {
	if int(f) < len(c.outlook.owning) {
		return c.outlook.owning[f]
	}
	return 0
}

// assess notes the weakest rival, and reports whether the team has had no hope for a minute. It has none if all its ships
// are no match for one enemy fleet, or if they are hardly a match and a rival has four times its planets. It takes the ships
// that it sees here for a sample of the rest.
func (c *conquest) assess(here Sighting) (despairs bool) {
	var ships, present int64
	var planets, most int32
	c.outlook.update(c.Sight)
	c.weakest = -1
	for f := range planet.Faction(c.Factions()) {
		if c.Allied(f) {
			ships, planets = ships+int64(c.Side(f).Ships), planets+c.owns(f)
		} else if c.owns(f) > 0 && c.rival(f) {
			if most = max(most, c.owns(f)); c.weakest < 0 || c.owns(f) < c.owns(planet.Faction(c.weakest)) {
				c.weakest = int(f)
			}
		}
	}
	ours := c.friends(here)
	for _, s := range ours {
		present += int64(s.Ships)
	}
	strength := c.strength(ours) / max(present, 1) * ships
	if outnumbered := 4*planets <= most && strength < 2*c.foe.strength; !outnumbered && 8*strength >= c.foe.strength || c.Steps()-c.foe.step > 2*staleSteps {
		c.hoped = c.Steps()
	}
	return c.Steps()-c.hoped > despairSteps
}
