package botcmd

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/view"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var config = galaxy.Config{Mods: []galaxy.Mod{economy.Mod()}, Workers: 1}

func open(scenario string) *galaxy.Galaxy {
	return must(config.New(galaxy.Rules, must(config.Resolve("test", []byte(scenario), galaxy.Overrides{}))))
}

func duel() *galaxy.Galaxy {
	return must(config.New(galaxy.Rules, must(config.Load("duel", galaxy.Overrides{}))))
}

var marking = view.Extension{Markers: func(g *galaxy.Galaxy, at int, mark func(view.Marker)) {
	mark(view.Marker{Shape: view.Ring, Neutral: true, Radius: fixed.Dist(g.Inspect(at).Len()) * fixed.Unit})
}}

// watcher is an observer of everything, with its galaxy.
type watcher struct {
	*Observer
	g *galaxy.Galaxy
}

func watch(g *galaxy.Galaxy, seat int) watcher {
	o := NewObserver(g, seat, marking)
	o.Grant(g, Wish{With: Topics()})
	return watcher{o, g}
}

// run plays some steps, with JSON lines in the first, and returns the observation after them.
func (w watcher) run(steps int, lines ...string) string {
	var entries []lockstep.Entry
	for _, line := range lines {
		_, e, err := w.g.ParseLine([]byte(`{"step":1,` + line + `}`))
		entries = append(entries, must(e, err))
	}
	for range steps {
		w.Listen(w.g)
		w.g.Step(entries)
		w.Gather(w.g)
		entries = nil
	}
	return string(w.Append(nil, w.g, "observation"))
}

type object = map[string]any

func planetsOf(t *testing.T, line string) map[string]object {
	t.Helper()
	var all struct{ Planets []object }
	if err := json.Unmarshal([]byte(line), &all); err != nil || strings.Index(line, "\n") != len(line)-1 {
		t.Fatalf("not one line of JSON: %v\n%s", err, line)
	}
	byName := map[string]object{}
	for _, p := range all.Planets {
		byName[p["name"].(string)] = p
	}
	return byName
}

func tableOf(t *testing.T, planet object, name string) (all []object) {
	t.Helper()
	table, _ := planet[name].([]any)
	for _, row := range table {
		cells, named := row.([]any), object{}
		if len(cells) != len(columns[name]) {
			t.Fatalf("%s has the row %v for the columns %v", name, row, columns[name])
		}
		for i, column := range columns[name] {
			named[column] = cells[i]
		}
		all = append(all, named)
	}
	return all
}

func TestEveryTableIsAsTheHelloAndTheManualSay(t *testing.T) {
	aster := planetsOf(t, watch(duel(), 0).run(90, `"seat":0,"travel":{"planet":"Aster","ships":[1],"to":"Briar"}`))["Aster"]
	manual := string(must(os.ReadFile("../../../docs/bots.md")))
	for name, cells := range columns {
		if name != "inbound" && len(tableOf(t, aster, name)) == 0 {
			t.Errorf("Aster has no %s", name)
		}
		if want := "`" + strings.Join(cells, "`, `") + "`"; !strings.Contains(manual, want) {
			t.Errorf("the manual does not give %s the columns %s", name, want)
		}
	}
}

func TestOrdersShowOnlyForTheTeam(t *testing.T) {
	line := watch(duel(), 0).run(1,
		`"seat":0,"move":{"planet":"Aster","ships":[1],"to":[-0.5,12.25]}`,
		`"seat":0,"travel":{"planet":"Aster","ships":[2],"to":"Willow"}`,
		`"seat":0,"attack":{"planet":"Aster","ships":[3],"target":100}`,
		`"seat":1,"move":{"planet":"Aster","to":[0,0]}`)
	planets := planetsOf(t, line)
	want := map[float64]string{1: "guard move [-0.5 12.25]", 2: "guard travel Willow", 3: "guard attack 100", 4: "guard idle <nil>", 100: "<nil> <nil> <nil>"}
	for _, s := range tableOf(t, planets["Aster"], "ships") {
		if id := s["id"].(float64); want[id] == fmt.Sprintf("%v %v %v", s["stance"], s["order"], s["goal"]) {
			delete(want, id)
		}
	}
	if len(want) > 0 {
		t.Errorf("missing: %v", want)
	}
	for name, secrets := range map[string]int{"Aster": 3, "Zenith": 0} {
		bases := string(must(json.Marshal(planets[name]["bases"])))
		if got := strings.Count(bases, "stock") + strings.Count(bases, "power") + strings.Count(bases, "queue"); got != secrets || !strings.Contains(bases, "station") {
			t.Errorf("the bases of %s are %s", name, bases)
		}
	}
}

