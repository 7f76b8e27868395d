package galaxy

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// Mod extends the galaxy. Every field but Name is optional. The built-in classes, scenarios,
// commands and planner are a Mod too.
//
// A setup lists the mods that its match uses, so a program that lacks one refuses the match by name.
// A mod that a match doesn't use costs nothing and leaves the hash unchanged.
type Mod struct {
	Name string

	// Version is the newest version of the mod's rules. A setup records it, and Start is given the
	// recorded one, so that old replays stay playable.
	Version int

	// Additions says what later versions added to Keys, Commands and Columns. A match of an earlier
	// version lacks those: it drops such a command's bytes, and refuses its name in a text.
	Additions []Addition

	// Editions keep what the mod resolved scenarios with under older rules, for [Overrides.Rules].
	// Under rules that have no edition, it resolves them as it does under the newest.
	Editions []Edition

	// Keys are the mod's top-level keys in a scenario. A match uses the mod if its scenario has one
	// of them, or if Keys is empty.
	Keys []string

	// Classes is TOML with [class.NAME] tables, which become built-in classes.
	Classes string

	// Scenarios holds files NAME.toml, which become built-in scenarios. If one of that name exists,
	// the file is appended to it.
	Scenarios fs.FS

	// Columns names the int32 values that the mod adds to every ship. See [Galaxy.Column]. Add new
	// ones at the end.
	Columns []string

	// Commands makes each of the mod's commands, with its defaults. A command's place in the list is
	// its code in replays, so add new ones at the end.
	Commands []func() Command

	// Planners can be chosen by a faction's planner key.
	Planners []PlannerKind

	// Start reads the mod's keys and attaches its systems, through [Galaxy.Edit]. A snapshot is
	// loaded into a new game, so attach a system to every planet that may come to need it.
	// Resolving a scenario calls Start too, to check the keys, on a galaxy with no ships.
	Start func(g *Galaxy, version int, scenario *Fields)

	// Advise returns what a faction should do at a planet, or nil. It only reads. AI factions ask
	// when they plan, on every peer, so its answers are part of the mod's rules.
	Advise func(g *Galaxy, f planet.Faction, at int) Command

	// AdviseBot is Advise for bots, which ask about each of their planets in turn. A replay holds a
	// bot's commands, so these answers are free to change. If it is nil, bots ask Advise.
	AdviseBot func(g *Galaxy, f planet.Faction, at int) Command

	// Report returns the mod's part of the [Summary], which is printed as JSON. It only reads.
	Report func(g *Galaxy) any

	// ClassKeys are the mod's own keys inside [class.NAME], which Start reads with [Fields.Classes]. A match also
	// uses the mod if one of its scenario's classes has one.
	ClassKeys []string

	// AllowsDraw reports whether the mod can do nothing more that might decide the war. It is asked when the ships
	// alone can't, and the war is drawn only if every mod in use agrees. It only reads. If it is nil,
	// the mod never agrees.
	AllowsDraw func(g *Galaxy) bool

	// Brief returns what the page tells a faction's player. It only reads.
	Brief func(g *Galaxy, f planet.Faction) Briefing
}

// Addition names the keys, commands and columns that came with one version of a mod. For a new field
// of an old command or table, see [Fields.SinceVersion].
type Addition struct {
	Version                 int
	Keys, Commands, Columns []string
}

// Edition stands in for the fields of a [Mod] that have the same names, while a scenario is resolved
// under one older version of the rules.
type Edition struct {
	Rules int

	Version   int
	Classes   string
	Scenarios fs.FS
	Planners  []PlannerKind // each must be in [Mod.Planners] too
}

// Planner plays a faction. Its plans are state, like anything else that it remembers.
type Planner interface {
	state.Describer

	// Plan does one planet's share of the planning, in bounded time. It is called once for each
	// second of game time, right after the planet has run, for every planet that the faction owns
	// or is on. It acts by applying commands, or through [Galaxy.Edit] and [Galaxy.Send].
	Plan(g *Galaxy, f planet.Faction, at int)
}

