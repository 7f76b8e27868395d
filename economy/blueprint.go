package economy

import (
	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
)

// Kind is a kind of part: one of the passive ones of package bases, or an active one.
type Kind = bases.Kind

// The active parts. Each stands on a foundation or a floor.
const (
	Generator Kind = bases.Floor + 1 + iota // powers the base
	Furnace                                 // smelts ore into metal
	Storage                                 // holds items
	Station                                 // crafts ships and parts

	kindCount
)

// Blueprint is what a kind of part takes and gives.
type Blueprint struct {
	Kind   Kind
	Name   string
	Health fixed.Amount
	Cost   Items // when built without a kit
	Power  int32 // what it supplies or, if negative, draws while it works
}

// Blueprints returns the blueprint of each [Kind], in order.
func Blueprints() []Blueprint {
	all := make([]Blueprint, kindCount)
	for kind := range kindCount {
		all[kind] = blueprint(kind)
	}
	return all
}

// blueprint has all that is needed to start from nothing made of wood, which needs no furnace.
func blueprint(kind Kind) Blueprint {
	switch kind {
	case bases.Foundation:
		return Blueprint{kind, "foundation", 200 * fixed.Point, Items{Wood: 2}, power(kind)}
	case bases.Pillar:
		return Blueprint{kind, "pillar", 150 * fixed.Point, Items{Wood: 2}, power(kind)}
	case bases.Wall:
		return Blueprint{kind, "wall", 400 * fixed.Point, Items{Wood: 4}, power(kind)}
	case bases.Floor:
		return Blueprint{kind, "floor", 100 * fixed.Point, Items{Wood: 2}, power(kind)}
	case Generator:
		return Blueprint{kind, "generator", 500 * fixed.Point, Items{Wood: 30}, power(kind)}
	case Furnace:
		return Blueprint{kind, "furnace", 600 * fixed.Point, Items{Wood: 20}, power(kind)}
	case Storage:
		return Blueprint{kind, "storage", 800 * fixed.Point, Items{Wood: 20}, power(kind)}
	case Station:
		return Blueprint{kind, "station", 1000 * fixed.Point, Items{Wood: 10, Metal: 30}, power(kind)}
	}
	return Blueprint{}
}

func active(kind Kind) bool { return kind >= Generator }

func power(kind Kind) int32 {
	return [kindCount]int32{Generator: 10, Furnace: -3, Station: -6}[kind]
}
