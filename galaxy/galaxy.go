package galaxy

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/typed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

// Galaxy is the game. Make one with [Config.New].
//
// Between steps, any number of goroutines may read it. Reading changes nothing, not even a cache;
// the exceptions are [Galaxy.Hash] and [Galaxy.Summary], which refresh cached hashes.
type Galaxy struct {
	// From the setup, and never changed.
	seed           uint64
	rules          *planet.Rules
	mods           []playedMod // the core, then those in use
	commands       []commandKind
	replaced       []reflect.Type // the built-in commands whose names a mod has
	starMap        []mapNode
	planetByName   map[string]int
	spellings      typed.Spellings
	reinforcements reinforcements
	terms          terms
	cloaked        []planet.ClassID
	matchups       func() *combat.Matchups // made when first needed
	contested      bool                    // two or more teams stood at the start
	judge          func(*Galaxy)           // or nil, for the built-in rule of victory
	carriers       *carriers               // or nil

	// State.
	step      int64
	shipSteps int64
	lastShip  planet.ShipID
	settings  Settings
	seats     []Seat
	factions  []faction
	over      bool
	winner    uint8 // the team plus 1, or 0
	deadlocks uint8 // how many checks in a row have found that nobody can win
	split     bool  // two or more teams have stood since, though not at the start
	directors []namedDirector
	reports   []Report // on their way to the directors
	tolls     tolls
	history   history
	planets   []planetEntry
	// A value for each planet. They stand apart from the planets so that changing one costs no
	// planet its cached hash.
	tiers   []planet.Tier
	cycles  []uint8 // when in a bundle it runs, if it is in the background
	owners  []uint8 // the faction plus 1, or 0
	planned []int64 // the step at which its factions last planned

	//determinism:allow caches and scratch space
	shipsOnPlanets int64
	dirty          []int32 // planets changed since their stats were taken
	due            []int32
	delivered      []Report    // while the directors step
	dice           rng.Quality // seeded before each use
	routes         routeCache
	hunters        []hunter
	hunted         map[hunter]bool // the same, as a set
	listed         []planet.Faction
	pool           workerPool

	//determinism:allow for front ends
	watchingCommands bool
	outcome          Outcome // of the command in hand
	outcomes         []Outcome
}

// planetEntry is one planet, with what is cached about it.
type planetEntry struct {
	planet *planet.Planet
	planetStats
	watchers
	memories memories

	//determinism:allow the step that fills these also clears them
	dirty      bool
	viewed     bool // only while the tiers are worked out
	departures []planet.Traveller
	launches   []planet.Launch
	reports    []combat.Report
}

// Site is a planet as the galaxy's map shows it.
type Site struct {
	Name      string
	At        fixed.Pos  // on the map, where neighbours lie some 100 units apart
	Wormholes []Wormhole // not to be changed
	Tier      planet.Tier
	Owner     planet.Faction // if Owned
	Owned     bool
	Fighting  bool // enemies are there
}

// Steps returns the number of the last step run.
func (g *Galaxy) Steps() int64 { return g.step }

// Seed returns the scenario's seed, from which a mod can derive streams of its own.
func (g *Galaxy) Seed() uint64 { return g.seed }

// RulesVersion returns the version of the rules that is played.
func (g *Galaxy) RulesVersion() int { return g.rules.Version }

// Hash returns the hash of the whole state.
func (g *Galaxy) Hash() uint64 { return g.pool.workers[0].hasher.Sum(g) }

// Classes returns the classes of ship, by [planet.ClassID]. They are not to be changed.
func (g *Galaxy) Classes() []planet.Class { return g.rules.Classes }

// FindClass returns the class of that name.
func (g *Galaxy) FindClass(name string) (planet.ClassID, bool) {
	name = g.defined(name)
	i := slices.IndexFunc(g.rules.Classes, func(c planet.Class) bool { return c.Name == name })
	return planet.ClassID(i), i >= 0
}

// Column returns the index on every planet of a ship column that a mod registered, or -1.
func (g *Galaxy) Column(name string) int { return slices.Index(g.rules.Columns, name) }

// Planets returns how many planets there are.
func (g *Galaxy) Planets() int { return len(g.starMap) }

// FindPlanet returns the index of the planet of that name.
func (g *Galaxy) FindPlanet(name string) (int, bool) {
	i, ok := g.planetByName[g.defined(name)]
	return i, ok
}

