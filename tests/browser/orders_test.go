package browser

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

var shift = chromedp.ButtonModifiers(chromedp.ModifierShift)

// drill is the page of a match in which Blue's barges are selected.
type drill struct {
	*browser
	match *netsync.Match
}

func newDrill(t *testing.T, match *netsync.Match) drill {
	d := drill{browse(t, play(t, match, flagsView)), match}
	d.selectWarships()
	d.keys("----") // so that no panel covers what a test clicks
	d.reads("#plans", "3 ships at Aster")
	return d
}

// obeys returns once the first barge has just these orders. A place may be off by what a pixel covers.
func (d drill) obeys(what string, want ...planet.Order) {
	d.t.Helper()
	fixture.Await(d.t, d.match, "the barge "+what, func(g *galaxy.Galaxy) bool {
		return slices.EqualFunc(fixture.OrdersOf(g, fixture.Aster, 1), want, func(got, want planet.Order) bool {
			if got.Kind == planet.Travel || got.To.Within(want.To, 60*fixed.Unit) {
				got.To = want.To
			}
			return got == want
		})
	})
}

func (d drill) takes(want planet.Stance, button string) {
	d.t.Helper()
	fixture.Await(d.t, d.match, "the barge takes the stance of "+button, func(g *galaxy.Galaxy) bool {
		row, _ := g.Planet(fixture.Aster).Find(1)
		return g.Planet(fixture.Aster).Ship(row).Stance == want
	})
	d.until(`document.querySelector(%q).ariaPressed === "true"`, button)
}

func TestPageGivesEachOrder(t *testing.T) {
	d := newDrill(t, fixture.Solo(t, "drill", netsync.HostOptions{}))
	if rock := "#80766e"; !d.shows(rock, d.onPlanet(280, -20), 10) || d.shows(rock, d.onPlanet(280, -300), 10) {
		t.Error("the asteroid is not drawn where it lies")
	}
	west, enemy, scout := d.onPlanet(-300, -300), d.onPlanet(200, -150), d.onPlanet(-200, -150)
	goal := fixed.At(-300, -300)
	for _, choose := range []func(key, name string){
		func(key, _ string) { d.keys(key) },
		func(_, name string) { d.push("#order-" + name) },
	} {
		for _, c := range []struct {
			key, name string
			at        pixel
			want      planet.Order
		}{
			{"m", "move", west, planet.Order{Kind: planet.Move, To: goal}},
			{"a", "attack_move", west, planet.Order{Kind: planet.AttackMove, To: goal}},
			{"a", "attack_move", enemy, planet.Order{Kind: planet.Attack, Target: 4}},
			{"p", "patrol", west, planet.Order{Kind: planet.Patrol, To: goal}},
			{"e", "escort", scout, planet.Order{Kind: planet.Escort, Target: 5}},
		} {
			choose(c.key, c.name)
			d.click(c.at)
			d.obeys("obeys "+c.name, c.want)
		}
		choose("h", "hold_position")
		d.obeys("holds")
		d.takes(planet.Hold, "#order-hold")
		choose("x", "guard")
		d.takes(planet.Guard, "#order-guard")
		choose("v", "hold")
		d.takes(planet.Hold, "#order-hold")
		choose("z", "pursue")
		d.takes(planet.Pursue, "#order-pursue")

		choose("t", "formation")
		d.click(west, chromedp.ButtonRight)
		d.obeys("moves in formation", planet.Order{Kind: planet.Move, To: goal, Formation: true})
		choose("t", "formation")
		choose("s", "stop")
		d.obeys("stops")
		d.takes(planet.Guard, "#order-guard")
	}

	d.click(scout, chromedp.ButtonRight)
	d.obeys("escorts", planet.Order{Kind: planet.Escort, Target: 5})
	d.keys("a")
	d.click(d.within("#minimap", 0.25))
	d.obeys("attacks across the minimap", planet.Order{Kind: planet.AttackMove, To: fixed.At(-2000, 0)})
	d.keys("e")
	d.click(west)
	d.reads("#notices", "Click a ship of your team")
}

