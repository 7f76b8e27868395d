package view

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// hiddenWar adds to mist.toml a base and a battle where Blue cannot see them.
const hiddenWar = `
[[base]]
planet = "Crux"
faction = "Red"
at = [0, 300]

[[fleet]]
planet = "Crux"
faction = "Red"
class = "fighter"
count = 20
spread = 60

[[fleet]]
planet = "Crux"
faction = "Swarm"
class = "fighter"
count = 6
at = [200, 0]
spread = 60
`

// mist loads mist.toml with more lines at its end.
func mist(t *testing.T, more string) still {
	text := append(fixture.Must(os.ReadFile("testdata/fixture/mist.toml"))(t), more...)
	setup := fixture.Must(fixture.Config.Resolve("mist", text, galaxy.Overrides{}))(t)
	return still{g: fixture.Must(fixture.Config.New(galaxy.Rules, setup))(t)}
}

// step runs one with a seat's commands.
func (s still) step(t *testing.T, seat int, commands ...galaxy.Command) {
	var entries []lockstep.Entry
	for _, c := range commands {
		entries = append(entries, lockstep.Entry{Kind: lockstep.Command, Seat: seat, Data: fixture.Must(s.g.Encode(c))(t)})
	}
	s.g.Step(entries)
}

// telling is a source whose report follows from the whole galaxy, as a match's does.
type telling struct{ still }

func (s telling) report(told) report {
	took := reading{StepTimes: []float64{float64(s.g.Totals().Ships)}}
	return report{Seat: s.seat, reading: took, Agreed: hashedStep{s.g.Steps(), fmt.Sprint(s.g.Hash())}}
}

// overheard plays 300 steps, and returns all that a seat's tabs are sent and all that its requests are answered. In a busy
// galaxy, Red has a hidden war, and looks, researches and gives orders.
func overheard(t *testing.T, seat int, busy bool, part planet.PartID) map[string][]string {
	const gun = "[[fleet]]\nplanet = 'Aster'\nfaction = 'Blue'\nclass = 'fighter'\ncount = 1\n"
	s, red := mist(t, gun), map[int][]galaxy.Command{}
	if busy {
		s, red = mist(t, gun+hiddenWar), map[int][]galaxy.Command{
			5:   {&galaxy.View{Planet: fixture.Crux}, &fixture.Plant{Planet: fixture.Crux}},
			15:  {&galaxy.SetStance{Planet: fixture.Briar, Ships: galaxy.AllShips(), Stance: planet.Hold}},
			20:  {&galaxy.Rally{Planet: fixture.Briar, To: galaxy.RallyPoint{Planet: fixture.Lone}}},
			30:  {&galaxy.Travel{Planet: fixture.Lone, Ships: galaxy.AllShips(), To: fixture.Crux}},
			200: {&galaxy.View{Planet: fixture.Lone}},
		}
		s.g.SetModifier(1, 0, combat.Modifier{Damage: fixed.Whole})
	}
	s.seat = seat
	s.step(t, 0, &galaxy.View{Planet: fixture.Briar}) // or Red's orders there would change the steps on which it runs
	all, heard := withEconomy(flagsView), map[string][]string{}
	looks := map[string]look{
		"the map": {Map: true}, "a scouted planet": {Planet: fixture.Briar}, "a hidden planet": {Planet: fixture.Crux},
	}
	if seat != netsync.NoSeat {
		looks["Red's sight"] = look{Planet: fixture.Crux, Map: true, Seat: 1, Sight: 2}
	}
	tabs := map[string]*framer{}
	for name := range looks {
		tabs[name] = newFramer(telling{s}, all)
	}
	requests := []string{
		`{"verb":"command","command":{"plant":{"planet":"Crux","at":[0,0]}}}`,
		`{"verb":"command","command":{"build":{"planet":"Crux","part":"foundation","cell":[0,15,0]}}}`,
		`{"verb":"act","planet":2,"menu":"Actions","name":"Plant"}`,
		`{"verb":"act","planet":2,"menu":"Build","name":"repair","at":[0,300]}`,
		`{"verb":"clear","planet":2,"menu":"Craft"}`,
		`{"verb":"rally","planet":2,"name":"station 1","on":true}`,
		`{"verb":"dispatch","planet":2,"to":0}`,
		`{"verb":"order","planet":2,"ships":[1],"command":{"attack":{"planet":"Crux","target":12}}}`,
		fmt.Sprintf(`{"verb":"strike","planet":2,"ships":[9],"part":"%d"}`, part),
	}
	for step := range 300 {
		for name, l := range looks {
			l.Reach, l.Selection, l.selected = 4000, 1, galaxy.AllShips()
			f := tabs[name].frame(l)
			heard[name] = append(heard[name], string(fixture.Must(json.Marshal([]any{f.world, f.status, f.tables}))(t)))
		}
		for _, text := range requests {
			_, err := fixture.Must(parseRequest([]byte(text)))(t).order(all).encode(s.g, 0)
			heard[text] = append(heard[text], fmt.Sprint(err))
		}
		if step == 250 { // a queued attack shows its part's place only if that can be seen
			s.step(t, 0,
				&galaxy.Travel{Planet: fixture.Aster, Ships: galaxy.AllShips(), To: fixture.Crux},
				&galaxy.Attack{Planet: fixture.Aster, Ships: galaxy.AllShips(), Part: part, Queue: true})
		} else {
			s.step(t, 1, red[step]...)
		}
	}
	return heard
}

