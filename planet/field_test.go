package planet_test

import (
	"fmt"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
)

const (
	red, blue, green planet.Faction = 0, 1, 2 // red is a player's; green is its ally
	unit, point                     = fixed.Unit, fixed.Point
)

var (
	dummy   = planet.Class{Hull: 10_000 * point, Radius: unit}
	turret  = planet.Class{Hull: 400 * point, Radius: 3 * unit, Range: 200 * unit, Damage: 10 * point, Reload: 1000, ShotSpeed: 600 * unit, Accuracy: fixed.Whole}
	fighter = with(turret, func(c *planet.Class) { c.Speed, c.Reload, c.Accuracy = 60*unit, 700, fixed.Whole*4/5 })
	bomber  = with(turret, func(c *planet.Class) {
		c.Speed, c.Range, c.Damage, c.Reload, c.ShotSpeed, c.Blast = 40*unit, 150*unit, 45*point, 3300, 100*unit, 15*unit
	})
	warden = with(fighter, func(c *planet.Class) {
		c.Radius, c.Field, c.FieldStrength, c.Gravity, c.GravitySlow = 8*unit, 60*unit, 1500*point, 120*unit, fixed.Whole/3
	})
	tiers = []planet.Tier{planet.Viewed, planet.Held, planet.Remote}
)

func with(c planet.Class, change func(*planet.Class)) planet.Class {
	change(&c)
	return c
}

// field is a planet under test.
type field struct {
	*planet.Planet
	worker *planet.Worker
	dice   rng.Quality
	last   planet.ShipID
}

func newField(seed uint64, classes ...planet.Class) *field {
	rules := &planet.Rules{Version: version, Classes: classes, Factions: []planet.Side{{Player: true}, {Team: 1}, {}}, Columns: []string{"cargo"}}
	return &field{Planet: planet.New(rules, seed), worker: planet.NewWorker(false, 1), dice: rng.Quality(seed)}
}

func (f *field) put(owner planet.Faction, class planet.ClassID, x, y int32) planet.ShipID {
	f.fleet(owner, class, 1, fixed.At(x, y), 0)
	return f.last
}

func (f *field) fleet(owner planet.Faction, class planet.ClassID, n int, at fixed.Pos, spread fixed.Dist) {
	for range n {
		f.last++
		f.Spawn(f.last, owner, class, at.Add(rng.InDisc(&f.dice, spread)), planet.Order{})
	}
}

// run runs steps as the galaxy would: one at a time if viewed, and otherwise in bundles of ten.
func (f *field) run(tier planet.Tier, steps int) {
	for steps > 0 {
		n := min(steps, 10)
		if tier == planet.Viewed {
			n = 1
		}
		f.Run(fixed.Duration(n)*fixed.Step, planet.Mode{Tier: tier}, f.worker)
		steps -= n
	}
}

// ship returns the zero Ship for one that is gone.
func (f *field) ship(id planet.ShipID) planet.Ship {
	if row, ok := f.Find(id); ok {
		return f.Ship(row)
	}
	return planet.Ship{}
}

func (f *field) lost(id planet.ShipID) fixed.Amount {
	s := f.ship(id)
	return f.Rules().Classes[s.Class].Hull - s.Hull
}

func (f *field) hull(owner planet.Faction) int64 {
	for _, c := range f.Census() {
		if c.Faction == owner {
			return c.Hull
		}
	}
	return 0
}

func everyShip(planet.Ship) bool { return true }

var (
	versions = []int{1, 2}
	version  = 2 // that of the rules which newField uses
)

func underAllRules(t *testing.T, test func(t *testing.T)) {
	for _, version = range versions {
		t.Run(fmt.Sprint("rules", version), test)
	}
}

func onEveryTier(t *testing.T, test func(t *testing.T, tier planet.Tier)) {
	underAllRules(t, func(t *testing.T) { onEachTier(t, test) })
}

// onEachTier is onEveryTier under the newest rules only.
func onEachTier(t *testing.T, test func(t *testing.T, tier planet.Tier)) {
	for i, name := range []string{"viewed", "held", "remote"} {
		t.Run(name, func(t *testing.T) { test(t, tiers[i]) })
	}
}

// war returns a battle of every kind of ship, n a side.
func war(seed uint64, n int) *field {
	f := newField(seed, fighter, bomber, warden, turret)
	spread := 12 * unit * fixed.Dist(fixed.Sqrt(uint64(n)))
	for owner, side := range []fixed.Dist{-1, 1} {
		for class, percent := range []int{70, 20, 4, 6} {
			at := fixed.Pos{X: side * (spread + 60*unit), Y: side * 50 * unit}
			f.fleet(planet.Faction(owner), planet.ClassID(class), n*percent/100, at, spread)
		}
	}
	return f
}