func TestPageQueuesOrdersAcrossPlanets(t *testing.T) {
	d := newDrill(t, fixture.Solo(t, "drill", netsync.HostOptions{}))
	d.click(d.onPlanet(-300, -300), chromedp.ButtonRight)
	d.click(d.onPlanet(200, -150), chromedp.ButtonRight, shift)
	d.keys("a")
	d.click(d.onPlanet(100, -50), shift)
	d.click(d.onPlanet(150, -350), shift)
	d.keys(kb.Shift) // letting go of it puts the order down
	d.until(`!tool.held`)
	d.reads("#plans", "moveattackattack-moveattack-move")
	if !d.shows("#ff6a4d", d.onPlanet(150, -350), 12) {
		t.Error("the last waypoint is not drawn")
	}

	d.keys("g")
	d.click(d.onMap(fixture.Lone), chromedp.ButtonRight, shift)
	d.reads("#notices", "No wormholes lead from Aster to Lone")
	d.click(d.onMap(fixture.Crux), chromedp.ButtonRight, shift)
	d.reads("#plans", "travel to <i>Crux</i>, by Briar")
	if a, b := d.onMap(fixture.Briar), d.onMap(fixture.Crux); !d.shows("#8f7bff", pixel{(a.X + b.X) / 2, (a.Y + b.Y) / 2}, 10) {
		t.Error("the route is not drawn")
	}
	d.click(d.onMap(fixture.Crux), chromedp.ClickCount(2))
	d.until(`place.planet === %d && place.aimed`, fixture.Crux)
	d.keys("p")
	d.click(d.onPlanet(400, -300), shift)
	trip, patrol := planet.Order{Kind: planet.Travel, Dest: fixture.Crux}, planet.Order{Kind: planet.Patrol, To: fixed.At(400, -300)}
	d.obeys("has the whole queue",
		planet.Order{Kind: planet.Move, To: fixed.At(-300, -300)}, planet.Order{Kind: planet.Attack, Target: 4},
		planet.Order{Kind: planet.AttackMove, To: fixed.At(100, -50)}, planet.Order{Kind: planet.AttackMove, To: fixed.At(150, -350)}, trip, patrol)

	d.click(d.onPlanet(400, -300))
	d.obeys("sets out at once", trip, patrol)
	d.keys("g")
	d.until(`game.tables.fleets.join() === "0,1,0,3,0"`)
	if a, b := d.onMap(fixture.Aster), d.onMap(fixture.Briar); !d.shows("#3995fc", pixel{a.X + 0.36*(b.X-a.X), a.Y + 10}, 8) {
		t.Error("the fleet is not drawn on the map")
	}
	d.keys("gf")
	d.reads("#where", "Aster")
}

func TestPageKeepsTheSelectionThroughAWormhole(t *testing.T) {
	d := newDrill(t, fixture.Solo(t, "drill", netsync.HostOptions{}))
	d.click(value[pixel](d.browser, `(({x, y}) => ({X: x, Y: y}))(planetCamera.toScreen(mouths().at(-1)))`), chromedp.ClickCount(2))
	d.reads("#where", "Briar")
	if n := value[int](d.browser, `selection.ids.size`); n != 3 {
		t.Errorf("%d of the 3 ships are still selected", n)
	}
}

func TestPageSetsRallyPoints(t *testing.T) {
	match := fixture.Solo(t, "drill", netsync.HostOptions{})
	b := browse(t, play(t, match, flagsView))
	ofPlanet := func(g *galaxy.Galaxy) (galaxy.RallyPoint, bool) { return g.RallyPoint(0, fixture.Aster) }
	ofStation := func(g *galaxy.Galaxy) (galaxy.RallyPoint, bool) {
		machines := economy.At(g, fixture.Aster).Bases()[0].Machines()
		m := machines[slices.IndexFunc(machines, func(m economy.Machine) bool { return m.Kind == economy.Station })]
		return m.Rally, m.Rallies
	}
	for tile, point := range map[string]func(*galaxy.Galaxy) (galaxy.RallyPoint, bool){`#card [name="Aster"]`: ofPlanet, `#card [name="station 1"]`: ofStation} {
		set := func(on, x, y int) {
			b.click(b.onPlanet(x, y))
			fixture.Await(t, match, tile+" has its rally point", func(g *galaxy.Galaxy) bool {
				to, ok := point(g)
				return ok && to.Planet == on && to.At.Within(fixed.At(int32(x), int32(y)), 10*fixed.Unit)
			})
		}
		visit := func(at int) {
			b.keys("g")
			b.click(b.onMap(at), chromedp.ClickCount(2))
			b.until(`place.planet === %d && fleet.clock >= 0`, at)
		}
		b.keys("y")
		b.reads("#card-hint", "Click where")
		b.push(tile)
		set(fixture.Aster, -150, -50)
		b.reads(tile, "here")
		if !b.shows("#3995fc", b.onPlanet(-150, -50), 20) {
			t.Error("the flag is not drawn")
		}

		b.push(tile)
		visit(fixture.Briar)
		set(fixture.Briar, -300, -400)
		visit(fixture.Aster)
		b.reads(tile, "on Briar")
		b.push(tile)
		b.push("#clear-rally")
		fixture.Await(t, match, tile+" has no rally point", func(g *galaxy.Galaxy) bool {
			_, ok := point(g)
			return !ok
		})
		b.reads(tile, "not set")
	}
}

func TestPageOfRules1(t *testing.T) {
	match := fixture.Closing(t, fixture.Must(netsync.Solo(fixture.Config.Definition(), fixture.IdentityUnder(t, "siege", 1), netsync.HostOptions{}))(t))
	d := newDrill(t, match)
	d.keys("ta")
	d.click(d.onPlanet(100, 0), chromedp.ButtonRight, shift)
	d.obeys("moves, with no queue and no formation", planet.Order{Kind: planet.Move, To: fixed.At(100, 0)})
	d.keys("s")
	d.obeys("stops")

	const shown = `[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.textContent).join()`
	if got := value[string](d.browser, shown, "#orders button, #rally-tab"); got != "MoveM,StopS" {
		t.Errorf("the buttons are %s", got)
	}
	d.keys("?")
	d.reads("#help", "Stop")
	if got := value[string](d.browser, shown, "#help [data-needs] dd"); got != "" {
		t.Errorf("Help lists %s", got)
	}
}
