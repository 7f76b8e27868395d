package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/view"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// These tests hold the page to saying only what has happened.

// depot is the page of depot.toml, on which Red stays where it is.
type depot struct {
	*browser
	match  *netsync.Match
	server *view.Server
}

func newDepot(t *testing.T) depot {
	match := fixture.Solo(t, "depot", netsync.HostOptions{Speed: 3, Resume: fixture.Start(t, "depot", "", "Bo")})
	server := play(t, match, flagsView)
	d := depot{browse(t, server), match, server}
	d.aim(0, 0, 0.8)
	return d
}

func (d depot) built() (parts int64) {
	fixture.Await(d.t, d.match, "it is read", func(g *galaxy.Galaxy) bool {
		parts = economy.At(g, fixture.Aster).Totals().Built
		return true
	})
	return parts
}

func TestPageKeepsOrdersPendingThroughAPause(t *testing.T) {
	d := newDepot(t)
	d.keys(" ")
	d.reads("#banner", "Paused")
	if got := value[string](d.browser, `((r) => document.elementFromPoint(r.x + 9, r.y + 9).id)(document.getElementById("banner").getBoundingClientRect())`); got != "overlay" {
		t.Errorf("a click on the banner goes to #%s", got)
	}
	d.keys("b")
	d.push(`#card [name="wall"]`)
	d.drag(d.onPlanet(-160, -40), d.onPlanet(140, -40))
	d.reads("#pending", "16 × wall")
	d.keys(kb.Escape + "b")
	d.selectWarships()
	d.click(d.onPlanet(-300, 0), chromedp.ButtonRight)
	d.keys(kb.Escape)
	d.choose("#coarse", "false")
	d.choose("#bundle", "5")
	d.reads("#settings-pending", "pending")
	d.reload()
	d.reads("#pending", "16 × wall, move, a change of coarse, a change of bundle")
	d.until(`orderMarks().length === 19 && !document.querySelector("#notices li")`)

	d.keys(" ")
	d.reads("#notices", "6 × wall: not enough in stock")
	d.until(`!orderMarks().length && document.getElementById("pending").hidden`)
	fixture.Await(t, d.match, "both settings apply", func(g *galaxy.Galaxy) bool { return !g.Settings().Coarse && g.Settings().Bundle == 5 })

	d.keys(kb.Escape)
	d.until(`game.status.paused`)
	d.reads("#speed", "3×")
	d.keys(kb.Escape)
	d.until(`!game.status.paused`)
	d.keys("?")
	d.reads("#help", "An idle miner")
	d.until(`game.status.paused`)
}

func TestPageTellsWhatSetOutAndFollowsIt(t *testing.T) {
	d := newDepot(t)
	d.drag(d.onPlanet(140, -260), d.onPlanet(260, -140))
	d.reads("#squads", "2turret")
	d.keys("g")
	d.click(d.onMap(fixture.Crux), chromedp.ButtonRight)
	d.reads("#notices", "Travel to Crux: none of those ships can move.")

	d.keys("g")
	d.drag(d.onPlanet(-260, -260), d.onPlanet(-140, -140))
	d.reads("#squads", "3racer")
	d.keys("1", chromedp.KeyModifiers(chromedp.ModifierCtrl))
	d.click(value[pixel](d.browser, `((r, {x, y}) => ({X: r.x + r.width * (0.5 + x / 8000) + 3, Y: r.y + r.height * (0.5 + y / 8000)}))(
		document.getElementById("minimap").getBoundingClientRect(), game.world.planets[0].wormholes.find(({to}) => to === %d))`, fixture.Crux), chromedp.ButtonRight)
	d.reads("#notices", "3 ships set out for Crux.")
	d.reads("#notices", "Your ships have arrived at Crux.")
	d.keys("g")
	d.click(d.onMap(fixture.Lone), chromedp.ButtonRight)
	d.reads("#notices", "3 ships set out for Lone.")
	d.reads("#notices", "Your ships have arrived at Lone.")
	d.keys("j")
	d.reads("#where", "Lone")

	// One ship of the group leaves the others, and the group's key still finds them all.
	d.until(`selection.rows().length === 3`)
	value[bool](d.browser, `selection.choose([0]), true`)
	d.reads("#plans", "1 ship at Lone")
	d.keys("g")
	d.click(d.onMap(fixture.Aster), chromedp.ButtonRight)
	d.reads("#plans", "1 ship at Aster")
	d.keys("11")
	d.reads("#squads", "2racer")
	d.reads("#plans", "1 ship at Aster")

	if err := d.server.Close(); err != nil {
		t.Fatal(err)
	}
	d.expectErrors()
	d.reads("#offline", "does not answer")
	d.click(pixel{300, 300}, chromedp.ButtonRight)
	d.reads("#notices", "that was not done")
}

