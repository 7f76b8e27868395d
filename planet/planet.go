package planet

import (
	"iter"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/gunnery"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

// Radius is the size of every planet: a disc around the origin.
const Radius = 4000 * fixed.Unit

// Names from package combat, so that most code needs only this one.
type (
	// ShipID names a ship.
	ShipID = combat.ShipID
	// Faction owns ships.
	Faction = combat.Faction
	// Team is a group of allied factions.
	Team = combat.Team
	// Side gives a faction's team.
	Side = combat.Side
	// ClassID names a class.
	ClassID = combat.ClassID
	// Class is a kind of ship.
	Class = combat.Class
	// PartID names a part.
	PartID = combat.PartID
	// Part stands still and can be shot.
	Part = combat.Part
	// Structures holds parts.
	Structures = combat.Structures
	// Counters are totals of battles.
	Counters = combat.Counters
	// Event is something for a renderer to show.
	Event = combat.Event
	// Shot is a shot in flight.
	Shot = combat.Shot
)

// Rules are what all planets of a match have in common. They must not change once in use.
type Rules struct {
	Version  int // of the game's rules, for a rule that differs between versions to branch on
	Classes  []Class
	Factions []Side
	Columns  []string // the names of the game's own ship columns
	// LaterColumns is how many at the end of Columns came with newer versions of the game's mods than
	// the match plays. While they hold only zeros, they leave its hashes alone.
	LaterColumns int
}

// Planet is one planet's state. Its reading methods change nothing, not even a cache.
type Planet struct {
	rules *Rules

	clock    int64
	delta    fixed.Duration
	tier     Tier
	quality  rng.Quality
	fast     rng.Fast
	counters Counters
	// beat counts the steps since the last thorough search for contacts.
	beat int32
	// asleep is set when a run has changed nothing, so that the next would not either.
	asleep bool

	ships      arena.Ships
	orders     []order
	shots      gunnery.Shots
	inbound    []Traveller
	departures []Traveller
	launches   []Launch
	systems    []attached

	// Derived from the above.
	hash       state.Cache
	fleetHash  state.Cache
	census     []Presence
	structures Structures

	watched bool
	events  []Event
}

// New returns an empty planet, whose dice follow from the seed.
func New(rules *Rules, seed uint64) *Planet {
	p := &Planet{rules: rules, quality: rng.Quality(rng.Seed(seed, 1)), fast: rng.Fast(rng.Seed(seed, 2))}
	p.ships.ExtraNames, p.ships.Extra = rules.Columns, make([][]int32, len(rules.Columns))
	return p
}

// Rules returns the rules that the planet was made with.
func (p *Planet) Rules() *Rules { return p.rules }

// Clock returns how many steps of time the planet has run.
func (p *Planet) Clock() int64 { return p.clock }

// LocalDeltaTime returns the time that the planet's current run covers, or else its latest.
func (p *Planet) LocalDeltaTime() fixed.Duration { return p.delta }

// Counters returns the totals of the planet's battles.
func (p *Planet) Counters() Counters { return p.counters }

// Cost estimates the work of the planet's next run from its state alone: 1 for each ship and shot,
// or a 32nd of that while the planet sleeps, and 8 for the planet itself.
func (p *Planet) Cost() int64 {
	work := int64(p.Len() + p.shots.Len() + len(p.inbound))
	if p.asleep {
		work /= 32
	}
	return 8 + work
}

// Shots yields the shots in flight.
func (p *Planet) Shots() iter.Seq[Shot] {
	return func(yield func(Shot) bool) {
		for i := range p.shots.Len() {
			if shot, seen := p.shots.View(i, &p.ships); seen && !yield(shot) {
				return
			}
		}
	}
}

// Watch turns the collecting of events on or off. It does not affect the state.
func (p *Planet) Watch(on bool) { p.watched = on }

// Events returns what happened in the latest run, if the planet was watched. The next run
// overwrites the list.
func (p *Planet) Events() []Event { return p.events }

// wake is called whenever the ships have been changed from outside a run.
func (p *Planet) wake() {
	p.asleep = false
	p.fleetHash.Touch()
	p.hash.Touch()
}

// HashCache returns a cache for the planet's hash, to use with [state.Visitor.Cached]. Every method
// that changes the planet touches it. Whoever changes one of its systems outside a run must do so too.
func (p *Planet) HashCache() *state.Cache { return &p.hash }
