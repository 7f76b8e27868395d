package gunnery

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

// A squad is neighbouring ships that share one shortlist of targets, from which each takes its
// nearest. A squad's radius is at most tightSquad, plus its distance from the enemy over squadRatio.
const (
	tightSquad = 24 * int32(fixed.Unit/kernel.Quarter)
	squadRatio = 2
	// A squad has one bearing if the enemy is this many of its radii away.
	facingRatio = 4
)

// Aim gives every armed ship a target and closes on it. It reports whether any ship moved.
// Parts are among the targets if the planet is besieged.
func (g *Guns) Aim(besieged bool) (moved bool) {
	if g.siege.on = besieged; !besieged {
		g.a.Each(g.aimJob)
	} else {
		for wing := range g.a.Wings {
			g.aimWing(0, wing)
		}
	}
	g.a.Each(g.arriveJob)
	for i := range g.scouts {
		moved = moved || g.scouts[i].moved
		g.scouts[i].moved = false
	}
	return moved
}

func (g *Guns) aimWing(worker, wing int) {
	w, s := g.a.Wings[wing], &g.scouts[worker]
	first, end := w.Groups()
	clear(g.a.Rows.Due[first:][:arena.WingRows/arena.GroupRows])
	clear(g.a.Rows.Arriving[first:][:arena.WingRows/arena.GroupRows])
	clear(g.a.Rows.Span[w.First:w.End])
	if !w.Force.Armed {
		return
	}
	s.join(w.Force)
	for ; first < end; first += kernel.Lanes {
		s.squad(first, min(first+kernel.Lanes, end), g.a.Blocks.At(int32(first/kernel.Lanes)))
	}
	if g.a.AnyFixed() {
		s.lookAround(w)
	}
}

// lookAround finds a target for each ship that is ready and cannot close on the one that it has. Its
// squad's shortlist may have left out an enemy that is in its range.
func (s *scout) lookAround(w arena.Wing) {
	a, r, list := s.g.a, &s.g.a.Rows, &s.descent
	for row := w.First; row < w.End; row++ {
		reach := r.Reach[row]
		if r.Pace[row] > 0 || reach < 0 || r.Span[row] <= reach || a.Ready[row] >= s.g.until {
			continue
		}
		groups := a.GroupsNear(s.probe, w.Force.Foes, r.Spots[row], reach*reach)
		nearest := a.Kernels.Closest(r.Marks, groups, r.Spots[row], list)
		if distSq := r.Spots[row].DistSq(list.Spots[nearest]); distSq <= reach*reach {
			r.Target[row], r.Span[row] = list.Rows[nearest], kernel.Root(distSq)
			r.Due[row/kernel.Lanes] |= 1 << (row % kernel.Lanes)
			r.Arriving[row/kernel.Lanes] &^= 1 << (row % kernel.Lanes)
		}
	}
}

// squad steers the groups from first up to end, which fill the box, as one squad or as several.
func (s *scout) squad(first, end int, box kernel.Box) {
	if box.Lo == kernel.Gone {
		return
	}
	a := s.g.a
	centre := kernel.Join((box.Lo.X()+box.Hi.X())/2, (box.Lo.Y()+box.Hi.Y())/2)
	radius := max(box.Hi.X()-box.Lo.X(), box.Hi.Y()-box.Lo.Y()) / 2
	enemy := s.guess(centre)
	if compact(radius, centre, enemy) {
		if enemy = s.course.Targets.Spots[s.search(centre, radius/2)]; enemy == kernel.Gone {
			return
		}
	}
	switch {
	case compact(radius, centre, enemy):
		s.face(centre, enemy, radius)
	case end-first == 1:
		s.scatter(int32(first))
	default:
		middle := (first + end) / 2
		s.squad(first, middle, s.box(first, middle))
		s.squad(middle, end, s.box(middle, end))
		return
	}
	s.moved = a.Kernels.Steer(&a.Rows, first, end, &s.course) || s.moved
}

func compact(radius int32, centre, enemy kernel.Spot) bool {
	least := int64(max(radius-tightSquad, 0) * squadRatio)
	return enemy == kernel.Gone || least*least <= int64(centre.DistSq(enemy))
}

func (s *scout) box(first, end int) kernel.Box {
	box := s.g.a.Groups.At(int32(first))
	for group := first + 1; group < end; group++ {
		box = box.Union(s.g.a.Groups.At(int32(group)))
	}
	return box
}

// face chooses the shape of a squad's ranges. An upright square reaches 41% further along its
// diagonal than along its sides, which would let the bearing of a battle decide it. So the square
// is turned to face the enemy, and a squad in a melee, which has no one bearing, keeps its circles.
func (s *scout) face(centre, enemy kernel.Spot, radius int32) {
	s.course.Facing = 0
	if !s.g.a.Squares {
		return
	}
	if distance := kernel.Root(centre.DistSq(enemy)); distance > radius*facingRatio {
		scale := kernel.FacingLength << 15 / distance
		s.course.Facing = kernel.Join((enemy.X()-centre.X())*scale/(1<<15), (enemy.Y()-centre.Y())*scale/(1<<15))
	}
}

// scatter makes the shortlist of a group that is too spread out to share one: each ship's nearest.
func (s *scout) scatter(group int32) {
	var list kernel.Shortlist
	rows := &s.g.a.Rows
	for lane := range int32(kernel.Lanes) {
		list.Rows[lane], list.Spots[lane] = kernel.NoTarget, kernel.Gone
		if row := group*kernel.Lanes + lane; rows.Reach[row] >= 0 {
			list.Rows[lane], list.Spots[lane], _ = s.pick(rows.Spots[row])
		}
	}
	s.course.Targets, s.course.Facing, s.origin = list, 0, kernel.Gone
}
