package rules2

import (
	"flag"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/cpu"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/pool"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/terrain"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

// dice make up random scenes.
type dice struct{ rng.Quality }

func (d *dice) below(n int) int      { return int(rng.Below(&d.Quality, uint32(n))) }
func (d *dice) oneIn(n int) bool     { return d.below(n) == 0 }
func (d *dice) place(r int) pos      { return rng.InDisc(&d.Quality, dist(r)*fixed.Unit) }
func (d *dice) units(n int) dist     { return dist(d.below(n * int(fixed.Unit))) }
func pick[T any](d *dice, of ...T) T { return of[d.below(len(of))] }

func (d *dice) effect() combat.Effect {
	kind := combat.EffectKind(d.below(combat.EffectKinds))
	return combat.Effect{Kind: kind, Strength: min(fixed.Whole/4*fixed.Fraction(1+d.below(5)), kind.MaxStrength()), Time: fixed.Duration(1 + d.below(2500))}
}

// class returns one that, if deep is 1, may have anything, and otherwise only what rules 1 had.
func (d *dice) class(leastRadius dist, deep int) combat.Class {
	sometimes := func(n int) bool { return deep == 1 && d.oneIn(n) }
	c := combat.Class{
		Hull: fixed.Amount(1+d.below(pick(d, 60, 400))) * fixed.Point, Radius: leastRadius + d.units(pick(d, 1, 4, 8, 20)),
		Speed: pick(d, 0, d.units(3), d.units(120), d.units(120), d.units(200), d.units(2000), d.units(10_000)/dist(1+d.below(9))),
	}
	var weapons []combat.Weapon
	for n := min(d.below(5), 1) * pick(d, 1, 1, 1+d.below(4)*deep); len(weapons) < n; {
		w := combat.Weapon{Range: d.units(pick(d, 20, 200, 300, 600, 20_000)), Damage: fixed.Amount(1 + d.below(3000))}
		w.Reload, w.Accuracy = fixed.Duration(pick(d, 30, 100, 700, 800, 1000, 1234, 3300)), fixed.Whole/fixed.Fraction(1+d.below(2))
		w.ShotSpeed, w.Blast = pick(d, 0, d.units(60), d.units(900), d.units(900)), pick(d, 0, 0, d.units(40), d.units(200))
		if sometimes(2) {
			factor := func() fixed.Fraction { return fixed.Whole / 2 * fixed.Fraction(d.below(5)) }
			w.Against = &combat.Multipliers{Armours: []string{"light", "heavy"}, Factors: []fixed.Fraction{factor(), factor()}}
		}
		if sometimes(4) {
			w.Effect = d.effect()
		}
		weapons = append(weapons, w)
	}
	c.SetWeapons(weapons...)
	if sometimes(1) {
		c.Armour, c.Cloaked, c.Detect = pick(d, "", "light", "heavy", "odd"), d.oneIn(4), pick(d, 0, 0, d.units(300))
		c.Regen, c.Hangar.Range = fixed.Amount(pick(d, 0, 0, d.below(2000))), pick(d, 0, d.units(900))
	}
	if sometimes(3) {
		c.Shield, c.ShieldRegen, c.ShieldDelay = fixed.Amount(d.below(9000)), fixed.Amount(d.below(2000)), fixed.Duration(d.below(3000))
	}
	if sometimes(4) {
		c.Aura = combat.Aura{Radius: d.units(300), Allies: d.oneIn(2), Effect: d.effect()}
	}
	if d.oneIn(4) {
		c.Field, c.FieldStrength = d.units(200), fixed.Amount(d.below(20_000))
	}
	if d.oneIn(4) {
		c.Gravity, c.GravitySlow = d.units(pick(d, 60, 300, 3000)), min(fixed.Fraction(d.below(70_000)), fixed.Whole)
	}
	return c
}

// towers are structures whose parts stand in stacks, the top one first.
type towers []combat.Part

func (t towers) Hostile(to combat.Team) bool {
	return slices.ContainsFunc(t, func(p combat.Part) bool { return p.Team != to && p.Health > 0 })
}

func (t towers) Nearest(from pos, within dist, enemyOf combat.Team, usable func(combat.Part) bool) (best combat.Part, found bool) {
	for _, p := range t {
		if p.Health > 0 && p.Team != enemyOf && p.Pos.Within(from, within) && usable(p) && (!found || p.Pos.Sub(from).LenSq() < best.Pos.Sub(from).LenSq()) {
			best, found = p, true
		}
	}
	return best, found
}

func (t towers) Part(id combat.PartID) (combat.Part, bool)    { return t[id-1], t[id-1].Health > 0 }
func (t towers) Damage(id combat.PartID, amount fixed.Amount) { t[id-1].Health -= amount }

func (t towers) Around(at pos, reach dist, enemyOf combat.Team, visit func(combat.Part)) {
	for _, p := range t {
		if way := p.Pos.Sub(at); p.Health > 0 && p.Team != enemyOf && max(way.X, -way.X, way.Y, -way.Y) <= reach {
			visit(p)
		}
	}
}

func (t towers) Tops(enemyOf combat.Team, visit func(combat.Part) bool) {
	var taken combat.Part
	t.Around(pos{}, 2*planetRadius, enemyOf, func(p combat.Part) {
		if (taken.ID == 0 || p.Pos != taken.Pos || p.Team != taken.Team || p.Armed != taken.Armed) && visit(p) {
			taken = p
		}
	})
}

// trial is the model and some engines, which are all told the same.
type trial struct {
	dice
	model   *model
	engines []*Engine
	workers []*engine.Worker
	centre  pos
	size    int // of the field
	lastID  combat.ShipID
}

func newTrial(seed uint64, workers []*engine.Worker) *trial {
	t := &trial{dice: dice{rng.Quality(seed)}, workers: workers}
	rules := &engine.Rules{Factions: []combat.Side{{Player: true}, {Team: 1}, {}, {Team: 2, Player: t.oneIn(2)}}}
	for leastRadius := pick(&t.dice, 0, 3*fixed.Unit, 9*fixed.Unit); len(rules.Classes) < 4; {
		rules.Classes = append(rules.Classes, t.class(leastRadius, int(min(seed%3, 1))))
	}
	rules.Listened = combat.ReportKind(pick(&t.dice, 0, t.below(64)))
	t.centre, t.size = t.place(pick(&t.dice, 1, 4000)), pick(&t.dice, 100, 400, 900)
	var parts towers
	for range pick(&t.dice, 0, 0, 8) {
		p := combat.Part{Pos: t.somewhere(), Team: combat.Team(t.below(2)), Armed: t.oneIn(4)}
		for range 1 + t.below(2) {
			p.ID, p.Health = combat.PartID(len(parts)+1), fixed.Amount(1+t.below(9000))
			parts = append(parts, p)
		}
	}
	planet := func() engine.Planet {
		p := engine.Planet{Rules: rules, Quality: rng.Quality(seed), Fast: rng.Fast(seed)}
		if parts != nil {
			p.Structures = slices.Clone(parts)
		}
		return p
	}
	t.model = &model{Planet: planet(), elapsed: beatSteps}
	if t.oneIn(3) {
		discs := make([]terrain.Disc, 1+t.below(4))
		for i := range discs {
			discs[i] = terrain.Disc{At: t.somewhere(), Radius: t.units(t.size / 2)}
		}
		t.model.terrain = terrain.New(discs)
	}
	for i := range workers {
		t.engines = append(t.engines, New(new(planet())))
		t.engines[i].Watched, t.engines[i].Terrain = i%2 == 1, t.model.terrain
	}
	return t
}

func (t *trial) somewhere() pos { return onPlanet(t.centre.Add(t.place(t.size))) }

func (t *trial) anyOrder() engine.Order {
	o := engine.Order{Kind: engine.OrderKind(t.below(7)), To: t.somewhere()}
	o.Formation = gathers(o.Kind) && t.oneIn(3)
	if parts, _ := t.model.Structures.(towers); o.Kind == engine.Attack && parts != nil && t.oneIn(3) {
		o.Part = combat.PartID(1 + t.below(len(parts)))
	}
	if o.Kind == engine.Escort || o.Kind == engine.Attack && (o.Part == 0 || t.oneIn(3)) {
		o.Target = combat.ShipID(1 + t.below(int(t.lastID)+1))
	}
	return o
}

func (t *trial) deploy(most int) {
	faction, class, at := combat.Faction(t.below(4)), combat.ClassID(t.below(4)), t.somewhere()
	order, spread, c := pick(&t.dice, engine.Order{}, engine.Order{}, t.anyOrder()), pick(&t.dice, 0, 30, t.size), t.model.Rules.Classes[class]
	stance := pick(&t.dice, engine.Pursue, engine.Pursue, engine.Guard, engine.Guard, engine.Hold)
	for range 1 + t.below(most) {
		t.lastID++
		ship := engine.Ship{ID: t.lastID, Faction: faction, Class: class, Pos: at.Add(t.place(spread)), Hull: c.Hull, Field: c.FieldStrength, Order: order}
		ship.Shield, ship.Hidden = c.Shield, c.Cloaked
		t.model.setStance(t.model.add(ship, nil), stance)
		for _, e := range t.engines {
			e.Spawn(ship.ID, faction, class, ship.Pos, order)
			e.SetStance(len(e.IDs())-1, stance)
		}
	}
}

// meddle does something that a player, a mod or a rejoining peer might.
func (t *trial) meddle(tb testing.TB) {
	switch m := t.model; t.below(15) {
	case 0:
		t.deploy(6)
	case 1, 2, 5, 6:
		faction, share := combat.Faction(t.below(4)), combat.ShipID(1+t.below(3))
		for range pick(&t.dice, 1, 1, 3, 3, 40) {
			order, queue := t.anyOrder(), !t.oneIn(4)
			m.order(slices.DeleteFunc(slices.Clone(m.ships), func(s *ship) bool { return s.Faction != faction || s.ID%share != 0 }), order, queue)
			for _, e := range t.engines {
				give := e.Order
				if queue {
					give = e.Enqueue
				}
				give(faction, func(s engine.Ship) bool { return s.ID%share == 0 }, order)
			}
		}
	case 7:
		var lost []combat.ShipID
		for _, id := range t.engines[0].LostEscorts {
			lost = append(lost, id)
		}
		for _, id := range lost {
			travel := pick(&t.dice, engine.Order{}, engine.Order{Kind: engine.Travel, To: t.somewhere()})
			m.follow(id, travel)
			for _, e := range t.engines {
				e.Follow(id, travel)
			}
		}
	case 3:
		if len(m.ships) > 0 {
			row, harm, care := t.below(len(m.ships)), fixed.Amount(t.below(20_000)), fixed.Amount(t.below(20_000))
			stance := engine.Stance(t.below(3))
			m.setStance(m.ships[row], stance)
			s := m.ships[row]
			if s.Hull = max(s.Hull-harm, 0); m.worthShooting(s) {
				s.Hull = min(s.Hull+care, s.class.Hull)
			}
			for _, e := range t.engines {
				e.SetStance(row, stance)
				e.Hurt(row, harm)
				e.Repair(row, care)
			}
		}
	case 8, 9:
		for range min(len(m.ships), 3) {
			t.useDoor(t.below(len(m.ships)))
		}
	case 10:
		change := func() fixed.Fraction { return fixed.Whole / 2 * fixed.Fraction(t.below(5)-2) }
		r := combat.Research{Faction: combat.Faction(t.below(4)), Class: combat.ClassID(t.below(4))}
		m.Rules.Research = slices.DeleteFunc(m.Rules.Research, func(old combat.Research) bool { return old.Faction == r.Faction && old.Class == r.Class })
		r.Modifier = combat.Modifier{Speed: change(), Range: change(), Damage: change(), Reload: change(), Taken: change()}
		m.Rules.Research, m.Rules.Factions[t.below(4)].Team = append(m.Rules.Research, r), combat.Team(t.below(3))
		m.Rules.Revision, m.upset = m.Rules.Revision+1, true
		for _, s := range m.ships {
			m.classify(s)
		}
		for _, e := range t.engines {
			e.Upset()
		}
	case 4:
		last := len(t.engines) - 1
		restored := New(t.engines[last].Planet)
		restored.Terrain = m.terrain
		if err := state.Load(restored, state.Save(t.engines[last])); err != nil {
			tb.Fatal(err)
		}
		t.engines[last] = restored
	}
}

// useDoor does to a ship one of the things that a mod can.
func (t *trial) useDoor(n int) {
	m, s, row := t.model, t.model.ships[n], int32(n)
	to, effect, damage, by := t.somewhere(), t.effect(), fixed.Amount(1+t.below(9000)), m.ships[0].party()
	faction, class := pick(&t.dice, s.Faction, combat.Faction(t.below(4))), pick(&t.dice, s.Class, combat.ClassID(t.below(4)))
	var use func(*Engine)
	switch parts, _ := m.Structures.(towers); t.below(6) {
	case 0:
		m.teleport(s, to)
		use = func(e *Engine) { e.Teleport(row, to) }
	case 1:
		m.convert(s, faction, class)
		use = func(e *Engine) { e.Convert(row, faction, class) }
	case 2:
		s.affect(effect, m.Clock)
		use = func(e *Engine) { e.Affect(row, effect) }
	case 3:
		if m.worthShooting(s) {
			s.Hull, s.fuse, s.withdrawn = 0, 0, true
		}
		use = func(e *Engine) { e.Withdraw(row) }
	default:
		b := blow{mark: mark{ship: s}, damage: damage, by: by}
		if parts != nil && t.oneIn(2) {
			b.mark, row = mark{part: pick(&t.dice, parts...)}, noRow
		}
		m.strikes = append(m.strikes, &b)
		use = func(e *Engine) { e.Strike(row, b.part.ID, damage, to, by) }
	}
	for _, e := range t.engines {
		use(e)
	}
}

// run runs all for some steps. Travellers come straight back, with a new order.
func (t *trial) run(tb testing.TB, steps int32, mode engine.Mode) {
	t.model.Reports = nil
	t.model.run(steps, mode)
	mouth, next, departures := t.somewhere(), t.anyOrder(), t.model.departures
	t.model.departures = nil
	for i, e := range t.engines {
		e.Events, e.Reports = nil, nil
		e.Run(steps, mode, t.workers[i])
		got := e.TakeDepartures()
		if !slices.EqualFunc(got, departures, func(got engine.Traveller, want traveller) bool {
			return got.Ship.ID == want.ID && got.Step == want.entered
		}) {
			tb.Fatalf("departures: got %+v, want %+v", got, departures)
		}
		for _, gone := range got {
			gone.Ship.Pos, gone.Ship.Order = mouth, next
			e.Expect(gone)
		}
	}
	for _, gone := range departures {
		gone.Pos, gone.Order = mouth, next
		t.model.inbound = append(t.model.inbound, gone)
	}
}

// fact is all that can be known of a ship.
type fact struct {
	Ship               engine.Ship
	Queue              []engine.Order
	Provoked           bool
	Velocity, Place    pos
	Target             combat.ShipID
	Guns               [][2]int32 // ready and look
	Fuse               int32
	UnderWay, Arriving bool
}

type facts struct {
	Ships      []fact
	Reports    []combat.Report
	Shots      []fixed.Duration
	Census     []engine.Presence
	Counters   combat.Counters
	Dice       [2]uint64
	Structures combat.Structures
}

func (m *model) facts() facts {
	all := facts{Counters: m.Counters, Dice: [2]uint64{uint64(m.Quality), uint64(m.Fast)}, Structures: m.Structures, Reports: m.Reports}
	census := make([]engine.Presence, len(m.Rules.Factions))
	for _, s := range m.ships {
		f := fact{Ship: s.Ship, Queue: s.queued(), Provoked: s.provoked, Velocity: s.velocity, Fuse: s.fuse, UnderWay: s.underWay, Arriving: s.arriving}
		for _, g := range s.guns[:len(s.class.Weapons())] {
			f.Guns = append(f.Guns, [2]int32{int32(g.ready), g.look})
		}
		for k := range combat.EffectKind(combat.EffectKinds) {
			f.Ship.Effects |= combat.EffectSet(bit(m.under(s, k))) << k
		}
		if t := s.target; t != nil && t.ship == nil {
			f.Place = t.at
		} else if t != nil && !t.ship.gone {
			f.Target = t.ship.ID
		}
		c := &census[s.Faction]
		*c = engine.Presence{Faction: s.Faction, Ships: c.Ships + 1, Armed: c.Armed + int32(bit(s.class.Damage > 0)), Hull: c.Hull + int64(s.Hull)}
		all.Ships = append(all.Ships, f)
	}
	for _, b := range m.inFlight {
		if b.seen && b.kind != splash {
			all.Shots = append(all.Shots, b.lands-fixed.Duration(m.elapsed)*fixed.Step)
		}
	}
	all.Census = append(all.Census, slices.DeleteFunc(census, func(c engine.Presence) bool { return c.Ships == 0 })...)
	return all
}

func (e *Engine) facts() facts {
	all, s := facts{Counters: e.Counters, Dice: [2]uint64{uint64(e.Quality), uint64(e.Fast)}, Structures: e.Structures, Reports: e.Reports}, &e.ships
	for row := range s.len() {
		f := fact{Ship: e.Ship(int(row)), Velocity: s.velocity(row), Fuse: int32(s.fuse[row])}
		for slot := range e.Rules.Classes[s.class[row]].Weapons() {
			ready, look := s.gun(slot)
			f.Guns = append(f.Guns, [2]int32{int32(ready[row]), int32(look[row])})
		}
		f.UnderWay, f.Arriving = s.course[row]&underWay != 0, s.course[row]&arriving != 0
		f.Provoked = s.notes[row]&provoked != 0
		e.Queue(int(row), func(o engine.Order) bool {
			f.Queue = append(f.Queue, o)
			return true
		})
		if key := s.target[row]; key >= firstPlace {
			f.Place = placeOf(key).Pos()
		} else if key != noRow {
			f.Target = s.id[key]
		}
		all.Ships = append(all.Ships, f)
	}
	for shot := range e.Shots() {
		all.Shots = append(all.Shots, shot.Left)
	}
	all.Census = append(all.Census, e.Census()...)
	return all
}

func TestTheEngineAgreesWithTheModel(t *testing.T) {
	portable := runtime.GOARCH != "amd64" || !cpu.X86.HasAVX2
	workers := []*engine.Worker{{Pool: pool.New(1), Portable: true}, {Pool: pool.New(1), Portable: portable}, {Pool: pool.New(3), Portable: portable}}
	var total combat.Counters
	var slept, travelled, sorted int
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			trial, mode, calm := newTrial(seed, workers), engine.Mode{}, seed%5 == 1
			// A few are large enough for several batches.
			fleets, most, rounds := 1+trial.below(7), 12, 30
			if seed%40 == 0 {
				fleets, most, rounds = 6, 200, 5
			}
			for range fleets {
				trial.deploy(most)
			}
			for round := range rounds {
				if !calm || round%6 == 0 {
					trial.meddle(t)
				}
				if mode.NewTier = round == 0 || trial.oneIn(6); mode.NewTier {
					mode.Tier, mode.PlayersShotsFly = engine.Tier(1+trial.below(3)), trial.oneIn(2)
				}
				before := slices.Clone(trial.model.ships)
				trial.run(t, int32(pick(&trial.dice, 1, 10, 1+trial.below(10))), mode)
				want := trial.model.facts()
				before = slices.DeleteFunc(before, func(s *ship) bool { return s.gone })
				sorted += int(bit(!slices.Equal(before, trial.model.ships[:len(before)])))
				for i, e := range trial.engines {
					if got := e.facts(); !reflect.DeepEqual(want, got) {
						t.Fatalf("round %d, %+v, engine %d (-model +engine):\n%.3000s", round, mode, i, cmp.Diff(want, got))
					}
					if state.Hash(e) != state.HashAfresh(trial.engines[0]) {
						t.Fatalf("round %d: engine %d has another hash", round, i)
					}
				}
				slept, travelled = slept+int(bit(trial.engines[0].asleep)), travelled+len(trial.model.inbound)
			}
			total.Deaths, total.ShotsSpawned = total.Deaths+trial.model.Counters.Deaths, total.ShotsSpawned+trial.model.Counters.ShotsSpawned
		})
	}
	if total.Deaths == 0 || total.ShotsSpawned == 0 || slept == 0 || travelled == 0 || sorted == 0 {
		t.Errorf("the scenes are too tame: %+v, %d runs asleep, %d travellers, %d sorts", total, slept, travelled, sorted)
	}
}

var seeds = flag.Int("seeds", 80, "how many random scenes hold the engine to the model")
