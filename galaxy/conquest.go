package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// conquest is the built-in brain, which is version 2 of the planner. Each planet's fleet decides for itself: it fights or
// flees if enemies are there, and otherwise goes for the best targets near it that it can beat, or joins the main army.
// Replays depend on every number here.
type conquest struct {
	claims  []claim
	army    landmark // where its strongest fleet is
	foe     landmark // the strongest enemy fleet that it has seen lately
	outlook outlook
	typical int64 // the strength of a garrison, which it expects on a planet that it has never seen
	struck  int64 // the step at which it last attacked
	hoped   int64 // the step at which it last had hope
	peak    int64 // the most ships that its team has had

	//determinism:allow scratch space, for one decision
	Sight
	skill
	at       int
	weakest  int // the rival with the fewest planets, or -1
	fleet    forces
	commands []Command
	places   []place
}

// skill is how a difficulty plays. Odds are in percent, as from [combat.Matchups.Odds].
type skill struct {
	attacks, retreats int64 // the odds from which it attacks, and below which it retreats
	charges           int64 // the odds from which it doesn't wait for stragglers
	splits            int   // how many fleets a planet sends out at a time
	horizon           int   // how many planets it considers
	regroups          bool  // it gathers its ships before a battle, and at the wormhole that the enemy will come from
}

func skillOf(d Difficulty) skill {
	return [...]skill{
		Easy:   {attacks: 200, splits: 1, horizon: 12},
		Normal: {attacks: 200, retreats: 100, charges: 250, splits: 2, horizon: 32, regroups: true},
		Hard:   {attacks: 115, retreats: 55, charges: 180, splits: 2, horizon: 32, regroups: true},
	}[d]
}

// claim keeps other fleets from a target that one is on its way to.
type claim struct {
	target, from int32 // the planet where the fleet decides again, or noRoute for the target itself
	until        int64
	strength     int64
}

type landmark struct {
	planet         int32
	strength, step int64
}

const (
	maxClaims = 64
	// hopSteps is about how long a fleet takes to cross a planet.
	hopSteps = 350
	// staleSteps is how long it trusts what it saw of a planet that can change hands.
	staleSteps = 600
	// comfort is the odds that it sends a detachment at, which wins with few losses.
	comfort = 500
	// pickets is how many ships stay on a planet that borders a rival's.
	pickets = 2
	// garrisonShips is how many stay on every planet once it is winning.
	garrisonShips = 15
	// patience is how long, with no attack, it takes to lower the odds that it asks for to even.
	patience = 3000
	// From boldSteps on, every difficulty that retreats at all takes the risks that hard does, so that wars end.
	boldSteps = 12_000
)

func (c *conquest) Describe(v *state.Visitor) {
	state.List(v, "claims", &c.claims, func(v *state.Visitor, cl *claim) {
		state.Int(v, "target", &cl.target)
		state.Int(v, "from", &cl.from)
		state.Int(v, "until", &cl.until)
		state.Int(v, "strength", &cl.strength)
	})
	v.Group("army", &c.army)
	v.Group("foe", &c.foe)
	v.Group("outlook", &c.outlook)
	state.Int(v, "typical", &c.typical)
	state.Int(v, "struck", &c.struck)
	state.Int(v, "hoped", &c.hoped)
	state.Int(v, "peak", &c.peak)
}

func (l *landmark) Describe(v *state.Visitor) {
	state.Int(v, "planet", &l.planet)
	state.Int(v, "strength", &l.strength)
	state.Int(v, "step", &l.step)
}

// note moves the landmark to a fleet that is stronger, or is newer news of the same planet. After memory steps with no
// news, any fleet will do.
func (l *landmark) note(at int, strength, now, memory int64) {
	if strength > l.strength || int(l.planet) == at && now >= l.step || now-l.step > memory {
		*l = landmark{int32(at), strength, now}
	}
}

func (c *conquest) Decide(s Sight, at int) []Command {
	if !s.Sees(at) {
		return nil
	}
	c.Sight, c.skill, c.at, c.commands = s, skillOf(s.Side(s.Faction()).Difficulty), at, nil
	if hard := skillOf(Hard); s.Steps() > boldSteps && c.retreats > 0 {
		c.attacks, c.retreats = hard.attacks, hard.retreats
	}
	c.claims = slices.DeleteFunc(c.claims, func(cl claim) bool { return cl.until < s.Steps() })
	c.muster()
	here := s.Planet(at)
	if c.assess(here) {
		return []Command{&Resign{}}
	}
	if c.hostile(here) && !c.fight(here) {
		return c.commands
	}
	if len(c.fleet.free)+len(c.fleet.scouts) > 0 {
		c.survey()
		c.postScouts()
		c.campaign()
	}
	return c.commands
}

func (c *conquest) strength(squads []combat.Squad) int64 { return c.Matchups().Worth(squads) }

// hostile reports whether enemies have ships or structures on a planet.
func (c *conquest) hostile(seen Sighting) bool {
	return c.besieges(seen) || slices.ContainsFunc(seen.Squads, func(s combat.Squad) bool { return !c.Allied(s.Faction) })
}

func (c *conquest) besieges(seen Sighting) bool {
	return slices.ContainsFunc(seen.Structures, func(f planet.Faction) bool { return !c.Allied(f) })
}

// rival reports whether a faction is an enemy that somebody plays.
func (c *conquest) rival(f planet.Faction) bool {
	side := c.Side(f)
	return !c.Allied(f) && side.Control != None && side.Standing
}

// watch returns the enemies on a planet, and remembers them if they are the strongest that it knows of.
func (c *conquest) watch(at int, seen Sighting) []combat.Squad {
	theirs := c.Enemies(seen)
	if seen.Visible && len(theirs) > 0 {
		if strength := c.strength(theirs); !c.rival(theirs[0].Faction) {
			c.typical = max(strength, c.typical-c.typical/64)
		} else {
			c.foe.note(at, strength, c.Steps(), 2*staleSteps)
		}
	}
	return theirs
}

// friends returns the team's squads on a planet, in a new slice.
func (c *conquest) friends(seen Sighting) []combat.Squad {
	return slices.DeleteFunc(slices.Clone(seen.Squads), func(s combat.Squad) bool { return !c.Allied(s.Faction) })
}

// partners returns the ships of the team's other factions on a planet in sight, which would join an attack there.
func (c *conquest) partners(seen Sighting) (squads []combat.Squad) {
	for _, s := range seen.Squads {
		if seen.Visible && s.Faction != c.Faction() && c.Allied(s.Faction) && c.Classes()[s.Class].Speed > 0 {
			squads = append(squads, s)
		}
	}
	return squads
}