// PlannerKind is one version of a planner. A scenario that names it gets the newest version, and its
// setup records which, so a planner can improve while its old versions stay listed for old replays.
type PlannerKind struct {
	Name    string
	Version int
	New     func() Planner
}

// Holder is a [planet.System] with structures that hold a planet as ships do: a player's make it
// tier 2, and any keep their faction in the war. It must be attached under its mod's name.
type Holder interface {
	// Holders returns the factions that have structures standing here.
	Holders() []planet.Faction
}

// loadedMods returns the core and then the mods of c.
func (c Config) loadedMods() ([]Mod, error) {
	mods := append([]Mod{coreMod()}, c.Mods...)
	return mods, checkNames(mods)
}

// checkNames refuses mods that claim the same name, or declare an addition that they lack. The
// core's additions claim nothing, since a mod may have had the name first.
func checkNames(mods []Mod) error {
	taken := append(claims([]string{"mods"}, lineKeys(), nil), classClaims(classKeysV1())...)
	for i, mod := range mods {
		own := append([]string{fmt.Sprintf("name %q", mod.Name)}, claims(mod.Keys, mod.commandNames(), mod.Columns)...)
		own = append(own, classClaims(mod.ClassKeys)...)
		var added []string
		for _, a := range mod.Additions {
			if a.Version > mod.Version {
				return fmt.Errorf("%w: mod %q has version %d, and an addition of version %d", ErrMod, mod.Name, mod.Version, a.Version)
			}
			added = append(added, claims(a.Keys, a.Commands, a.Columns)...)
		}
		for _, claim := range added {
			if !slices.Contains(own, claim) {
				return fmt.Errorf("%w: mod %q lists the %s as an addition, and lacks it", ErrMod, mod.Name, claim)
			}
		}
		for _, claim := range own {
			if slices.Contains(taken, claim) {
				return fmt.Errorf("%w: mod %q has the %s, which is taken", ErrMod, mod.Name, claim)
			}
			if i > 0 || !slices.Contains(added, claim) {
				taken = append(taken, claim)
			}
		}
	}
	return nil
}

// claims spells names as messages do, which keeps the three kinds apart.
func claims(keys, commands, columns []string) (all []string) {
	for i, names := range [][]string{keys, columns, commands} {
		for _, name := range names {
			all = append(all, fmt.Sprintf("%s %q", [...]string{"key", "column", "command"}[i], name))
		}
	}
	return all
}

func classClaims(keys []string) (all []string) {
	for _, key := range keys {
		all = append(all, fmt.Sprintf("class key %q", key))
	}
	return all
}

func (m Mod) commandNames() (names []string) {
	for _, create := range m.Commands {
		names = append(names, create().Name())
	}
	return names
}

func (m Mod) usedBy(scenario document.Table) bool {
	classes, _ := scenario["class"].(document.Table)
	for _, name := range document.Keys(classes) {
		if slices.ContainsFunc(document.Keys(classes[name]), func(key string) bool { return slices.Contains(m.ClassKeys, key) }) {
			return true
		}
	}
	return len(m.Keys) == 0 || slices.ContainsFunc(m.Keys, func(key string) bool { return scenario[key] != nil })
}

// editions returns the core and then the mods of c, as they resolve scenarios under the rules.
func (c Config) editions(rules int) []Mod {
	mods := append([]Mod{coreMod()}, c.Mods...)
	for i := range mods {
		for _, e := range mods[i].Editions {
			if m := &mods[i]; e.Rules == rules {
				m.Version, m.Classes, m.Scenarios, m.Planners = e.Version, e.Classes, e.Scenarios, e.Planners
			}
		}
	}
	return mods
}

// findPlanner returns a planner by name: that version, or the newest if version is 0.
func findPlanner(kinds []PlannerKind, name string, version int) (found PlannerKind, ok bool) {
	for _, kind := range kinds {
		if kind.Name == name && (kind.Version == version || version == 0 && kind.Version >= found.Version) {
			found, ok = kind, true
		}
	}
	return found, ok
}
