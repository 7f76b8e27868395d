package main

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

// The clock is virtual, so a busy machine changes nothing. Run it with -v for the figures.
func TestCommandDelay(t *testing.T) {
	for _, loss := range []int{0, 5} {
		t.Run(fmt.Sprint("loss ", loss), func(t *testing.T) {
			slow := definition
			slow.StepTime = lockstep.StepTime
			quick, usual := commandDelay(t, definition, loss), commandDelay(t, slow, loss)
			if quick.P50 > 150*time.Millisecond || quick.P50 >= usual.P50 {
				t.Error("the median should be at most 150 ms, and less than at the default step time")
			}
		})
	}
}

// commandDelay has three players give 500 commands each, at a round trip of 100 ms, and returns a guest's delays.
func commandDelay(t *testing.T, def lockstep.Definition, loss int) (delay netsync.Spread) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		const commands, gap = 500, 117 * time.Millisecond // which falls on every part of a step
		n := &network{delay: 50 * time.Millisecond, loss: loss, sockets: map[string]*socket{}}
		options := func(name string) netsync.Options { return netsync.Options{Name: name, Dir: dir, Socket: n.socket()} }
		host := must(netsync.Host(t.Context(), def, def.Identity([]byte("1000")), netsync.HostOptions{Options: options("Ada"), Players: 3}))
		defer host.Close()
		players := []*netsync.Match{host}
		for _, name := range []string{"Ben", "Cy"} {
			guest := must(netsync.Join(t.Context(), def, host.Status().Invite, netsync.JoinOptions{Options: options(name)}))
			defer guest.Close()
			players = append(players, guest)
		}
		guest := players[2]
		await(t, guest, func(s netsync.Status) bool { return s.Step > 0 })

		first := host.Status().Step
		for i := range commands {
			for _, p := range players {
				if err := p.Send([]byte{byte(i % 4)}); err != nil {
					t.Fatal(err)
				}
			}
			time.Sleep(gap)
		}
		rate := float64(host.Status().Step-first) / (commands * gap).Seconds()
		await(t, guest, func(s netsync.Status) bool { return s.Waiting == 0 })
		delay = guest.Stats().CommandDelay
		t.Logf("%.1f steps a second: median %d ms, 99th percentile %d ms", rate, delay.P50.Milliseconds(), delay.P99.Milliseconds())
		if want := 1 / def.StepTime.Seconds(); rate < want-0.5 || rate > want+0.5 {
			t.Errorf("want %.0f steps a second", want)
		}
	})
	return delay
}
