package locksteptest_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/locksteptest"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

const brawl = `
faction = [{ name = "Blue", control = "player", view = "Aster" }, { name = "Red", control = "ai", planner = "tally" }]
planet = [{ name = "Aster" }, { name = "Briar" }]
fleet = [
  { planet = "Briar", faction = "Blue", class = "fighter", count = 9, spread = 50 },
  { planet = "Briar", faction = "Red", class = "fighter", count = 9, spread = 50 },
]`

// tally is a system, a planner and a command. It counts Briar's events in one of those roles.
type tally struct {
	reader string
	events int64
}

func (c *tally) count(role string, p planet.Reader) {
	if role == c.reader {
		p.System("tally").(*tally).events += int64(len(p.Events()))
	}
}

func (c *tally) Describe(v *state.Visitor) { state.Int(v, "events", &c.events) }
func (c *tally) Run(p *planet.Planet)      { c.count("system", p.Reader()) }
func (*tally) Name() string                { return "tally" }
func (*tally) Fields(*galaxy.Fields)       {}

func (c *tally) Apply(g *galaxy.Galaxy, _ planet.Faction) { c.count("command", g.Edit(1).Reader()) }

func (c *tally) Plan(g *galaxy.Galaxy, _ planet.Faction, _ int) {
	c.count("planner", g.Edit(1).Reader())
}

func TestARuleThatReadsEventsIsCaught(t *testing.T) {
	for _, test := range []struct {
		name, reader string
		watches      bool // the mod turns the events on, as if no page could turn them off
		reason       string
	}{
		{name: "nobody reads them"},
		{"a system", "system", false, "it is watched"},
		{"a command", "command", false, "it is watched"},
		{"a planner", "planner", false, "it is watched"},
		{"a system that watches for itself", "system", true, "it is not watched"},
	} {
		t.Run(test.name, func(t *testing.T) {
			config := galaxy.Config{Workers: 1, Mods: []galaxy.Mod{{
				Name:     "tally",
				Commands: []func() galaxy.Command{func() galaxy.Command { return &tally{reader: test.reader} }},
				Planners: []galaxy.PlannerKind{{Name: "tally", Version: 1, New: func() galaxy.Planner { return &tally{reader: test.reader} }}},
				Start: func(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) {
					g.Edit(1).Attach("tally", &tally{reader: test.reader})
					g.Watch(1, test.watches)
				},
			}}}
			setup, err := config.Resolve("brawl", []byte(brawl), galaxy.Overrides{})
			if err != nil {
				t.Fatal(err)
			}
			_, err = locksteptest.Check(t, locksteptest.Match{
				Definition: config.Definition(), Setup: setup, Steps: 40,
				Entries: func(_ int64, game lockstep.Game) []lockstep.Entry {
					if test.reader != "command" {
						return nil
					}
					data, _ := game.(*galaxy.Galaxy).Encode(&tally{}) // it has no fields to refuse
					return []lockstep.Entry{{Kind: lockstep.Command, Data: data}}
				},
			})
			found, caught := errors.AsType[*replays.Mismatch](err)
			if test.reader == "" && err == nil {
				return
			}
			if !caught || test.reader == "" || !strings.Contains(found.Reason, test.reason) || !strings.Contains(found.Reason, "Planet.Events") {
				t.Errorf("got %v, want %q", err, test.reason)
			}
		})
	}
}
