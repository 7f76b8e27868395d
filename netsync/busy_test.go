package netsync

import (
	"testing"
	"time"
)

func TestOthersLargeOrdersOnALossyLinkDoNotHoldUpAQuietPlayer(t *testing.T) {
	play(t, 1, func(t *table) {
		players := t.gather(6, HostOptions{})
		t.net.Set(lossyLink(0.05))
		quiet := players[5]
		for range 30 {
			for _, p := range players[:5] {
				t.must(p.Send(make([]byte, 2000)))
			}
			t.must(quiet.order())
			time.Sleep(490 * time.Millisecond)
		}
		time.Sleep(2 * time.Second)
		if s := quiet.Stats(); s.Commands != 30 || s.CommandDelay.P50 > 350*time.Millisecond || s.CommandDelay.Max > time.Second {
			t.Errorf("%d commands ran, delayed by %+v", s.Commands, s.CommandDelay)
		}
	})
}
