//go:build system

package netsync

import (
	"testing"
	"time"
)

func TestManySeededFaults(t *testing.T) { seededFaults(t, 2, 32) }

func TestACrowdOf128OutlivesItsHost(t *testing.T) {
	play(t, 1, func(t *table) {
		players := t.gather(128, HostOptions{LastStep: 110})
		t.order(time.Second, players...)
		players[0].kill()
		players = players[1:]
		t.order(time.Second, players...)
		t.endAlike(players...)
		var stall time.Duration
		for _, p := range players {
			stall = max(stall, p.Stats().LongestStall)
		}
		if t.Logf("the longest stall was %v", stall); stall > 3*time.Second {
			t.Error("that is over 3 s")
		}
	})
}
