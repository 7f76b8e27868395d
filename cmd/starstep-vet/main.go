// Starstep-vet names the lines of a game that can cause a desync. It runs alone, or under go vet:
//
//	go mod edit -tool github.com/starstep-engine/starstep/cmd/starstep-vet
//	go mod tidy
//	go tool starstep-vet ./...
//	go vet -vettool="$(go tool -n starstep-vet)" ./...
//
// See package [determinism] for what it finds.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/starstep-engine/starstep/determinism"
)

func main() { singlechecker.Main(determinism.Analyzer) }