func TestPageAtTheEnd(t *testing.T) {
	d := newDepot(t)
	d.selectWarships()
	d.until(`game.status.step > 60`)
	d.keys(" ")
	d.reads("#banner", "Paused")
	d.keys(kb.Escape)
	d.push("#resign")
	d.agree()
	d.reads("#pending", "resign")
	d.keys(" ")
	d.reads("#ending", "Blue resigned. Red wins.")
	d.reads("#ending-totals", "you lost 0 ships")
	d.until(`document.querySelectorAll("#ending-graphs polyline").length === 4`)
	d.push("#ending form button")
	d.reads("#result", "Defeat")
	d.click(d.onPlanet(-300, 0), chromedp.ButtonRight)
	d.reads("#notices", "The match is over.")
	d.push("#result-button")
	d.reads("#ending", "Defeat")
}

func TestPageDoesOnlyWhatWasMeant(t *testing.T) {
	d := newDepot(t)
	d.keys("c")
	fighter := d.within(`#card [name="fighter"]`, 0.5)
	for range 3 {
		d.click(fighter)
		d.reads("#card-queues", "fighter")
	}
	fixture.Await(t, d.match, "three fighters are crafted", func(g *galaxy.Galaxy) bool {
		class, _ := g.FindClass("fighter")
		crafted := 0
		for range g.Inspect(fixture.Aster).OfClass(class) {
			crafted++
		}
		return crafted == 3
	})

	d.keys("b")
	d.push(`#card [name="wall"]`)
	from, to := d.onPlanet(-160, -40), d.onPlanet(0, -40)
	d.mouse(pressed, from, input.MouseButtonLeft, 1)
	d.mouse(moved, to, input.MouseButtonLeft, 1)
	d.mouse(pressed, to, input.MouseButtonRight, 3)
	d.mouse(released, to, input.MouseButtonRight, 1)
	d.mouse(released, to, input.MouseButtonLeft, 0)
	d.until(`!tool.held && !orderMarks().length && game.status.step > %d`, value[int](d.browser, `game.status.step`)+5)
	if n := d.built(); n > 0 {
		t.Errorf("a drag that was cancelled built %d parts", n)
	}

	var storage economy.Machine
	fixture.Await(t, d.match, "it is read", func(g *galaxy.Galaxy) bool {
		for _, m := range economy.At(g, fixture.Aster).Bases()[1].Machines() {
			if m.Kind == economy.Storage {
				storage = m
			}
		}
		return true
	})
	d.push(`#card [name="demolish"]`)
	at := d.onPlanet(20*int(storage.Cell.X), 20*int(storage.Cell.Y))
	d.click(at)
	d.reads(".question", "you will lose "+storage.Items.String())
	d.keys(kb.Escape)
	d.until(`!document.querySelector(".question") && !game.status.pending.length`)
	d.click(at)
	d.agree()
	d.reads("#figures", "wood0")
}

