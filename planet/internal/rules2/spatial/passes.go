package spatial

import (
	"github.com/starstep-engine/starstep/fixed"
)

// Passes are loops over whole columns, which must be equally long. With Vector, AVX2 twins do all but the
// last few rows.
type Passes struct{ Vector bool }

// whole returns how many rows the twins do.
func (p Passes) whole(rows int) int {
	if p.Vector {
		return rows &^ (lanes - 1)
	}
	return 0
}

// Spots fills in the spot of each position.
func (p Passes) Spots(x, y []fixed.Dist, spots []Spot) {
	y, spots = y[:len(x)], spots[:len(x)]
	done := p.whole(len(x))
	if done > 0 {
		spotsAVX2(x[:done], &y[0], &spots[0])
	}
	for i := done; i < len(x); i++ {
		spots[i] = At(fixed.Pos{X: x[i], Y: y[i]})
	}
}

// Due lists the rows whose times, none of which is negative, lie before the end of a step, and whose looks are at most
// that step. It returns how many they are.
func (p Passes) Due(times []fixed.Duration, looks []uint8, step int32, rows []int32) (n int) {
	looks, rows = looks[:len(times)], rows[:len(times)]
	done, end := p.whole(len(times)), fixed.Duration(step+1)*fixed.Step
	if done > 0 {
		n = dueAVX2(times[:done], &looks[0], end, step, &rows[0])
	}
	for i := done; i < len(times); i++ {
		rows[n] = int32(i)
		n += int(uint32(int32(times[i]-end)&(int32(looks[i])-step-1)) >> 31)
	}
	return n
}
