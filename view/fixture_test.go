package view

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var flagsView = Extension{
	Markers: func(g *galaxy.Galaxy, at int, mark func(Marker)) {
		if pole := fixture.FlagpoleOn(g.Planet(at)); pole.Planted {
			mark(Marker{Shape: Star, Pos: pole.At, Radius: 30 * fixed.Unit, Neutral: true})
		}
	},
	Actions: []Action{{Name: "Plant", Aimed: true, Command: func(_ *galaxy.Galaxy, use Use) (galaxy.Command, error) {
		return &fixture.Plant{Planet: use.Planet, At: use.Pos}, nil
	}}},
}

func play(t testing.TB, match *netsync.Match, extension Extension) *Server {
	return fixture.Closing(t, fixture.Must(Play(match, extension))(t))
}

func watch(t testing.TB, resume Resumer) *Server {
	return fixture.Closing(t, fixture.Must(Watch(fixture.Replay(t), resume, flagsView))(t))
}
