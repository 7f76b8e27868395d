package planet_test

import (
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

// stir gives a random order and runs a random time on a random tier. Travellers come straight back.
func stir(p *planet.Planet, w *planet.Worker, seed uint64) {
	dice := rng.Quality(seed)
	if rng.Below(&dice, 4) == 0 && p.Len() > 0 {
		o := planet.Order{Kind: planet.OrderKind(rng.Below(&dice, uint32(1+3*version))), To: rng.InDisc(&dice, 300*unit)}
		o.Target = p.Ship(int(rng.Below(&dice, uint32(p.Len())))).ID
		share := planet.ShipID(rng.Below(&dice, 9))
		p.Order(planet.Faction(rng.Below(&dice, 2)), func(s planet.Ship) bool { return s.ID%9 == share }, o)
		p.SetValue(0, p.Len()/2, int32(share))
	}
	mode := planet.Mode{Tier: tiers[rng.Below(&dice, 3)], PlayersShotsFly: seed%2 == 0}
	p.Run(fixed.Duration(1+rng.Below(&dice, 10))*fixed.Step, mode, w)
	for _, t := range p.TakeDepartures() {
		p.Expect(t, fixed.At(0, 200), planet.Order{})
	}
}

func TestNothingOutsideTheStateChangesABattle(t *testing.T) {
	underAllRules(t, func(t *testing.T) {
		for seed, ships := range []int{5, 60, 700} {
			plain, others := war(uint64(seed), ships), map[string]*field{}
			for _, name := range []string{"portable", "spread", "watched", "restored"} {
				others[name] = war(uint64(seed), ships)
			}
			others["portable"].worker, others["spread"].worker = planet.NewWorker(true, 1), planet.NewWorker(false, 3)
			others["watched"].Watch(true)
			for round := range uint64(70) {
				stir(plain.Planet, plain.worker, round)
				for name, f := range others {
					if name == "restored" {
						snapshot := state.Save(f)
						f.Planet, f.worker = planet.New(f.Rules(), 99), planet.NewWorker(false, 1)
						if err := state.Load(f, snapshot); err != nil {
							t.Fatal(err)
						}
					}
					if stir(f.Planet, f.worker, round); state.Hash(f) != state.HashAfresh(plain) {
						differences, _ := state.Diff(state.Save(plain), state.Save(f), 3)
						t.Fatalf("%d ships, round %d, %s: %v", ships, round, name, differences)
					}
				}
				// Loading counts the ships afresh, where running keeps count.
				if !slices.Equal(plain.Census(), others["restored"].Census()) {
					t.Fatalf("the census is %+v, want %+v", plain.Census(), others["restored"].Census())
				}
			}
			if plain.Counters().Deaths == 0 {
				t.Errorf("no battle among %d ships", ships)
			}
		}
	})
}

func TestSleepChangesNothing(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		calm, woken := newField(1, fighter), newField(1, fighter)
		calm.fleet(red, 0, 300, fixed.Pos{}, 150*unit)
		woken.fleet(red, 0, 300, fixed.Pos{}, 150*unit)
		awake := calm.Cost()
		for range 30 {
			calm.run(tier, 10)
			woken.Hurt(0, 0)
			woken.run(tier, 10)
		}
		for _, s := range calm.Ships() {
			if s != woken.ship(s.ID) {
				t.Fatalf("asleep %+v, awake %+v", s, woken.ship(s.ID))
			}
		}
		if calm.Cost() > awake/10 {
			t.Errorf("the planet costs %d in peace, and cost %d awake", calm.Cost(), awake)
		}
	})
}

func TestASteadyRunAllocatesNothing(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		f := war(1, 300)
		f.run(tier, 100)
		if n := testing.AllocsPerRun(8, func() { f.run(tier, 10) }); n > 0 || len(f.Census()) != 2 {
			t.Errorf("%v allocations a run, with %+v", n, f.Census())
		}
	})
}

// fortified returns an empty planet that has an obstacle and a part.
func fortified(rules *planet.Rules) *planet.Planet {
	p := planet.New(rules, 1)
	p.SetObstacles([]planet.Obstacle{{At: fixed.At(0, -150), Radius: 40 * unit}})
	p.Attach("wall", &wall{planet.Part{ID: 1, Pos: fixed.At(0, 20), Team: 1, Health: dummy.Hull, Armed: true}})
	return p
}

