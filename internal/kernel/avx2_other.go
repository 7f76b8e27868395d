//go:build !amd64

package kernel

// No Set is a vector one here, so the functions below only have to exist.
func hasVector() bool { return false }

const absent = "kernel: no AVX2 on this CPU"

func packAVX2(*Rows, int, int)                                   { panic(absent) }
func boundAVX2(*Boxes, *Boxes, int, int)                         { panic(absent) }
func selectAVX2(*Boxes, []int32, Spot, Spot, int32, []int32) int { panic(absent) }
func closestAVX2([]Spot, []int32, Spot, *Shortlist) int          { panic(absent) }
func steerAVX2(*Rows, int, int, *Course) bool                    { panic(absent) }
func shoveAVX2(*Rows, int, []int32, bool) (uint8, uint8)         { panic(absent) }
