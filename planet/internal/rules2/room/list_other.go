//go:build !amd64

package room

func listAVX2(*Options, *Batch, *Ships, int, uint64) { panic("room: this CPU has no AVX2") }