const twoPlanets = `
settings = { fog = true }
faction = [{ name = "Blue", control = "player", stance = "hold" }, { name = "Red", control = "player", stance = "hold" }, { name = "Grey", control = "none", neutral = true }]
planet = [{ name = "Near", links = ["Far"] }, { name = "Far" }]
[class.ghost]
hull = 500
speed = 1000
radius = 4
cloaked = true
`

func fleet(planet, faction, class string, count int) string {
	return fmt.Sprintf("[[fleet]]\nplanet = %q\nfaction = %q\nclass = %q\ncount = %d\nspread = 100\n", planet, faction, class, count)
}

// Two wars that differ only in what is hidden must look the same, byte for byte.
func TestWhatFogAndCloaksHideChangesNoByte(t *testing.T) {
	shared := twoPlanets + fleet("Near", "Blue", "fighter", 1) + fleet("Far", "Red", "turret", 1)
	secrets := fleet("Far", "Red", "ghost", 5) + fleet("Far", "Red", "frigate", 9) + fleet("Far", "Grey", "fighter", 9) +
		"[[base]]\nplanet = 'Far'\nfaction = 'Red'\nat = [0, 900]\n"
	plain := fleet("Far", "Red", "ghost", 1) + fleet("Far", "Red", "frigate", 1) + fleet("Far", "Grey", "turret", 1) +
		"[[base]]\nplanet = 'Far'\nfaction = 'Red'\nat = [0, -900]\n"
	probes := []string{
		`"seat":0,"attack":{"planet":"Far","target":9}`,
		`"seat":0,"demolish":{"planet":"Far","cell":[0,45,0]}`,
		`"seat":0,"view":"Far"`,
	}
	look := func(scenario string, seat int, lines ...string) (all string) {
		w := watch(open(scenario), seat)
		w.markers = nil // the test's own counts every ship
		all = string(w.appendHello(nil, w.g, true)) + w.run(10, lines...)
		for range 8 {
			all += w.run(10)
		}
		return all
	}
	sneak := `"seat":1,"travel":{"planet":"Far","ships":[[3,7]],"to":"Near"}`
	a, b := look(shared+secrets, 0, append(probes, sneak)...), look(shared+plain, 0, probes...)
	if a != b || strings.Count(a, "that planet is out of sight") != 2 {
		t.Errorf("the seat sees\n%s\nand\n%s", a, b)
	}
	if all := look(shared+secrets, -1, sneak); !strings.Contains(all, `"arrival"`) || !strings.Contains(all, `"death"`) {
		t.Errorf("a spectator sees nothing to hide:\n%s", all)
	}
}

func TestAShotDoesNotFollowAShipIntoItsCloak(t *testing.T) {
	g := open(twoPlanets + "range = 300\ndamage = 1\nreload = 100\nshot_speed = 900\n" +
		"[class.mortar]\nhull = 100\nspeed = 0\nradius = 4\nrange = 900\ndamage = 1\nreload = 0.5\nshot_speed = 3\n" +
		fleet("Near", "Blue", "mortar", 1) + fleet("Near", "Red", "ghost", 1))
	blue := watch(g, 0)
	near := planetsOf(t, blue.run(70))["Near"]
	all := planetsOf(t, watch(g, -1).run(0))["Near"]
	if len(tableOf(t, near, "ships")) != 1 || len(tableOf(t, near, "shots")) != 0 || len(tableOf(t, all, "shots")) == 0 {
		t.Errorf("Blue sees %v\nof %v", near, all)
	}
}

