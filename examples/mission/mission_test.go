package main

import (
	"bytes"
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/locksteptest"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/view"
)

var config = galaxy.Config{Mods: []galaxy.Mod{mod}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func corefall() []byte { return must(config.Load("corefall", galaxy.Overrides{})) }

func entry(g *galaxy.Galaxy, seat int, c galaxy.Command) lockstep.Entry {
	return lockstep.Entry{Kind: lockstep.Command, Seat: seat, Data: must(g.Encode(c))}
}

func bots() func(int64, lockstep.Game) []lockstep.Entry {
	seated := []*galaxy.Bot{galaxy.NewBot(0, 1), galaxy.NewBot(1, 1)}
	return func(step int64, game lockstep.Game) []lockstep.Entry {
		g, seat := game.(*galaxy.Galaxy), int(step%2)
		return []lockstep.Entry{entry(g, seat, seated[seat].Act(g))}
	}
}

// Bots win about nine games in ten, so they have a few tries.
func TestBotsPlayTheStoryToItsEnd(t *testing.T) {
	for seed := range int64(4) {
		g, play := must(config.New(galaxy.Rules, must(config.Load("corefall", galaxy.Overrides{Seed: &seed})))), bots()
		var seen combat.EffectSet
		for !g.Over() && g.Steps() < 36_000 {
			g.Step(play(g.Steps(), g))
			for _, s := range g.Inspect(g.Seat(0).View).Ships() {
				seen |= s.Effects
			}
		}
		m, told := missionOf(g), g.Briefing(0)
		if told.Objectives[0].Done && len(g.Winners()) == 2 && m.levels[0] > 0 && len(told.Messages) >= 4 && seen.Has(combat.Stun) {
			return
		}
		t.Logf("at step %d the winners are %v, the effects seen %b, and the briefing %+v", g.Steps(), g.Winners(), seen, told)
	}
	t.Error("no game went through the whole story")
}

func TestABlinkGoesSoFarAndThenCoolsDown(t *testing.T) {
	g := must(config.New(galaxy.Rules, corefall()))
	const raider = 11
	g.Step(nil)
	from, jump := g.Inspect(0).Ship(raider-1).Pos, entry(g, 0, &blink{Ships: galaxy.ShipsOf(1, raider), To: fixed.At(3000, 0)})
	cruiser := g.Inspect(0).Ship(0).Pos
	g.Step([]lockstep.Entry{jump, jump})
	if far := g.Inspect(0).Ship(raider-1).Pos.Sub(from).Len() / fixed.Unit; far < 499 || far > 500 || g.Inspect(0).Ship(0).Pos != cruiser {
		t.Errorf("the raider jumped %d, and the cruiser is at %v", far, g.Inspect(0).Ship(0).Pos)
	}
}

func TestTheAlarmIsSetForEnemiesThatLandDuringARun(t *testing.T) {
	g := must(config.New(galaxy.Rules, corefall()))
	p, all := g.Edit(1), missionOf(g).abilities
	atPeace := all.NextAlarm(p)
	p.Expect(planet.Traveller{Ship: planet.Ship{Faction: missionOf(g).enemy}}, fixed.Pos{}, planet.Order{})
	if atPeace != 0 || all.NextAlarm(p) != castSteps {
		t.Errorf("it is set for %d, and then for %d", atPeace, all.NextAlarm(p))
	}
}

func TestAnArrivalThatAnotherModListensForIsNoDeath(t *testing.T) {
	listener := galaxy.Mod{Name: "listener", Start: func(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) { g.Listen(combat.ReportArrival) }}
	both := galaxy.Config{Mods: []galaxy.Mod{mod, listener}}
	g := must(both.New(galaxy.Rules, must(both.Load("corefall", galaxy.Overrides{}))))
	core := planet.Ship{ID: 9999, Faction: missionOf(g).enemy, Class: missionOf(g).core, Hull: 6000 * fixed.Point}
	g.Edit(5).Expect(planet.Traveller{Ship: core}, fixed.At(0, 900), planet.Order{})
	for range 50 {
		g.Step(nil)
	}
	if _, landed := g.Inspect(5).Find(core.ID); !landed || g.Over() {
		t.Errorf("landed is %v, and over %v", landed, g.Over())
	}
}

func TestTheModIsDeterministic(t *testing.T) {
	fought := false
	locksteptest.Run(t, locksteptest.Match{
		Definition: config.Definition(), Setup: corefall(), Steps: 2500, Entries: bots(),
		Read: func(game lockstep.Game) { fought = slices.Max(missionOf(game.(*galaxy.Galaxy)).levels) > 0 },
	})
	if !fought {
		t.Error("no research was earned")
	}
}

func TestLookingChangesNoBattle(t *testing.T) {
	var out bytes.Buffer
	args := []string{"fairness", "corefall", "--class=cruiser,carrier,raider,jammer", "--battles=20", "--steps=600", "--max-ratio=1.5"}
	if status := program.Run(t.Context(), args, nil, &out, &out); status != 0 {
		t.Errorf("the status is %d:\n%s", status, &out)
	}
}

func TestItsAssetsAreSound(t *testing.T) {
	if err := view.CheckAssets(assets); err != nil {
		t.Error(err)
	}
}
