package view

import (
	"cmp"
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// still is a source whose galaxy the test steps itself.
type still struct {
	source
	g    *galaxy.Galaxy
	seat int
}

func newStill(t testing.TB, scenario string) still {
	id := fixture.Identity(t, scenario)
	return still{g: fixture.Must(fixture.Config.New(id.Rules, id.Setup))(t)}
}

func (s still) read(f func(*galaxy.Galaxy)) { f(s.g) }
func (s still) report(told) report          { return report{Seat: s.seat} }

func TestDrawingChangesNoHash(t *testing.T) {
	shown, unseen := newStill(t, "outpost"), newStill(t, "outpost")
	f := newFramer(shown, withEconomy(flagsView))
	for step := range 300 {
		f.frame(look{Planet: step / 12 % shown.g.Planets(), Reach: 4000, Map: true, Selection: 1, selected: galaxy.AllShips()})
		shown.g.Step(nil)
		unseen.g.Step(nil)
		if shown.g.Hash() != unseen.g.Hash() || shown.g.Hash() != state.HashAfresh(shown.g) {
			t.Fatalf("the hashes part at step %d", step+1)
		}
	}
}

func TestAPlanetIsWatchedOnlyWhileItIsShown(t *testing.T) {
	from := newStill(t, "outpost")
	f := newFramer(from, withEconomy(Extension{}))
	shots := func() (n int) {
		for range 300 {
			from.g.Step(nil)
		}
		for _, e := range from.g.Planet(fixture.Brawl).Events() {
			n += int(flag(e.Kind == combat.EventShot))
		}
		return n
	}
	if f.frame(look{Planet: fixture.Brawl}); shots() == 0 {
		t.Error("the fight that is shown has no events")
	}
	if f.frame(look{Planet: fixture.Calm}); shots() != 0 {
		t.Error("the fight that was left still collects events")
	}
}

func TestAFrameHoldsOnePlanetInOrderOfID(t *testing.T) {
	c := dial(t, watch(t, nil))
	c.look(fixture.Brawl, 0, 0, 1000)
	c.ask(`{"verb":"seek","step":60}`)
	c.until(func() bool { return c.status.Step == 60 })
	ships := c.ships()
	if len(ships) != 20 || !slices.IsSortedFunc(ships, func(a, b []int32) int { return cmp.Compare(a[0], b[0]) }) {
		t.Errorf("Brawl's 20 ships came as %v", ships)
	}
	if heading := c.tables[planetTable]; heading[2] != 10 || heading[3] != int32(planet.Remote) {
		t.Errorf("a spectator's planet has the heading %v, not a whole bundle on tier 3", heading)
	}
}

func TestAPlanetIsSentAgainOnlyIfThePageForgotIt(t *testing.T) {
	f := newFramer(newStill(t, "outpost"), withEconomy(Extension{}))
	for i, c := range []struct {
		visit int32
		sent  bool
	}{{1, true}, {1, false}, {3, true}} { // visit 2, to another planet, was over before a frame was made
		f.frame(look{Planet: fixture.Aster, Visit: c.visit, Reach: 4000})
		if parts, ships := f.tables.begun[partsTable], f.tables.begun[shipsTable]; parts != c.sent || ships != c.sent {
			t.Errorf("frame %d has parts: %v, ships: %v", i, parts, ships)
		}
	}
}

func TestBasesComeAndGoWithTheCamera(t *testing.T) {
	c := dial(t, watch(t, nil))
	c.look(fixture.Aster, 0, -480, 100)
	c.until(func() bool { return len(c.tables[partsTable]) > 0 })
	if nodes := len(c.tables[nodesTable]); nodes > 0 {
		t.Errorf("%d words of ore and trees came from out of sight", nodes)
	}
	c.look(fixture.Aster, 560, -480, 100)
	c.until(func() bool { return len(c.tables[partsTable]) == 0 })
	if ore := len(c.rows(nodesTable, markerWidth)); ore != 20 {
		t.Errorf("the ore field came as %d nodes, want 20", ore)
	}
}

func TestAStalledTabSkipsStepsAndHoldsUpNothing(t *testing.T) {
	match := fixture.Solo(t, "armada", netsync.HostOptions{Speed: 20})
	c := dial(t, play(t, match, Extension{}))
	c.look(0, 0, 0, 4000)
	// It asks at every step and reads nothing, so the socket fills up with frames of 400 kB.
	fixture.Await(t, match, "step 80", func(g *galaxy.Galaxy) bool {
		c.ask(`{"verb":"next"}`)
		return g.Steps() >= 80
	})
	frames := 0
	for c.ask(`{"verb":"next"}`); c.status == nil || c.status.Step < 80; {
		if c.receive() {
			frames++
			c.ask(`{"verb":"next"}`)
		}
	}
	if frames > 60 {
		t.Errorf("%d frames queued up in 80 steps", frames)
	}
}

func BenchmarkFrame(b *testing.B) {
	from := newStill(b, "armada")
	f := newFramer(from, withEconomy(Extension{}))
	for range 20 {
		f.frame(look{})
		from.g.Step(nil)
	}
	for b.Loop() {
		f.shown.step, f.survey.of.step = 0, 0
		b.SetBytes(int64(len(f.frame(look{}).tables)))
	}
}
