package rules1

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/pool"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/gunnery"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

// worker is the scratch space that running a planet needs. It holds no state, and serves one
// goroutine. The choice of workers and kernels never changes a result.
type worker struct {
	arena      *arena.Arena
	guns       *gunnery.Guns
	spread     *pool.Pool
	rules      *engine.Rules
	planet     *Engine
	obedience  obedience
	crowd      crowd
	dead       []int32
	longestLeg int32
}

// workerOf returns the scratch space in shared, which it makes if that has none of rules 1.
func workerOf(shared *engine.Worker) *worker {
	w, ok := shared.Scratch.(*worker)
	if !ok {
		w = &worker{spread: shared.Pool}
		w.arena = arena.New(kernel.Choose(shared.Portable), w.spread)
		w.guns = gunnery.New(w.arena)
		w.crowd.init(w.arena)
		shared.Scratch = w
	}
	return w
}

// Run simulates 1 to 10 steps.
func (p *Engine) Run(steps int32, mode engine.Mode, shared *engine.Worker) {
	if mode.NewTier {
		p.asleep = false // the shapes of ranges may have changed
	}
	w, end := workerOf(shared), p.Clock+int64(steps)
	for next := p.land(); p.Clock < end; next = p.land() {
		steps := min(next, end) - p.Clock
		if !p.asleep || p.besieged() {
			w.run(p, int32(steps), mode)
		}
		p.Clock += steps
	}
}

// shortcuts returns the mode's column of the tier table, but for the shape of ranges.
func shortcuts(m engine.Mode) gunnery.Battle {
	all, incoming := m.Tier == engine.Viewed, m.Tier != engine.Remote
	return gunnery.Battle{
		Flies:   [2][2]bool{{all, incoming}, {all || incoming && m.PlayersShotsFly, incoming}},
		Quality: [2]bool{all, all || m.Tier == engine.Held},
	}
}

// run simulates the ships for steps in which none arrives.
func (w *worker) run(p *Engine, steps int32, mode engine.Mode) {
	// Where ships have nothing else to do, no result hangs on how fast they part. So they are pushed
	// in every step, and the planet can sleep the sooner.
	settling := len(p.orders) == 0 && !p.contested() && !p.besieged()
	if settling || mode.Tier != engine.Viewed && steps%contactSteps == 0 && p.beat%steps != 0 {
		p.beat = 0 // which also keeps a long run, and the next like it, from being cut into extra legs
	}
	thorough := p.beat == 0 || p.beat+steps > beats
	w.spread.Hold()
	w.begin(p, mode, thorough)
	// Only a thorough search can tell that no ships overlap.
	busy := !thorough || len(w.obedience.rows) > 0 || p.shots.Len() > 0
	for done := int32(0); done < steps; {
		w.arena.Survey()
		pushed := p.beat%contactSteps == 0 && w.crowd.collide(p.beat == 0, p.Clock+int64(done))
		besieged := p.besieged()
		fighting := besieged || p.contested()
		leg := w.legLength(steps-done, fighting, mode)
		if settling && pushed {
			leg = 1
		}
		busy = w.leg(fixed.Duration(done)*fixed.Step, leg, fighting, besieged) || pushed || busy
		if done += leg; !settling {
			p.beat = (p.beat + leg) % beats
		}
	}
	w.spread.Release()
	elapsed := fixed.Duration(steps) * fixed.Step
	busy = w.arena.Store(elapsed) || busy
	w.guns.End(elapsed)
	if len(w.obedience.rows) == 0 {
		p.orders, p.ships.Order, p.ships.Goal = p.orders[:0], p.ships.Order[:0], p.ships.Goal[:0]
	}
	p.settleCensus(&w.guns.Lost)
	p.asleep = !busy
	p.fleetHash.Touch()
	w.planet = nil
}

// begin loads a planet. With sort, it puts neighbours in neighbouring rows again.
func (w *worker) begin(p *Engine, mode engine.Mode, sort bool) {
	a := w.arena
	if w.planet = p; w.rules != p.Rules {
		w.rules = p.Rules
		a.Use(p.Rules.Classes, p.Rules.Factions)
		w.guns.Use()
	}
	for _, c := range p.census {
		a.Muster(c.Faction, c.Ships, c.Armed > 0)
	}
	a.Squares = mode.Tier == engine.Remote
	a.Load(&p.ships, sort)
	w.findOrders()
	w.longestLeg = longestLeg(a)

	b := shortcuts(mode)
	b.Shots, b.Counters, b.Structures, b.Clock = &p.shots, &p.Counters, p.Structures, p.Clock
	b.QualityDice, b.FastDice = &p.Quality, &p.Fast
	if p.Watched {
		b.Events = &p.Events
	}
	if len(w.obedience.rows) > 0 {
		b.Leaving = (*leaving)(w)
	}
	w.guns.Begin(b)
}

// leg simulates steps from the time now, and reports whether anything happened.
func (w *worker) leg(now fixed.Duration, steps int32, fighting, besieged bool) (busy bool) {
	a, g := w.arena, w.guns
	g.Open(now, now+fixed.Duration(steps)*fixed.Step)
	w.gravitate()
	w.obey(now, steps)
	if fighting {
		busy = g.Aim(besieged) || busy
		for _, at := range w.obedience.attacks {
			g.FireAt(at.row, at.target, at.part, at.from)
		}
		busy = g.Fire() || busy
	} else {
		busy = g.Recharge() || busy
	}
	a.Release()
	w.dead = g.Bury(w.dead[:0])
	for _, row := range w.dead {
		w.planet.count(&a.Ships, row, -1)
	}
	w.depart()
	return busy || len(w.dead) > 0
}
