//go:build !amd64

package kernel

func vectorSet() (Set, bool) { return Set{}, false }
