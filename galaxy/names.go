package galaxy

import "github.com/starstep-engine/starstep/galaxy/internal/codec"

// context returns what the codec needs to read and write a mod's commands and keys.
func (g *Galaxy) context(mod playedMod) codec.Context {
	return codec.Context{Names: names{g}, Rules: g.rules.Version, Mod: mod.Name, ModVersion: mod.Version}
}

// names is a galaxy as [codec.Names].
type names struct{ g *Galaxy }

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
