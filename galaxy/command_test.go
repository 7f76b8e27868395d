package galaxy_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
)

var sampleLines = []string{
	`{"step":12,"seat":0,"view":"C"}`,
	`{"step":1,"seat":1,"move":{"planet":"A","ships":[[1,200],305,307,[310,312]],"to":[-10.5,0.004]}}`,
	`{"step":1,"seat":0,"attack":{"planet":"A","ships":"all","target":11,"part":0}}`,
	`{"step":1,"seat":0,"attack":{"planet":"A","ships":[],"target":0,"part":18446744073709551615}}`,
	`{"step":1,"seat":0,"stop":{"planet":"Island","ships":[4294967295]}}`,
	`{"step":1,"seat":0,"travel":{"planet":"A","ships":[3],"to":"D"}}`,
	`{"step":1,"seat":0,"resign":true}`,
	`{"step":1,"seat":0,"stance":{"planet":"A","ships":"all","stance":"hold"}}`,
	`{"step":1,"seat":0,"attack_move":{"planet":"A","ships":"all","to":[1,2],"queue":true,"formation":true}}`,
	`{"step":1,"seat":0,"patrol":{"planet":"A","ships":[2],"to":[1,2]}}`,
	`{"step":1,"seat":0,"escort":{"planet":"A","ships":[2],"target":1,"queue":true}}`,
	`{"step":1,"seat":0,"rally":{"planet":"A","on":"C","to":[5,6]}}`,
	`{"step":1,"seat":0,"rally":{"planet":"A","on":"A","to":[0,0],"clear":true}}`,
	`{"step":1,"seat":0,"join":"Zoë \"Z\"\n"}`,
	`{"step":1,"seat":0,"leave":true}`,
	`{"step":1,"seat":0,"vacant":true}`,
	`{"step":1,"settings":{"bundle":4,"player_shots":"both"}}`,
	`{"step":1,"seat":0,"raw":"00ff"}`,
	`{"step":1,"raw_host":"7b"}`,
}

func TestLinesComeBackAsTheyWentIn(t *testing.T) {
	g := start(t, chain)
	for _, line := range sampleLines {
		step, e, err := g.ParseLine([]byte(line + "\r\n"))
		if got := string(g.AppendLine(nil, step, e)); err != nil || got != line {
			t.Errorf("%s came back as %s, %v", line, got, err)
		}
	}
}

func TestBadLinesNameTheCause(t *testing.T) {
	g := start(t, chain)
	for line, want := range map[string]string{
		`{"step":1,"seat":0,"view":"A"`:                                       "not JSON",
		`{"step":1,"seat":0,"view":"A"} {}`:                                   "want one JSON object",
		`{"step":1,"seat":0}`:                                                 "want exactly one of the keys view, move,",
		`{"step":1,"seat":0,"view":"A","leave":true}`:                         `not ["leave" "view"]`,
		`{"step":1,"seat":0,"veiw":"A"}`:                                      `unknown command "veiw"`,
		`{"step":0,"seat":0,"view":"A"}`:                                      "step: want a whole number from 1",
		`{"step":1,"seat":2,"view":"A"}`:                                      "seat: want a whole number from 0 to 1, not 2",
		`{"step":1,"view":"A"}`:                                               "seat: this key is missing",
		`{"step":1,"seat":0,"view":"Z"}`:                                      `view: there is no planet named "Z"`,
		`{"step":1,"seat":0,"resign":false}`:                                  "resign: want true, not false",
		`{"step":1,"seat":0,"move":{"planet":"A","to":[4000,1]}}`:             "move.to: [4000, 1] is beyond the planet",
		`{"step":1,"seat":0,"move":{"planet":"A","to":[1e999999999,0]}}`:      "move.to[1]: want a number",
		`{"step":1,"seat":0,"attack":{"planet":"A"}}`:                         "want either a target or a part",
		`{"step":1,"seat":0,"stop":{"planet":"A","ships":[[5,1]]}}`:           "stop.ships[1]: want a run of ids",
		`{"step":1,"seat":0,"stop":{"planet":"A","ships":[1,4294967296]}}`:    "stop.ships[2]: want a whole number",
		`{"step":1,"seat":0,"stop":{"planet":"A","ships":"some"}}`:            `want "all" or a list of ids`,
		`{"step":1,"seat":0,"stop":{"planet":"A","ship":[1]}}`:                "stop.ship: unknown key",
		`{"step":1,"seat":0,"stance":{"planet":"A","stance":"flee"}}`:         `want one of "pursue", "guard", "hold"`,
		`{"step":1,"seat":0,"rally":{"planet":"A"}}`:                          "rally.to: this key is missing",
		`{"step":1,"settings":{"bundle":3}}`:                                  "settings.bundle: want a whole number from 4 to 10",
		`{"step":1,"seat":0,"settings":{}}`:                                   "seat: unknown key",
		`{"step":1,"seat":0,"join":"` + strings.Repeat("x", 70_000) + `"}`:    "the limit is 65536",
		`{"step":1,"seat":0,"view":` + strings.Repeat("[", 1_000_000) + `"A"`: "not JSON",
	} {
		if _, _, err := g.ParseLine([]byte(line)); !errors.Is(err, galaxy.ErrCommand) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.70s: got %v, want %s", line, err, want)
		}
	}
}