func TestWhatFogHidesIsInNoFrameOrRefusal(t *testing.T) {
	part, stands := economy.At(mist(t, hiddenWar).g, fixture.Crux).PartAt(bases.Cell{Y: 15})
	if !stands {
		t.Fatal("the hidden base has no part to attack")
	}
	quiet, busy := overheard(t, 0, false, part), overheard(t, 0, true, part)
	for name := range quiet {
		for step := range quiet[name] {
			if a, b := quiet[name][step], busy[name][step]; a != b {
				for len(a) > 200 && len(b) > 200 && a[:200] == b[:200] {
					a, b = a[100:], b[100:]
				}
				t.Errorf("in step %d, %s tells the galaxies apart:\n%.300s\n%.300s", step, name, a, b)
				break
			}
		}
	}

	// The same comparison tells them apart for one who sees all.
	quiet, busy = overheard(t, netsync.NoSeat, false, part), overheard(t, netsync.NoSeat, true, part)
	for _, name := range []string{"the map", "a scouted planet", "a hidden planet"} {
		if slices.Equal(quiet[name], busy[name]) {
			t.Errorf("for a spectator, %s is the same in both", name)
		}
	}
}

func TestAnEnemysOrdersAreSecretInPlainSight(t *testing.T) {
	s := mist(t, "")
	s.step(t, 1, &galaxy.Travel{Planet: fixture.Briar, Ships: galaxy.AllShips(), To: fixture.Lone})
	for seat, want := range map[int][]int{0: {2, 0, 0, 0}, 1: {2, int(planet.Travel), 1, 1}} {
		s.seat = seat
		f := newFramer(s, nil)
		plans := f.frame(look{Planet: fixture.Briar, Map: true, Selection: 1, selected: galaxy.ShipsOf(2, 3)}).status.Plans
		if got := []int{len(f.tables.ships), int(f.tables.ships[0][7] >> 16), len(plans), len(f.tables.words[fleetsTable]) / 5}; !slices.Equal(got, want) {
			t.Errorf("for seat %d the ships, an order, the plans and the fleets are %v, want %v", seat, got, want)
		}
	}
}

func TestAnExtensionIsAskedOnlyAboutPlanetsInSight(t *testing.T) {
	asked := map[int]int{}
	f := newFramer(mist(t, ""), listExtensions(Extension{
		Markers: func(_ *galaxy.Galaxy, at int, _ func(Marker)) { asked[at]++ },
		Beams:   func(_ *galaxy.Galaxy, at int, _ func(planet.ShipID, fixed.Pos)) { asked[at]++ },
		Figures: func(_ *galaxy.Galaxy, _ planet.Faction, at int) []Figure { asked[at]++; return nil },
		Menus:   func(_ *galaxy.Galaxy, _ planet.Faction, at int) []Menu { asked[at]++; return nil },
		Yards:   func(_ *galaxy.Galaxy, _ planet.Faction, at int) []Yard { asked[at]++; return nil },
	}))
	for at := range 4 {
		f.frame(look{Planet: at})
	}
	if len(asked) != 2 || asked[fixture.Aster] < 5 || asked[fixture.Briar] < 5 {
		t.Errorf("the calls by planet are %v", asked)
	}
}