func TestEventsComeOnceHoweverSeldomTheyAreObserved(t *testing.T) {
	for _, every := range []int{1, 7, 70} {
		w, deaths := watch(duel(), -1), int64(0)
		for i := range 210 / every {
			var lines []string
			if i == 0 {
				lines = []string{`"seat":0,"view":"Crux"`} // which leaves Aster's battle to the background
			}
			for _, p := range planetsOf(t, w.run(every, lines...)) {
				for _, e := range tableOf(t, p, "events") {
					if e["kind"] == "death" {
						deaths++
					}
				}
			}
		}
		if want := w.g.Totals().Deaths; deaths != want || want == 0 {
			t.Errorf("every %d steps: %d deaths, want %d", every, deaths, want)
		}
	}
}

func TestEventsPastTheLimitAreCounted(t *testing.T) {
	w := watch(duel(), 0)
	w.events = maxEvents
	if line := w.run(100); !strings.Contains(line, `"dropped_events":`) || strings.Contains(line, `"shot"`) {
		t.Errorf("got %.300s", line)
	}
	if line := w.run(10); strings.Contains(line, `"dropped_events":`) || !strings.Contains(line, `"shot"`) {
		t.Errorf("next came %.300s", line)
	}
}

func TestAWishChoosesPlanetsAndTopics(t *testing.T) {
	for wish, want := range map[string]string{
		`{}`:                   "7 planets, 7 with ships, 0 with shots",
		`{"planets":["Crux"]}`: "7 planets, 1 with ships, 0 with shots",
		`{"planets":["Aster","Yarrow"],"with":["shots"]}`: "2 planets, 0 with ships, 1 with shots",
		`{"planets":[],"with":[]}`:                        "0 planets, 0 with ships, 0 with shots",
	} {
		w := watch(duel(), 0)
		w.Grant(w.g, *must(question{galaxy: w.g}.read([]byte(`{"observe":`+wish+`}`), nil)).wish)
		line := w.run(1)
		got := fmt.Sprintf("%d planets, %d with ships, %d with shots", len(planetsOf(t, line)), strings.Count(line, `"ships":`), strings.Count(line, `"shots":`))
		if got != want {
			t.Errorf("%s gives %s, want %s", wish, got, want)
		}
	}
}

func TestAnAnswerIsCutAtItsLimits(t *testing.T) {
	var ids []string
	for id := range 10_000 {
		ids = append(ids, fmt.Sprint(1+id*1000))
	}
	large := `{"stop":{"planet":"Aster","ships":[` + strings.Join(ids, ",") + `]}}`
	g := duel()
	for command, want := range map[string]int{`{"view":"Crux"}`: maxCommands, large: maxCommandBytes / len(must(encode(g, []byte(large))))} {
		sent := 0
		line := `{"commands":[` + strings.Join(slices.Repeat([]string{command}, want+3), ",") + `]}`
		a := must(question{galaxy: g}.read([]byte(line), func([]byte) error { sent++; return nil }))
		if sent != want || len(a.refused) != 1 || !strings.HasSuffix(a.refused[0].Error, "the last 3 were dropped") {
			t.Errorf("%d commands went, want %d; refused: %s", sent, want, a.refused)
		}
	}
}

func TestADistanceIsWrittenToTheNearestHundredth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := fixed.Dist(rapid.Int32().Draw(t, "d"))
		text := strings.TrimSuffix(string(rows{}.dist(d)), ",")
		if got, err := strconv.ParseFloat(text, 64); err != nil || !json.Valid([]byte(text)) || math.Abs(got-units(d)) > 0.005001 {
			t.Fatalf("%v is written %s", d, text)
		}
	})
}
