package browser

import (
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/view"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

func TestPageCommandsShips(t *testing.T) {
	match := fixture.Solo(t, "outpost", netsync.HostOptions{Speed: 2})
	b := browse(t, play(t, match, flagsView))
	blue, goal := "#3995fc", b.onPlanet(-200, -250)
	if !b.shows(blue, b.onPlanet(0, -200), 50) || b.shows(blue, goal, 40) {
		t.Fatal("the fighters are not drawn where they stand")
	}

	b.drag(b.onPlanet(-90, -290), b.onPlanet(90, -110))
	b.reads("#squads", "12fighter")
	b.keys("1", chromedp.KeyModifiers(chromedp.ModifierCtrl))

	// While the match is paused no turn can come back, and the order is acknowledged all the same.
	b.keys(" ")
	b.reads("#banner", "Paused")
	value[bool](b, `addEventListener("pointerup", () => (window.acknowledged = orderMarks().map((r) => r.kind).join())), true`)
	b.click(goal, chromedp.ButtonRight)
	if got := value[string](b, `acknowledged`); got != "move" {
		t.Errorf("the click left the marks %q", got)
	}
	b.keys(" ")
	b.until(`selection.rows().every((row) => !orderOf(fleet.get(row, SHIP.state)) && Math.hypot(fleet.x[row] + 200, fleet.y[row] + 250) < 70)`)
	if !b.shows(blue, goal, 40) {
		t.Error("the fighters are not drawn where they went")
	}

	b.keys("-")
	const saved = `JSON.stringify([planetCamera, [...selection.ids], selection.groups])`
	before := value[string](b, saved)
	b.reload()
	if after := value[string](b, saved); after != before {
		t.Errorf("a reload turned %s into %s", before, after)
	}

	b.keys("g")
	b.click(b.onMap(fixture.Calm), chromedp.ButtonRight)
	fixture.Await(t, match, "the fighters are at Calm", func(g *galaxy.Galaxy) bool { return g.Planet(fixture.Calm).Len() == 12 })
	b.until(`selection.rows().length === 0`)
	b.keys("11")
	b.reads("#where", "Calm")
	b.reads("#squads", "12fighter")
}

func TestPageBuildsAndCrafts(t *testing.T) {
	match := fixture.Solo(t, "outpost", netsync.HostOptions{Speed: 2})
	b := browse(t, play(t, match, flagsView))
	wall := bases.Cell{X: 2, Y: -22, Z: 1}
	b.keys("b")
	b.push(`#card [name="wall"]`)
	b.click(b.onPlanet(40, -440))
	fixture.Await(t, match, "the wall stands", func(g *galaxy.Galaxy) bool {
		_, built := economy.On(g.Planet(fixture.Aster)).PartAt(wall)
		return built
	})
	b.until(`partAt({x: 40, y: -440}).level === 1`)
	b.click(b.onPlanet(-200, -400))
	b.reads("#notices", "support")
	value[any](b, `useTool(tool.held, {x: 2 * game.world.radius, y: 0}, {x: 2 * game.world.radius, y: 0}, false) ?? 0`)
	b.reads("#notices", "beyond the planet's rim")
	value[string](b, `give("order", {ships: Array(200000).fill(1e9)}, {text: "move"})`)
	b.reads("#notices", "at most 90,000 ships")

	b.keys("c")
	b.click(b.within(`#card [name="fighter"]`, 0.5), shift)
	b.reads("#card-queues", " fighter")
	fixture.Await(t, match, "a ship is crafted", func(g *galaxy.Galaxy) bool { return economy.On(g.Planet(fixture.Aster)).Totals().Ships > 0 })
	b.push("#clear-queue")
	b.reads("#card-queues", "Idle")

	b.push(`#card nav [name="Actions"]`)
	b.push(`#card [name="Plant"]`)
	flagAt := b.onPlanet(-200, -300)
	b.click(flagAt)
	b.until(`game.tables.markers.at(MARKER.faction - MARKER.width) === NOBODY && !orderMarks().length`)
	if !b.shows("#8b95a5", flagAt, 20) {
		t.Error("the game's own marker is not drawn")
	}

	b.keys(kb.Escape)
	b.reads("#tier-1", "1")
	b.push("#resign")
	b.agree()
	b.reads("#ending", "Defeat")
}

func TestPageOfAMatch(t *testing.T) {
	const name, line = `<i>Bo</i>`, `<img src=x onerror="document.title='run'"> & <b>bold</b>`
	peer := func(name string) netsync.Options {
		return netsync.Options{Name: name, Listen: "127.0.0.1:0", Dir: t.TempDir()}
	}
	host := fixture.Closing(t, fixture.Must(netsync.Host(t.Context(), fixture.Config.Definition(), fixture.Identity(t, "outpost"), netsync.HostOptions{Options: peer("Ada")}))(t))
	b := browse(t, play(t, host, flagsView))
	b.reads("#lobby", "1 of 2 players")
	invite := value[string](b, `document.getElementById("lobby-invite").value`)
	guest := fixture.Closing(t, fixture.Must(netsync.Join(t.Context(), fixture.Config.Definition(), invite, netsync.JoinOptions{Options: peer(name)}))(t))
	b.reads("#standings", name)

	fixture.Await(t, guest, "Calm is on tier 3", func(g *galaxy.Galaxy) bool { return g.Site(fixture.Calm).Tier == planet.Remote })
	b.keys("g")
	b.click(b.onMap(fixture.Far))
	b.reads("#site-name", "<b>Far</b>")
	b.click(b.onMap(fixture.Calm), chromedp.ClickCount(2))
	b.reads("#tier", "Tier 1")
	fixture.Await(t, guest, "the other peer has Calm on tier 1 and Aster on tier 2", func(g *galaxy.Galaxy) bool {
		return g.Site(fixture.Calm).Tier == planet.Viewed && g.Site(fixture.Aster).Tier == planet.Held
	})

	if err := guest.Chat(line); err != nil {
		t.Fatal(err)
	}
	b.reads("#chat-log", name+" "+line)
	b.keys(kb.Enter + "g ap" + kb.Enter) // each key is a shortcut, outside the chat
	b.reads("#chat-log", "Ada g ap")
	b.reload()
	b.reads("#where", "Calm")
	b.reads("#chat-log", line)
	if value[bool](b, `game.status.paused || document.title !== "Starstep" || document.querySelector("#chat-log :is(img, b, i)") !== null`) {
		t.Error("the chat was taken for more than text")
	}

	b.keys(kb.Escape)
	b.reads("#menu-peers", " ms")
	b.reads("#agreed", " at step ")
	if err := guest.Close(); err != nil {
		t.Fatal(err)
	}
	b.reads("#notices", name)
}

func TestPageOfAReplay(t *testing.T) {
	b := browse(t, watch(t, fixture.ResumeAlone(t)))
	b.until(`game.status.step > 0`)
	b.push("#play")
	b.until(`game.status.paused`)
	const caughtUp = `game.status.step === document.getElementById("slider").valueAsNumber && fleet.shown === fleet.clock`

	b.click(b.within("#slider", 0.9))
	b.until(`game.status.step > 170 && ` + caughtUp)
	east := value[float64](b, `fleet.x[fleet.find(1)]`)
	b.drag(b.within("#slider", 0.9), b.within("#slider", 0.2))
	b.until(`game.status.step < 50 && ` + caughtUp)
	if x := value[float64](b, `fleet.x[fleet.find(1)]`); x > east-1000 {
		t.Errorf("dragging back took the ship only from x = %.0f to %.0f", east, x)
	}
	step := value[int](b, `game.status.step`)
	b.push("#step-back")
	b.until(`game.status.step === %d`, step-1)

	b.do(chromedp.Focus(chromedp.CSS("#follow")))
	b.keys(kb.ArrowDown)
	b.click(b.within("#slider", 0.7))
	b.reads("#where", "Brawl")

	b.push("#resume")
	b.until(`game.status.phase === "playing" && game.status.seat === 0 && game.status.step > 120`)
}

func TestPageGlidesOverALongStep(t *testing.T) {
	b := browse(t, watch(t, nil))
	b.push("#play")
	b.until(`game.status.paused`)
	b.keys("g")
	b.click(b.onMap(fixture.Brawl), chromedp.ClickCount(2))
	b.until(`fleet.count === 20`)
	b.do(chromedp.Focus(chromedp.CSS("#replay-speed")))
	b.keys(kb.Home) // the slowest, at which a bundle outlasts many pictures even on a busy machine
	b.push("#play")
	// Between two runs of the planet, a ship is drawn at several places.
	b.until(`game.tables.planet[PLANET.delta] === 10 &&
		((window.places ??= {})[fleet.clock] ??= new Set()).add(fleet.x[0]).size >= 4`)
}

// BenchmarkPage reports the CPU time of the page's script for each picture of a battle of 10,000 ships,
// half of them selected. It includes taking in the states, of which a slow browser gets one a picture.
func BenchmarkPage(b *testing.B) {
	page := browse(b, play(b, fixture.Solo(b, "armada", netsync.HostOptions{}), view.Extension{}))
	page.selectWarships()
	page.keys("---")
	page.until(`selection.ids.size === 5000 && fleet.rowsWhere((row) => planetCamera.sees(fleet.x[row], fleet.y[row], 0)).length === 10000`)
	page.until(`game.status.step > 50`)
	fixture.Must(chromedp.Call(page.ctx, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"}))(b)
	scriptSeconds := func() float64 {
		for _, m := range fixture.Must(chromedp.Call(page.ctx, performance.GetMetrics, cdp.Empty{}))(b).Metrics {
			if m.Name == "ScriptDuration" {
				return m.Value
			}
		}
		b.Fatal("Chromium reports no ScriptDuration")
		return 0
	}
	value[bool](page, `window.pictures = 0; (function count() { pictures++; requestAnimationFrame(count) })(); true`)
	seconds, pictures := -scriptSeconds(), -value[float64](page, `pictures`)
	for b.Loop() {
		value[float64](page, `new Promise(requestAnimationFrame)`)
	}
	seconds, pictures = seconds+scriptSeconds(), pictures+value[float64](page, `pictures`)
	b.ReportMetric(1000*seconds/pictures, "script-ms/frame")
	b.ReportMetric(pictures/b.Elapsed().Seconds(), "frames/s")
	b.ReportMetric(0, "ns/op")
}
