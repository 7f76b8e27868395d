package planet

import (
	"iter"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2"
)

// Whose is a choice of sides.
type Whose uint8

// Whose ships a [Query] finds.
const (
	Anyone  Whose = iota
	Enemies       // of the query's faction
	Allies        // the faction's own too
)

// Query says which ships a search finds. The zero Query finds all that can be seen. No search finds a ship that the
// shots already fired will destroy: it has hull left on one tier and none on another, so finding it would be unfair.
//
// Searches are for code that changes state, as they keep an index. Under rules 1 they find nothing.
type Query struct {
	Whose  Whose
	Of     Faction
	Hidden bool            // find cloaked ships too
	Match  func(Ship) bool // or nil
}

func (p *Planet) wanted(q Query) rules2.Wanted {
	return func(t Team, hidden bool) bool {
		return (q.Hidden || !hidden) && (q.Whose == Anyone || (t == p.Rules().Factions[q.Of].Team) == (q.Whose == Allies))
	}
}

// near yields the ships that a query finds and that may be within a radius. With flown, it adds those that may have
// been within it during the latest run.
func (p *Planet) near(at fixed.Pos, radius fixed.Dist, flown bool, q Query) iter.Seq2[int, Ship] {
	return func(yield func(int, Ship) bool) {
		e, ok := p.engine.(*rules2.Engine)
		if !ok || radius < 0 {
			return
		}
		var room [64]int32
		for _, row := range e.AppendNear(room[:0], at, radius, flown, p.wanted(q)) {
			if s := p.Ship(int(row)); (q.Match == nil || q.Match(s)) && !yield(int(row), s) {
				return
			}
		}
	}
}

// Within yields the row and the ship of each that is within a radius of a place, in the order of the rows.
func (p *Planet) Within(at fixed.Pos, radius fixed.Dist, q Query) iter.Seq2[int, Ship] {
	return func(yield func(int, Ship) bool) {
		for row, s := range p.near(at, radius, false, q) {
			if s.Pos.Within(at, radius) && !yield(row, s) {
				return
			}
		}
	}
}

// Nearest returns the row of the ship that is nearest to a place on the planet, if one is within a radius.
func (p *Planet) Nearest(at fixed.Pos, radius fixed.Dist, q Query) (row int, found bool) {
	e, ok := p.engine.(*rules2.Engine)
	if !ok {
		return 0, false
	}
	// The circle grows from the nearest ship of those teams, which is usually the answer.
	radius = min(radius, 4*Radius)
	gap := e.Gap(at, p.wanted(q))
	for more := fixed.Unit; ; more *= 4 {
		var least int64
		for r, s := range p.Within(at, min(gap+more, radius), q) {
			if far := s.Pos.Sub(at).LenSq(); !found || far < least {
				row, found, least = r, true, far
			}
		}
		if found || gap+more >= radius {
			return row, found
		}
	}
}

// Path yields the planet's clock and a ship's place, at the start of the current run and after each of its steps. The
// path of a ship that arrived during the run begins at its arrival. The ship flew straight from each place to the next:
// a teleport is no part of its path.
//
// It is for systems whose match listens for [combat.ReportPaths]. Any other code gets only the place where the ship is.
func (p *Planet) Path(row int) iter.Seq2[int64, fixed.Pos] {
	return func(yield func(int64, fixed.Pos) bool) {
		if e, ok := p.engine.(*rules2.Engine); ok && p.running && p.Rules().Listened&combat.ReportPaths != 0 {
			e.Path(int32(row), p.delta.Steps(), yield)
		} else {
			yield(p.Clock(), p.Ship(row).Pos)
		}
	}
}

// Passing yields the row of each ship whose [Planet.Path] came within a radius of a place, and the first step in which it
// did. It catches the same ships however long the run is, but for those that died or left before its end.
func (p *Planet) Passing(at fixed.Pos, radius fixed.Dist, q Query) iter.Seq2[int, int64] {
	return func(yield func(int, int64) bool) {
		for row, s := range p.near(at, radius, true, q) {
			step, passes := p.Clock(), s.Pos.Within(at, radius)
			from, first := s.Pos, true
			for now, to := range p.Path(row) {
				if first {
					from, first = to, false
				}
				if now > p.Clock()-int64(p.delta.Steps()) && nearestOnWay(from, to, at).Within(at, radius) {
					step, passes = now, true
					break
				}
				from = to
			}
			if passes && !yield(row, step) {
				return
			}
		}
	}
}

// nearestOnWay returns the place on a straight flight that is nearest to another.
func nearestOnWay(from, to, at fixed.Pos) fixed.Pos {
	way := to.Sub(from)
	length := int64(way.Len())
	along := way.Dot(at.Sub(from)) / max(length, 1)
	return from.Toward(to, fixed.Dist(min(max(along, 0), length)))
}