func TestAPlanetIsRememberedUntilTheWarIsOver(t *testing.T) {
	s := mist(t, "")
	f := newFramer(s, withEconomy(Extension{}))
	briar := look{Planet: fixture.Briar, Reach: 4000}
	if m := f.frame(briar).status.Memory; m != nil {
		t.Errorf("a planet in sight is remembered as %+v", m)
	}
	scout := s.g.Planet(fixture.Aster).Ship(0)
	s.g.Edit(fixture.Aster).Hurt(0, scout.Hull)
	s.stepUntil(t, "Briar is out of sight", func() bool { return !s.g.Sight(0).Sees(fixture.Briar) })
	want := &memory{s.g.Steps(), []force{{1, map[planet.ClassID]int{scout.Class: 2}, true}}}
	s.step(t, 1)
	if m := f.frame(briar).status.Memory; !reflect.DeepEqual(m, want) || f.tables.begun[shipsTable] {
		t.Errorf("Briar is remembered as %+v, want %+v and no ships", m, want)
	}
	s.g.Draw()
	if status := f.frame(briar).status; status.Memory != nil || len(f.tables.ships) != 2 || len(f.tables.words[partsTable]) == 0 || status.Factions[1].Ships != 7 {
		t.Errorf("after the war the status is %+v, with %d ships", status, len(f.tables.ships))
	}
}

// duellists adds a ghost of Red's that fires once and cloaks again, and a gun of Blue's whose shot at it is slow.
const duellists = `
[class]
ghost = { hull = 100, speed = 0, radius = 4, cloaked = true, range = 200, damage = 1, reload = 100, shot_speed = 1000 }
mortar = { hull = 100, speed = 0, radius = 4, range = 200, damage = 1, reload = 100, shot_speed = 10 }

[[fleet]]
planet = "Aster"
faction = "Red"
class = "ghost"
count = 1
at = [1000, 0]

[[fleet]]
planet = "Aster"
faction = "Blue"
class = "mortar"
count = 1
at = [1100, 0]
`

func TestNoShotStrikeOrBeamShowsWhereAHiddenShipIs(t *testing.T) {
	s := mist(t, duellists)
	s.g.Watch(fixture.Aster, true)
	s.g.Step([]lockstep.Entry{{Kind: lockstep.Join, Data: []byte("Ada")}})
	var ghost planet.Ship
	s.stepUntil(t, "a shot chases a hidden ship", func() bool {
		p := s.g.Inspect(fixture.Aster)
		for shot := range p.Shots() {
			if row, found := p.Find(shot.Target); found {
				ghost = p.Ship(row)
			}
		}
		return ghost.Hidden
	})
	s.g.Edit(fixture.Aster).Strike(0, planet.Strike{Damage: fixed.Point, From: ghost.Pos, By: combat.Party{ID: ghost.ID, Faction: 1, Class: ghost.Class}})
	s.step(t, 1)
	beams := Extension{Beams: func(_ *galaxy.Galaxy, _ int, beam func(planet.ShipID, fixed.Pos)) { beam(ghost.ID, ghost.Pos) }}
	for seat, want := range map[int]bool{0: false, 1: true} {
		s.seat = seat
		f := newFramer(s, listExtensions(beams))
		f.frame(look{})
		for name, which := range map[string]table{"shots": shotsTable, "events": eventsTable, "beams": beamsTable} {
			if got := slices.Contains(f.tables.words[which], int32(ghost.Pos.X)); got != want {
				t.Errorf("for seat %d, whether the %s have the ghost's place is %v", seat, name, got)
			}
		}
	}
}

func TestACloakedEnemyMakesNoFight(t *testing.T) {
	s := mist(t, "[class.ghost]\nhull = 1\nspeed = 1\nradius = 4\ncloaked = true\n[[fleet]]\nplanet = 'Aster'\nfaction = 'Red'\nclass = 'ghost'\ncount = 1\n")
	s.step(t, 1)
	for seat, want := range map[int][]int32{0: {0, 1, 1}, 1: {1, 1, 2}} {
		s.seat = seat
		f := newFramer(s, nil)
		if f.frame(look{Map: true}); !slices.Equal(f.tables.words[sitesTable][2:5], want) {
			t.Errorf("for seat %d the map is %v, want Aster's swords and counts to be %v", seat, f.tables.words[sitesTable], want)
		}
	}
}
