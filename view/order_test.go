package view

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

func playing(t *testing.T) (*netsync.Match, *client) {
	match := fixture.Solo(t, "outpost", netsync.HostOptions{Speed: 10})
	c := dial(t, play(t, match, flagsView))
	c.look(fixture.Aster, 0, 0, 4000)
	c.until(func() bool { return c.status.Step > 0 && len(c.ships()) > 0 })
	return match, c
}

func TestLookingAtAPlanetViewsIt(t *testing.T) {
	match, c := playing(t)
	if commands := match.Stats().Commands; commands != 0 {
		t.Errorf("opening the page gave %d commands", commands)
	}
	c.look(fixture.Calm, 0, 0, 4000)
	c.until(func() bool { return c.status.Seats[0].View == fixture.Calm })
	viewed := c.status.Step
	c.until(func() bool { return c.status.Step > viewed+10 })
	if commands := match.Stats().Commands; commands != 1 {
		t.Errorf("one change of planet gave %d commands", commands)
	}
}

func TestDispatchLeavesTheMinersAtHome(t *testing.T) {
	match, c := playing(t)
	c.ask(`{"verb":"dispatch","planet":%d,"to":%d}`, fixture.Aster, fixture.Calm)
	fixture.Await(t, match, "the fighters alone travel", func(g *galaxy.Galaxy) bool {
		for _, s := range g.Planet(fixture.Aster).Ships() {
			if (s.Order.Kind == planet.Travel) != (g.Classes()[s.Class].Name == "fighter") {
				return false
			}
		}
		return true
	})
}

func TestAGameDrawsAndCommandsItsOwnThings(t *testing.T) {
	_, c := playing(t)
	const use = `{"verb":"act","menu":"Actions","name":"Plant","planet":0,"at":[40,-50]}`
	c.ask(use)
	before := len(c.tables[markersTable])
	c.until(func() bool { return len(c.tables[markersTable]) > before })
	unit := int32(fixed.Unit)
	if got, want := c.tables[markersTable][before:], []int32{40 * unit, -50 * unit, 30 * unit, nobody, 0, int32(Star), 1000, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("the marker is %v, want %v", got, want)
	}
	if got := c.refusal(use); got != "A flag stands here already." {
		t.Errorf("a second flag got %q", got)
	}
}

func TestTheHostChangesASetting(t *testing.T) {
	_, c := playing(t)
	c.ask(`{"verb":"set","text":"bundle=5"}`)
	c.until(func() bool { return c.status.Settings == settings{Coarse: true, Bundle: 5} })
}

// badRequests gives a part of the reason for which each is refused.
var badRequests = [][2]string{
	{`move`, "malformed"},
	{`{}`, "no verb"},
	{`{"verb":"dance"}`, `cannot "dance"`},
	{`{"verb":"seek","step":1}`, `cannot "seek"`},
	{`{"verb":"resume"}`, "Only a replay"},
	{`{"verb":"set","text":"bundle=11"}`, "bundle"},
	{`{"verb":"command"}`, "Bad command"},
	{`{"verb":"command","command":{"view":"Atlantis"}}`, "Atlantis"},
	{`{"verb":"order","ships":[1],"command":{"travel":{"planet":"Aster","to":"<b>Far</b>"}}}`, "No wormholes lead from Aster"},
	{`{"verb":"order","planet":4,"ships":[1],"queue":true,"command":{"patrol":{"planet":"Aster","to":[0,0]}}}`, "No wormholes lead from Aster"},
	{`{"verb":"order","ships":[1],"command":{"view":"Aster"}}`, "no order for ships"},
	{`{"verb":"order","ships":[13],"command":{"stop":{"planet":"Aster"}}}`, "None of those ships"},
	{`{"verb":"rally","on":true,"to":1}`, "No wormholes lead from Aster"},
	{`{"verb":"rally","name":"station 9"}`, "Station 9 is gone"},
	{`{"verb":"clear","menu":"Craft"}`, "queues are empty"},
	{`{"verb":"act","menu":"Build","name":"repair","at":[900,900]}`, "nothing to repair"},
	{`{"verb":"command","command":{"build":{"planet":"Aster","part":"wall","cell":[50,50,3]}}}`, "support"},
	{`{"verb":"dispatch","planet":3,"to":0}`, "no warships at Calm"},
	{`{"verb":"dispatch","planet":0,"to":99}`, "no planet 99"},
	{`{"verb":"strike","planet":-1}`, "no planet -1"},
	{`{"verb":"strike","planet":0,"part":"7"}`, "part is gone"},
	{`{"verb":"act","name":"Dance"}`, `no action "Dance"`},
	{`{"verb":"act","menu":"Actions","name":"Plant","at":[9000,0]}`, "beyond the game's limits"},
	{`{"verb":"act","menu":"Build","name":"foundation","at":[9000,0]}`, "off the planet"},
}

