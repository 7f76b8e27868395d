package planet

import (
	"iter"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules1"
	"github.com/starstep-engine/starstep/planet/internal/rules2"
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

// Rules are what all planets of a match have in common. From rules 2 on, their teams and research can change
// between runs. Nothing else may, once they are in use.
type Rules struct {
	Version  int // of the game's rules, for a rule that differs between versions to branch on
	Classes  []Class
	Factions []Side
	Columns  []string // the names of the game's own ship columns
	// LaterColumns is how many at the end of Columns came with newer versions of the game's mods than
	// the match plays. While they hold only zeros, they leave its hashes alone.
	LaterColumns int

	Listened combat.ReportKind // the kinds of report that planets make
	Research []combat.Research // at most one for each faction and class
	Revision int64             // must be raised with each change; see also [Planet.RulesChanged]
}

// Planet is one planet's state. Its reading methods, which [Reader] lists, change nothing, not even a cache.
type Planet struct {
	shared   engine.Planet
	engine   engine.Engine // holds and runs the ships, under the planet's version of the rules
	delta    fixed.Duration
	launches []Launch
	systems  []attached

	//determinism:allow caches, the terrain of the setup, and what lasts only for one run
	hash                    state.Cache
	departed                []Traveller
	obstacles               []Obstacle
	running                 bool // its systems are
	reportsFrom, reportsEnd int  // those that they read
}

// New returns an empty planet, whose dice follow from the seed.
func New(rules *Rules, seed uint64) *Planet {
	p := &Planet{shared: engine.Planet{
		Rules: (*engine.Rules)(rules), Quality: rng.Quality(rng.Seed(seed, 1)), Fast: rng.Fast(rng.Seed(seed, 2)),
	}}
	if rules.Version >= 2 {
		p.engine = rules2.New(&p.shared)
	} else {
		p.engine = rules1.New(&p.shared)
	}
	return p
}

// Rules returns the rules that the planet was made with.
func (p *Planet) Rules() *Rules { return (*Rules)(p.shared.Rules) }

// Clock returns how many steps of time the planet has run.
func (p *Planet) Clock() int64 { return p.shared.Clock }

// LocalDeltaTime returns the time that the planet's current run covers, or else its latest.
func (p *Planet) LocalDeltaTime() fixed.Duration { return p.delta }

// Counters returns the totals of the planet's battles.
func (p *Planet) Counters() Counters { return p.shared.Counters }

// TakeToll returns the losses and the kills since the last call, by faction and class. A kill counts for the ship that
// fired the fatal shot. The lists are valid until the planet changes. Rules 1 keep neither.
func (p *Planet) TakeToll() (lost, killers []combat.Squad) {
	lost, killers = p.shared.Lost, p.shared.Killers
	p.shared.Lost, p.shared.Killers = lost[:0], killers[:0]
	return lost, killers
}

// Cost estimates the work of the planet's next run from its state alone: 1 for each ship and shot,
// or a 32nd of that while the planet sleeps, and 8 for the planet itself.
func (p *Planet) Cost() int64 { return p.engine.Cost() }

// Shots yields the shots in flight.
func (p *Planet) Shots() iter.Seq[Shot] { return p.engine.Shots() }

// Watch turns the collecting of events on or off. It does not affect the state.
func (p *Planet) Watch(on bool) { p.shared.Watched = on }

// Events returns what happened in the latest run, if the planet was watched. The next run
// overwrites the list. It is for renderers: code that changes state reads [Planet.Reports].
func (p *Planet) Events() []Event { return p.shared.Events }

// edit returns the engine, for a change.
func (p *Planet) edit() engine.Engine {
	p.hash.Touch()
	return p.engine
}

// HashCache returns a cache for the planet's hash, to use with [state.Visitor.Cached]. Every method
// that changes the planet touches it. Whoever changes one of its systems outside a run must do so too.
func (p *Planet) HashCache() *state.Cache { return &p.hash }
