//go:build system

package netsync

import "testing"

func TestManySeededFaults(t *testing.T) { seededFaults(t, 4, 60) }
