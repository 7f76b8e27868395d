package rules2

import (
	"cmp"
	"math"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/pool"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/room"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
	"github.com/starstep-engine/starstep/planet/internal/rules2/terrain"
	"github.com/starstep-engine/starstep/rng"
)

// worker runs planets, one at a time. Nothing in it outlives a run but room to work in.
type worker struct {
	*Engine // the planet that is running
	tables
	shortcuts

	step int32 // of the beat
	// projected is the hull that each ship will have when every shot in flight has landed.
	projected []fixed.Amount
	dying     []int32    // rows with no hull, which live until their fuse
	arrivals  []int32    // rows whose course is arriving
	removed   []int32    // rows that are gone, but still in the columns
	lost      [256]int64 // the hull that each faction has lost, which the census has yet to hear of
	quiet     bool       // nothing has happened since the beat began

	pool               *pool.Pool
	motion             motion.Kernels
	passes             spatial.Passes
	searchers          []*spatial.Searcher // one for each worker of the pool
	finders            []*terrain.Finder   // likewise
	targeting          targeting
	steering           steering
	gunnery            gunnery
	removal            removal
	sources            layer // of one aura
	room               *room.Map
	renumbered, listed []int32
	buried             []combat.ShipID // in this step
	counting           []int32         // 0, 1, 2 and so on
}

// shortcuts are a tier's column of the tier table.
type shortcuts struct {
	flies   [2][2]bool // by whether a shot is from a player, and at a player
	squares bool
	shape   int     // of footprints: 1 for squares
	quality [2]bool // by whether the ship is a player's
}

func workerOf(shared *engine.Worker) *worker {
	w, ok := shared.Scratch.(*worker)
	if !ok {
		w = &worker{pool: shared.Pool, passes: spatial.Passes{Vector: !shared.Portable}, motion: motion.Kernels{Vector: !shared.Portable}, room: room.NewMap(!shared.Portable)}
		for range w.pool.Workers() {
			w.searchers, w.finders = append(w.searchers, spatial.NewSearcher(!shared.Portable)), append(w.finders, new(terrain.Finder))
		}
		w.targeting.init(w)
		w.steering.init(w)
		w.gunnery.init(w)
		w.removal.init()
		shared.Scratch = w
	}
	return w
}

// Run simulates 1 to 10 steps. A run of a whole second starts a new beat, so that a background planet soon has
// one beat in each run. Otherwise it makes no difference, on one tier, how time is cut into runs.
func (e *Engine) Run(steps int32, mode engine.Mode, shared *engine.Worker) {
	if mode.NewTier {
		e.asleep = false // footprints may have changed shape
	}
	var w *worker
	start := func() *worker {
		if w == nil {
			w = workerOf(shared)
			w.begin(e, mode)
		}
		return w
	}
	e.EndRun()
	e.queries.vector = !shared.Portable
	step := e.elapsed % beatSteps
	if steps == beatSteps {
		step = 0
	}
	for due := e.nextLanding(); ; steps-- {
		if e.Clock >= due {
			if len(e.trail) == 0 {
				e.markTrail() // or the paths of those that land would begin before they did
			}
			start().disembark()
			due = e.nextLanding()
		}
		if steps <= 0 {
			break
		}
		if !e.asleep || e.besieged() {
			start().runStep(step)
		} else if len(e.trail) > 0 {
			e.markTrail()
		}
		e.Clock, e.elapsed, step = e.Clock+1, step+1, (step+1)%beatSteps
	}
	if w != nil {
		w.compact()
		e.markTrail()
		w.pool.Release()
		w.Engine = nil
		e.shipsHash.Touch()
	}
}

func (w *worker) begin(e *Engine, mode engine.Mode) {
	if w.Engine = e; w.rules != e.Rules || w.revision != e.Rules.Revision {
		w.load(e.Rules)
	}
	all, incoming := mode.Tier == engine.Viewed, mode.Tier != engine.Remote
	w.shortcuts = shortcuts{
		flies:   [2][2]bool{{all, incoming}, {all || incoming && mode.PlayersShotsFly, incoming}},
		quality: [2]bool{all, incoming}, squares: !incoming, shape: int(bit(!incoming)),
	}
	w.pool.Hold()
	w.recount()
}

// recount works out what the worker keeps beside the rows, when these have changed.
func (w *worker) recount() {
	s := &w.ships
	w.projected, w.dying = append(w.projected[:0], s.hull...), w.dying[:0]
	for row, hull := range s.hull {
		if hull == 0 {
			w.dying = append(w.dying, int32(row))
		}
	}
	w.listArrivals()
	w.project()
	w.targeting.built, w.targeting.located = false, false
}

func (w *worker) runStep(step int32) {
	if w.step, w.quiet = step, false; w.upset {
		w.forgetTargets()
	}
	if w.step == 0 && w.compact() {
		w.recount()
	}
	if w.step == 0 || w.newcomers > 0 || w.anyFresh {
		w.settleCensus()
		w.decide()
	}
	w.move()
	w.settleStrikes()
	w.fireGuns()
	w.landShots()
	w.bury()
	w.arrive()
	w.asleep = w.quiet
}

// move flies every ship for a step. One whose flight lasts the beat keeps its velocity for others to see.
func (w *worker) move() {
	s, stopping := &w.ships, uint8(w.step+1)
	if stopping == beatSteps {
		stopping = math.MaxUint8
	}
	w.markTrail()
	bodies := s.bodies()
	w.motion.Fly(&bodies, s.stop, stopping)
	w.targeting.located = false
}

// backward reports whether ships take their turns from the last row to the first in this step, so that
// none gains by its row.
func (w *worker) backward() bool { return rng.Seed(uint64(w.Clock))&1 == 1 }

// everyRow returns the numbers of all rows.
func (w *worker) everyRow() []int32 {
	for n := int32(len(w.counting)); n < w.ships.len(); n++ {
		w.counting = append(w.counting, n)
	}
	return w.counting[:w.ships.len()]
}

func (w *worker) classOf(row int32) *class {
	return w.classes[w.ships.faction[row]][w.ships.class[row]]
}
func (w *worker) teamOf(row int32) combat.Team { return w.teams[w.ships.faction[row]] }

// show tells a watcher what a ship did in this step.
func (w *worker) show(e combat.Event, row int32) {
	if s := &w.ships; w.Watched {
		e.Step, e.Pos, e.Faction, e.Class, e.Ship = cmp.Or(e.Step, w.Clock+1), s.pos(row), s.faction[row], s.class[row], s.id[row]
		w.Events = append(w.Events, e)
	}
}

// report tells the mods what became of a ship, if they listen.
func (w *worker) report(r combat.Report, row int32) {
	if w.Rules.Listened&r.Kind != 0 {
		r.Ship, r.Pos = w.party(row), w.ships.pos(row)
		w.Reports = append(w.Reports, r)
	}
}
