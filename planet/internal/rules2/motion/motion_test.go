package motion

import (
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/rng"
)

// upTo returns a number of any size up to a limit.
func upTo(dice *rng.Quality, limit fixed.Dist) fixed.Dist {
	return fixed.Dist(rng.Below(dice, uint32(limit)+1) >> (rng.Below(dice, 5) * rng.Below(dice, 6)))
}

func offset(dice *rng.Quality, limit fixed.Dist) (x, y fixed.Dist) {
	p := rng.InDisc(dice, upTo(dice, limit))
	return p.X, p.Y
}

func TestTheTwinsGiveTheSameResults(t *testing.T) {
	if runtime.GOARCH != "amd64" || !cpu.X86.HasAVX2 {
		t.Skip("this CPU has no AVX2")
	}
	const n, across, fastest = BatchSize - 3, 8190 * fixed.Unit, 1000 * fixed.Unit
	for seed := range uint64(300) {
		dice, left := rng.Quality(seed), int32(seed%10+1)
		var batch [2]Batch
		var columns [2][4][n]fixed.Dist
		var reaches [2][n]int32
		var targets [n]int32
		var stop [n]uint8
		for i := range n {
			b, c := &batch[0], &columns[0]
			b.WayX[i], b.WayY[i] = offset(&dice, across)
			b.PointVX[i], b.PointVY[i] = offset(&dice, fastest)
			b.Reach[i], b.Pace[i], b.Margin[i] = upTo(&dice, 100_000*fixed.Unit), upTo(&dice, fastest), fixed.Dist(i%2)*128
			c[0][i], c[1][i], c[2][i], c[3][i] = b.WayX[i]/2, b.WayY[i]/2, b.PointVX[i], b.PointVY[i]
			reaches[0][i], targets[i], stop[i] = int32(b.Reach[i]), int32(rng.Below(&dice, n+9))-1, uint8(rng.Below(&dice, 4))
		}
		batch[1], columns[1], reaches[1] = batch[0], columns[0], reaches[0]
		for i, k := range []Kernels{{}, {Vector: true}} {
			bodies := Bodies{columns[i][0][:], columns[i][1][:], columns[i][2][:], columns[i][3][:]}
			k.Steer(&batch[i], n, left)
			k.Foresee(&bodies, 5, targets[5:], reaches[i][5:], left)
			k.Fly(&bodies, stop[:], 2)
		}
		flight := func(b *Batch, i int) []int32 {
			all := []int32{b.Steps[i], b.Reaches[i], int32(b.VX[i]), int32(b.VY[i]), b.OnwardSteps[i], int32(b.OnwardVX[i]), int32(b.OnwardVY[i])}
			return all[:2+5*min(b.Steps[i], 1)]
		}
		for i := range n {
			if want, got := flight(&batch[0], i), flight(&batch[1], i); !slices.Equal(got, want) {
				t.Fatalf("seed %d, ship %d: the flights are %v, want %v", seed, i, got, want)
			}
		}
		if columns[0] != columns[1] || reaches[0] != reaches[1] {
			t.Fatalf("seed %d: flying or foreseeing differs", seed)
		}
	}
}

func TestLengthIsExact(t *testing.T) {
	dice := rng.Quality(1)
	for range 100_000 {
		x, y := offset(&dice, 16_000*fixed.Unit)
		for _, p := range []fixed.Pos{{X: x, Y: y}, {X: x}, {X: 3 * (x / 5), Y: 4*(x/5) - 1}} {
			if Length(p) != p.Len() {
				t.Fatalf("the length of %v is %d, want %d", p, Length(p), p.Len())
			}
		}
	}
}
