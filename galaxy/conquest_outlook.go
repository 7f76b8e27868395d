package galaxy

import (
	"math/bits"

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
	// openingSteps is how long it has hope whatever it sees, since bases and reinforcements take time to tell.
	openingSteps = 3000
	// wearySteps is when a rival with twice its planets becomes too much.
	wearySteps = 18_000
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
// are no match for one enemy fleet, or if they are few beside that and a rival has several times its planets. It always has
// some while it has more ships than ever. It takes the ships that it sees here for a sample of the rest.
func (c *conquest) assess(here Sighting) (despairs bool) {
	c.outlook.update(c.Sight)
	var ships, present int64
	for f := range planet.Faction(c.Factions()) {
		if c.Allied(f) {
			ships += int64(c.Side(f).Ships)
		}
	}
	ours := c.friends(here)
	for _, s := range ours {
		present += int64(s.Ships)
	}
	strength := c.strength(ours) / max(present, 1) * ships
	beaten := c.outgrown() && strength < 4*c.foe.strength || 8*strength < c.foe.strength
	if !beaten || c.Steps()-c.foe.step > 2*staleSteps || ships > c.peak || c.Steps() <= openingSteps {
		c.hoped, c.peak = c.Steps(), max(c.peak, ships)
	}
	return c.Steps()-c.hoped > despairSteps
}

// outgrown reports whether a rival has four times the team's planets, or later in a war three times and then twice. It notes the weakest.
func (c *conquest) outgrown() bool {
	var own, most, all, unknown int32
	var teams teamSet
	c.weakest, unknown = -1, int32(c.Planets())
	for f := range planet.Faction(c.Factions()) {
		if unknown -= c.owns(f); c.Allied(f) {
			own += c.owns(f)
		} else if c.rival(f) {
			teams.add(c.Side(f).Team)
			if most, all = max(most, c.owns(f)), all+c.owns(f); c.owns(f) > 0 && (c.weakest < 0 || c.owns(f) < c.owns(planet.Faction(c.weakest))) {
				c.weakest = int(f)
			}
		}
	}
	// A team that is fighting for its only planet owns none, and neither does anybody before the first count ends.
	if own = max(own, 1); c.Steps() <= boldSteps {
		return 4*own <= most
	}
	// By now, what lies behind the rivals' planets is probably theirs.
	rivals := bits.OnesCount64(teams[0]) + bits.OnesCount64(teams[1]) + bits.OnesCount64(teams[2]) + bits.OnesCount64(teams[3])
	times := int32(3)
	if c.Steps() > wearySteps {
		times = 2
	}
	return times*own <= max(most, (all+min(unknown, all))/int32(max(rivals, 1)))
}
