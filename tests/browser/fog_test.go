package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/state"
	"github.com/starstep-engine/starstep/view"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// mark marks a planet on the open map, and returns once its panel holds a text.
func (b *browser) mark(planet int, text string) {
	b.t.Helper()
	b.click(b.onMap(planet))
	b.until(`place.picked === %d`, planet)
	b.reads("#site-facts", text)
}

// mistAfter resumes mist.toml, after a change to its first state. Red's player is away, so no AI moves its ships.
func mistAfter(t *testing.T, change func(*galaxy.Galaxy)) *netsync.Match {
	id := fixture.Identity(t, "mist")
	g := fixture.Must(fixture.Config.New(id.Rules, id.Setup))(t)
	change(g)
	saved := &netsync.Saved{Step: g.Steps(), Snapshot: state.Save(g), Names: []string{"Ada", "Bo"}}
	return fixture.Solo(t, "mist", netsync.HostOptions{Speed: 4, Options: netsync.Options{Name: "Ada"}, Resume: saved})
}

func TestPageScoutsAndRemembers(t *testing.T) {
	match := mistAfter(t, func(*galaxy.Galaxy) {})
	b := browse(t, play(t, match, view.Extension{}))
	b.reads("#standings", "Red??")
	b.reads("#countdown", " left")
	b.click(b.onPlanet(0, 0))
	b.reads("#facts", "sees through wormholes")

	b.keys("g")
	b.mark(fixture.Briar, "In sightRed")
	b.mark(fixture.Crux, "Never seen")
	b.push("#site-enter")
	b.reads("#memory", "Never seen")
	fixture.Await(t, match, "Blue views Crux", func(g *galaxy.Galaxy) bool { return g.Seat(0).View == fixture.Crux })

	// From Briar the scout sees Crux, and from Crux it sees Lone.
	b.keys("g")
	b.click(b.onMap(fixture.Crux), chromedp.ButtonRight)
	b.keys("g")
	b.until(`!game.memory && Object.values(game.scenery).some((layer) => layer.length)`)
	b.keys("g")
	b.mark(fixture.Lone, "In sight")
	b.push("#site-enter")
	b.until(`game.tables.ships.length > 0`)
	b.keys("g")
	b.click(b.onMap(fixture.Aster), chromedp.ButtonRight)
	b.keys("g")
	b.reads("#memory-forces", "Red5 fighter")
	b.reads("#memory-age", "Last seen")
	if n := value[int](b, `game.tables.ships.length + Object.keys(game.scenery).length`); n > 0 {
		t.Error("the page still draws what was on the planet")
	}
	b.keys("g")
	b.mark(fixture.Lone, "agoRed5 ships")
}

func TestPageOfASpectatorChoosesASight(t *testing.T) {
	b := browse(t, fixture.Closing(t, fixture.Must(view.Watch(fixture.ReplayOf(t, "mist"), nil, view.Extension{}))(t)))
	b.keys("g")
	b.mark(fixture.Lone, "Red")
	choose := func(key string) {
		b.do(chromedp.Focus(chromedp.CSS("#sight")))
		b.keys(key)
	}
	choose(kb.ArrowDown)
	b.reads("#site-facts", "Never seen")
	b.reads("#standings", "Red??")
	choose(kb.ArrowDown)
	b.reads("#site-facts", "In sightRed")
	b.reads("#standings", "Blue??")
	choose(kb.Home)
	b.until(`!game.status.fogged`)
}

func TestPageOfASpectatorKeepsToTheSightChosenInAPause(t *testing.T) {
	m := newMeeting(t, "story", netsync.HostOptions{})
	b := browse(t, play(t, m.join("Cy", true), view.Extension{}))
	b.until(`game.status.step > 10`)
	m.must(m.host.Pause(true))
	b.until(`game.status.paused && fleet.shown === fleet.clock`)
	const red = "218,62,44,255"
	ghost := fmt.Sprintf(`((map, x, y) => map.getContext("2d").getImageData(map.width * (0.5 + x / 8000), map.height * (0.5 + y / 8000), 1, 1).data.join())(
		document.getElementById("minimap"), -150, 100) === %q`, red)
	b.until("%s", ghost)
	b.choose("#sight", "1")
	b.until(`fleet.find(%d) < 0`, fixture.EnemyGhost)
	if value[bool](b, `new Promise(requestAnimationFrame).then(() => %s)`, ghost) {
		t.Error("the minimap still has the hidden ship")
	}

	b.keys("g")
	b.reads("#site-facts", "4 ships")
	if got := value[string](b, `document.getElementById("site-facts").lastChild.textContent`); got != "4 ships" {
		t.Errorf("a spectator is told %q", got)
	}
}

func TestPageDoesNotTakeASelectedEnemyForLost(t *testing.T) {
	b := browse(t, play(t, mistAfter(t, func(*galaxy.Galaxy) {}), view.Extension{}))
	b.keys("g")
	b.click(b.onMap(fixture.Briar), chromedp.ClickCount(2))
	b.until(`fleet.count === 2`)
	value[bool](b, `selection.choose([0]), true`)
	b.until(`selection.reported() && game.status.surveyed`)
	b.keys("g")
	b.click(b.onMap(fixture.Aster), chromedp.ButtonRight)
	b.reads("#notices li", "")
	if got := value[string](b, `document.getElementById("notices").textContent`); got != "You have no warships at Briar." {
		t.Errorf("the page said %q", got)
	}
}

func TestPageSaysHowTheWarEnded(t *testing.T) {
	for want, change := range map[string]func(*galaxy.Galaxy){
		"Time is up. Red wins on points.": func(g *galaxy.Galaxy) {
			for g.Steps() < 29_999 {
				g.Step(nil)
			}
		},
		"Red resigned. Blue wins.": func(g *galaxy.Galaxy) { new(galaxy.Resign).Apply(g, 1) },
		"No side could win.":       (*galaxy.Galaxy).Draw,
	} {
		t.Run(want, func(t *testing.T) {
			b := browse(t, play(t, mistAfter(t, change), view.Extension{}))
			b.reads("#ending-text", want)
		})
	}
}
