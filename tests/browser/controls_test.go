package browser

import (
	"context"
	"errors"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

func TestPageOfASiege(t *testing.T) {
	id := fixture.Identity(t, "siege")
	start := fixture.Must(fixture.Config.New(id.Rules, id.Setup))(t)
	own := bases.Cell{X: -14, Y: 3}
	ours, _ := economy.On(start.Planet(fixture.Aster)).PartAt(own)
	theirs, _ := economy.On(start.Planet(fixture.Aster)).PartAt(bases.Cell{X: 16, Y: -5})
	structures := func(p *planet.Planet) planet.Structures { return p.System("economy").(planet.Structures) }
	whole, _ := structures(start.Planet(fixture.Aster)).Part(ours)
	structures(start.Edit(fixture.Aster)).Damage(ours, fixed.Point)
	match := fixture.Solo(t, "siege", netsync.HostOptions{Resume: &netsync.Saved{Snapshot: state.Save(start), Names: []string{""}}})
	b := browse(t, play(t, match, flagsView))
	obey := func(what string, is func(planet.Order) bool) {
		t.Helper()
		fixture.Await(t, match, "Blue's ships "+what, func(g *galaxy.Galaxy) bool {
			for _, ship := range g.Planet(fixture.Aster).Ships() {
				if ship.Faction == 0 && !is(ship.Order) {
					return false
				}
			}
			return true
		})
	}

	b.reads("#owner", "Contested")
	b.selectWarships()
	b.keys("--")
	b.click(b.onPlanet(-160, -100), chromedp.ButtonRight)
	obey("attack the ship", func(o planet.Order) bool { return o.Kind == planet.Attack && o.Target == 4 })
	b.click(b.onPlanet(320, -100), chromedp.ButtonRight)
	obey("attack the base", func(o planet.Order) bool { return o.Kind == planet.Attack && o.Part == theirs })
	b.reads("#squads", "3barge") // signposts keep clear of this panel
	b.click(value[pixel](b, `(({x, y}) => ({X: x, Y: y}))(planetCamera.toScreen(mouths().at(-1)))`), chromedp.ButtonRight)
	obey("take the wormhole", func(o planet.Order) bool { return o.Kind == planet.Travel })
	b.keys("s")
	obey("stop", func(o planet.Order) bool { return o.Kind == planet.Idle })

	b.keys("b")
	b.push(`#card [name="repair"]`)
	b.click(b.onPlanet(-280, 60))
	fixture.Await(t, match, "the part is whole", func(g *galaxy.Galaxy) bool {
		part, _ := structures(g.Planet(fixture.Aster)).Part(ours)
		return part.Health == whole.Health
	})
	b.click(b.onPlanet(-280, 60))
	b.reads("#notices", "is not damaged")
	b.push(`#card [name="demolish"]`)
	b.click(b.onPlanet(-280, 60))
	b.until(`!partAt({x: -280, y: 60}) && partAt({x: -300, y: 60})`)
}

func TestPageOfALobby(t *testing.T) {
	peer := func(name string) netsync.Options {
		return netsync.Options{Name: name, Listen: "127.0.0.1:0", Dir: t.TempDir()}
	}
	host := fixture.Closing(t, fixture.Must(netsync.Host(t.Context(), fixture.Config.Definition(), fixture.Identity(t, "outpost"), netsync.HostOptions{Options: peer("Ada")}))(t))
	b := browse(t, play(t, host, flagsView))
	b.allowClipboard()
	b.push("#lobby-invite-copy")
	b.until(`await navigator.clipboard.readText()`)
	invite := value[string](b, `navigator.clipboard.readText()`)

	// A second player would start the match.
	guest := fixture.Must(netsync.Join(t.Context(), fixture.Config.Definition(), invite, netsync.JoinOptions{Options: peer("Bo"), Spectate: true}))(t)
	defer guest.Close()
	b.reads("#lobby-peers", "Bo")
	b.push("#lobby-peers button")
	b.agree()
	b.until(`game.status.peers.length === 1`)
	ctx, cancel := context.WithTimeout(t.Context(), fixture.Timeout)
	defer cancel()
	if err := guest.Await(ctx, func(netsync.Status) bool { return false }); !errors.Is(err, netsync.ErrDropped) {
		t.Errorf("the kicked guest ended with %v", err)
	}

	b.push("#start")
	b.until(`game.status.step > 0 && document.getElementById("lobby").hidden`)
}
