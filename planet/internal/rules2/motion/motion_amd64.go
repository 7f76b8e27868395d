package motion

//go:noescape
func flyAVX2(b *Bodies, stop []uint8, stopping uint8)

//go:noescape
func steerAVX2(b *Batch, n int, left int32)

//go:noescape
func foreseeAVX2(b *Bodies, first int, targets *int32, reaches []int32, most int32)
