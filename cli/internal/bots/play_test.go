package bots_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/starstep-engine/starstep/cli/internal/bench"
	"github.com/starstep-engine/starstep/cli/internal/bots"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/internal/linktest"
	"github.com/starstep-engine/starstep/netsync"
)

// The bytes are counted at the socket, so they include probes and acknowledgements. The count starts
// once the peers have joined.
func TestEightBotsAtWarAgreeWithinThreeKilobytesASecond(t *testing.T) {
	const players, seconds = 8, 30
	config, dir := galaxy.Config{Workers: 1}, t.TempDir()
	setup, err := config.Resolve("eight.toml", bench.War{Planets: players, Ships: 500, Players: players}.TOML(), galaxy.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		network, group := linktest.New(1), &bots.Group{Game: config.Definition(), Dir: dir}
		defer group.Close()
		network.Set(linktest.Conditions{Delay: 50 * time.Millisecond})
		var sockets []*linktest.Socket
		for i := range players {
			opts := group.Options()
			sockets = append(sockets, network.Socket())
			if opts.Socket = sockets[i]; i == 0 {
				err = group.Add(netsync.Host(t.Context(), group.Game, group.Game.Identity(setup), netsync.HostOptions{Options: opts, LastStep: 10 * seconds}))
			} else {
				err = group.Add(netsync.Join(t.Context(), group.Game, group.Peers[0].Status().Invite, netsync.JoinOptions{Options: opts}))
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		time.Sleep(5 * time.Second)
		var sentBefore, receivedBefore [players]uint64
		for i, socket := range sockets {
			sentBefore[i], receivedBefore[i] = socket.Traffic()
		}
		began := time.Now()
		if err := group.Wait(t.Context()); err != nil {
			t.Fatal(err)
		}
		took := time.Since(began).Seconds()
		for i := 1; i < players; i++ {
			sent, received := sockets[i].Traffic()
			up, down, commands := float64(sent-sentBefore[i])/took, float64(received-receivedBefore[i])/took, group.Peers[i].Stats().Commands
			t.Logf("%s: %d commands, %.0f B/s up, %.0f B/s down", bots.Name(i), commands, up, down)
			if max(up, down) > 3000 || commands < 2*seconds {
				t.Error("want at most 3000 B/s each way, and a few commands a second")
			}
		}
	})
}
