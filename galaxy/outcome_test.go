package galaxy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
)

func TestOutcomesSayWhatBecameOfCommandsAndChangeNothing(t *testing.T) {
	scenario := chain + "class.gun = { hull = 1, speed = 0, radius = 1 }"
	scenario = strings.Replace(scenario, "spread = 100 },\n]", "spread = 100 },\n{ planet = 'A', faction = 'Blue', class = 'gun', count = 2 }]", 1)
	watched, unwatched := start(t, scenario), start(t, scenario)
	watched.WatchCommands(true)
	for _, c := range [][2]string{
		{`"move": {"planet": "A", "to": [0, 900]}`, "10 <nil>"},
		{`"travel": {"planet": "A", "ships": [[21, 22]], "to": "B"}`, "0 none of those ships can move"},
		{`"travel": {"planet": "A", "to": "Island"}`, "0 no wormholes lead there"},
		{`"travel": {"planet": "A", "ships": [[1, 3]], "to": "B", "queue": true}`, "3 <nil>"},
		{`"travel": {"planet": "A", "to": "Island", "queue": true}`, "0 no wormholes lead there"},
		{`"stance": {"planet": "B", "stance": "hold"}`, "0 the ships are no longer there"},
		{`"stop": {"planet": "B"}`, "0 the ships are no longer there"},
		{`"attack": {"planet": "A", "target": 11}`, "0 the target is no longer there"},
		{`"lineup": {"team": 1}`, "0 teams are chosen in the lobby"},
		{`"resign": true`, "0 <nil>"},
		{`"stop": {"planet": "A"}`, "0 you have resigned"},
	} {
		step(t, watched, `"seat": 0, `+c[0])
		step(t, unwatched, `"seat": 0, `+c[0])
		if o := watched.Outcomes(); len(o) != 1 || fmt.Sprint(o[0].Ships, o[0].Err) != c[1] || len(unwatched.Outcomes()) > 0 {
			t.Errorf("%s: got %+v, want %s", c[0], o, c[1])
		}
		same(t, watched, unwatched)
	}
}

func TestALineupCountsOnlyBeforeItsSeatIsTaken(t *testing.T) {
	g := load(t, galaxy.Config{Workers: 1}, "skirmish")
	choose := func(seat int, team planet.Team) lockstep.Entry {
		data, err := g.Encode(&galaxy.Lineup{Team: team, Difficulty: galaxy.Hard})
		if err != nil {
			t.Fatal(err)
		}
		return lockstep.Entry{Kind: lockstep.Command, Seat: seat, Data: data}
	}
	const neutral = 4
	openings := []lockstep.Entry{choose(1, 0), choose(2, neutral)}
	foreseen := g.Lineups([][]byte{nil, openings[0].Data, openings[1].Data})
	resign, _ := g.Encode(&galaxy.Resign{})
	g.Step(append(openings, lockstep.Entry{Kind: lockstep.Command, Seat: 3, Data: resign}, lockstep.Entry{Kind: lockstep.Join, Seat: 3, Data: []byte("Ada")}, choose(3, 0)))
	g = restore(t, load(t, galaxy.Config{Workers: 1}, "skirmish"), g)
	for seat, want := range []galaxy.Lineup{{Difficulty: galaxy.Normal}, {Difficulty: galaxy.Hard}, {Team: 2, Difficulty: galaxy.Normal}, {Team: 3, Difficulty: galaxy.Normal}} {
		if f := g.Faction(planet.Faction(seat)); f.Team != want.Team || f.Difficulty != want.Difficulty || f.Resigned || foreseen[seat] != want {
			t.Errorf("seat %d has %+v, and the lobby showed %v; want %v", seat, f, foreseen[seat], want)
		}
	}
}

func TestOverridingTheDifficulty(t *testing.T) {
	setup, err := resolve(chain, galaxy.Overrides{Difficulty: "easy"})
	if err != nil || open(t, galaxy.Config{}, setup).Faction(1).Difficulty != galaxy.Easy {
		t.Errorf("Red is not easy: %v", err)
	}
	for text, o := range map[string]galaxy.Overrides{"easy, normal": {Difficulty: "brutal"}, "rules 2": {Difficulty: "easy", Rules: 1}} {
		if _, err := resolve(chain, o); err == nil || !strings.Contains(strings.ReplaceAll(err.Error(), `"`, ""), text) {
			t.Errorf("%+v got %v, which lacks %q", o, err, text)
		}
	}
}
