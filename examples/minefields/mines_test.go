package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/cli"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/locksteptest"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
	"github.com/starstep-engine/starstep/view"
)

var config = galaxy.Config{Mods: []galaxy.Mod{mod}}

// must is for what fails only if the test itself is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func entry(g *galaxy.Galaxy, c galaxy.Command) []lockstep.Entry {
	return []lockstep.Entry{{Kind: lockstep.Command, Data: must(g.Encode(c))}}
}

func markers(g *galaxy.Galaxy, at int) (n int) {
	page.Markers(g, at, func(view.Marker) { n++ })
	return n
}

// standoff has 100 mine layers whose guns reach nothing, among enemies who cannot move.
func standoff(viewed string) *galaxy.Galaxy {
	return must(config.New(galaxy.Rules, must(config.Resolve("standoff", []byte(`
		faction = [{ name = "Blue", control = "player", view = "`+viewed+`" }, { name = "Red", control = "none" }]
		planet = [{ name = "Aster" }, { name = "Briar" }]
		class.layer = { hull = 1, speed = 0, radius = 1, damage = 1, range = 1, reload = 1, shot_speed = 1 }
		class.hulk = { hull = 1000, speed = 0, radius = 1 }
		fleet = [
		  { planet = "Aster", faction = "Blue", class = "layer", count = 100, spread = 50 },
		  { planet = "Aster", faction = "Red", class = "hulk", count = 1, at = [100, 0] },
		]
		mines = { load = 1, reach = 200, damage = 1 }
	`), galaxy.Overrides{}))))
}

func TestMinesGoOffAtTheSameRateWhereNobodyLooks(t *testing.T) {
	for _, viewed := range []string{"Aster", "Briar"} {
		g := standoff(viewed)
		g.Step(entry(g, &lay{Ships: galaxy.AllShips()}))
		for g.Steps() < 20 {
			g.Step(nil)
		}
		// About a third of the mines are left after two seconds, and each of the others did its damage.
		left, hull := markers(g, 0), g.Inspect(0).Census()[1].Hull
		if left < 20 || left > 52 || hull != int64(900+left)*int64(fixed.Point) {
			t.Errorf("viewing %s: %d mines are left, and the hulk has %d hundredths of hull", viewed, left, hull)
		}
	}
}

func TestMinesCatchAShipThatCrossesThemWithinOneRun(t *testing.T) {
	var left [2]int
	for i, viewed := range []string{"Aster", "Briar"} {
		// The dart is in reach for about three steps, and far away at the end of every second.
		g := must(config.New(galaxy.Rules, must(config.Resolve("dash", []byte(`
			settings = { balance = false }
			faction = [{ name = "Blue", control = "player", view = "`+viewed+`" }, { name = "Red", control = "none" }]
			planet = [{ name = "Aster" }, { name = "Briar" }]
			class.layer = { hull = 1, speed = 0, radius = 1, damage = 0.01, range = 1, reload = 1, shot_speed = 1 }
			class.dart = { hull = 1000, speed = 1000, radius = 1 }
			fleet = [
			  { planet = "Aster", faction = "Blue", class = "layer", count = 100, spread = 50 },
			  { planet = "Aster", faction = "Red", class = "dart", count = 1, at = [-1500, 0], to = [1500, 0] },
			]
			mines = { reach = 150, damage = 1 }
		`), galaxy.Overrides{}))))
		lay := entry(g, &lay{Ships: galaxy.AllShips()})
		for g.Step(slices.Concat(lay, lay)); g.Steps() < 40; {
			g.Step(nil)
		}
		left[i] = markers(g, 0)
	}
	// Each of 200 mines has three chances in twenty.
	if slices.Min(left[:]) < 155 || slices.Max(left[:]) > 187 {
		t.Errorf("%d mines are left viewed, and %d unviewed", left[0], left[1])
	}
}

