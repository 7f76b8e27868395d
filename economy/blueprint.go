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

// Blueprints returns the default blueprint of each [Kind], in order. A match may have others: see
// [Ground.Blueprints].
func Blueprints() []Blueprint { return new(defaultTuning()).blueprints[:] }

// Blueprints returns the match's blueprint of each [Kind], in order. They are not to be changed.
func (g *Ground) Blueprints() []Blueprint {
	if g == nil {
		return nil
	}
	return g.catalogue.blueprints[:]
}

func (g *Ground) blueprint(kind Kind) *Blueprint { return &g.catalogue.blueprints[kind] }

func partNames() []string {
	return []string{"foundation", "pillar", "wall", "floor", "generator", "furnace", "storage", "station"}
}

// partName returns "" for a kind that does not exist.
func partName(kind Kind) string {
	if kind >= kindCount {
		return ""
	}
	return partNames()[kind]
}

func active(kind Kind) bool { return kind >= Generator }
