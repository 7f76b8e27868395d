package view

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// plans returns what a new tab is told of some selected ships.
func (s still) plans(l look, ids ...planet.ShipID) []plan {
	l.Selection, l.selected = 1, galaxy.ShipsOf(ids...)
	return newFramer(s, withEconomy(Extension{})).frame(l).status.Plans
}

func TestPlansShowQueuesStancesAndRoutes(t *testing.T) {
	s := newStill(t, "drill")
	succeed(t, s.tell(fixture.Crux, "[1,2]", false, "patrol", `,"to":[30,40],"formation":true`))
	plans := s.plans(look{Planet: fixture.Lone}, 1, 2, 5)
	slices.SortFunc(plans, func(a, b plan) int { return b.Ships - a.Ships })
	want := []waypoint{
		{placeOf(s.g.Site(fixture.Aster).Wormholes[0].Mouth), planet.Travel, fixture.Aster, 0, false, []int{fixture.Briar, fixture.Crux}},
		{place{30, 40}, planet.Patrol, fixture.Crux, 0, true, []int{}},
	}
	if len(plans) != 2 || plans[0].Stances != [3]int{2, 0, 0} || !reflect.DeepEqual(plans[0].Waypoints, want) ||
		plans[1].Stances != [3]int{0, 0, 1} || len(plans[1].Waypoints) > 0 {
		t.Errorf("the plans are %+v", plans)
	}
}

func TestShipsThatAreFurtherOnShareAPlan(t *testing.T) {
	s := newStill(t, "drill")
	succeed(t, s.tell(fixture.Aster, "[2]", false, "move", `,"to":[900,0]`), s.tell(fixture.Aster, "[1,2]", true, "move", `,"to":[0,900]`))
	if plans := s.plans(look{}, 1, 2); len(plans) != 1 || len(plans[0].Waypoints) != 2 {
		t.Errorf("the plans are %+v", plans)
	}
}

func TestPlansAreFewAndCountEveryShip(t *testing.T) {
	s := newStill(t, "armada")
	var ids []planet.ShipID
	for id := range planet.ShipID(30) {
		ids = append(ids, id+1)
		succeed(t, s.tell(0, fmt.Sprint(ids[id:]), false, "move", fmt.Sprintf(`,"to":[%d,3000]`, id)))
	}
	plans := s.plans(look{}, ids...)
	if last := plans[len(plans)-1]; len(plans) != maxPlansOnPlanet+1 || !last.Various || last.Ships != len(ids)-maxPlansOnPlanet {
		t.Errorf("30 ships with an order each have the plans %+v", plans)
	}
}

func TestTheMapFollowsAFleet(t *testing.T) {
	s := newStill(t, "drill")
	succeed(t, s.tell(fixture.Aster, "[5]", false, "travel", `,"to":"<i>Crux</i>"`))
	f := newFramer(s, withEconomy(Extension{}))
	var seen []string
	s.stepUntil(t, "the scout is at Crux", func() bool {
		plans := f.frame(look{Map: true, Selection: 1, selected: galaxy.ShipsOf(5)}).status.Plans
		seen = append(seen, fmt.Sprint(f.tables.words[fleetsTable], plans[0].Planet, plans[0].InWormhole))
		return s.g.Planet(fixture.Crux).Len() == 1
	})
	want := []string{"[0 1 0 1 0] 0 false", "[0 1 0 1 1] 1 true", "[1 2 0 1 0] 1 false", "[1 2 0 1 1] 2 true", "[] 2 false"}
	if seen = slices.Compact(seen); !slices.Equal(seen, want) {
		t.Errorf("the map showed %q, want %q", seen, want)
	}
}

func TestAFrameSurveysOnlyPartOfALargeGalaxy(t *testing.T) {
	const planets = 6
	var text strings.Builder
	text.WriteString("[[faction]]\nname = 'Blue'\ncontrol = 'player'\n")
	for i := range planets {
		fmt.Fprintf(&text, "[[planet]]\nname = 'P%d'\nlinks = ['P%d']\n", i, (i+1)%planets)
		fmt.Fprintf(&text, "[[fleet]]\nplanet = 'P%d'\nfaction = 'Blue'\nclass = 'fighter'\ncount = %d\nspread = 2000\n", i, surveyBudget/2)
	}
	config := galaxy.Config{Workers: 1}
	s := still{g: fixture.Must(config.New(galaxy.Rules, fixture.Must(config.Resolve("ring", []byte(text.String()), galaxy.Overrides{}))(t)))(t)}
	for i := range planets {
		s.g.Send(i, 0, func(planet.Ship) bool { return true }, (i+1)%planets)
	}
	f := newFramer(s, withEconomy(Extension{}))
	for _, want := range []int{2, 4, 6, 6} {
		if f.frame(look{Map: true}); len(f.tables.words[fleetsTable]) != 5*want {
			t.Fatalf("the fleets are %v, want %d of them", f.tables.words[fleetsTable], want)
		}
	}
}

func TestARallyPointOffTheMapIsLeftOut(t *testing.T) {
	s := newStill(t, "drill")
	for to, want := range map[int][]rally{fixture.Briar: {{Planet: fixture.Briar}}, 99: nil} {
		(&galaxy.Rally{To: galaxy.RallyPoint{Planet: to}}).Apply(s.g, 0)
		if got := s.offered().Rallies; !slices.Equal(got, want) {
			t.Errorf("a rally point on planet %d came as %v", to, got)
		}
	}
}