// busyPlanet returns one that has a value in as many fields as it can, since a snapshot leaves out the others.
func busyPlanet(version int) *planet.Planet {
	fancy := with(warden, func(c *planet.Class) {
		c.Cloaked, c.Shield, c.ShieldRegen, c.MoreWeapons[0] = true, 50*point, point, bomber.Weapons()[0]
		c.Effect = combat.Effect{Kind: combat.Slow, Strength: fixed.Whole / 2, Time: fixed.Second}
	})
	f := newField(1, fighter, bomber, fancy, turret)
	f.Rules().Version, f.Rules().Listened = version, combat.ReportDeath|combat.ReportPaths
	f.Planet = fortified(f.Rules())
	for class := range planet.ClassID(4) {
		f.fleet(red, class, 4, fixed.At(-120, -50), 60*unit)
		f.fleet(blue, class, 4, fixed.At(120, 50), 60*unit)
	}
	f.run(planet.Viewed, 42)
	for i, o := range []planet.Order{
		{Kind: planet.Travel, To: fixed.At(-100, 0)}, {Kind: planet.Attack, Part: 1}, {Kind: planet.Move, To: fixed.At(300, 0), Formation: true},
		{Kind: planet.Escort, Target: 3},
	} {
		f.Order(red, func(s planet.Ship) bool { return int(s.ID%4) == i }, o)
	}
	f.Enqueue(red, everyShip, planet.Order{Kind: planet.Patrol, To: fixed.At(0, 300)})
	for row := range f.Len() {
		f.SetValue(0, row, 7)
	}
	f.run(planet.Viewed, 3)
	for _, t := range f.TakeDepartures() {
		f.Expect(t, fixed.At(0, 200), planet.Order{})
	}
	f.run(planet.Viewed, 12)
	f.Strike(0, planet.Strike{Damage: point})
	f.LaunchWith(planet.Launch{Faction: blue, Class: 1, Outfit: &planet.Outfit{Orders: []planet.Order{moveTo(9, 9)}}})
	return f.Planet
}

// A snapshot can come from anyone. Whatever loads must run, under either rules.
func FuzzLoad(f *testing.F) {
	type original struct {
		rules    *planet.Rules
		snapshot []byte
		worker   *planet.Worker
	}
	var originals []original
	dice := rng.Quality(1)
	for i, version := range versions {
		p := busyPlanet(version)
		snapshot := state.Save(p)
		if err := state.Load(fortified(p.Rules()), snapshot); err != nil {
			f.Fatal(err)
		}
		originals = append(originals, original{p.Rules(), snapshot, planet.NewWorker(false, 1)})
		for range 400 {
			f.Add(uint8(i), rng.Below(&dice, uint32(len(snapshot))), dice.Uint32()>>rng.Below(&dice, 32))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, at, damage uint32) {
		o := originals[int(which)%len(originals)]
		damaged := slices.Clone(o.snapshot)
		for i := range uint32(4) {
			damaged[(at+i)%uint32(len(damaged))] ^= byte(damage >> (8 * i))
		}
		p := fortified(o.rules)
		if state.Load(p, damaged) != nil {
			return
		}
		before := p.Clock()
		for round := range uint64(6) {
			stir(p, o.worker, round)
		}
		if p.Clock() == before {
			t.Error("the planet did not run")
		}
	})
}

func BenchmarkWar(b *testing.B) {
	for i, name := range []string{"viewed", "held", "remote"} {
		b.Run(name, func(b *testing.B) {
			shipSteps := 0
			for b.Loop() {
				f := war(1, 1000)
				for range 30 {
					f.run(tiers[i], 10)
					shipSteps += 10 * f.Len()
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(shipSteps), "ns/ship-step")
		})
	}
}

func TestRepairStopsAtAFullHullAndRaisesNoDead(t *testing.T) {
	underAllRules(t, func(t *testing.T) {
		f := newField(1, turret)
		hurt, wreck := f.put(red, 0, 0, 0), f.put(red, 0, 50, 0)
		f.Hurt(0, 30*point)
		f.Hurt(1, turret.Hull)
		f.Repair(0, 100*point)
		f.Repair(1, 100*point)
		if f.run(planet.Viewed, 1); f.lost(hurt) != 0 || f.ship(wreck).ID != 0 || f.hull(red) != int64(turret.Hull) {
			t.Errorf("ships are %+v and %+v, and the census has %d", f.ship(hurt), f.ship(wreck), f.hull(red))
		}
	})
}

// A background planet can be saved between an order and its next run.
func TestEveryOrderSurvivesASnapshot(t *testing.T) {
	underAllRules(t, func(t *testing.T) {
		for first := range planet.Escort + 1 {
			for second := range planet.Escort + 1 {
				f := war(1, 25)
				for _, kind := range []planet.OrderKind{first, second} {
					f.Order(red, everyShip, planet.Order{Kind: kind, Target: f.last})
					restored := planet.New(f.Rules(), 1)
					if err := state.Load(restored, state.Save(f)); err != nil || state.Hash(restored) != state.Hash(f) {
						t.Fatalf("orders of kinds %d and %d: %v", first, second, err)
					}
				}
			}
		}
	})
}
