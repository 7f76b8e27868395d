package view

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience bounds every wait. Only a test that fails uses it up.
const patience = 90 * time.Second

// The planets of testdata/outpost.toml.
const (
	aster = iota
	zenith
	brawl
	calm
	far
)

var config = galaxy.Config{Mods: []galaxy.Mod{economy.Mod(), flagsMod}, Workers: 1}

// flagsMod is a game's own mechanic: each planet can have one flag planted on it.
var flagsMod = galaxy.Mod{
	Name: "flags", Version: 1, Keys: []string{"flags"},
	Commands: []func() galaxy.Command{func() galaxy.Command { return new(plant) }},
	Start: func(g *galaxy.Galaxy, _ int, scenario *galaxy.Fields) {
		scenario.Table("flags", func(*galaxy.Fields) {})
		for i := range g.Planets() {
			g.Edit(i).Attach("flags", new(flagpole))
		}
	},
}

type flagpole struct {
	planted bool
	at      fixed.Pos
}

func (*flagpole) Run(*planet.Planet) {}

func (f *flagpole) Describe(v *state.Visitor) {
	v.Bool("planted", &f.planted)
	state.Int(v, "x", &f.at.X)
	state.Int(v, "y", &f.at.Y)
}

func flagpoleOn(p *planet.Planet) *flagpole { return p.System("flags").(*flagpole) }

type plant struct {
	planet int
	at     fixed.Pos
}

func (*plant) Name() string { return "plant" }

func (c *plant) Fields(f *galaxy.Fields) {
	f.Planet("planet", &c.planet)
	f.Pos("at", &c.at)
}

func (c *plant) Apply(g *galaxy.Galaxy, _ planet.Faction) {
	*flagpoleOn(g.Edit(c.planet)) = flagpole{true, c.at}
}

func (c *plant) Check(g *galaxy.Galaxy, _ planet.Faction) error {
	if flagpoleOn(g.Planet(c.planet)).planted {
		return errors.New("a flag stands here already")
	}
	return nil
}

var flagsView = Extension{
	Markers: func(g *galaxy.Galaxy, at int, mark func(Marker)) {
		if pole := flagpoleOn(g.Planet(at)); pole.planted {
			mark(Marker{Shape: Star, Pos: pole.at, Radius: 30 * fixed.Unit, Neutral: true})
		}
	},
	Actions: []Action{{Name: "Plant", Aimed: true, Command: func(_ *galaxy.Galaxy, use Use) (galaxy.Command, error) {
		return &plant{use.Planet, use.Pos}, nil
	}}},
}

// check fails the test at an error, as in check(f())(t).
func check[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func identity(t testing.TB, scenario string) lockstep.Identity {
	return config.Definition().Identity(check(config.Load(filepath.Join("testdata", scenario+".toml"), galaxy.Overrides{}))(t))
}

func closing[T interface{ Close() error }](t testing.TB, c T) T {
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
	return c
}

func solo(t testing.TB, scenario string, opts netsync.HostOptions) *netsync.Match {
	return closing(t, check(netsync.Solo(config.Definition(), identity(t, scenario), opts))(t))
}

func play(t testing.TB, match *netsync.Match, extension Extension) *Server {
	return closing(t, check(Play(match, extension))(t))
}

// await returns once the match's galaxy passes a test.
func await(t testing.TB, match *netsync.Match, what string, holds func(g *galaxy.Galaxy) bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	if err := match.Await(ctx, func(netsync.Status) (held bool) {
		match.Read(func(game lockstep.Game, _ int64) { held = holds(game.(*galaxy.Galaxy)) })
		return held
	}); err != nil {
		t.Fatalf("waited in vain until %s: %v", what, err)
	}
}

// recordedSteps is the length of the replay that watch serves. In its first step Blue's fighters set
// off to the east, and in step 100 Blue views Brawl.
const recordedSteps = 200

func watch(t testing.TB, resume Resumer) *Server {
	id := identity(t, "outpost")
	g := check(config.New(id.Rules, id.Setup))(t)
	commands := map[int64]galaxy.Command{
		1:   &galaxy.Move{Planet: aster, Ships: galaxy.ShipsOf(1, 2, 3), To: fixed.At(3000, 0)},
		100: &galaxy.View{Planet: brawl},
	}
	var file bytes.Buffer
	w := check(replays.NewWriter(&file, id))(t)
	for step := int64(1); step <= recordedSteps; step++ {
		var entries []lockstep.Entry
		if c := commands[step]; c != nil {
			entries = append(entries, lockstep.Entry{Kind: lockstep.Command, Data: check(g.Encode(c))(t)})
		}
		g.Step(entries)
		w.Step(step, entries, g.Hash())
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	r := check(replays.Read(bytes.NewReader(file.Bytes()), int64(file.Len())))(t)
	player := check(replays.NewPlayer(config.Definition(), r))(t)
	return closing(t, check(Watch(player, resume, flagsView))(t))
}

// resumeAlone is a Resumer whose matches end with the test.
func resumeAlone(t testing.TB) Resumer {
	id := identity(t, "outpost")
	return func(g *galaxy.Galaxy, seat int) (*netsync.Match, error) {
		saved := netsync.Saved{Step: g.Steps(), Snapshot: state.Save(g), Names: make([]string, g.Seats())}
		saved.Names[seat] = "Ada"
		match, err := netsync.Solo(config.Definition(), id, netsync.HostOptions{Options: netsync.Options{Name: "Ada"}, Resume: &saved})
		if err == nil {
			closing(t, match)
		}
		return match, err
	}
}
