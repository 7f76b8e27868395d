package galaxy

import (
	"embed"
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

	// Keys are the mod's top-level keys in a scenario. A match uses the mod if its scenario has one
	// of them, or if Keys is empty.
	Keys []string

	// Classes is TOML with [class.NAME] tables, which become built-in classes.
	Classes string

	// Scenarios holds files NAME.toml, which become built-in scenarios. If one of that name exists,
	// the file is appended to it.
	Scenarios fs.FS

	// Columns names the int32 values that the mod adds to every ship. See [Galaxy.Column].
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
	// when they plan, and bots ask about the planet that they view.
	Advise func(g *Galaxy, f planet.Faction, at int) Command

	// Report returns the mod's part of the [Summary], which is printed as JSON. It only reads.
	Report func(g *Galaxy) any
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

var (
	//go:embed classes.toml
	builtInClasses string
	//go:embed scenarios
	builtInScenarios embed.FS
)

const defaultPlanner = "conquest"

func coreMod() Mod {
	scenarios, _ := fs.Sub(builtInScenarios, "scenarios") // fails only on a malformed path
	return Mod{
		Name:      "galaxy",
		Keys:      []string{"seed", "settings", "class", "faction", "planet", "fleet", "generate", "reinforcements"},
		Classes:   builtInClasses,
		Scenarios: scenarios,
		Commands: []func() Command{
			func() Command { return &View{} },
			func() Command { return &Move{Ships: AllShips()} },
			func() Command { return &Attack{Ships: AllShips()} },
			func() Command { return &Stop{Ships: AllShips()} },
			func() Command { return &Travel{Ships: AllShips()} },
			func() Command { return &Resign{} },
		},
		Planners: []PlannerKind{{defaultPlanner, 1, func() Planner { return &conquest{} }}},
	}
}

// loadedMods returns the core and then the mods of c, once no two of them claim the same name.
func (c Config) loadedMods() ([]Mod, error) {
	mods := append([]Mod{coreMod()}, c.Mods...)
	claims := []string{`key "mods"`}
	for _, key := range lineKeys() {
		claims = append(claims, fmt.Sprintf("command %q", key))
	}
	for _, mod := range mods {
		own := []string{fmt.Sprintf("name %q", mod.Name)}
		for _, key := range mod.Keys {
			own = append(own, fmt.Sprintf("key %q", key))
		}
		for _, column := range mod.Columns {
			own = append(own, fmt.Sprintf("column %q", column))
		}
		for _, command := range mod.Commands {
			own = append(own, fmt.Sprintf("command %q", command().Name()))
		}
		for _, claim := range own {
			if slices.Contains(claims, claim) {
				return nil, fmt.Errorf("%w: mod %q has the %s, which is taken", ErrMod, mod.Name, claim)
			}
			claims = append(claims, claim)
		}
	}
	return mods, nil
}

func (m Mod) usedBy(scenario document.Table) bool {
	return len(m.Keys) == 0 || slices.ContainsFunc(m.Keys, func(key string) bool { return scenario[key] != nil })
}

// usedMods returns the core and then the mods that a setup lists, by name, each with the version
// that is played.
func usedMods(loaded []Mod, setup document.Table) ([]Mod, error) {
	used := loaded[:1:1]
	listed, _ := setup["mods"].(document.Table)
	for _, name := range document.Keys(listed) {
		i := slices.IndexFunc(loaded, func(m Mod) bool { return m.Name == name })
		if i < 1 {
			return nil, fmt.Errorf("%w: the match uses the mod %s, which this program lacks", ErrMod, document.Show(name))
		}
		mod := loaded[i]
		if err := new(Galaxy).read(listed[name], func(f *Fields) { Int(f, "", &mod.Version, 0, mod.Version) }); err != nil {
			return nil, fmt.Errorf("%w: the match uses version %s of the mod %q, and this program's newest is version %d",
				ErrMod, document.Show(listed[name]), name, mod.Version)
		}
		used = append(used, mod)
	}
	return used, nil
}

// findPlanner returns a planner by name: that version, or the newest if version is 0.
func findPlanner(mods []Mod, name string, version int) (found PlannerKind, ok bool) {
	for _, mod := range mods {
		for _, kind := range mod.Planners {
			if kind.Name == name && (kind.Version == version || version == 0 && kind.Version >= found.Version) {
				found, ok = kind, true
			}
		}
	}
	return found, ok
}
