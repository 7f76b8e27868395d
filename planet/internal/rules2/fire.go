package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// gunnery is the scratch space of firing.
type gunnery struct {
	siege
	shot    hit // the one that is being fired
	due     []int32
	victims []int32
	landed  []int32
	// splashes finds the record in flight that a blast's damage can be added to. It is filled when first
	// needed in a step.
	splashes      map[splashKey]int32
	splashesKnown bool
}

func (g *gunnery) init() {
	g.siege.init()
	g.splashes = map[splashKey]int32{}
}

// fireGuns lets each gun that is ready in this step fire, or else wait for a target.
func (w *worker) fireGuns() {
	g, end := &w.gunnery, fixed.Duration(w.step+1)*fixed.Step
	g.due, g.splashesKnown = resize(g.due, w.ships.len()), false
	due := g.due[:w.passes.Due(w.ships.ready, w.ships.look, w.step, g.due)]
	if len(due) == 0 {
		return
	}
	w.quiet = false
	if w.locate(); w.backward() {
		slices.Reverse(due)
	}
	s := &w.ships
	for _, row := range due {
		c, ready := w.classOf(row), &s.ready[row]
		if c.rank != threat || s.hull[row] == 0 && int32(s.fuse[row]) <= w.step {
			s.look[row] = beatSteps
			continue
		}
		for *ready < end {
			key, at := w.aim(row, c), max(*ready, end-fixed.Step)
			if key == noRow {
				s.look[row] = uint8(w.nextLook(row, c))
				break
			}
			w.shoot(row, c, key, at)
			*ready = at + c.Reload
		}
	}
}

// aim returns the key of the target that a ship's gun should fire at now, or noRow if none is in range. For a
// place, it leaves the part in gunnery.part.
func (w *worker) aim(row int32, c *class) int32 {
	if o := w.orderOf(row); o != nil && o.Kind == engine.Attack {
		if key, part := w.quarryOf(o); key != noRow && w.inRange(row, c, key) {
			w.gunnery.part = part
			return key
		} else if key != noRow && c.pace > 0 { // a turret fires at will until its target comes in range
			return noRow
		}
	}
	last := w.ships.target[row]
	keeps := uint(last) < uint(len(w.projected)) && w.projected[last] > 0 && w.inRange(row, c, last)
	for r := range ranks {
		if keeps && w.classOf(last).rank == r {
			return last
		}
		for l := &w.targeting.targets[r]; len(l.groups) > 0; {
			key := l.nearestEnemy(w.searchers[0], w.teamOf(row), w.targeting.spots[row], c.sight).Key()
			if key >= firstPlace && key != spatial.NoKey && !w.findPartAt(placeOf(key), w.teamOf(row), r) {
				continue
			}
			if key == spatial.NoKey || !w.inRange(row, c, key) {
				break
			}
			w.ships.target[row] = key
			return key
		}
	}
	return noRow
}

func (w *worker) inRange(row int32, c *class, key int32) bool {
	spots := w.targeting.spots
	if key >= firstPlace {
		return spots[row].DistSq(placeOf(key)) <= c.rangeSq
	}
	distSq := spots[row].DistSq(spots[key])
	return distSq <= c.rangeSq || c.furthest > c.Range && distSq <= squared(c.reach(w.classOf(key)))
}

// shoot fires a shot at a time in this step, and settles what it will do.
func (w *worker) shoot(row int32, c *class, key int32, at fixed.Duration) {
	s, h, spots := &w.ships, &w.gunnery.shot, w.targeting.spots
	h.from, h.class, h.faction = spots[row], s.class[row], s.faction[row]
	player := w.player[h.faction] & 1
	var atPlayer uint8
	if key < firstPlace {
		h.to, atPlayer = spots[key], w.player[s.faction[key]]
		w.provoke(row, key)
	} else {
		h.to, atPlayer = placeOf(key), w.playerTeam[w.gunnery.part.Team]
	}
	h.flight = fixed.Duration(min(int64(motion.Root(h.from.DistSq(h.to)))*c.slowness>>16, int64(longestFlight)))
	h.lands, h.seen = at+h.flight, w.flies[player][atPlayer&1]
	if w.Counters.ShotsSpawned += int64(bit(h.seen)); w.Watched {
		w.report(combat.EventShot, row, h.to.Pos())
	}
	var dice uint32
	if w.quality[player] {
		dice = w.Quality.Uint32()
	} else {
		dice = w.Fast.Uint32()
	}
	h.kind = direct * hitKind(bit(fixed.Fraction(dice>>16) < c.Accuracy))
	if key < firstPlace {
		w.hitShip(h, c, key)
	} else {
		w.hitPart(h, c, w.gunnery.part)
	}
	if c.Blast > 0 && h.kind == direct {
		w.blast(h, c, key)
	}
}

// blast settles a hit for the enemies around its target: ships in the order of their rows, and then parts.
func (w *worker) blast(h *hit, c *class, struck int32) {
	team, radius, struckPart := w.teams[h.faction], spatial.Length(c.Blast), h.part
	square := w.squares && struck < firstPlace && c.Blast >= squareBlast*w.classOf(struck).width
	area, victims := spatial.Around(h.to, radius, square), w.gunnery.victims[:0]
	for r := range w.targeting.targets {
		for _, g := range w.targeting.targets[r].groups {
			if g.team != team && !g.parts {
				victims = w.searchers[0].AppendKeys(victims, &g.Index, area)
			}
		}
	}
	slices.Sort(victims)
	h.kind, w.gunnery.victims = splash, victims
	for _, row := range victims {
		if row != struck {
			w.hitShip(h, c, row)
		}
	}
	if !w.targeting.anyParts {
		return
	}
	for _, part := range w.partsAround(h.to.Pos(), fixed.Dist(radius+1)*spatial.Quarter, team) {
		if part.ID != struckPart && area.Holds(spotOf(part)) && w.gunnery.usable(part) {
			w.hitPart(h, c, part)
		}
	}
}

// hitShip works out what a shot does to one ship, and sends that on its way.
func (w *worker) hitShip(h *hit, c *class, row int32) {
	h.target, h.part, h.damage = row, 0, 0
	switch projected := &w.projected[row]; {
	case h.kind == miss:
	case !h.seen && w.ships.order[row] != 0 && w.orderOf(row).Kind == engine.Travel && w.escapes(row, h.lands):
		h.target = noRow
	default:
		h.damage = min(w.absorb(w.teamOf(row), w.targeting.spots[row], c.Damage), *projected)
		if *projected -= h.damage; *projected == 0 {
			w.doom(row)
		}
	}
	w.send(h)
}

// hitPart is hitShip for a part.
func (w *worker) hitPart(h *hit, c *class, part combat.Part) {
	if h.target, h.part, h.damage = noRow, part.ID, 0; h.kind != miss {
		owed := w.gunnery.owed[part.ID]
		h.damage = min(w.absorb(part.Team, spotOf(part), c.Damage), part.Health-owed)
		w.gunnery.owed[part.ID] = owed + h.damage
	}
	w.send(h)
}
