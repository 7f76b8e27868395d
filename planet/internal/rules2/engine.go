package rules2

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/terrain"
	"github.com/starstep-engine/starstep/state"
)

// Engine is one planet's ships under rules 2.
type Engine struct {
	*engine.Planet
	Terrain *terrain.Map // or nil

	// elapsed is how many steps of its beat the planet has run, from 1 to beatSteps.
	elapsed int32
	ships   ships
	// newcomers is how many ships, in the last rows, have yet to be given room.
	newcomers  int32
	anyFresh   bool // some ship may have a fresh order
	orders     []order
	shots      shots
	strikes    shots // that mods have dealt since the last step
	effectsEnd int64 // the step after which no ship is under an effect
	upset      bool  // guns must look afresh in the next step
	inbound    []engine.Traveller
	departures []engine.Traveller
	// asleep is set when a beat has changed nothing, so that the next would not either.
	asleep bool

	//determinism:allow derived from the above
	shipsHash state.Cache
	census    []engine.Presence
	squads    []combat.Squad
	queries   queries
	trail     []positions // before each step of this run and after the last, if mods listen for paths
}

// New returns the engine of a planet that has no ships.
func New(planet *engine.Planet) *Engine {
	e := &Engine{Planet: planet, elapsed: beatSteps}
	e.ships.nameExtra(e.Rules.Columns)
	return e
}

// wake is called whenever the ships have been changed from outside a run.
func (e *Engine) wake() {
	e.asleep = false
	e.shipsHash.Touch()
}

// IDs returns the ships' IDs, by row.
func (e *Engine) IDs() []combat.ShipID { return e.ships.id }

// Factions returns the ships' factions, by row.
func (e *Engine) Factions() []combat.Faction { return e.ships.faction }

// Classes returns the ships' classes, by row.
func (e *Engine) Classes() []combat.ClassID { return e.ships.class }

// Ship returns the ship in a row.
func (e *Engine) Ship(row int) engine.Ship {
	s := &e.ships
	ship := engine.Ship{ID: s.id[row], Faction: s.faction[row], Class: s.class[row], Pos: s.pos(int32(row)), Hull: s.hull[row], Stance: s.stance[row]}
	class := &e.Rules.Classes[ship.Class]
	ship.Field, ship.Shield = class.FieldStrength-s.drain[row], class.Shield-fixed.Amount(s.trait(shieldLoss, int32(row)))
	ship.Hidden = class.Cloaked && e.hidden(int32(row))
	for k := combat.EffectKind(0); k < combat.EffectKinds && e.Clock < e.effectsEnd; k++ {
		ship.Effects |= combat.EffectSet(bit(e.under(k, int32(row)))) << k
	}
	if o := e.orderOf(int32(row)); o != nil {
		ship.Order = o.Order
	}
	return ship
}

func (e *Engine) party(row int32) combat.Party {
	return combat.Party{ID: e.ships.id[row], Faction: e.ships.faction[row], Class: e.ships.class[row]}
}

// Value returns a ship's value in one of the game's columns.
func (e *Engine) Value(column, row int) int32 { return e.ships.extra[column].get(int32(row)) }

// SetValue changes a ship's value in one of the game's columns.
func (e *Engine) SetValue(column, row int, value int32) {
	if value != e.Value(column, row) {
		e.ships.extra[column].set(int32(row), value, e.ships.len())
		e.shipsHash.Touch()
	}
}

// Cost is 1 for each ship and shot, or a 32nd of that while the planet sleeps, and 8 for the planet.
func (e *Engine) Cost() int64 {
	work := int64(e.ships.len()) + int64(e.shots.len()) + int64(len(e.inbound))
	if e.asleep {
		work /= 32
	}
	return 8 + work
}

// Reserve makes room for n more ships.
func (e *Engine) Reserve(n int) { e.ships.each(func(c anyColumn) { c.reserve(n) }) }

// Spawn adds a ship with a full hull.
func (e *Engine) Spawn(id combat.ShipID, f combat.Faction, c combat.ClassID, at fixed.Pos, o engine.Order) {
	class := &e.Rules.Classes[c]
	e.Add(engine.Ship{ID: id, Faction: f, Class: c, Pos: at, Hull: class.Hull, Field: class.FieldStrength, Order: o}, nil)
}

