// Sealed: these are release 1's values. A setup that lacks a key means the value here, so replays
// depend on every number. The newest defaults are in tuning.go.

package economy

import (
	"embed"
	"io/fs"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

//go:embed scenarios_v1/*.toml
var scenariosV1 embed.FS

func editionV1() galaxy.Edition {
	additions, _ := fs.Sub(scenariosV1, "scenarios_v1") // fails only for an invalid name
	return galaxy.Edition{Rules: 1, Version: 1, Classes: "class.miner = { hull = 300, speed = 80, radius = 5 }", Scenarios: additions}
}

// tuningV1 has all that is needed to start from nothing made of wood, which needs no furnace.
func tuningV1() tuning {
	part := func(kind Kind, health fixed.Amount, cost Items, power int32) Blueprint {
		return Blueprint{kind, partName(kind), health * fixed.Point, cost, power}
	}
	return tuning{
		blueprints: [kindCount]Blueprint{
			part(bases.Foundation, 200, Items{Wood: 2}, 0),
			part(bases.Pillar, 150, Items{Wood: 2}, 0),
			part(bases.Wall, 400, Items{Wood: 4}, 0),
			part(bases.Floor, 100, Items{Wood: 2}, 0),
			part(Generator, 500, Items{Wood: 30}, 10),
			part(Furnace, 600, Items{Wood: 20}, -3),
			part(Storage, 800, Items{Wood: 20}, 0),
			part(Station, 1000, Items{Wood: 10, Metal: 30}, -6),
		},
		smelting:      Recipe{Cost: Items{Ore: 2}, Time: 2 * fixed.Second, item: Metal},
		kitShare:      fixed.Whole / 2,
		kitTime:       2 * fixed.Second,
		adviceVersion: 1,
	}
}

// shipRecipeV1 prices a class by its worth in battle, which grows as the root of what it can take
// times what it can deal.
func shipRecipeV1(id planet.ClassID, c planet.Class) Recipe {
	endures := int64(c.Hull/fixed.Point) + int64(c.FieldStrength/fixed.Point)
	deals := 1 + int64(c.Damage/fixed.Point)*int64(fixed.Second)/int64(max(c.Reload, 1))
	metal := int32(min(5+fixed.Sqrt(uint64(endures*deals))/12, 500))
	return Recipe{Name: c.Name, Cost: Items{Metal: metal}, Time: fixed.Duration(metal) * fixed.Second / 2, ship: true, class: id}
}

// No setup records what follows, so a change needs a new version of the mod.

const (
	digTimeV1    = fixed.Second // for one item
	homeMinersV1 = 3
	baseSideV1   = 5 // of a [[base]], in cells
)

// nodeAmountV1 is what a node holds unless the scenario says otherwise.
func nodeAmountV1(item Item) int32 { return [...]int32{Ore: 50, Wood: 10}[item] }

// depositV1 is the ore or the forest that the [economy] table gives a planet. It has the same place
// on every one, so that no start is better than another.
func depositV1(at int, item Item, count int32) depositPlan {
	centre := [...]fixed.Pos{Ore: fixed.At(560, -480), Wood: fixed.At(-560, -480)}[item]
	return depositPlan{at, item, centre, 220 * fixed.Unit, count, nodeAmountV1(item)}
}

// homeSitesV1 is where home bases go on a planet, in order.
func homeSitesV1() []fixed.Pos {
	return []fixed.Pos{fixed.At(0, -480), fixed.At(0, 480), fixed.At(960, 0), fixed.At(-960, 0)}
}

func homeBaseV1(home int, owner planet.Faction, at fixed.Pos) basePlan {
	return basePlan{
		planet: home, owner: owner, at: at, width: 7, depth: 7, levels: 1, walls: 1,
		machines: [kindCount]int32{Generator: 2, Furnace: 2, Storage: 1, Station: 1},
		stock:    Items{Wood: 200, Metal: 60},
	}
}

// homeMinerV1 is where a home base's nth miner starts, from the base: on the side of the ore.
func homeMinerV1(n int32) fixed.Pos { return fixed.At(120+16*(n%10), 16*(n/10)) }
