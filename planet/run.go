package planet

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/pool"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/gunnery"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

// Worker is the scratch space that running a planet needs. It holds no state, and serves one
// goroutine. The choice of workers and kernels never changes a result.
type Worker struct {
	arena      *arena.Arena
	guns       *gunnery.Guns
	spread     *pool.Pool
	rules      *Rules
	planet     *Planet
	obedience  obedience
	crowd      crowd
	dead       []int32
	longestLeg int32
}

// NewWorker returns a worker that spreads each planet over that many goroutines. More than one only
// pays for a planet of many thousands of ships. With portable, it uses no vector instructions.
func NewWorker(portable bool, goroutines int) *Worker {
	w := &Worker{spread: pool.New(goroutines)}
	w.arena = arena.New(kernel.Choose(portable), w.spread)
	w.guns = gunnery.New(w.arena)
	w.crowd.init(w.arena)
	return w
}

// Kernel names the worker's innermost loops: "avx2" or "portable".
func (w *Worker) Kernel() string { return w.arena.Kernels.Name }

// Run simulates dt, which is 1 to 10 whole steps: first the ships, then the systems.
func (p *Planet) Run(dt fixed.Duration, mode Mode, w *Worker) {
	if mode.Tier != p.tier {
		p.asleep = false // the shapes of ranges may have changed
	}
	p.delta, p.tier, p.events = dt, mode.Tier, p.events[:0]
	end := p.clock + int64(dt.Steps())
	for next := p.land(); p.clock < end; next = p.land() {
		steps := min(next, end) - p.clock
		if !p.asleep || p.besieged() {
			w.run(p, int32(steps), mode)
		}
		p.clock += steps
	}
	for _, a := range p.systems {
		a.system.Run(p)
	}
}

// run simulates the ships for steps in which none arrives.
func (w *Worker) run(p *Planet, steps int32, mode Mode) {
	// Where ships have nothing else to do, no result hangs on how fast they part. So they are pushed
	// in every step, and the planet can sleep the sooner.
	settling := len(p.orders) == 0 && !p.contested() && !p.besieged()
	if settling || mode.Tier != Viewed && steps%contactSteps == 0 && p.beat%steps != 0 {
		p.beat = 0 // which also keeps a long run, and the next like it, from being cut into extra legs
	}
	thorough := p.beat == 0 || p.beat+steps > beats
	w.spread.Hold()
	w.begin(p, mode, thorough)
	// Only a thorough search can tell that no ships overlap.
	busy := !thorough || len(w.obedience.rows) > 0 || p.shots.Len() > 0
	for done := int32(0); done < steps; {
		w.arena.Survey()
		pushed := p.beat%contactSteps == 0 && w.crowd.collide(p.beat == 0, p.clock+int64(done))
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
func (w *Worker) begin(p *Planet, mode Mode, sort bool) {
	a := w.arena
	if w.planet = p; w.rules != p.rules {
		w.rules, a.Version = p.rules, p.rules.Version
		a.Use(p.rules.Classes, p.rules.Factions)
		w.guns.Use()
	}
	for _, c := range p.census {
		a.Muster(c.Faction, c.Ships, c.Armed > 0)
	}
	a.Squares = mode.Tier == Remote
	a.Load(&p.ships, sort)
	w.findOrders()
	w.longestLeg = longestLeg(a)

	b := mode.shortcuts()
	b.Shots, b.Counters, b.Structures, b.Clock = &p.shots, &p.counters, p.structures, p.clock
	b.QualityDice, b.FastDice = &p.quality, &p.fast
	if p.watched {
		b.Events = &p.events
	}
	if len(w.obedience.rows) > 0 {
		b.Leaving = (*leaving)(w)
	}
	w.guns.Begin(b)
}

// leg simulates steps from the time now, and reports whether anything happened.
func (w *Worker) leg(now fixed.Duration, steps int32, fighting, besieged bool) (busy bool) {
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