func TestEncodeRefusesWhatAPeerWouldDrop(t *testing.T) {
	g := start(t, chain)
	for _, c := range []galaxy.Command{&galaxy.View{Planet: 5}, &galaxy.View{Planet: -1}, &galaxy.Move{To: fixed.At(5000, 0)}} {
		if _, err := g.Encode(c); !errors.Is(err, galaxy.ErrCommand) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
	if _, err := g.EncodeSettings(galaxy.Settings{Bundle: 11}); !errors.Is(err, galaxy.ErrCommand) {
		t.Errorf("a bundle of 11 gave %v", err)
	}
}

// decoded returns a command as a peer reads it.
func decoded(t fataler, g *galaxy.Galaxy, c galaxy.Command) (command galaxy.Command, size int) {
	t.Helper()
	data, err := g.Encode(c)
	if err != nil {
		t.Fatalf("%v", err)
	}
	line := string(g.AppendLine(nil, 1, lockstep.Entry{Kind: lockstep.Command, Data: data}))
	if command, err = g.ParseCommand([]byte(strings.Replace(line, `"step":1,"seat":0,`, "", 1))); err != nil {
		t.Fatalf("%v", err)
	}
	return command, len(data)
}

func TestShipSetsSurviveEncoding(t *testing.T) {
	g := start(t, chain)
	rapid.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOf(rapid.OneOf(rapid.Uint32Range(0, 80), rapid.Uint32(), rapid.Uint32Min(1<<32-40))).Draw(t, "ids")
		var chosen []planet.ShipID
		for _, id := range ids {
			chosen = append(chosen, planet.ShipID(id))
		}
		command, _ := decoded(t, g, &galaxy.Stop{Ships: galaxy.ShipsOf(chosen...)})
		for _, id := range chosen {
			for _, near := range []planet.ShipID{id - 1, id, id + 1} {
				if got := command.(*galaxy.Stop).Ships.Has(near); got != slices.Contains(chosen, near) {
					t.Fatalf("Has(%d) is %t", near, got)
				}
			}
		}
	})
}

func TestOrdersOfTenThousandShipsAreSmall(t *testing.T) {
	g, dice := start(t, chain), rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct{ among, limit int }{{10_000, 12}, {20_000, 2600}, {galaxy.MaxShips, 31_000}} {
		var ids []planet.ShipID
		for i, gap := 0, c.among/10_000; i < 10_000; i++ {
			ids = append(ids, planet.ShipID(1+i*gap+dice.IntN(gap)))
		}
		order := &galaxy.Stop{Ships: galaxy.ShipsOf(ids...)}
		if got, size := decoded(t, g, order); size > c.limit || !reflect.DeepEqual(got, order) {
			t.Errorf("10,000 ships among %d take %d bytes, or came back changed", c.among, size)
		}
	}
}

func TestSelectSpansTheShipsThatAnOrderSkips(t *testing.T) {
	g := start(t, chainWar{Planets: 1, Ships: 400, Players: 1}.toml())
	idle(g, 200)
	west := func(s planet.Ship) bool { return s.Pos.X < 0 }
	set := g.Select(0, 0, west)
	for _, ship := range ships(g, 0) {
		if ship.Faction == 0 && set.Has(ship.ID) != west(ship) {
			t.Fatalf("the set is wrong about %+v", ship)
		}
	}
	_, size := decoded(t, g, &galaxy.Stop{Ships: g.Select(0, 0, func(planet.Ship) bool { return true })})
	if g.Totals().Deaths < 20 || size > 8 {
		t.Errorf("after %d deaths, selecting all takes %d bytes", g.Totals().Deaths, size)
	}
}

