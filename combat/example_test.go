package combat_test

import (
	"fmt"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
)

func ExampleClass() {
	fighter := combat.Class{
		Name: "fighter", Hull: 100 * fixed.Point, Speed: 60 * fixed.Unit, Radius: 3 * fixed.Unit,
		Range: 200 * fixed.Unit, Damage: 10 * fixed.Point, Reload: 15 * fixed.Step,
		ShotSpeed: 600 * fixed.Unit, Accuracy: fixed.Whole * 3 / 4,
	}
	fmt.Println("It moves", fighter.Speed.Over(fighter.Reload), "units between shots.")
	// Output: It moves 90 units between shots.
}
