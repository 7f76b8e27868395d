package view

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

var storyView = Extension{
	Pictures: []Picture{{{Path: "M-40 40L-25-40H25L40 40z", Tint: 100}}},
	Markers: func(g *galaxy.Galaxy, at int, mark func(Marker)) {
		if tower, ok := fixture.TowerOn(g, at); ok {
			mark(Marker{
				Shape: Custom, Pos: tower.Pos, Radius: 25 * fixed.Unit, Faction: 1,
				Health: tower.Health, FullHealth: fixture.TowerHealth, Part: tower.ID,
			})
		}
	},
	Actions: []Action{
		{Name: "Blink", Key: "Q", Aimed: true, Command: ability("blink"), Ready: func(_ *galaxy.Galaxy, use Use) error {
			if !use.Ships.Has(fixture.Cruiser) {
				return errors.New("select the cruiser")
			}
			return nil
		}},
	},
	Menus: func(*galaxy.Galaxy, planet.Faction, int) []Menu {
		return []Menu{{Name: "Talks", Key: "k", Actions: []Action{{Name: "Peace", Shape: Custom, Command: ability("peace")}}}}
	},
}

func ability(kind string) func(*galaxy.Galaxy, Use) (galaxy.Command, error) {
	return func(_ *galaxy.Galaxy, use Use) (galaxy.Command, error) {
		return &fixture.Ability{Kind: kind, At: use.Pos, Target: use.Target}, nil
	}
}

const peace = `{"verb":"act","menu":"Talks","name":"Peace"}`

// shipStates returns the effects and the hidden flag of each ship in a tab's latest frame.
func shipStates(f *framer) map[planet.ShipID]int32 {
	states := map[planet.ShipID]int32{}
	for _, row := range f.tables.ships {
		states[planet.ShipID(row[0])] = row[len(row)-1] & 0xffff
	}
	return states
}

func TestAHiddenEnemyIsInNoFrame(t *testing.T) {
	s := newStill(t, "story")
	s.g.Send(fixture.Aster, 1, func(ship planet.Ship) bool { return ship.ID == fixture.EnemyGhost }, fixture.Briar)
	s.g.Step(nil)
	check := func(who string, seat int, sees bool) {
		t.Helper()
		s.seat = seat
		f := newFramer(s, nil)
		status := f.frame(look{Map: true, Selection: 1, selected: galaxy.ShipsOf(fixture.EnemyGhost)}).status
		states, n := shipStates(f), int(flag(sees))
		got := []int{
			len(states), int(states[fixture.OwnGhost]), int(states[fixture.EnemyGhost]),
			int(f.tables.words[sitesTable][4]), status.Factions[1].Ships, len(status.Plans), len(f.tables.words[fleetsTable]) / 5,
		}
		if want := []int{4 + n, hiddenFlag, hiddenFlag * n, 4 + n, 1 + n, n, n}; !slices.Equal(got, want) {
			t.Errorf("for %s the ships, both ghosts' states, the map's and Red's counts, the plans and the fleets are %v, want %v", who, got, want)
		}
	}
	check("an enemy", 0, false)
	check("a spectator", netsync.NoSeat, true)
	succeed(t, s.try(peace))
	check("an ally", 0, true)
}

func TestACloakedEnemyTravelsUnseen(t *testing.T) {
	s := newStill(t, "story")
	p := s.g.Edit(fixture.Aster)
	row, _ := p.Find(fixture.EnemyGhost)
	p.Teleport(row, s.g.Site(fixture.Aster).Wormholes[0].Mouth)
	s.g.Send(fixture.Aster, 1, func(ship planet.Ship) bool { return ship.ID == fixture.EnemyGhost }, fixture.Briar)
	succeed(t, s.tell(fixture.Aster, "[1]", false, "stop", "")) // a command has the galaxy take stock of those edits
	f := newFramer(s, nil)
	s.stepUntil(t, "the ghost is at Briar", func() bool {
		status := f.frame(look{Planet: fixture.Briar, Map: true}).status
		if words := f.tables.words; status.Factions[1].Ships != 1 || len(words[fleetsTable])+len(words[eventsTable])+len(words[shipsTable]) > 0 {
			t.Fatalf("in step %d Red has %d ships, and the tables are %v", status.Step, status.Factions[1].Ships, words)
		}
		return s.g.Planet(fixture.Briar).Len() == 1
	})
}

func TestALaunchIsNoFleet(t *testing.T) {
	s := newStill(t, "story")
	s.g.Edit(fixture.Aster).LaunchWith(planet.Launch{At: s.g.Site(fixture.Aster).Wormholes[0].Mouth})
	s.stepUntil(t, "the ship is expected", func() bool { return len(slices.Collect(s.g.Inspect(fixture.Aster).Inbound())) > 0 })
	f := newFramer(s, nil)
	if f.frame(look{Map: true}); len(f.tables.words[fleetsTable]) > 0 {
		t.Errorf("the fleets are %v", f.tables.words[fleetsTable])
	}
}

func TestAFrameHasEffectsAndWeapons(t *testing.T) {
	s := newStill(t, "story")
	f := newFramer(s, nil)
	fired := map[int32]bool{}
	s.stepUntil(t, "both weapons have fired, the hulk is stunned and the cruiser protected", func() bool {
		f.frame(look{})
		for e := range slices.Chunk(f.tables.words[eventsTable], 10) {
			fired[e[7]] = fired[e[7]] || e[0] == int32(combat.EventShot)
		}
		states := shipStates(f)
		return fired[0] && fired[1] && states[fixture.Hulk] == 1<<combat.Stun && states[fixture.Cruiser] == 1<<combat.Protect
	})
}