// Inspect returns a planet to read. A background planet can be up to a bundle behind the galaxy.
func (g *Galaxy) Inspect(i int) planet.Reader { return g.planets[i].planet.Reader() }

// Watch turns the collecting of a planet's events on or off. It does not affect the state.
func (g *Galaxy) Watch(i int, on bool) { g.planets[i].planet.Watch(on) }

// Planet returns a planet as it stands, with the methods that change it. To read one, prefer
// [Galaxy.Inspect], which has none of those. To change one, call [Galaxy.Edit].
func (g *Galaxy) Planet(i int) *planet.Planet { return g.planets[i].planet }

// Site returns a planet's place in the galaxy.
func (g *Galaxy) Site(i int) Site {
	c := &g.starMap[i]
	site := Site{Name: c.name, At: c.at, Wormholes: c.wormholes, Tier: g.tiers[i], Fighting: g.planets[i].fighting}
	site.Owner, site.Owned = g.owner(i)
	return site
}

// Edit returns a planet to change, once it has run the time that it is owed, so that nothing acts on
// the past. Only [Mod.Start], [Command.Apply], [Planner.Plan] and [Director.Step] may call it.
func (g *Galaxy) Edit(i int) *planet.Planet {
	if g.owed(i) > 0 {
		g.advance([]int32{int32(i)})
	}
	return g.touch(i)
}

// PlantDesync takes a little from the hull of one ship, as a bug on one peer might. In a galaxy
// with no ship it changes a counter.
func (g *Galaxy) PlantDesync() {
	// The soundest ship is the likeliest to live until the report names it.
	var at, row int
	var most fixed.Amount
	for i := 0; i < len(g.planets) && most == 0; i++ {
		for r, ship := range g.Inspect(i).Ships() {
			if ship.Hull > most {
				at, row, most = i, r, ship.Hull
			}
		}
	}
	if most == 0 {
		g.shipSteps++
		return
	}
	g.touch(at).Hurt(row, fixed.Point)
	g.commitChanges()
}

// Describe lists the galaxy's state.
func (g *Galaxy) Describe(v *state.Visitor) {
	state.Int(v, "step", &g.step)
	state.Int(v, "ship_steps", &g.shipSteps)
	state.Int(v, "last_ship", &g.lastShip)
	v.Bool("over", &g.over)
	state.Int(v, "winner", &g.winner)
	v.Bool("split", &g.split)
	state.Int(v, "deadlocks", &g.deadlocks)
	v.Section("fog", g.describeFog)
	g.describeChanges(v)
	g.describeHistory(v)
	v.Section("directors", g.describeDirectors)
	state.List(v, "reports", &g.reports, g.describeReport)
	v.Section("settings", g.settings.describe)
	v.Section("factions", func(v *state.Visitor) {
		for i := range g.factions {
			v.Section(g.factions[i].name, func(v *state.Visitor) { g.describeFaction(v, &g.factions[i]) })
		}
	})
	state.Array(v, "tiers", g.tiers)
	state.Array(v, "cycles", g.cycles)
	state.Array(v, "owners", g.owners)
	state.Array(v, "planned", g.planned)
	v.Section("planets", func(v *state.Visitor) {
		for i := range g.planets {
			v.Cached(g.starMap[i].name, g.planets[i].planet.HashCache(), g.planets[i].planet)
		}
	})
	if v.Loading() {
		v.Fail(g.checkSchedule())
		g.rebuildStats()
	}
}

// checkSchedule refuses a snapshot from which the galaxy could not step.
func (g *Galaxy) checkSchedule() error {
	if g.step < 0 {
		return errors.New("the step is negative")
	}
	bundle := g.settings.Bundle
	for i, c := range g.starMap {
		// A planet's next turn must come before it is owed more than a bundle.
		wait := int64((int(g.cycles[i])+bundle-1-g.cycle())%bundle + 1)
		switch owed := g.owed(i); {
		case g.tiers[i] < planet.Viewed || g.tiers[i] > planet.Remote:
			return fmt.Errorf("planet %q is on tier %d", c.name, g.tiers[i])
		case int(g.cycles[i]) >= bundle || owed < 0 || owed > int64(bundle)-wait:
			return fmt.Errorf("planet %q is owed %d steps and runs on cycle %d of %d", c.name, owed, g.cycles[i], bundle)
		case int(g.owners[i]) > len(g.factions):
			return fmt.Errorf("planet %q is owned by faction %d of %d", c.name, g.owners[i], len(g.factions))
		}
	}
	return nil
}
