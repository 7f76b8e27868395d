//go:build system

package fairness

import (
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

const unit, point = fixed.Unit, fixed.Point

// ordinary returns a scout, a mortar, a lancer and a guard, for a test to make awkward.
func ordinary() []planet.Class {
	return []planet.Class{
		{Name: "scout", Hull: 300 * point, Speed: 70 * unit, Radius: 3 * unit, Range: 180 * unit, Damage: 9 * point, Reload: 800, ShotSpeed: 500 * unit, Accuracy: fixed.Whole * 3 / 4},
		{Name: "mortar", Hull: 600 * point, Speed: 35 * unit, Radius: 5 * unit, Range: 170 * unit, Damage: 36 * point, Reload: 3000, ShotSpeed: 250 * unit, Accuracy: fixed.Whole, Blast: 18 * unit},
		{Name: "lancer", Hull: 450 * point, Speed: 30 * unit, Radius: 7 * unit, Range: 400 * unit, Damage: 25 * point, Reload: 2200, ShotSpeed: 800 * unit, Accuracy: fixed.Whole * 7 / 8},
		{
			Name: "guard", Hull: 800 * point, Speed: 30 * unit, Radius: 9 * unit, Range: 100 * unit, Damage: 5 * point, Reload: 1000, ShotSpeed: 500 * unit, Accuracy: fixed.Whole,
			Field: 70 * unit, FieldStrength: 1000 * point, Gravity: 150 * unit, GravitySlow: fixed.Whole / 3,
		},
	}
}

func TestLookingChangesNoBattleOfAwkwardClasses(t *testing.T) {
	for _, table := range []struct {
		name   string
		bundle int
		flips  []int
		change func(scout, mortar, lancer *planet.Class)
	}{
		{"flipping the view", 10, []int{1, 3, 7, 30}, func(_, _, _ *planet.Class) {}},
		{"an odd bundle", 7, nil, func(_, _, _ *planet.Class) {}},
		{"very fast ships", 10, nil, func(s, m, _ *planet.Class) { s.Speed, m.Speed = 900*unit, 250*unit }},
		{"very short ranges", 10, nil, func(s, m, l *planet.Class) { s.Range, m.Range, l.Range = 15*unit, 30*unit, 60*unit }},
		{"very long ranges", 10, nil, func(_, m, l *planet.Class) { m.Range, l.Range = 700*unit, 2000*unit }},
		{"reloads of 0.1 s and 10 s", 10, nil, func(s, _, l *planet.Class) { s.Reload, s.Damage, l.Reload, l.Damage = 100, point, 10_000, 110*point }},
		{"slow shots", 10, []int{7}, func(s, m, l *planet.Class) { s.ShotSpeed, m.ShotSpeed, l.ShotSpeed = 90*unit, 40*unit, 60*unit }},
		{"turrets", 10, nil, func(s, _, l *planet.Class) { s.Speed, s.Range, l.Speed, l.Range = 0, 700*unit, 0, 190*unit }},
		{"frail ships", 10, nil, func(s, m, l *planet.Class) { s.Hull, m.Hull, l.Hull = 30*point, 60*point, 45*point }},
	} {
		t.Run(table.name, func(t *testing.T) {
			classes := ordinary()
			table.change(&classes[0], &classes[1], &classes[2])
			results, err := Measure(t.Context(), Options{
				Classes: classes, Settings: galaxy.Settings{Bundle: table.bundle, BundleTier2: true},
				Seed: 1, Battles: 40, Steps: 1500, Flips: table.flips,
			})
			if err != nil {
				t.Fatal(err)
			}
			for _, r := range results {
				t.Logf("%s: error %.1f / noise %.1f = %.2f, bias %.1f", r.Mode, r.Error, r.Noise, r.Ratio, r.Bias)
				if r.Noise == 0 || r.Ratio > 1.25 || r.Bias > 4 {
					t.Errorf("%s is unfair: %+v", r.Mode, r.Pairings)
				}
			}
		})
	}
}