func TestMessagesAndVariantsAreSentWhenTheyChange(t *testing.T) {
	s := newStill(t, "story")
	f := newFramer(s, nil)
	if first := f.frame(look{}).status; len(first.Messages) != 1 || first.Variants == nil {
		t.Errorf("the first frame has the messages %v and the variants %v", first.Messages, first.Variants)
	}
	s.g.Step(nil)
	if text := string(fixture.Must(json.Marshal(f.frame(look{}).status))(t)); strings.Contains(text, `"messages"`) || strings.Contains(text, `"variants"`) {
		t.Errorf("they came again: %s", text)
	}
	succeed(t, s.try(peace))
	now := f.frame(look{}).status
	if len(now.Messages) != 2 || len(now.Variants) != 1 || now.Variants[0].Class.Weapons[0].Damage != 60 || now.Factions[0].Team != now.Factions[1].Team {
		t.Errorf("after the peace the status is %+v", now)
	}
}

func TestABriefingIsBounded(t *testing.T) {
	long := strings.Repeat("é", 5000)
	config := galaxy.Config{Workers: 1, Mods: []galaxy.Mod{{Name: "chatter", Brief: func(*galaxy.Galaxy, planet.Faction) (b galaxy.Briefing) {
		for i := range int64(500) {
			b.Messages = append(b.Messages, galaxy.Message{Step: i, From: long, Text: long})
			b.Objectives, b.Figures = append(b.Objectives, galaxy.Objective{Text: long}), append(b.Figures, galaxy.Figure{Name: long})
		}
		return b
	}}}}
	g := fixture.Must(config.New(galaxy.Rules, fixture.Must(config.Load("duel", galaxy.Overrides{}))(t)))(t)
	s := newFramer(still{g: g}, nil).frame(look{}).status
	last, length := s.Messages[len(s.Messages)-1], utf8.RuneCountInString
	got := []int{len(s.Messages), int(last.Step), len(s.Objectives), len(s.Figures), length(last.Text), length(s.Objectives[0].Text), length(last.From), length(s.Figures[0].Name)}
	if want := []int{maxMessages, 499, maxObjectives, maxFigures, maxText + 1, maxText + 1, maxName + 1, maxName + 1}; !slices.Equal(got, want) {
		t.Errorf("the sizes are %v, want %v", got, want)
	}
}

func TestAModsPartIsAttackedBesideTheEconomys(t *testing.T) {
	s := newStill(t, "story")
	f := newFramer(s, withEconomy(storyView))
	world := f.frame(look{}).world
	markers := f.tables.words[markersTable]
	tower := markers[len(markers)-markerWidth:]
	if picture := world.Pictures[Shape(tower[5])-Custom]; !slices.Equal(picture, storyView.Pictures[0]) || tower[6] != 500 {
		t.Errorf("the tower is %v, with the picture %v", tower, picture)
	}
	succeed(t, s.try(`{"verb":"strike","ships":[1],"part":"%d"}`, uint64(uint32(tower[8]))<<32|uint64(uint32(tower[7]))))
	if got := s.plans(look{}, fixture.Cruiser)[0].Waypoints[0].place; got != (place{100, -200}) {
		t.Errorf("the cruiser attacks %v", got)
	}
}

func TestAnActionThatIsNotReadySaysWhyAndIsRefused(t *testing.T) {
	s := newStill(t, "story")
	for want, l := range map[string]look{"Select the cruiser.": {}, "": {Selection: 1, selected: galaxy.ShipsOf(fixture.Cruiser)}} {
		menus := newFramer(s, listExtensions(storyView)).frame(l).status.Menus
		if blink := menus[1].Actions[0]; blink.Disabled != want || blink.Key != "q" {
			t.Errorf("the action is %+v, want the reason %q", blink, want)
		}
	}
	const blink = `{"verb":"act","menu":"Actions","name":"Blink","at":[-300,0],"ships":%s}`
	if err := s.try(blink, "[2]"); fmt.Sprint(err) != "select the cruiser" {
		t.Errorf("without the cruiser it got %v", err)
	}
	succeed(t, s.try(blink, "[1]"))
	if at := s.g.Planet(fixture.Aster).Ship(0).Pos; !at.Within(fixed.At(-300, 0), 30*fixed.Unit) {
		t.Errorf("the cruiser is at %v", at)
	}
}

func TestMenusOfOneNameAreJoined(t *testing.T) {
	all := withEconomy(Extension{Menus: func(*galaxy.Galaxy, planet.Faction, int) []Menu {
		return []Menu{{Name: "Build", Actions: []Action{{Name: "tower"}}}}
	}})
	menus := all.menus(newStill(t, "outpost").g, 0, fixture.Aster)
	if build := menus[0].Actions; len(menus) != 2 || build[0].Name != "foundation" || build[len(build)-1].Name != "tower" {
		t.Errorf("the menus are %+v", menus)
	}
}

func TestTooManyPicturesAreRefused(t *testing.T) {
	_, err := Watch(fixture.Replay(t), nil, Extension{Pictures: make([]Picture, MaxPictures+1)})
	if err == nil || !strings.Contains(err.Error(), "pictures") {
		t.Errorf("got %v", err)
	}
}
