module example.com/cycles

go 1.26.2

require (
	github.com/starstep-engine/starstep v0.0.0
	golang.org/x/term v0.49.0
)

require (
	github.com/adrg/xdg v0.5.3 // indirect
	github.com/cespare/xxhash/v2 v2.3.0 // indirect
	github.com/gofrs/flock v0.13.2 // indirect
	github.com/huin/goupnp v1.3.1 // indirect
	github.com/jackpal/gateway v1.2.0 // indirect
	github.com/jackpal/go-nat-pmp v1.1.0 // indirect
	github.com/klauspost/compress v1.20.5 // indirect
	github.com/natefinch/atomic v1.0.1 // indirect
	github.com/quic-go/quic-go v0.66.0 // indirect
	golang.org/x/crypto v0.61.0 // indirect
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/time v0.16.0 // indirect
	golang.org/x/tools v0.54.0 // indirect
)

replace github.com/starstep-engine/starstep => ../..

tool github.com/starstep-engine/starstep/cmd/starstep-vet
