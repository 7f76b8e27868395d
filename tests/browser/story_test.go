package browser

import (
	"errors"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/view"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

var storyView = view.Extension{
	Pictures: []view.Picture{{{Path: "M-40 40L-25-40H25L40 40z", Tint: 100}}},
	Markers: func(g *galaxy.Galaxy, at int, mark func(view.Marker)) {
		if tower, ok := fixture.TowerOn(g, at); ok {
			mark(view.Marker{
				Shape: view.Custom, Pos: tower.Pos, Radius: 25 * fixed.Unit, Faction: 1,
				Health: tower.Health, FullHealth: fixture.TowerHealth, Part: tower.ID,
			})
		}
	},
	Actions: []view.Action{
		{Name: "Blink", Key: "Q", Aimed: true, Command: ability("blink"), Ready: func(_ *galaxy.Galaxy, use view.Use) error {
			if !use.Ships.Has(fixture.Cruiser) {
				return errors.New("select the cruiser")
			}
			return nil
		}},
		{Name: "Zap", Key: "w", Aimed: true, Cost: "5 credits", Command: ability("zap")},
	},
	Menus: func(*galaxy.Galaxy, planet.Faction, int) []view.Menu {
		return []view.Menu{{Name: "Talks", Key: "k", Actions: []view.Action{{Name: "Peace", Shape: view.Custom, Command: ability("peace")}}}}
	},
}

func ability(kind string) func(*galaxy.Galaxy, view.Use) (galaxy.Command, error) {
	return func(_ *galaxy.Galaxy, use view.Use) (galaxy.Command, error) {
		return &fixture.Ability{Kind: kind, At: use.Pos, Target: use.Target}, nil
	}
}

// story opens story.toml, with the camera on a place.
func story(t *testing.T, x, y int, zoom float64) (*browser, *netsync.Match) {
	match := fixture.Solo(t, "story", netsync.HostOptions{})
	b := browse(t, play(t, match, storyView))
	b.aim(x, y, zoom)
	return b, match
}

func (b *browser) aim(x, y int, zoom float64) {
	value[bool](b, `Object.assign(planetCamera, {x: %d, y: %d, zoom: %v}), new Promise(requestAnimationFrame).then(() => true)`, x, y, zoom)
}

func (b *browser) makePeace() {
	b.keys("k")
	b.push(`#card [name="Peace"]`)
	b.reads("#standings", "Redally")
}

func TestPageShowsShieldsEffectsAndCloaks(t *testing.T) {
	b, _ := story(t, 60, 0, 3)
	b.until(`[%d, %d].every((id) => fleet.state[fleet.find(id)])`, fixture.Cruiser, fixture.Hulk)
	if !b.shows("#ffe14d", b.onPlanet(120, 24), 12) || !b.shows("#7be0a0", b.onPlanet(0, 27), 12) {
		t.Error("the stun or the protection has no sign")
	}
	if shield := "#5a909c"; !b.shows(shield, b.onPlanet(0, -22), 6) || b.shows(shield, b.onPlanet(120, -21), 4) {
		t.Error("a shield is not drawn round the ship that has one, and no other")
	}
	b.click(b.onPlanet(0, 0))
	for _, fact := range []string{"heavy armour · shield 200 +10/s", "40 damage every 1 s · range 130 · ×0.5 light", "stun for 5 s", "Now: protect"} {
		b.reads("#facts", fact)
	}

	b.aim(-150, 0, 1.5)
	if b.shows("#3995fc", b.onPlanet(-150, -100), 20) || !b.shows("#285078", b.onPlanet(-150, -100), 20) {
		t.Error("the player's own hidden ship is not ghosted")
	}
	if value[int](b, `fleet.find(%d)`, fixture.EnemyGhost) >= 0 {
		t.Error("the page has the hidden enemy")
	}
	b.makePeace()
	b.until(`fleet.find(%d) >= 0`, fixture.EnemyGhost)
	b.reads("#facts", "60 damage every 1 s")
}

func TestPageTellsAStory(t *testing.T) {
	b, _ := story(t, 0, 0, 1)
	b.reads("#messages", "<i>Admiral</i>Take the <b>tower</b>.")
	b.reads("#objectives .open", "Make peace")
	b.reads("#figures", "credits1,200threat3 / 4")
	if got := value[float64](b, `document.querySelector("#figures progress").value`); got != 0.75 {
		t.Errorf("the threat's meter is at %v", got)
	}

	b.push("#briefing summary")
	b.until(`!document.getElementById("briefing").open`)
	b.makePeace()
	b.reads("#messages li:first-child", "We accept.")
	b.reload()
	b.reads("#messages", "We accept.0:00<i>Admiral</i>")
	b.reads("#objectives .done", "Make peace")
	b.reads("#objectives .failed", "Destroy the tower")
}

func TestPageAttacksAModsStructures(t *testing.T) {
	b, match := story(t, 200, -150, 1)
	obeys := func(what string, is func(*galaxy.Galaxy, planet.Order) bool) {
		t.Helper()
		fixture.Await(t, match, "the cruiser "+what, func(g *galaxy.Galaxy) bool {
			orders := fixture.OrdersOf(g, fixture.Aster, fixture.Cruiser)
			return len(orders) == 1 && is(g, orders[0])
		})
	}
	tower := b.onPlanet(100, -200)
	if !b.shows("#da3e2c", tower, 5) {
		t.Error("the tower is not drawn")
	}
	b.selectWarships()
	b.click(tower, chromedp.ButtonRight)
	obeys("attacks the tower", func(g *galaxy.Galaxy, o planet.Order) bool {
		return o.Part == g.Inspect(fixture.Aster).PartID("story", 1)
	})
	b.click(b.onPlanet(300, -200), chromedp.ButtonRight)
	obeys("attacks the base", func(g *galaxy.Galaxy, o planet.Order) bool {
		part, stands := economy.At(g, fixture.Aster).PartAt(bases.Cell{X: 15, Y: -10})
		return stands && o.Part == part
	})
	b.makePeace()
	b.click(tower, chromedp.ButtonRight)
	obeys("moves to its ally's tower", func(_ *galaxy.Galaxy, o planet.Order) bool { return o.Kind == planet.Move })
}

func TestPageAttacksANeutralMarker(t *testing.T) {
	match := fixture.Solo(t, "story", netsync.HostOptions{})
	b := browse(t, play(t, match, view.Extension{Markers: func(g *galaxy.Galaxy, at int, mark func(view.Marker)) {
		tower, _ := fixture.TowerOn(g, at)
		mark(view.Marker{Pos: tower.Pos, Radius: 25 * fixed.Unit, Neutral: true, Part: tower.ID})
	}}))
	b.aim(200, -150, 1)
	b.selectWarships()
	b.click(b.onPlanet(100, -200), chromedp.ButtonRight)
	fixture.Await(t, match, "the cruiser attacks the tower", func(g *galaxy.Galaxy) bool {
		orders := fixture.OrdersOf(g, fixture.Aster, fixture.Cruiser)
		return len(orders) == 1 && orders[0].Part == g.Inspect(fixture.Aster).PartID("story", 1)
	})
}

func TestPageUsesAbilities(t *testing.T) {
	b, _ := story(t, 0, 0, 1)
	b.push(`#card nav [name="Actions"]`)
	b.reads(`#card .dear`, "BlinkSelect the cruiser.")
	b.selectWarships()
	b.until(`!document.querySelector("#card .dear")`)

	value[bool](b, `window.places = new Set(); (function note() { places.add(Math.round(fleet.x[0] / 100)); requestAnimationFrame(note) })(); true`)
	b.keys("q")
	b.click(b.onPlanet(-300, -50))
	b.until(`places.has(-3) && !tool.held`)
	if got := value[string](b, `[...places].join()`); got != "0,-3" {
		t.Errorf("the cruiser was drawn at x = %s hundred, and did not jump", got)
	}

	// A slow tab skips steps, so the page may miss a strike.
	for range 50 {
		b.keys("w")
		b.click(b.onPlanet(120, 0))
		b.until(`game.status.step > %d`, value[int](b, `game.status.step`)+3)
		if value[bool](b, `effects.live.some((e) => e.kind === EventKind.strike && e.x < -250 && e.toX > 100)`) {
			return
		}
	}
	t.Error("no strike went from the cruiser to the hulk")
}
