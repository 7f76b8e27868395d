package rules1

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

// gravitate slows, for one leg, the enemies near each source of gravity. The strongest source counts.
func (w *worker) gravitate() {
	a := w.arena
	for _, source := range a.Special {
		class := &a.Classes[a.Class[source]]
		if class.Gravity == 0 || !a.Present(source) {
			continue
		}
		for _, row := range a.Within(a.ForceOf(source).Foes, a.Rows.Spots[source], kernel.Length(class.Gravity)) {
			a.Hold(row, a.FullPace(row).Times(fixed.Whole-class.GravitySlow))
		}
	}
}
