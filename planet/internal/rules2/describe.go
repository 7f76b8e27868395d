package rules2

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
	"github.com/starstep-engine/starstep/state"
)

// Describe lists the engine's state. Loading refuses values from which it could not run.
func (e *Engine) Describe(v *state.Visitor) {
	state.Int(v, "elapsed", &e.elapsed)
	v.Bool("asleep", &e.asleep)
	state.Int(v, "newcomers", &e.newcomers)
	v.Bool("any_fresh", &e.anyFresh)
	v.Cached("ships", &e.shipsHash, &e.ships)
	v.Group("shots", &e.shots)
	v.Group("strikes", &e.strikes)
	state.Int(v, "effects_end", &e.effectsEnd)
	v.Bool("upset", &e.upset)
	state.List(v, "orders", &e.orders, func(v *state.Visitor, o *order) {
		DescribeOrder(v, &o.Order)
		state.Int(v, "faction", &o.faction)
		state.Int(v, "next", &o.next)
		state.Int(v, "pace", &o.pace)
		state.Int(v, "home_x", &o.home.X)
		state.Int(v, "home_y", &o.home.Y)
		v.Bool("has_home", &o.hasHome)
		state.Int(v, "quarry", &o.quarry)
	})
	state.List(v, "inbound", &e.inbound, func(v *state.Visitor, t *engine.Traveller) { v.Cached("ship", &t.Hash, (*travelling)(t)) })
	state.List(v, "departures", &e.departures, func(v *state.Visitor, t *engine.Traveller) { (*travelling)(t).Describe(v) })
	if v.Loading() {
		v.Fail(e.check())
		e.EndRun()
		e.census, e.squads = e.census[:0], e.squads[:0]
		for row := range e.ships.len() {
			e.count(row, 1)
		}
	}
}

// DescribeOrder lists an order's fields.
func DescribeOrder(v *state.Visitor, o *engine.Order) {
	state.Int(v, "kind", &o.Kind)
	state.Int(v, "to_x", &o.To.X)
	state.Int(v, "to_y", &o.To.Y)
	state.Int(v, "target", &o.Target)
	state.Int(v, "part", &o.Part)
	state.Int(v, "dest", &o.Dest)
	v.Bool("formation", &o.Formation)
}

// travelling is the view of a Traveller that describes it.
type travelling engine.Traveller

func (t *travelling) Describe(v *state.Visitor) {
	state.Int(v, "step", &t.Step)
	state.Int(v, "id", &t.Ship.ID)
	state.Int(v, "faction", &t.Ship.Faction)
	state.Int(v, "class", &t.Ship.Class)
	state.Int(v, "x", &t.Ship.Pos.X)
	state.Int(v, "y", &t.Ship.Pos.Y)
	state.Int(v, "hull", &t.Ship.Hull)
	state.Int(v, "field", &t.Ship.Field)
	state.Int(v, "ready", &t.Ready)
	DescribeOrder(v, &t.Ship.Order)
	state.Int(v, "stance", &t.Ship.Stance)
	state.List(v, "queue", &t.Queue, DescribeOrder)
	state.Int(v, "place_x", &t.Place.X)
	state.Int(v, "place_y", &t.Place.Y)
	state.Column(v, "values", &t.Values)
	state.Int(v, "shield", &t.Ship.Shield)
	state.Array(v, "more_ready", t.MoreReady[:])
	state.Column(v, "traits", &t.Traits)
	v.Bool("launched", &t.Launched)
}

