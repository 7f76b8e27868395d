package rules1

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

// mouthRadius is how near to a wormhole's mouth a ship must come to enter it.
const mouthRadius = 40 * fixed.Unit

// obedience carries out orders during a run.
type obedience struct {
	rows    []int32 // the ships that have orders
	quarry  []int32 // for each entry of the table, the row of its Target
	hunts   []hunt
	attacks []attack
	exits   []exit
}

type hunt struct {
	target combat.ShipID
	entry  int
}

// attack is a ship that is in range of its target from a time on.
type attack struct {
	row, target int32
	part        combat.Part
	from        fixed.Duration
}

// exit is a ship that enters a wormhole in a step of the planet's clock.
type exit struct {
	row  int32
	step int64
}

// findOrders lists the loaded ships that have orders, and finds the ships that they attack.
func (w *worker) findOrders() {
	a, o := w.arena, &w.obedience
	o.rows, o.hunts, o.quarry = o.rows[:0], o.hunts[:0], o.quarry[:0]
	if len(a.Order) == 0 {
		return
	}
	for i, entry := range w.planet.orders {
		o.quarry = append(o.quarry, kernel.NoTarget)
		if entry.Kind == engine.Attack {
			o.hunts = append(o.hunts, hunt{entry.Target, i})
		}
	}
	byTarget := func(h hunt, id combat.ShipID) int { return cmp.Compare(h.target, id) }
	slices.SortFunc(o.hunts, func(a, b hunt) int { return byTarget(a, b.target) })
	for _, wing := range a.Wings {
		for row := wing.First; row < wing.End; row++ {
			if a.Order[row] != 0 {
				o.rows = append(o.rows, row)
			}
			if len(o.hunts) > 0 {
				i, _ := slices.BinarySearchFunc(o.hunts, a.ID[row], byTarget)
				for ; i < len(o.hunts) && o.hunts[i].target == a.ID[row]; i++ {
					o.quarry[o.hunts[i].entry] = row
				}
			}
		}
	}
}

// obey moves the ships that have orders, for a leg, and keeps them from closing on other targets.
func (w *worker) obey(now fixed.Duration, steps int32) {
	a, o := w.arena, &w.obedience
	o.attacks, o.exits = o.attacks[:0], o.exits[:0]
	o.rows = slices.DeleteFunc(o.rows, func(row int32) (done bool) {
		if !a.Present(row) {
			return true
		}
		if w.planet.orders[a.Order[row]-1].Kind == engine.Attack {
			done = w.hunt(row, now, steps)
		} else {
			done = w.walk(row, now, steps)
		}
		if done {
			a.Order[row], a.Goal[row] = 0, 0
		}
		return done
	})
}

// walk moves a ship toward its goal, and reports whether its order is done.
func (w *worker) walk(row int32, now fixed.Duration, steps int32) bool {
	a := w.arena
	from, goal, pace := a.Pos(row), a.Goal[row].Pos(), a.Rows.Pace[row]
	a.Hold(row, 0)
	if w.planet.orders[a.Order[row]-1].Kind == engine.Travel && a.Hull[row] > 0 {
		if from.Within(goal, mouthRadius+pace*fixed.Dist(steps)) {
			steps = stepsToMouth(from, goal, pace)
			w.obedience.exits = append(w.obedience.exits, exit{row, w.planet.Clock + int64(now.Steps()+steps)})
		}
		a.Place(row, from.Toward(goal, pace*fixed.Dist(steps)))
		return false
	}
	a.Place(row, from.Toward(goal, pace*fixed.Dist(steps)))
	return a.Pos(row) == goal
}

// stepsToMouth returns the number of steps, at least 1, in which a ship reaches a wormhole.
func stepsToMouth(from, mouth fixed.Pos, pace fixed.Dist) int32 {
	pace = max(pace, 1)
	return max(1, int32((from.Sub(mouth).Len()-mouthRadius+pace-1)/pace))
}

// hunt closes on a ship's target, and reports whether that has been dealt with.
func (w *worker) hunt(row int32, now fixed.Duration, steps int32) bool {
	a, p := w.arena, w.planet
	entry := a.Order[row] - 1
	at := attack{row: row, target: w.obedience.quarry[entry], from: now}
	var to fixed.Pos
	var team combat.Team
	var found bool
	if at.target >= 0 {
		to, team, found = a.Rows.Spots[at.target].Pos(), a.ForceOf(at.target).Team, a.Present(at.target)
	} else if id := p.orders[entry].Part; id != 0 && p.Structures != nil {
		at.part, found = p.Structures.Part(id)
		to, team = at.part.Pos, at.part.Team
	}
	if !found || team == a.ForceOf(row).Team || a.FullReach(row) < 0 {
		return true
	}
	if at.target >= 0 && a.Rows.Fate[at.target] <= 0 {
		return true
	}

	from, pace := a.Pos(row), a.Rows.Pace[row]
	gap := max(from.Sub(to).Len()-a.Classes[a.Class[row]].Range, 0)
	if gap > 0 && a.FullPace(row) == 0 {
		return false // a turret fires at will until its target comes in range
	}
	a.Hold(row, 0)
	a.Rows.Reach[row] = -1
	a.Place(row, from.Toward(to, min(gap, pace*fixed.Dist(steps))))
	if gap <= pace*fixed.Dist(steps) {
		at.from += fixed.Duration(int64(gap) * int64(fixed.Step) / int64(max(pace, 1)))
		w.obedience.attacks = append(w.obedience.attacks, at)
	}
	return false
}

// leaving is the view of a worker that tells the guns who is about to enter a wormhole.
type leaving worker

func (w *leaving) Before(row int32, t fixed.Duration) bool {
	a := w.arena
	if a.Order[row] == 0 || w.planet.orders[a.Order[row]-1].Kind != engine.Travel {
		return false
	}
	return stepsToMouth(a.Rows.Spots[row].Pos(), a.Goal[row].Pos(), a.FullPace(row)) <= t.Steps()
}