// Add puts a ship in a new row, with its order and those that follow. Its shield is full.
func (e *Engine) Add(ship engine.Ship, queue []engine.Order) (row int32) {
	s, at := &e.ships, onPlanet(ship.Pos)
	if row = s.len(); e.Terrain != nil {
		at = e.Terrain.NearestFree(at)
	}
	s.each(anyColumn.extend)
	s.id[row], s.faction[row], s.class[row], s.x[row], s.y[row] = ship.ID, ship.Faction, ship.Class, at.X, at.Y
	s.hull[row], s.drain[row] = ship.Hull, e.Rules.Classes[ship.Class].FieldStrength-ship.Field
	s.target[row], s.stance[row] = noRow, ship.Stance
	e.outdate(row)
	s.mountGuns(&e.Rules.Classes[ship.Class])
	for i := range e.trail {
		e.trail[i] = positions{append(e.trail[i].x, absent), append(e.trail[i].y, 0)}
	}
	var entry uint32
	stack := func(o engine.Order) {
		if o.Kind != engine.Idle && e.canObey(row, o) {
			entry = e.enter(order{Order: o, faction: ship.Faction, next: entry, quarry: noRow})
		}
	}
	for _, o := range slices.Backward(queue) {
		stack(o)
	}
	stack(ship.Order)
	e.assign(row, entry)
	e.newcomers++
	e.count(row, 1)
	e.wake()
	return row
}

// Hurt takes hull from a ship, past any forcefield.
func (e *Engine) Hurt(row int, damage fixed.Amount) {
	e.changeHull(row, -min(max(damage, 0), e.ships.hull[row]))
}

// Repair gives a ship hull back, up to that of its class. One that is doomed is past repair.
func (e *Engine) Repair(row int, amount fixed.Amount) {
	if amount = min(amount, e.Rules.Classes[e.ships.class[row]].Hull-e.ships.hull[row]); amount > 0 && !e.doomed(int32(row)) {
		e.changeHull(row, amount)
	}
}

func (e *Engine) changeHull(row int, by fixed.Amount) {
	e.ships.hull[row] += by
	e.presence(e.ships.faction[row]).Hull += int64(by)
	e.wake()
}

// Census returns the factions that have ships here, in order.
func (e *Engine) Census() []engine.Presence { return e.census }

// Squads returns how many ships each faction has of each class, in order.
func (e *Engine) Squads() []combat.Squad { return e.squads }

func (e *Engine) presence(f combat.Faction) *engine.Presence {
	i, found := slices.BinarySearchFunc(e.census, f, func(c engine.Presence, f combat.Faction) int { return cmp.Compare(c.Faction, f) })
	if !found {
		e.census = slices.Insert(e.census, i, engine.Presence{Faction: f})
	}
	return &e.census[i]
}

// count adds a ship to the census, or with a sign of -1 takes it off.
func (e *Engine) count(row, sign int32) {
	c := e.presence(e.ships.faction[row])
	c.Ships += sign
	c.Hull += int64(sign) * int64(e.ships.hull[row])
	if e.Rules.Classes[e.ships.class[row]].Damage > 0 {
		c.Armed += sign
	}
	e.squads = combat.AddSquad(e.squads, combat.Squad{Faction: e.ships.faction[row], Class: e.ships.class[row], Ships: sign})
}

func (e *Engine) team(f combat.Faction) combat.Team { return e.Rules.Factions[f].Team }

// contested reports whether ships of two teams are here.
func (e *Engine) contested() bool {
	return slices.ContainsFunc(e.census, func(c engine.Presence) bool { return e.team(c.Faction) != e.team(e.census[0].Faction) })
}

// besieged reports whether any armed ship has a part to shoot at.
func (e *Engine) besieged() bool {
	return e.Structures != nil && slices.ContainsFunc(e.census, func(c engine.Presence) bool {
		return c.Armed > 0 && e.Structures.Hostile(e.team(c.Faction))
	})
}
