package view

import (
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

func TestMovingInTheLobbyChangesNoTeamAndRaisesNoAlert(t *testing.T) {
	opts := netsync.HostOptions{Options: netsync.Options{Listen: "127.0.0.1:0", Dir: t.TempDir()}, Lineup: true, ManualStart: true, Speed: 20}
	host := fixture.Closing(t, fixture.Must(netsync.Host(t.Context(), fixture.Config.Definition(), fixture.Identity(t, "outpost"), opts))(t))
	c := dial(t, play(t, host, flagsView))
	c.ask(`{"verb":"lineup","seat":1,"team":1,"difficulty":2}`)
	c.until(func() bool { return c.status.Lobby.Seats[1].Difficulty == 2 })
	c.ask(`{"verb":"sit","seat":1}`)
	c.until(func() bool { return c.status.Seat == 1 })
	if got := c.status.Lobby.Seats; !slices.Equal(got, []choice{{0, 1, false}, {1, 2, false}}) {
		t.Errorf("the seats are %v", got)
	}

	var l lookout
	g := newStill(t, "outpost").g
	if news := append(l.look(g, 0), l.look(g, 1)...); len(news) > 0 {
		t.Errorf("a change of seat was told as %v", news)
	}
}

func TestALobbyKeepsSomebodyToFight(t *testing.T) {
	opts := netsync.HostOptions{Options: netsync.Options{Listen: "127.0.0.1:0", Dir: t.TempDir()}, Lineup: true}
	host := fixture.Closing(t, fixture.Must(netsync.Host(t.Context(), fixture.Config.Definition(), fixture.Identity(t, "depot"), opts))(t))
	if got := dial(t, play(t, host, flagsView)).refusal(`{"verb":"lineup","seat":1,"team":0}`); got != "That would leave nobody to fight." {
		t.Error(got)
	}
}
