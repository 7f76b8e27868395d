module github.com/starstep-engine/starstep

go 1.26.0

require (
	github.com/cespare/xxhash/v2 v2.3.0
	github.com/quic-go/quic-go v0.66.0
	go.uber.org/goleak v1.3.0
	golang.org/x/time v0.16.0
)

require (
	golang.org/x/crypto v0.54.0 // indirect
	golang.org/x/net v0.56.0 // indirect
	golang.org/x/sys v0.47.0 // indirect
)
