//go:build !amd64

package motion

const noAVX2 = "motion: this CPU has no AVX2"

func flyAVX2(*Bodies, []uint8, uint8)                  { panic(noAVX2) }
func steerAVX2(*Batch, int, int32)                     { panic(noAVX2) }
func foreseeAVX2(*Bodies, int, *int32, []int32, int32) { panic(noAVX2) }
