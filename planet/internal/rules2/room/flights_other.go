//go:build !amd64

package room

const noAVX2 = "room: this CPU has no AVX2"

func listAVX2(*Options, *Batch, *Ships, int, uint64)                    { panic(noAVX2) }
func keepAVX2(*Map, *Batch, *Ships, int, int, *Footprint)               { panic(noAVX2) }
func assignAVX2(*Map, *Batch, *Options, int, int, int, *Footprint) bool { panic(noAVX2) }
func takeAVX2(*Options, *Batch, *Flights, int, int, int32)              { panic(noAVX2) }