func TestPageTakesKeysOfAnyLayout(t *testing.T) {
	d := newDepot(t)
	press := func(key, code, more string) {
		value[bool](d.browser, `dispatchEvent(new KeyboardEvent("keydown", {key: %q, code: %q, %s})), true`, key, code, more)
	}
	press("ф", "KeyA", "ctrlKey: true") // Russian
	d.reads("#squads", "8racer")
	press("1", "Digit1", "shiftKey: true") // Czech and French
	press("a", "KeyQ", "")                 // French
	d.until(`selection.groups[1].length === 8 && tool.held.name === "attack_move"`)
	press(")", "Minus", "")
	d.until(`planetCamera.zoom < 0.8`)

	for _, repeat := range []string{"", "repeat: true", "repeat: true", "repeat: true"} {
		press("п", "KeyG", repeat)
		press(" ", "Space", repeat)
		d.until(`place.onMap && game.status.paused`)
	}
	press("g", "KeyG", "")
	d.click(d.onPlanet(-300, 0), chromedp.ButtonModifiers(chromedp.ModifierCtrl)) // as on a Mac
	d.reads("#pending", "move")
}

func TestPageKeepsUpWithADraggedTimeline(t *testing.T) {
	b := browse(t, watch(t, nil))
	b.push("#play")
	b.until(`game.status.paused`)
	b.choose("#replay-speed", "0.25")
	b.mouse(pressed, b.within("#slider", 0.1), input.MouseButtonLeft, 1)
	for share := 0.15; share < 1.1; share += 0.05 {
		b.mouse(moved, b.within("#slider", share), input.MouseButtonLeft, 1)
		b.until(`game.status.step === document.getElementById("slider").valueAsNumber`)
	}
	value[float64](b, strings.Repeat(`new Promise(requestAnimationFrame).then(() => `, 5)+"0)))))")
	if behind := value[float64](b, `Math.abs(fleet.get(fleet.find(1), SHIP.x) * UNIT - fleet.x[fleet.find(1)]) + fleet.clock - fleet.shown`); behind > 4 {
		t.Errorf("the ship is drawn %.0f units behind", behind)
	}
}

func TestPageFitsSmallWindows(t *testing.T) {
	const overlaps = `(() => {
		const shown = [...document.querySelectorAll("#bar > *, #hud .panel, #hud .sheet, #notices, #minimap, #chat, #groups")]
			.filter((e) => e.checkVisibility()).map((e) => [e.id || e.tagName, e.getBoundingClientRect()]).filter(([, r]) => r.width && r.height);
		return shown.flatMap(([name, a], i) => [
			...(a.left < 0 || a.top < 0 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1 ? [name + " is cut off"] : []),
			...shown.slice(0, i).filter(([, b]) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1)
				.map(([other]) => name + " covers " + other),
		]).join(", ");
	})()`
	check := func(b *browser, what string) {
		for _, size := range [][2]int64{{1280, 720}, {900, 600}, {860, 560}, {760, 700}, {640, 480}} {
			b.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateScale(density)))
			b.until(`innerWidth === %d`, size[0])
			b.picture(what, size)
			if got := value[string](b, overlaps); got != "" {
				t.Errorf("%s at %v: %s", what, size, got)
			}
		}
	}
	m := newMeeting(t, "story", netsync.HostOptions{Lineup: true, ManualStart: true})
	b := browse(t, play(t, m.host, storyView))
	b.reads("#lobby", "Ada")
	check(b, "the lobby")
	b.push("#start")
	b.until(`game.status.phase === "playing"`)
	b.selectWarships()
	b.keys("1", chromedp.KeyModifiers(chromedp.ModifierCtrl))
	b.keys(" ")
	b.reads("#banner", "Paused")
	b.keys("sb")
	b.reads("#pending", "stop")
	check(b, "a planet")
	b.keys("g")
	b.reads("#site", "Go there")
	check(b, "the map")

	b.visit(watch(t, fixture.ResumeAlone(t)).URL())
	b.reads("#timeline", "step")
	check(b, "a replay")
}
