package rules2

import (
	"testing"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/pool"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/state"
)

// Each of these would take a ship off the map, or make a later step panic.
func TestASnapshotThatNoRunCouldLeaveIsRefused(t *testing.T) {
	rules := &engine.Rules{Classes: []combat.Class{{Hull: 1, Speed: 100 * fixed.Unit}}, Factions: []combat.Side{{}}}
	for name, damage := range map[string]func(*Engine){
		"":                    func(*Engine) {},
		"flying while asleep": func(e *Engine) { e.asleep = true },
		"flying while new":    func(e *Engine) { e.newcomers = 1 },
		"arriving before it set out": func(e *Engine) {
			e.Order(0, func(engine.Ship) bool { return true }, engine.Order{Kind: engine.Move})
			e.ships.course[0] = arriving
		},
		"flying off the map":             func(e *Engine) { e.elapsed, e.ships.vx[0] = 1, 900*fixed.Unit },
		"an order of an unknown faction": func(e *Engine) { e.orders[0].faction = 1 },
		"a shot at a ship and a part":    func(e *Engine) { e.shots.add(&hit{kind: direct, target: 0, part: 1}) },
		"a strike that is a splash":      func(e *Engine) { e.strikes.add(&hit{kind: splash, seen: true, target: 0}) },
	} {
		e := New(&engine.Planet{Rules: rules})
		e.Spawn(1, 0, 0, pos{}, engine.Order{Kind: engine.Move, To: fixed.At(900, 0)})
		e.Run(beatSteps, engine.Mode{Tier: engine.Remote}, &engine.Worker{Pool: pool.New(1), Portable: true})
		damage(e)
		if err := state.Load(New(&engine.Planet{Rules: rules}), state.Save(e)); (err == nil) != (name == "") {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestASnapshotWhoseUnarmedShipAttacksStillRuns(t *testing.T) {
	hulk := combat.Class{Hull: 1, Speed: fixed.Unit}
	gun := hulk
	gun.Damage = 1
	e := New(&engine.Planet{Rules: &engine.Rules{Classes: []combat.Class{gun, hulk}, Factions: []combat.Side{{}, {Team: 1}}}})
	e.Spawn(1, 0, 0, pos{}, engine.Order{Kind: engine.Attack, Target: 2})
	e.Spawn(2, 1, 1, fixed.At(900, 0), engine.Order{})
	e.ships.class[0] = 1
	if err := state.Load(e, state.Save(e)); err != nil {
		t.Fatal(err)
	}
	e.Run(beatSteps, engine.Mode{Tier: engine.Remote}, &engine.Worker{Pool: pool.New(1), Portable: true})
	if e.Clock != beatSteps || e.Ship(1).Hull != hulk.Hull {
		t.Errorf("at step %d the target is %+v", e.Clock, e.Ship(1))
	}
}

func TestAClassWithAGapAmongItsWeaponsSurvivesASnapshot(t *testing.T) {
	gun := combat.Weapon{Damage: 1}
	for _, weapons := range [][]combat.Weapon{{{}, gun}, {gun, {}, gun}, {gun, gun, {}, gun}} {
		rules := &engine.Rules{Classes: []combat.Class{{Hull: 1}}, Factions: []combat.Side{{}}}
		rules.Classes[0].SetWeapons(weapons...)
		e := New(&engine.Planet{Rules: rules})
		e.Spawn(1, 0, 0, pos{}, engine.Order{})
		if err := state.Load(New(&engine.Planet{Rules: rules}), state.Save(e)); err != nil {
			t.Errorf("%+v: %v", weapons, err)
		}
	}
}