func (e *Engine) check() error {
	s := &e.ships
	if e.elapsed < 1 || e.elapsed > beatSteps || e.newcomers < 0 || e.newcomers > s.len() {
		return errors.New("the beat or the number of newcomers is out of range")
	}
	for i, o := range e.orders {
		if int64(o.next) > int64(i) || o.pace < 0 || o.Kind == engine.Idle || o.Kind > engine.Escort || o.quarry < noRow || o.quarry >= s.len() ||
			int(o.faction) >= len(e.Rules.Factions) {
			return errors.New("an order has a kind, a target or a faction that cannot be")
		}
	}
	for row := range s.len() {
		if !e.known(s.faction[row], s.class[row]) || int64(s.order[row]) > int64(len(e.orders)) ||
			!e.sound(e.Ship(int(row)), s.ready[row]-beatTime) || !s.goal[row].Valid() || !s.place.get(row).Valid() || !e.flyable(row) ||
			s.target[row] < noRow || s.target[row] >= s.len() && s.target[row] < firstPlace ||
			!e.orderly(row) || !e.equipped(row) {
			return fmt.Errorf("ship %d has a value that cannot be", s.id[row])
		}
	}
	for _, travellers := range [...][]engine.Traveller{e.inbound, e.departures} {
		for _, t := range travellers {
			if !e.known(t.Ship.Faction, t.Ship.Class) || !e.sound(t.Ship, t.Ready) || len(t.Values) > len(e.Rules.Columns) ||
				!e.soundTraits(t.Ship.Class, t.Traits) || slices.Min(t.MoreReady[:]) < 0 || slices.Max(t.MoreReady[:]) > combat.MaxReload {
				return fmt.Errorf("ship %d, in a wormhole, has a value that cannot be", t.Ship.ID)
			}
		}
	}
	for _, shots := range [...]*shots{&e.shots, &e.strikes} {
		for i := range shots.len() {
			if h := shots.at(i); h.target < noRow || h.target >= s.len() || !e.known(h.by.Faction, h.by.Class) || h.damage < 0 ||
				!h.from.Valid() || !h.to.Valid() || h.lands < 0 || h.lands > longestFlight+beatTime || h.kind > splash ||
				h.target != noRow && h.part != 0 || shots == &e.strikes && h.kind != direct {
				return errors.New("a shot has a kind, target, class, faction, place, time or damage that cannot be")
			}
		}
	}
	return nil
}

// equipped reports whether a ship has its guns' columns, and sound values in the rare ones.
func (e *Engine) equipped(row int32) bool {
	s := &e.ships
	needed := moreGunsOf(&e.Rules.Classes[s.class[row]])
	for i, g := range &s.moreGuns {
		if ready := g.ready.get(row); len(g.ready) != len(g.look) || ready < 0 || ready > combat.MaxReload+beatTime ||
			len(g.ready) == 0 && i < needed || i > 0 && len(g.ready) > len(s.moreGuns[i-1].ready) {
			return false
		}
	}
	return e.soundTraits(s.class[row], valuesOf(s.traits[:], row))
}

func (e *Engine) soundTraits(c combat.ClassID, traits []int32) bool {
	for i, value := range traits {
		most, t := int32(math.MaxInt32), trait(i)
		switch {
		case t == shieldLoss:
			most = int32(e.Rules.Classes[c].Shield)
		case t == killerID:
			continue
		case t >= traitCount || t == killerSide && (value > math.MaxUint16 || !e.known(combat.Faction(value), combat.ClassID(value>>8))):
			return false
		case t >= firstEffect && (t-firstEffect)%2 == 1:
			most = int32(combat.EffectKind((t - firstEffect) / 2).MaxStrength())
		}
		if value < 0 || value > most {
			return false
		}
	}
	return true
}

// orderly reports whether a ship's notes and course fit its order.
func (e *Engine) orderly(row int32) bool {
	o, notes, arrives := e.orderOf(row), e.ships.notes[row], e.ships.course[row]&arriving != 0
	if notes&fresh != 0 {
		return o != nil && e.anyFresh && !arrives && notes < starting
	}
	return notes&^provoked == 0 && (!arrives || o != nil && hasPlaces(o.Kind))
}

func (e *Engine) known(f combat.Faction, c combat.ClassID) bool {
	return int(f) < len(e.Rules.Factions) && int(c) < len(e.Rules.Classes)
}

func (e *Engine) sound(s engine.Ship, ready fixed.Duration) bool {
	return s.Stance <= engine.Hold && s.Hull >= 0 && s.Field >= 0 && s.Field <= e.Rules.Classes[s.Class].FieldStrength &&
		ready >= -beatTime && ready <= combat.MaxReload
}

// flyable reports whether a ship's flight ends in this beat, and stays on the planet.
func (e *Engine) flyable(row int32) bool {
	s, elapsed := &e.ships, e.elapsed
	inside := func(p fixed.Pos, edge fixed.Dist) bool { return min(p.X, p.Y) >= -edge && max(p.X, p.Y) <= edge }
	stopped := int32(s.stop[row]) <= elapsed && elapsed < beatSteps || e.asleep || row >= s.len()-e.newcomers
	return s.stop[row] <= beatSteps && (!stopped || s.velocity(row) == fixed.Pos{}) &&
		inside(s.velocity(row), 2*spatial.Edge) && inside(s.pos(row), spatial.Edge) && inside(s.destination(row, elapsed), spatial.Edge)
}