func TestAShipLaysOnlyWhatItCarries(t *testing.T) {
	g := standoff("Briar")
	order := entry(g, must(page.Actions[0].Command(g, view.Use{Ships: galaxy.ShipsOf(1, 2, 3, 101)})))
	g.Step(slices.Concat(order, order))
	if laid := markers(g, 0); laid != 3 {
		t.Errorf("three layers with a mine each laid %d", laid)
	}
}

func TestTheModIsDeterministic(t *testing.T) {
	mined := false
	locksteptest.Run(t, locksteptest.Match{
		Definition: config.Definition(),
		Setup:      must(config.Load("ambush", galaxy.Overrides{})),
		Steps:      450,
		Entries: func(step int64, game lockstep.Game) []lockstep.Entry {
			switch step {
			case 1:
				return []lockstep.Entry{{Kind: lockstep.Vacant, Seat: 1}}
			case 60:
				return entry(game.(*galaxy.Galaxy), &galaxy.Travel{Ships: galaxy.AllShips(), To: 1})
			}
			return nil
		},
		Read: func(game lockstep.Game) { mined = markers(game.(*galaxy.Galaxy), 1) > 0 || mined },
	})
	if !mined {
		t.Error("the sapper laid no mine at its home")
	}
}

func TestASnapshotCannotGiveAMineToNobody(t *testing.T) {
	g := standoff("Aster")
	g.Edit(0).System("mines").(*minefield).mines = []mine{{owner: 9}}
	if err := state.Load(standoff("Aster"), state.Save(g)); err == nil {
		t.Error("it was loaded")
	}
}

func TestADesyncReportNamesTheMine(t *testing.T) {
	// The guest has a bug: it lays its mines a little to the side.
	buggy := mod
	buggy.Commands = []func() galaxy.Command{func() galaxy.Command { return &layAskew{} }}
	def := config.Definition()
	options := netsync.Options{Listen: "127.0.0.1:0", Dir: t.TempDir()}
	id := def.Identity(must(config.Load("ambush", galaxy.Overrides{})))
	host := must(netsync.Host(t.Context(), def, id, netsync.HostOptions{Options: options, LastStep: 30}))
	defer host.Close()
	guest := must(netsync.Join(t.Context(), galaxy.Config{Mods: []galaxy.Mod{buggy}}.Definition(),
		host.Status().Invite, netsync.JoinOptions{Options: options}))
	defer guest.Close()
	if err := host.Send(must(must(config.New(id.Rules, id.Setup)).Encode(&lay{Ships: galaxy.ShipsOf(1)}))); err != nil {
		t.Fatal(err)
	}

	<-host.Done()
	desyncs := host.Stats().Desyncs
	if len(desyncs) == 0 {
		t.Fatalf("no desync was found: %v", host.Err())
	}
	if report := string(must(os.ReadFile(desyncs[0].Report))); !strings.Contains(report, "mines/laid[0]/x: ") {
		t.Errorf("the report does not name the mine:\n%s", report)
	}
}

type layAskew struct{ lay }

func (c *layAskew) Apply(g *galaxy.Galaxy, by planet.Faction) {
	c.lay.Apply(g, by)
	g.Edit(c.Planet).System("mines").(*minefield).mines[0].pos.X++
}

func TestTheProgramRecordsAndVerifiesWhatStarstepCannot(t *testing.T) {
	replay := filepath.Join(t.TempDir(), "ambush.replay")
	run := func(p cli.Program, status int, want string, args ...string) {
		t.Helper()
		var out bytes.Buffer
		orders := strings.NewReader(`{"step": 5, "seat": 0, "lay": {"planet": "Aster"}}`)
		if got := p.Run(t.Context(), args, orders, &out, &out); got != status || !strings.Contains(out.String(), want) {
			t.Errorf("%v: want status %d and %q, got status %d and:\n%s", args, status, want, got, &out)
		}
	}
	run(program, 0, "hash", "run", "ambush", "--steps=100", "--commands=-", "--record", replay)
	run(program, 0, `"lay"`, "replay", "commands", replay)
	run(program, 0, `"ok":true`, "verify", "--json", replay)
	run(cli.Program{}, 2, `the mod "mines", which this program lacks`, "verify", replay)
}
