package galaxy

import (
	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/internal/typed"
)

// context returns what the codec needs to read and write a mod's commands and keys.
func (g *Galaxy) context(mod playedMod) codec.Context {
	return codec.Context{Names: names{g: g}, Rules: g.rules.Version, Mod: mod.Name, ModVersion: mod.Version}
}

// names is a galaxy as [codec.Names].
type names struct {
	g       *Galaxy
	builtIn []string // classes that it lacks, but that its scenario could have named
}

func (n names) Count(kind codec.Kind) int {
	switch kind {
	case codec.Planet:
		return n.g.Planets()
	case codec.Faction:
		return n.g.Factions()
	}
	return len(n.g.Classes())
}

func (n names) Name(kind codec.Kind, i int) string {
	switch kind {
	case codec.Planet:
		return n.g.starMap[i].name
	case codec.Faction:
		return n.g.factions[i].name
	}
	return n.g.Classes()[i].Name
}

func (n names) Find(kind codec.Kind, name string) (int, bool) {
	switch kind {
	case codec.Planet:
		return n.g.FindPlanet(name)
	case codec.Faction:
		faction, ok := n.g.FindFaction(name)
		return int(faction), ok
	}
	class, ok := n.g.FindClass(name)
	return int(class), ok
}

func (n names) Hint(kind codec.Kind, name string) string {
	all := n.all(kind)
	if kind == codec.Class {
		all = append(all, n.builtIn...)
	}
	return typed.Hint(name, all)
}

func (n names) all(kind codec.Kind) []string {
	all := make([]string, n.Count(kind))
	for i := range all {
		all[i] = n.Name(kind, i)
	}
	return all
}

// defined returns a name as the scenario spells it. Rules 1 take it exactly, since a mod may look one up in a step.
func (g *Galaxy) defined(name string) string {
	if g.rules.Version == 1 {
		return name
	}
	return g.spellings.Of(name)
}

// spellingsOf returns the names that a scenario defines.
func spellingsOf(scenario document.Table) typed.Spellings {
	spellings := typed.Spellings{}
	for _, table := range append(document.Tables(scenario["planet"]), document.Tables(scenario["faction"])...) {
		name, _ := table["name"].(string)
		spellings.Define(name)
	}
	classes, _ := scenario["class"].(document.Table)
	for _, name := range document.Keys(classes) {
		spellings.Define(name)
	}
	// No table defines an armour, so its first spelling stands for all.
	for _, name := range document.Keys(classes) {
		class, _ := classes[name].(document.Table)
		armour, _ := class["armour"].(string)
		spellings.Define(spellings.Of(armour))
	}
	return spellings
}
