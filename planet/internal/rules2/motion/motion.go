// Package motion holds the arithmetic of flight, in loops over columns. Each loop is defined here, and has a
// twin in motion_amd64.s that gives the same results for all but the last few rows.
package motion

import (
	"math"

	"github.com/starstep-engine/starstep/fixed"
)

// Kernels runs the loops. With Vector it uses AVX2, which the CPU must have.
type Kernels struct{ Vector bool }

// twinRows returns how many rows the twins do.
func (k Kernels) twinRows(rows int) int {
	if k.Vector {
		return rows &^ 7
	}
	return 0
}

// Length is fixed.Pos.Len for an offset on a planet, several times as fast.
func Length(p fixed.Pos) fixed.Dist {
	//determinism:allow every CPU rounds a square root correctly, so below 2^52 its whole part is exact
	return fixed.Dist(math.Sqrt(float64(p.LenSq())))
}

// Leg returns the third side of a right triangle, as Length would.
func Leg(hypotenuse, other fixed.Dist) fixed.Dist {
	return fixed.Dist(math.Sqrt(float64(int64(hypotenuse-other) * int64(hypotenuse+other)))) //determinism:allow as in Length
}

// Root is fixed.Sqrt for a number that is not negative, as Length is.
func Root(n int32) int32 {
	return int32(math.Sqrt(float64(n))) //determinism:allow as in Length
}

// Scale returns p times part over whole, which is positive. Either p or part is no longer than whole.
func Scale(p fixed.Pos, part, whole fixed.Dist) fixed.Pos {
	ratio := int64(part) << 24 / int64(whole)
	return fixed.Pos{X: fixed.Dist((int64(p.X)*ratio + 1<<23) >> 24), Y: fixed.Dist((int64(p.Y)*ratio + 1<<23) >> 24)}
}

func dot(p, q fixed.Pos) int64 { return int64(p.X)*int64(q.X) + int64(p.Y)*int64(q.Y) }

// StepsFor returns how many steps it takes to cover a distance at a pace, and at least 1.
func StepsFor(distance, pace fixed.Dist) int32 { return max(int32((distance+pace-1)/pace), 1) }

// Flight is a straight line: a velocity, for some steps. The zero Flight stands still.
type Flight struct {
	Velocity fixed.Pos
	Steps    int32
}

// From returns where the flight ends.
func (f Flight) From(at fixed.Pos) fixed.Pos {
	return fixed.Pos{X: at.X + f.Velocity.X*fixed.Dist(f.Steps), Y: at.Y + f.Velocity.Y*fixed.Dist(f.Steps)}
}

// Bodies are columns of equal length: where ships are, and how far they fly in a step.
type Bodies struct{ X, Y, VX, VY []fixed.Dist }

func (b *Bodies) cut(n int) (x, y, vx, vy []fixed.Dist) { return b.X[:n], b.Y[:n], b.VX[:n], b.VY[:n] }

// Fly adds each velocity to its position, and then clears it if the row's stop is stopping.
func (k Kernels) Fly(b *Bodies, stop []uint8, stopping uint8) {
	x, y, vx, vy := b.cut(len(stop))
	done := k.twinRows(len(stop))
	if done > 0 {
		flyAVX2(b, stop[:done], stopping)
	}
	for i := done; i < len(stop); i++ {
		x[i], y[i] = x[i]+vx[i], y[i]+vy[i]
		if stop[i] == stopping {
			vx[i], vy[i] = 0, 0
		}
	}
}

// BatchSize is how many ships a Batch holds.
const BatchSize = 256

// Padded is the length of a column of a batch, such that columns don't compete for the same sets of the cache.
const Padded = BatchSize + 16