func TestABadRequestIsRefusedWithItsCause(t *testing.T) {
	match, c := playing(t)
	for _, bad := range badRequests {
		if got := c.refusal(bad[0]); !strings.Contains(got, bad[1]) {
			t.Errorf("%s got %q, which lacks %q", bad[0], got, bad[1])
		}
	}
	step := c.status.Step
	c.until(func() bool { return c.status.Step > step+10 })
	if commands := match.Stats().Commands; commands != 0 {
		t.Errorf("%d of them were sent all the same", commands)
	}
}

func TestAnOrderToAThinnedFleetIsSmall(t *testing.T) {
	g := newStill(t, "armada").g
	var survivors []planet.ShipID
	for row, s := range g.Planet(0).Ships() {
		if s.ID%2 == 0 {
			g.Edit(0).Hurt(row, s.Hull)
		} else if s.Faction == 0 {
			survivors = append(survivors, s.ID)
		}
	}
	g.Step(nil)
	text := fmt.Appendf(nil, `{"verb":"order","ships":%s,"command":{"move":{"planet":"Aster","to":[0,0]}}}`, fixture.Must(json.Marshal(survivors))(t))
	data := fixture.Must(fixture.Must(parseRequest(text))(t).order(nil).encode(g, 0))(t)[0]
	if len(data) > 30 {
		t.Errorf("the order takes %d bytes", len(data))
	}
	g.Step([]lockstep.Entry{{Kind: lockstep.Command, Data: data}})
	obeyed := 0
	for _, s := range g.Planet(0).Ships() {
		obeyed += int(flag(s.Order.Kind == planet.Move))
	}
	// Those that stand near enough are there at once.
	if obeyed < len(survivors)/2 || obeyed > len(survivors) {
		t.Errorf("%d of %d ships obeyed", obeyed, len(survivors))
	}
}

func FuzzRequest(f *testing.F) {
	for _, bad := range badRequests {
		f.Add([]byte(bad[0]))
	}
	f.Add([]byte(`{"verb":"look","look":{"planet":0,"at":[-32768,32767],"reach":2147483647,"map":true,"seat":7,"selection":1},"ships":[0,1,4294967295]}`))
	f.Add([]byte(`{"verb":"strike","planet":1,"ships":[1,2],"part":"18446744073709551615"}`))
	from := newStill(f, "outpost")
	hash := from.g.Hash()
	f.Fuzz(func(t *testing.T, text []byte) {
		r, err := parseRequest(text)
		if err != nil {
			return
		}
		r.Look.selected = galaxy.ShipsOf(r.Ships...)
		newFramer(from, withEconomy(flagsView)).frame(r.Look)
		if o := r.order(withEconomy(flagsView)); o != nil {
			if data, err := o.encode(from.g, 0); err == nil && len(data) == 0 {
				t.Error("an order was accepted, and is empty")
			}
		}
		if from.g.Hash() != hash {
			t.Fatal("a request changed the game")
		}
	})
}
