package browser

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/view"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var flagsView = view.Extension{
	Markers: func(g *galaxy.Galaxy, at int, mark func(view.Marker)) {
		if pole := fixture.FlagpoleOn(g.Planet(at)); pole.Planted {
			mark(view.Marker{Shape: view.Star, Pos: pole.At, Radius: 30 * fixed.Unit, Neutral: true})
		}
	},
	Actions: []view.Action{{Name: "Plant", Aimed: true, Command: func(_ *galaxy.Galaxy, use view.Use) (galaxy.Command, error) {
		return &fixture.Plant{Planet: use.Planet, At: use.Pos}, nil
	}}},
}

func play(t testing.TB, match *netsync.Match, extension view.Extension) *view.Server {
	return fixture.Closing(t, fixture.Must(view.Play(match, extension))(t))
}

func watch(t testing.TB, resume view.Resumer) *view.Server {
	return fixture.Closing(t, fixture.Must(view.Watch(fixture.Replay(t), resume, flagsView))(t))
}