// Batch is some ships that each want to come within reach of a point, and the flights that would do it.
type Batch struct {
	WayX, WayY       [Padded]fixed.Dist // from the ship to the point
	PointVX, PointVY [Padded]fixed.Dist // how far the point moves in a step
	Reach, Pace      [Padded]fixed.Dist
	// Margin is how far within reach the ship stops. With 0 it takes a step even if it is there already.
	Margin [Padded]fixed.Dist

	Steps   [Padded]int32 // 0 for a ship that stays
	Reaches [Padded]int32 // -1 if the flight comes within reach, and otherwise 0
	VX, VY  [Padded]fixed.Dist
	// The flight that goes on at full pace, to half of reach.
	OnwardSteps        [Padded]int32
	OnwardVX, OnwardVY [Padded]fixed.Dist
}

// Steer fills in the flights of the first n ships, for so many steps.
func (k Kernels) Steer(b *Batch, n int, left int32) {
	done := k.twinRows(n)
	if done > 0 {
		steerAVX2(b, done, left)
	}
	for i := done; i < min(n, BatchSize); i++ {
		way, pace := fixed.Pos{X: b.WayX[i], Y: b.WayY[i]}, b.Pace[i]
		distance := max(Length(way), 1)
		away := fixed.Dist(dot(fixed.Pos{X: b.PointVX[i], Y: b.PointVY[i]}, way) / int64(distance))
		gap := distance - b.Reach[i] + max(away, 0)*fixed.Dist(left)
		if b.Steps[i], b.Reaches[i] = 0, 0; pace == 0 || gap <= 0 && b.Margin[i] > 0 {
			continue
		}
		onward := Scale(way, pace, distance)
		velocity, steps, onwardSteps := onward, left, left
		if closing := pace - min(away, 0); gap < closing*fixed.Dist(left+1) {
			// A point that comes nearer closes its share of the gap.
			gap = fixed.Dist(int64(max(gap, 0))*int64(pace)/int64(closing)) + b.Margin[i]
			if needed := StepsFor(gap, pace); needed <= left {
				steps, b.Reaches[i] = needed, -1
			}
			velocity = Scale(way, min(gap/fixed.Dist(steps), pace), distance)
			if onwardSteps = min(int32((gap+b.Reach[i]/2)/pace), left); onwardSteps < steps {
				onward, onwardSteps = velocity, steps
			}
		}
		b.Steps[i], b.VX[i], b.VY[i] = steps, velocity.X, velocity.Y
		b.OnwardSteps[i], b.OnwardVX[i], b.OnwardVY[i] = onwardSteps, onward.X, onward.Y
	}
}

// StepsToClose returns how many steps, up to most, pass before the one that brings a way within reach, if it
// keeps shrinking as fast as the velocity now makes it.
func StepsToClose(way, velocity fixed.Pos, reach fixed.Dist, most int32) int32 {
	// The gap and the speed of closing are both times the distance, which spares a division.
	distance := int64(Length(way))
	return int32(min(uint64(max((distance-int64(reach))*distance-1, 0))/uint64(max(dot(velocity, way), 1)), uint64(most)))
}

// Foresee replaces each reach with StepsToClose from a ship to its target, for the rows from first on. Where
// the target is no row, it gives most.
func (k Kernels) Foresee(b *Bodies, first int, targets []int32, reaches []int32, most int32) {
	x, y, vx, vy := b.cut(len(b.X))
	targets, _ = targets[:len(reaches)], x[first:][:len(reaches)]
	done := k.twinRows(len(reaches))
	if done > 0 {
		foreseeAVX2(b, first, &targets[0], reaches[:done], most)
	}
	for i := done; i < len(reaches); i++ {
		row, target, steps := first+i, uint(targets[i]), most
		if target < uint(len(x)) {
			way, velocity := fixed.Pos{X: x[target] - x[row], Y: y[target] - y[row]}, fixed.Pos{X: vx[row] - vx[target], Y: vy[row] - vy[target]}
			steps = StepsToClose(way, velocity, fixed.Dist(reaches[i]), most)
		}
		reaches[i] = steps
	}
}
