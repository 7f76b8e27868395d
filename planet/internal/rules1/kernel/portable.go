package kernel

import (
	"cmp"
	"math"

	"github.com/starstep-engine/starstep/fixed"
)

func pack(r *Rows, first, end int) {
	for i := first * Lanes; i < end*Lanes; i++ {
		r.X[i], r.Y[i] = min(max(r.X[i], -Edge), Edge), min(max(r.Y[i], -Edge), Edge)
		spot, body := Gone, Box{Gone, Gone}
		if r.Radius[i] != Gone {
			spot = SpotAt(fixed.Pos{X: r.X[i], Y: r.Y[i]})
			body = BoxAround(spot, r.Radius[i].X())
		}
		r.Spots[i], r.Marks[i], r.Bodies.Lo[i], r.Bodies.Hi[i] = spot, spot, body.Lo, body.Hi
		if r.Fate[i] <= 0 {
			r.Marks[i] = Gone
		}
	}
}

func bound(inner, outer *Boxes, first, end int) {
	for g := first; g < end; g++ {
		all := Box{Gone, Gone}
		for i := range int32(Lanes) {
			all = all.Union(inner.At(int32(g)*Lanes + i))
		}
		outer.Lo[g], outer.Hi[g] = all.Lo, all.Hi
	}
}

func selectBoxes(b *Boxes, groups []int32, query Box, limit int32, out []int32) (n int) {
	for _, g := range groups {
		for i := g * Lanes; i < (g+1)*Lanes; i++ {
			box := b.At(i)
			dx := min(max(box.Lo.X()-query.Hi.X(), query.Lo.X()-box.Hi.X(), 0), 32767)
			dy := min(max(box.Lo.Y()-query.Hi.Y(), query.Lo.Y()-box.Hi.Y(), 0), 32767)
			out[n] = i
			if dx*dx+dy*dy <= limit {
				n++
			}
		}
	}
	return n
}

func closest(marks []Spot, groups []int32, from Spot, list *Shortlist) (first int) {
	least := int32(Far)
	for lane := range Lanes {
		best, row, spot := int32(Far), int32(NoTarget), Gone
		for _, g := range groups {
			i := g*Lanes + int32(lane)
			if d := from.DistSq(marks[i]); d < best {
				best, row, spot = d, i, marks[i]
			}
		}
		list.Rows[lane], list.Spots[lane] = row, spot
		if best < least {
			least, first = best, lane
		}
	}
	return first
}

func steer(r *Rows, first, end int, c *Course) (moved bool) {
	clear(r.Due[first:end])
	clear(r.Arriving[first:end])
	for i := first * Lanes; i < end*Lanes; i++ {
		r.Target[i], r.Span[i] = NoTarget, 0
		if r.Reach[i] < 0 {
			continue
		}
		// The place in the list rides in the low bits of the squared distance, and settles ties.
		from, best := r.Spots[i], int32(math.MaxInt32)
		for place, spot := range &c.Targets.Spots {
			best = min(best, from.DistSq(spot)&^7|int32(place))
		}
		to := c.Targets.Spots[best&7]
		if to == Gone {
			continue
		}
		dx, dy := to.X()-from.X(), to.Y()-from.Y()
		span := c.span(dx, dy)
		r.Target[i], r.Span[i] = c.Targets.Rows[best&7], span

		gap, stride := (span-r.Reach[i])*int32(Quarter), int32(r.Pace[i])*c.Steps
		if gap <= 0 && r.Ready[i] < c.Until {
			r.Due[i/Lanes] |= 1 << (i % Lanes)
		} else if gap > 0 && gap <= stride+int32(c.Lead) {
			r.Arriving[i/Lanes] |= 1 << (i % Lanes)
		}
		if move := min(gap, stride); move > 0 {
			inverse := (1 << 23) / span
			r.X[i] += fixed.Dist(((dx*inverse+1<<10)>>11*move + 1<<11) >> 12)
			r.Y[i] += fixed.Dist(((dy*inverse+1<<10)>>11*move + 1<<11) >> 12)
			moved = true
		}
	}
	return moved
}

// span measures an offset against a range.
func (c *Course) span(dx, dy int32) int32 {
	if c.Facing == 0 {
		return Root(dx*dx + dy*dy)
	}
	fx, fy := c.Facing.X(), c.Facing.Y()
	return max(abs(dx*fx+dy*fy), abs(dy*fx-dx*fy)) / FacingLength
}

func shove(r *Rows, group int, near []int32, square bool) (moved, stacked uint8) {
	for lane := range Lanes {
		i := group*Lanes + lane
		self, radius := r.Spots[i], r.Radius[i].X()
		if radius <= 0 || r.Pace[i] <= 0 {
			continue
		}
		var x, y, pressure int32
		for _, j := range near {
			other, apart := r.Spots[j], radius+r.Radius[j].X()
			if other == Gone {
				continue
			}
			dx, dy := self.X()-other.X(), self.Y()-other.Y()
			depth := apart - self.SquareDist(other)
			if !square {
				if depth = 0; dx*dx+dy*dy < apart*apart {
					depth = apart - Root(dx*dx+dy*dy)
				}
			}
			if depth <= 0 {
				continue
			}
			// Limiting each axis to four times its offset points the push away without a division.
			x = clamp(x+clamp(4*dx, -depth, depth), math.MinInt16, math.MaxInt16)
			y = clamp(y+clamp(4*dy, -depth, depth), math.MinInt16, math.MaxInt16)
			pressure = min(pressure+depth, math.MaxUint16)
		}
		// Half a radius more than is needed parts ships for good, where exactly enough never quite would.
		x = clamp(x, -2*radius, 2*radius) + int32(cmp.Compare(x, 0))*(radius/2)
		y = clamp(y, -2*radius, 2*radius) + int32(cmp.Compare(y, 0))*(radius/2)
		r.X[i] += fixed.Dist(x) * (Quarter / 2)
		r.Y[i] += fixed.Dist(y) * (Quarter / 2)
		if x != 0 || y != 0 {
			moved |= 1 << lane
		}
		if pressure > 16*radius || pressure > 3*radius && x == 0 && y == 0 { // itself, it overlaps by 2 radii
			stacked |= 1 << lane
		}
	}
	return moved, stacked
}

func elapse(timers []fixed.Duration, by fixed.Duration) bool {
	var running fixed.Duration
	for i, t := range timers {
		running |= t
		timers[i] = max(t-by, 0)
	}
	return running != 0
}

func clamp(n, least, most int32) int32 { return min(max(n, least), most) }
