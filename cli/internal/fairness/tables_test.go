//go:build system

package fairness

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
)

// ordinary is classes for a test to make awkward. Each line is a class's name and some of its keys.
const ordinary = `
	scout: hull = 300; speed = 70; radius = 3; range = 180; damage = 9; reload = 0.8; shot_speed = 500; accuracy = 0.75
	mortar: hull = 600; speed = 35; radius = 5; range = 170; damage = 36; reload = 3; shot_speed = 250; blast = 18
	lancer: hull = 450; speed = 30; radius = 7; range = 400; damage = 25; reload = 2.2; shot_speed = 800; accuracy = 0.875
	guard: hull = 800; speed = 30; radius = 9; range = 100; damage = 5; reload = 1; shot_speed = 500
	guard: field = 70; field_strength = 1000; gravity = 150; gravity_slow = 0.333`

// classTables returns such lines as TOML, in which a later value replaces an earlier one.
func classTables(lines string) string {
	values := map[string]string{}
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		name, keys, _ := strings.Cut(strings.TrimSpace(line), ": ")
		for assignment := range strings.SplitSeq(keys, "; ") {
			key, _, _ := strings.Cut(assignment, " ")
			values[name+"."+key] = "class." + name + "." + assignment
		}
	}
	return strings.Join(slices.Sorted(maps.Values(values)), "\n")
}

func TestLookingChangesNoBattleOfAwkwardClasses(t *testing.T) {
	for _, table := range []struct {
		name, bundle string
		flips        []int
		changes      string
	}{
		{"flipping the view", "10", []int{1, 3, 7, 30}, ""},
		{"an odd bundle", "7", nil, ""},
		{"very fast ships", "10", nil, "scout: speed = 900\nmortar: speed = 250"},
		{"very short ranges", "10", nil, "scout: range = 15\nmortar: range = 30\nlancer: range = 60"},
		{"very long ranges", "10", nil, "mortar: range = 700\nlancer: range = 2000"},
		{"reloads of 0.1 s and 10 s", "10", nil, "scout: reload = 0.1; damage = 1\nlancer: reload = 10; damage = 110"},
		{"slow shots", "10", []int{7}, "scout: shot_speed = 90\nmortar: shot_speed = 40\nlancer: shot_speed = 60"},
		{"turrets", "10", nil, "scout: speed = 0; range = 700\nlancer: speed = 0; range = 190"},
		{"frail ships", "10", nil, "scout: hull = 30\nmortar: hull = 60\nlancer: hull = 45"},
		{"effects with slow shots", "10", []int{7}, `
			scout: hull = 150; shot_speed = 90; effect = { kind = "expose", strength = 0.5, time = 1 }
			mortar: hull = 300; shot_speed = 60; effect = { kind = "stun", time = 1.5 }
			lancer: hull = 220; shot_speed = 120; effect = { kind = "slow", strength = 0.8, time = 3 }
			guard: shot_speed = 60; effect = { kind = "weaken", strength = 0.8, time = 2 }`},
		{"strong regeneration with slow shots", "10", nil, `
			scout: hull = 100; regen = 15; shot_speed = 120
			mortar: hull = 200; regen = 30; shot_speed = 60
			lancer: hull = 150; regen = 8; shot_speed = 150`},
		{"shields and armour", "10", nil, `
			scout: hull = 40; shield = 100; shield_regen = 60; shield_delay = 0.5; shot_speed = 150; against = { heavy = 0.5 }
			mortar: hull = 100; shield = 200; shield_regen = 20; shot_speed = 80; armour = "heavy"
			lancer: hull = 60; shield = 150; shield_regen = 150; shield_delay = 2; against = { heavy = 3 }`},
		{"cloaks", "10", nil, `
			scout: hull = 150; cloaked = true; shot_speed = 120
			mortar: hull = 300; effect = { kind = "reveal", time = 4 }
			lancer: hull = 220; cloaked = true; reload = 6; damage = 70; detect = 250
			guard: detect = 300`},
		{"auras", "10", nil, `
			scout: hull = 150; speed = 200; aura = { kind = "expose", strength = 1, radius = 150 }
			mortar: hull = 300; aura = { kind = "protect", strength = 0.5, radius = 30 }
			lancer: hull = 220; aura = { kind = "slow", strength = 0.7, radius = 250 }
			guard: aura = { kind = "stun", radius = 90 }`},
		{"carriers", "10", nil, `
			scout: hull = 60; speed = 150
			mortar: hull = 150
			lancer: hull = 120; drones = { class = "scout", count = 3, range = 600, rebuild = 4 }`},
	} {
		t.Run(table.name, func(t *testing.T) {
			scenario := "seed = 1\nplanet = [{ name = 'Aster' }]\nsettings.bundle = " + table.bundle + "\n"
			o := quick(scenario+classTables(ordinary+"\n"+strings.TrimSpace(table.changes)), galaxy.Rules)
			o.Config.Workers, o.Battles, o.Steps, o.Flips, o.MaxBias = 0, 40, 1500, table.flips, 4
			for _, r := range must(Measure(t.Context(), o)).Results {
				t.Logf("%s: error %.1f / noise %.1f = %.2f, bias %.1f", r.Mode, r.Error, r.Noise, r.Ratio, r.Bias)
				if !r.Comparable || r.Ratio > 1.25 || r.Bias > o.MaxBias {
					t.Errorf("%s is unfair: %#v", r.Mode, r.Pairings)
				}
			}
		})
	}
}
