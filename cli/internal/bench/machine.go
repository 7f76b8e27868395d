package bench

import (
	"cmp"
	"fmt"
	"runtime"
	"time"

	"github.com/klauspost/cpuid/v2"
)

// Hardware describes the machine in one line.
func Hardware() string {
	return fmt.Sprintf("%s, %d CPUs, %s/%s, %s",
		cmp.Or(cpuid.CPU.BrandName, "unnamed CPU"), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
}

const floorRows = 200_000

// floor returns the nanoseconds a row that one plain pass takes to read and write eight 32-bit
// columns: the least that a step of a ship could cost. It is the best of many passes.
func floor() float64 {
	var columns [8]*[floorRows]int32
	for i := range columns {
		// Each begins at another offset, or all eight would share the same sets of the CPU's cache.
		offset := i * 80
		columns[i] = (*[floorRows]int32)(make([]int32, offset+floorRows)[offset:])
	}
	passes := make([]time.Duration, 300)
	for i := range passes {
		passes[i] = timeCalls(1, func() { addNeighbours(&columns) })
	}
	return float64(percentile(passes, 0)) / floorRows
}

//go:noinline
//go:norace
func addNeighbours(columns *[8]*[floorRows]int32) {
	c0, c1, c2, c3, c4, c5, c6, c7 := columns[0], columns[1], columns[2], columns[3], columns[4], columns[5], columns[6], columns[7]
	for row := range floorRows {
		c0[row] += c1[row]
		c1[row] += c2[row]
		c2[row] += c3[row]
		c3[row] += c4[row]
		c4[row] += c5[row]
		c5[row] += c6[row]
		c6[row] += c7[row]
		c7[row]++
	}
}
