package economy_test

import (
	"fmt"
	"testing"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/locksteptest"
	"github.com/starstep-engine/starstep/rng"
)

// monkey returns a line that a careless player might send: well formed, and often senseless.
func monkey(dice rng.Source, g *galaxy.Galaxy) string {
	below := func(n int) int { return int(rng.Below(dice, uint32(n))) }
	planet := func() string { return g.Site(below(g.Planets())).Name }
	where := fmt.Sprintf(`"planet": %q`, g.Site(below(2)*below(g.Planets())).Name)
	ships := fmt.Sprintf(`%s, "ships": [[%d, %d]]`, where, 1+below(40), 41+below(200))
	cell := fmt.Sprintf(`%s, "cell": [%d, %d, %d]`, where, below(9)-54, below(9)-4, below(4))
	if below(40) == 0 {
		return fmt.Sprintf(`{"step": 1, "settings": {"bundle": %d, "coarse": %t, "bundle_tier2": %t, "balance": %t}}`,
			4+below(7), below(4) > 0, below(4) > 0, below(2) > 0)
	}
	commands := []string{
		fmt.Sprintf(`"view": %q`, planet()),
		fmt.Sprintf(`"move": {%s, "to": [%d, %d]}`, ships, below(3000)-1500, below(3000)-1500),
		fmt.Sprintf(`"attack": {%s, "target": %d}`, ships, 1+below(240)),
		fmt.Sprintf(`"stop": {%s}`, ships),
		fmt.Sprintf(`"travel": {%s, "to": %q}`, ships, planet()),
		fmt.Sprintf(`"build": {%s, "part": %q}`, cell, []string{"foundation", "pillar", "wall", "floor", "furnace"}[below(5)]),
		fmt.Sprintf(`"demolish": {%s}`, cell),
		fmt.Sprintf(`"repair": {%s}`, cell),
		fmt.Sprintf(`"craft": {%s, "product": "fighter", "count": 2}`, cell),
		[]string{`"leave": true`, `"vacant": true`, `"join": "Ada"`, `"join": "Ada"`}[below(4)],
	}
	return fmt.Sprintf(`{"step": 1, "seat": %d, %s}`, below(2), commands[below(len(commands))])
}

// Whatever players send, the game can be saved after any step and goes on the same from there.
func TestRandomCommandsLeaveAStateThatRestores(t *testing.T) {
	config := galaxy.Config{Mods: []galaxy.Mod{economy.Mod()}, Workers: 1}
	setup, err := config.Load("../testdata/scenarios/tour.toml", galaxy.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(6) {
		dice := rng.Quality(seed)
		locksteptest.Run(t, locksteptest.Match{
			Definition: config.Definition(), Setup: setup, Steps: 300,
			Entries: func(_ int64, game lockstep.Game) (entries []lockstep.Entry) {
				g := game.(*galaxy.Galaxy)
				for range rng.Below(&dice, 2+uint32(seed%3)) * rng.Below(&dice, 2) {
					_, entry, err := g.ParseLine([]byte(monkey(&dice, g)))
					if err != nil {
						t.Fatal(err)
					}
					entries = append(entries, entry)
				}
				return entries
			},
		})
	}
}