func TestOrdersReachOnlyTheSeatsOwnChosenShips(t *testing.T) {
	g := start(t, strings.Replace(chain, `planet = "Island", faction = "Red"`, `planet = "A", at = [3000, 0], faction = "Red"`, 1))
	step(t, g,
		`"seat": 0, "move": {"planet": "A", "ships": [[1, 4], [11, 99]], "to": [-3000, 0]}`,
		`"seat": 0, "attack": {"planet": "A", "ships": [5], "target": 12}`,
		`"seat": 0, "travel": {"planet": "A", "ships": [6], "to": "C"}`,
		`"seat": 0, "stop": {"planet": "A", "ships": [4]}`)
	want := map[planet.ShipID]planet.OrderKind{1: planet.Move, 2: planet.Move, 3: planet.Move, 5: planet.Attack, 6: planet.Travel}
	for _, ship := range ships(g, 0) {
		if ship.Order.Kind != want[ship.ID] {
			t.Errorf("ship %d has the order %+v", ship.ID, ship.Order)
		}
	}
}

func TestASenselessEntryLeavesNoTrace(t *testing.T) {
	g, quiet := start(t, chain), start(t, chain)
	for _, each := range []*galaxy.Galaxy{g, quiet} {
		step(t, each, `"seat": 0, "view": "D"`, `"seat": 1, "view": "D"`)
		idle(each, 3)
	}
	step(t, g,
		`"seat": 1, "stop": {"planet": "A"}`,
		`"seat": 0, "move": {"planet": "A", "ships": [11, 500], "to": [0, 0]}`,
		`"seat": 0, "attack": {"planet": "A", "target": 2}`,
		`"seat": 0, "attack": {"planet": "A", "target": 11}`,
		`"seat": 0, "travel": {"planet": "A", "to": "Island"}`,
		`"seat": 0, "travel": {"planet": "A", "to": "A"}`,
		`"seat": 0, "raw": ""`, `"seat": 0, "raw": "000009"`, `"seat": 0, "raw": "00000100"`, `"seat": 0, "raw": "0900"`,
		`"raw_host": "7b2262756e646c65223a337d"`)
	g.Step([]lockstep.Entry{{Kind: lockstep.Leave, Seat: 2}, {Kind: lockstep.Leave, Seat: -1}, {Kind: 99}})
	idle(quiet, 2)
	same(t, g, quiet)
}

func TestTravelTakesTheFewestWormholes(t *testing.T) {
	g := start(t, strings.Replace(chain, `{ name = "Island" }`, `{ name = "Island", links = ["A", "D"] }`, 1))
	if got := g.Route(0, 3); !slices.Equal(got, []int{4, 3}) {
		t.Errorf("the route from A to D is %v", got)
	}
	step(t, g, `"seat": 0, "travel": {"planet": "A", "to": "D"}`, `"seat": 1, "travel": {"planet": "Island", "to": "B"}`)
	for range 150 {
		if g.Step(nil); g.Planet(2).Len() > 0 {
			t.Fatal("ships came by C")
		}
	}
	if g.Planet(3).Len() == 0 || g.Planet(1).Len() == 0 || int64(g.Planet(3).Len()+g.Planet(1).Len())+g.Totals().Deaths != 20 {
		t.Errorf("the ships have not all arrived: %+v", g.Summary())
	}
}

// FuzzEntry holds any entry to this: it causes no panic, and its line has the same effect.
func FuzzEntry(f *testing.F) {
	for _, line := range sampleLines {
		_, e, _ := start(f, chain).ParseLine([]byte(line))
		f.Add(uint8(e.Kind-1), e.Data)
	}
	f.Fuzz(func(t *testing.T, kind uint8, data []byte) {
		g, other := start(t, chain), start(t, chain)
		e := lockstep.Entry{Kind: lockstep.EntryKind(kind%5 + 1), Data: data[:min(len(data), 10_000)]}
		_, again, err := g.ParseLine(g.AppendLine(nil, 1, e))
		if err != nil {
			t.Fatal(err)
		}
		g.Step([]lockstep.Entry{e})
		other.Step([]lockstep.Entry{again})
		same(t, g, other)
	})
}

func FuzzLine(f *testing.F) {
	for _, line := range sampleLines {
		f.Add([]byte(line))
	}
	g := start(f, chain)
	f.Fuzz(func(t *testing.T, line []byte) {
		if _, _, err := g.ParseLine(line); err != nil && !errors.Is(err, galaxy.ErrCommand) {
			t.Fatal(err)
		}
	})
}
