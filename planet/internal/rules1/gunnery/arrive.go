package gunnery

import (
	"encoding/binary"
	"math/bits"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

func (g *Guns) arriveWing(_, wing int) {
	r := &g.a.Rows
	for first, end := g.a.Wings[wing].Groups(); first < end; first += kernel.Lanes {
		due := g.arrive(int32(first*kernel.Lanes), binary.LittleEndian.Uint64(r.Arriving[first:]))
		binary.LittleEndian.PutUint64(r.Due[first:], binary.LittleEndian.Uint64(r.Due[first:])|due)
	}
}

// arrive works out when the ships from first on whose bits are set come into range, and holds their
// fire until then. It returns the bits of those that may fire within the leg.
func (g *Guns) arrive(first int32, arriving uint64) (due uint64) {
	a, r, steps := g.a, &g.a.Rows, (g.until - g.now).Steps()
	for ; arriving != 0; arriving &= arriving - 1 {
		bit := bits.TrailingZeros64(arriving)
		row := first + int32(bit)
		gap, pace := (r.Span[row]-r.Reach[row])*int32(kernel.Quarter), int32(r.Pace[row])
		wait := timeFor(gap, pace)
		if target := r.Target[row]; target >= 0 && g.closing(target) && r.Target[target] >= 0 {
			// Both are closing. The ship was steered as if its target stood still, so it went too far.
			wait = min(wait, g.meeting(row, target, gap, pace))
			if went, needed := min(gap, pace*steps), int32(int64(pace)*int64(wait)/int64(fixed.Step)); needed < went {
				g.shift(row, r.Spots[row], r.Spots[target], r.Span[row], fixed.Dist(needed-went))
			}
		}
		if at := max(a.Ready[row], g.now+wait); at < g.until {
			a.Ready[row] = at
			due |= 1 << bit
		}
	}
	return due
}

// closing reports whether a ship is on its way to a target.
func (g *Guns) closing(row int32) bool {
	r := &g.a.Rows
	return r.Span[row] > max(r.Reach[row], 0) && r.Pace[row] > 0
}

// meeting returns how long a ship takes to close the gap to a target that is itself closing on a ship.
func (g *Guns) meeting(row, target, gap, pace int32) fixed.Duration {
	r := &g.a.Rows
	self, from, to := r.Spots[row], r.Spots[target], r.Spots[r.Target[target]]
	// Of the target's move, only the part along the line between the two counts.
	along := int64((self.X()-from.X())*(to.X()-from.X()) + (self.Y()-from.Y())*(to.Y()-from.Y()))
	if along <= 0 {
		return never
	}
	share := min(along<<10/(int64(r.Span[row])*int64(r.Span[target])), 1<<10)
	// The target stops when it has closed its share of its own gap.
	theirPace, theirGap := int64(r.Pace[target]), int64(r.Span[target]-r.Reach[target])*int64(kernel.Quarter)
	if quarry := r.Target[target]; g.closing(quarry) {
		theirGap = theirGap * theirPace / (theirPace + int64(r.Pace[quarry]))
	}
	return max(timeFor(gap, pace+int32(theirPace*share>>10)), timeFor(gap-int32(theirGap*share>>10), pace))
}

// never is a time past the end of any run.
const never = 10 * fixed.Second

// timeFor returns how long it takes to cover a distance at a pace.
func timeFor(distance, pace int32) fixed.Duration {
	if distance <= 0 {
		return 0
	}
	if pace == 0 {
		return never
	}
	return min(fixed.Duration(uint32(distance)*uint32(fixed.Step)/uint32(pace)), never)
}

// shift moves a ship by a distance, parallel to the line between two spots that are span apart.
func (g *Guns) shift(row int32, from, to kernel.Spot, span int32, by fixed.Dist) {
	share := int64(by) << 16 / int64(span)
	g.a.X[row] += fixed.Dist(int64(to.X()-from.X()) * share / (1 << 16))
	g.a.Y[row] += fixed.Dist(int64(to.Y()-from.Y()) * share / (1 << 16))
}
