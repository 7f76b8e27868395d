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
	shot     hit // the one that is being fired
	none     combat.Weapon
	due      []int32
	victims  []int32
	landed   []int32
	splashes splashes
}

// fireGuns lets each gun that is ready in this step fire, or else wait for a target: all first guns, then all second ones.
func (w *worker) fireGuns() {
	w.gunnery.due, w.gunnery.splashes.made = resize(w.gunnery.due, w.ships.len()), false
	w.gunnery.forgetStacks()
	for slot := range combat.MaxWeapons {
		if ready, look := w.ships.gun(slot); len(ready) > 0 {
			w.fire(slot, w.gunnery.due[:w.passes.Due(ready, look, w.step, w.gunnery.due)], ready, look)
		}
	}
}

func (w *worker) fire(slot int, due []int32, ready []fixed.Duration, look []uint8) {
	if len(due) == 0 {
		return
	}
	w.quiet = false
	if w.locate(); w.backward() {
		slices.Reverse(due)
	}
	s, end := &w.ships, fixed.Duration(w.step+1)*fixed.Step
	for _, row := range due {
		c := w.classOf(row)
		if slot >= len(c.guns) || s.hull[row] == 0 && int32(s.fuse[row]) <= w.step {
			look[row] = beatSteps
			continue
		}
		for g := &c.guns[slot]; ready[row] < end && !w.under(combat.Stun, row); {
			key, at := w.aim(row, c, g), max(ready[row], end-fixed.Step)
			if key == noRow {
				look[row] = uint8(w.nextLook(row, c, g))
				break
			}
			w.shoot(row, c, g, key, at)
			ready[row] = at + g.Reload
		}
	}
}

// aim returns the key of the target that a gun should fire at now, or noRow if none is in range. For a
// place, it leaves the part in gunnery.part.
func (w *worker) aim(row int32, c *class, g *gun) int32 {
	if o := w.orderOf(row); o != nil && o.Kind == engine.Attack {
		if key, part := w.quarryOf(o); key >= firstPlace || key != noRow && g.damage[w.classOf(key).kind] > 0 {
			if w.inRange(row, c, g, key) {
				if key >= firstPlace {
					w.gunnery.part = w.gunnery.targetOf(part)
				}
				return key
			} else if w.holdsFire(row, g) {
				return noRow
			}
		}
	}
	last, kept := w.ships.target[row], uint8(spared)
	if uint(last) < uint(len(w.projected)) && w.projected[last] > 0 && w.inRange(row, c, g, last) {
		kept = g.preference[w.classOf(last).kind]
	}
	t, team := &w.targeting, w.teamOf(row)
	for preference := range uint8(len(g.ranks)) {
		if preference == kept {
			return last
		}
		for r := g.ranks[preference]; t.anyRank[r]; {
			key := t.targets.nearestEnemy(w.searchers[0], team, g.preference, preference, t.spots[row], g.sight).Key()
			if key >= firstPlace && key != spatial.NoKey && !w.findPartAt(placeOf(key), team, r) {
				continue
			}
			if key == spatial.NoKey || !w.inRange(row, c, g, key) {
				break
			}
			if g.slot == 0 {
				w.ships.target[row] = key
			}
			return key
		}
	}
	return noRow
}

func (w *worker) inRange(row int32, c *class, g *gun, key int32) bool {
	spots := w.targeting.spots
	if key >= firstPlace {
		return spots[row].DistSq(placeOf(key)) <= g.rangeSq
	}
	distSq := spots[row].DistSq(spots[key])
	return distSq <= g.rangeSq || g.furthest > g.Range && distSq <= squared(c.reach(g, w.classOf(key)))
}

// shoot fires a shot at a time in this step, and settles what it will do.
func (w *worker) shoot(row int32, c *class, g *gun, key int32, at fixed.Duration) {
	s, h, spots := &w.ships, &w.gunnery.shot, w.targeting.spots
	h.from, h.weapon, h.by = spots[row], g.slot, w.party(row)
	player := w.player[h.by.Faction] & 1
	var atPlayer uint8
	if key < firstPlace {
		h.to, atPlayer = spots[key], w.player[s.faction[key]]
		w.provoke(row, key)
	} else {
		h.to, atPlayer = placeOf(key), w.playerTeam[w.gunnery.part.Team]
	}
	h.flight = fixed.Duration(min(int64(motion.Root(h.from.DistSq(h.to)))*g.slowness>>16, int64(longestFlight)))
	h.lands, h.seen = at+h.flight, w.flies[player][atPlayer&1]
	if w.Counters.ShotsSpawned += int64(bit(h.seen)); w.Watched {
		w.show(combat.Event{Kind: combat.EventShot, To: h.to.Pos(), Weapon: g.slot}, row)
	}
	if c.Cloaked {
		w.affect(row, combat.Effect{Kind: combat.Reveal, Time: revealTime}, w.Clock+1)
	}
	var dice uint32
	if w.quality[player] {
		dice = w.Quality.Uint32()
	} else {
		dice = w.Fast.Uint32()
	}
	h.kind = direct * hitKind(bit(fixed.Fraction(dice>>16) < g.Accuracy))
	if key < firstPlace {
		w.hitShip(h, w.dealt(row, g.damage[w.classOf(key).kind]), g.Effect.Time > 0, key)
	} else {
		w.hitPart(h, w.dealt(row, g.Damage), &w.gunnery.part)
	}
	if g.Blast > 0 && h.kind == direct {
		w.blast(h, row, g, key)
	}
}

// blast settles a hit for the enemies around its target: ships in the order of their rows, and then parts.
func (w *worker) blast(h *hit, shooter int32, g *gun, struck int32) {
	team, radius, struckPart := w.teams[h.by.Faction], spatial.Length(g.Blast), h.part
	square := w.squares && struck < firstPlace && g.Blast >= squareBlast*w.classOf(struck).width
	area, victims := spatial.Around(h.to, radius, square), w.gunnery.victims[:0]
	for _, group := range w.targeting.targets.groups {
		if group.team != team && !group.parts && g.damage[group.kind] > 0 {
			victims = w.searchers[0].AppendKeys(victims, &group.Index, area)
		}
	}
	slices.Sort(victims)
	h.kind, w.gunnery.victims = splash, victims
	for _, row := range victims {
		if row != struck {
			w.hitShip(h, w.dealt(shooter, g.damage[w.classOf(row).kind]), g.Effect.Time > 0, row)
		}
	}
	if w.targeting.anyParts {
		w.blastParts(h, w.dealt(shooter, g.Damage), area, struckPart)
	}
}
