package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// findWells marks, at the start of a beat, the ships that are in each class's gravity. Where the wells overlap too
// much for that to pay, it leaves each ship to ask for itself.
func (w *worker) findWells() {
	for _, source := range w.wellClasses {
		source.inWell = source.inWell[:0]
		if w.step == 0 && len(source.wells.groups) > 0 && !w.markWells(source) {
			source.inWell = source.inWell[:0]
		}
	}
}

func (w *worker) markWells(source *class) (done bool) {
	const mostWork = 8 // for each ship
	source.inWell = resize(source.inWell, w.ships.len())
	clear(source.inWell)
	work, inWell := 0, source.inWell
	for _, wells := range source.wells.groups {
		for well := range wells.Keys {
			area, rows := spatial.Around(w.targeting.spots[well], spatial.Length(source.Gravity), w.squares), w.listed[:0]
			for _, g := range w.targeting.targets.groups {
				if g.team != wells.team && !g.parts {
					rows = w.searchers[0].AppendKeys(rows, &g.Index, area)
				}
			}
			for _, row := range rows {
				inWell[row] = true
			}
			if w.listed, work = rows, work+len(rows)+32; work > mostWork*len(inWell) {
				return false
			}
		}
	}
	return true
}

// gravitate slows a run of ships in the enemy's gravity. The class of well that slows a ship most counts.
func (w *worker) gravitate(s *spatial.Searcher, b *batch, r *run) {
	for _, source := range w.wellClasses {
		if len(source.wells.groups) == 0 || r.class.pace == 0 {
			continue
		}
		// A ship that could jump over a well feels it at several points along its way.
		samples := min(motion.StepsFor(r.class.pace*beatSteps, source.Gravity), beatSteps)
		pace, paces, first := r.class.pace, b.Pace[r.first:r.end], b.first+int32(r.first)
		if samples > 1 || len(source.inWell) == 0 {
			for i := range paces {
				paces[i] = min(paces[i], slowed(pace, source, w.samplesInWell(s, first+int32(i), source, samples), samples))
			}
			continue
		}
		slow, inWell, projected := slowed(pace, source, 1, 1), source.inWell[first:][:len(paces)], w.projected[first:][:len(paces)]
		for i := range paces {
			paces[i] = min(paces[i], pace-(pace-slow)*fixed.Dist(bit(inWell[i])))
		}
		// A doomed ship is not among the targets.
		for i, hull := range projected {
			if hull == 0 && w.samplesInWell(s, first+int32(i), source, 1) > 0 {
				paces[i] = min(paces[i], slow)
			}
		}
	}
}

// samplesInWell counts the points in a well, among some along the way that a ship would go in a beat as it is flying.
func (w *worker) samplesInWell(s *spatial.Searcher, row int32, source *class, samples int32) (inside int32) {
	at, v := w.ships.pos(row), w.ships.velocity(row)
	for range samples {
		area := spatial.Around(spotNear(at), spatial.Length(source.Gravity), w.squares)
		inside += int32(bit(slices.ContainsFunc(source.wells.groups, func(g *teamIndex) bool { return g.team != w.teamOf(row) && s.Any(&g.Index, area) })))
		at = at.Add(fixed.Pos{X: v.X * beatSteps / fixed.Dist(samples), Y: v.Y * beatSteps / fixed.Dist(samples)})
	}
	return inside
}

// slowed returns the mean pace over a way of which so many parts are in a well.
func slowed(pace fixed.Dist, source *class, inside, parts int32) fixed.Dist {
	if inside == 0 {
		return pace
	}
	kept := int64(fixed.Whole - source.GravitySlow)
	return fixed.Dist(int64(pace) * kept * int64(parts) / (kept*int64(parts-inside) + int64(fixed.Whole)*int64(inside)))
}

// absorb drains a team's forcefields over a spot, and returns the damage that gets through.
func (w *worker) absorb(team combat.Team, at spatial.Spot, damage fixed.Amount) fixed.Amount {
	s := w.searchers[0]
	for _, c := range w.fieldClasses {
		for damage > 0 {
			nearest := c.fieldLimit
			for _, g := range c.fields.groups {
				if g.team == team && g.Len() > 0 {
					nearest = s.Nearest(&g.Index, at, nearest)
				}
			}
			row := nearest.Key()
			if row == spatial.NoKey {
				break
			}
			drain := &w.ships.drain[row]
			taken := min(damage, c.FieldStrength-*drain)
			if *drain, damage = *drain+taken, damage-taken; *drain == c.FieldStrength {
				w.unindex(&c.fields, group{team: team}, row)
			}
		}
	}
	return damage
}

// recharge fills the forcefields for a beat of peace.
func (w *worker) recharge() {
	for row, drain := range w.ships.drain {
		if drain > 0 {
			w.ships.drain[row] = max(drain-fixed.Amount(w.elapsed)*max(w.classOf(int32(row)).FieldStrength/rechargeSteps, 1), 0)
			w.quiet = false
		}
	}
}
