package galaxy

import (
	"fmt"
	"math"
	"slices"

	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/galaxy/internal/document"
)

// recordingRules is the first version of the rules whose setups record defaults, and how many
// commands and columns each mod has.
const recordingRules = 2

// playedMod is a mod as one match knows it: its Version, Keys, Commands and Columns are the match's.
type playedMod struct {
	Mod
	laterKeys, laterCommands []codec.Later
	laterColumns             []string
}

// modRecord is a mod's entry under a setup's mods key: a table or, under rules 1, the version alone.
type modRecord struct {
	version           int
	commands, columns int // how many the mod had, or unrecorded
}

const unrecorded = math.MaxInt32

// recordMods returns a setup's mods key. From rules 2 on it lists the core too.
func recordMods(used []Mod, rules int) document.Table {
	records := document.Table{}
	for i, mod := range used {
		if rules >= recordingRules {
			played := mod.played(modRecord{mod.Version, unrecorded, unrecorded})
			records[mod.Name] = document.Table{
				"version":  document.Whole(mod.Version),
				"commands": document.Whole(len(played.Commands)),
				"columns":  document.Whole(len(played.Columns)),
			}
		} else if i > 0 {
			records[mod.Name] = document.Whole(mod.Version)
		}
	}
	return records
}

func readModRecord(node any) (modRecord, error) {
	r := modRecord{commands: unrecorded, columns: unrecorded}
	err := codec.Context{}.ReadText(node, described(func(f *Fields) {
		if _, ok := node.(document.Table); !ok {
			Int(f, "", &r.version, 0, math.MaxInt32)
			return
		}
		Int(f, "version", &r.version, 0, math.MaxInt32)
		Int(f, "commands", &r.commands, 0, unrecorded-1)
		Int(f, "columns", &r.columns, 0, unrecorded-1)
	}))
	return r, err
}

// rulesOf returns the version of the rules that a setup was resolved for.
func rulesOf(setup document.Table) int {
	records, _ := setup["mods"].(document.Table)
	r, _ := readModRecord(records[coreName]) // rules 1 have none, and playedMods refuses a bad one
	return max(r.version, 1)
}

// playedMods returns the core and then the mods that a setup lists, by name.
func playedMods(loaded []Mod, rules int, setup document.Table) ([]playedMod, error) {
	mods := []playedMod{loaded[0].played(modRecord{rules, unrecorded, unrecorded})}
	records, _ := setup["mods"].(document.Table)
	for _, name := range document.Keys(records) {
		i := slices.IndexFunc(loaded, func(m Mod) bool { return m.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("%w: the match uses the mod %s, which this program lacks", ErrMod, document.Show(name))
		}
		r, err := readModRecord(records[name])
		switch mod := loaded[i]; {
		case err != nil:
			return nil, fmt.Errorf("%w: the setup's record of the mod %q: %w", ErrMod, name, err)
		case r.version > mod.Version:
			return nil, fmt.Errorf("%w: the match uses version %d of the mod %q, and this program's newest is version %d",
				ErrMod, r.version, name, mod.Version)
		case r.commands != unrecorded && (r.commands > len(mod.Commands) || r.columns > len(mod.Columns)):
			return nil, fmt.Errorf("%w: the match's mod %q has %d commands and %d columns, and this program's has %d and %d",
				ErrMod, name, r.commands, r.columns, len(mod.Commands), len(mod.Columns))
		case i == 0:
			r.version = rules
			mods[0] = mod.played(r)
		default:
			mods = append(mods, mod.played(r))
		}
	}
	// A mod's own key wins over a later built-in one of its name.
	for _, mod := range mods[1:] {
		mods[0].Keys = slices.DeleteFunc(mods[0].Keys, func(key string) bool { return slices.Contains(mod.Keys, key) })
	}
	return mods, nil
}

// played sets aside what came with a later version of the mod, or lies beyond the record's counts.
func (m Mod) played(r modRecord) playedMod {
	p := playedMod{Mod: m}
	p.Version, p.Keys, p.Columns = r.version, nil, nil
	for _, a := range m.Additions {
		if a.Version <= r.version {
			continue
		}
		why := codec.LaterVersion(m.Name, a.Version, r.version)
		if m.Name == coreName {
			why = codec.LaterRules(a.Version, r.version)
		}
		for _, key := range a.Keys {
			p.laterKeys = append(p.laterKeys, codec.Later{Name: key, Why: why})
		}
		for _, name := range a.Commands {
			p.laterCommands = append(p.laterCommands, codec.Later{Name: name, Why: why})
		}
		p.laterColumns = append(p.laterColumns, a.Columns...)
	}
	for _, key := range m.Keys {
		if _, later := codec.Why(p.laterKeys, key); !later {
			p.Keys = append(p.Keys, key)
		}
	}
	// A command's place is its code, so all that follow a later command are later too.
	for i, name := range m.commandNames() {
		if _, later := codec.Why(p.laterCommands, name); later || i >= min(r.commands, len(p.Commands)) {
			p.Commands = p.Commands[:min(i, len(p.Commands))]
			why := fmt.Sprintf("was added to the mod %q after this match was set up", m.Name)
			p.laterCommands = append(p.laterCommands, codec.Later{Name: name, Why: why})
		}
	}
	for _, column := range m.Columns {
		switch {
		case slices.Contains(p.laterColumns, column):
		case len(p.Columns) < r.columns:
			p.Columns = append(p.Columns, column)
		default:
			p.laterColumns = append(p.laterColumns, column)
		}
	}
	return p
}

// listColumns gives the ships every mod's columns. The later ones come last, so that the others keep
// their places, and exist so that a mod's code need not ask before it reads one.
func (g *Galaxy) listColumns() {
	var later []string
	for _, mod := range g.mods {
		g.rules.Columns, later = append(g.rules.Columns, mod.Columns...), append(later, mod.laterColumns...)
	}
	g.rules.Columns, g.rules.LaterColumns = append(g.rules.Columns, later...), len(later)
}
