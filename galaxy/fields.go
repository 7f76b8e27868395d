package galaxy

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// Fields reads or writes the named values of a command or of a scenario's table. One description of
// a command thus gives its binary and its JSON form, both ways, and checks its limits in each.
//
// The first mistake is kept, with its key, and later calls leave their values alone. Describe every
// field even so: a key that nothing asked for is reported as unknown. The name "" stands for the
// whole value, where that is no table.
type Fields codec.Fields

func (f *Fields) codec() *codec.Fields { return (*codec.Fields)(f) }

// described adapts a description to the codec.
func described(describe func(*Fields)) func(*codec.Fields) {
	return func(f *codec.Fields) { describe((*Fields)(f)) }
}

// Optional lets a text leave out these keys of the table. Their values then stay as they are.
func (f *Fields) Optional(names ...string) { f.codec().Optional(names...) }

// Has reports whether the text that is being read has the key.
func (f *Fields) Has(name string) bool { return f.codec().Has(name) }

// Fail reports a mistake at a key, unless there already is one.
func (f *Fields) Fail(name, format string, args ...any) { f.codec().Fail(name, format, args...) }

// Failed reports whether a mistake has been found. Values can't be trusted then.
func (f *Fields) Failed() bool { return f.codec().Failed() }

// RulesVersion returns the version of the rules that the match plays.
func (f *Fields) RulesVersion() int { return f.codec().Context().Rules }

// ModVersion returns the version that the match plays of the mod whose command or keys these are.
func (f *Fields) ModVersion() int { return f.codec().Context().ModVersion }

// SinceVersion reports whether the match plays at least this version of the mod. The names are the
// keys of this table, or the words of a [Choice] in it, that came with that version. Describe them
// only if it returns true. An older match then keeps its binary form, and refuses them by name.
// [Galaxy.Encode] refuses a command that sets such a key, but leaves out one of a nested table.
//
//	if f.SinceVersion(2, "fuse") {
//		f.Optional("fuse")
//		f.Duration("fuse", &c.Fuse, 0, 60*fixed.Second)
//	}
func (f *Fields) SinceVersion(version int, names ...string) bool {
	return f.codec().SinceVersion(version, names...)
}

// SinceRules is [Fields.SinceVersion] for a version of the galaxy's rules.
func (f *Fields) SinceRules(rules int, names ...string) bool {
	return f.codec().SinceRules(rules, names...)
}

// Defaults writes the values that describe lists into this table of the setup, wherever the scenario
// leaves them out. Call it in [Mod.Start], before reading those keys. A replay then has its own copy,
// and the defaults are free to change.
//
// It acts only while a scenario is resolved for rules 2 or later. A setup of rules 1 lacks the values,
// so what the mod does without a key must stay as it was.
func (f *Fields) Defaults(describe func(*Fields)) { f.codec().Defaults(described(describe)) }

// Table describes a nested table.
func (f *Fields) Table(name string, describe func(*Fields)) {
	f.codec().Table(name, described(describe))
}

// List describes an array of at most limit items.
func List[T any](f *Fields, name string, list *[]T, limit int, describe func(*Fields, *T)) {
	codec.List(f.codec(), name, list, limit, func(f *codec.Fields, item *T) { describe((*Fields)(f), item) })
}

// Integer is any type that [Int] and [Choice] can describe.
type Integer interface{ state.Integer | ~int }

// Int describes a whole number from lo to hi.
func Int[T Integer](f *Fields, name string, p *T, lo, hi T) { codec.Int(f.codec(), name, p, lo, hi) }

// Choice describes one of a few words, by its place among them.
func Choice[T Integer](f *Fields, name string, p *T, words ...string) {
	codec.Choice(f.codec(), name, p, words...)
}

// Bool describes true or false.
func (f *Fields) Bool(name string, p *bool) { f.codec().Bool(name, p) }

// Text describes a string. Bytes that are not UTF-8 are replaced, so that its two forms agree.
func (f *Fields) Text(name string, p *string) { f.codec().Text(name, p) }

// Dist describes a distance or a speed from lo to hi, which text gives in units.
func (f *Fields) Dist(name string, p *fixed.Dist, lo, hi fixed.Dist) {
	codec.Quantity(f.codec(), name, p, fixed.Unit, lo, hi)
}

// Duration describes a time from lo to hi, which text gives in seconds.
func (f *Fields) Duration(name string, p *fixed.Duration, lo, hi fixed.Duration) {
	codec.Quantity(f.codec(), name, p, fixed.Second, lo, hi)
}

// Amount describes hull, damage or the like from lo to hi, which text gives in points.
func (f *Fields) Amount(name string, p *fixed.Amount, lo, hi fixed.Amount) {
	codec.Quantity(f.codec(), name, p, fixed.Point, lo, hi)
}

// Fraction describes a share from 0 to 1.
func (f *Fields) Fraction(name string, p *fixed.Fraction) {
	codec.Quantity(f.codec(), name, p, fixed.Whole, 0, fixed.Whole)
}

// Pos describes a place on a planet, which text gives as [x, y].
func (f *Fields) Pos(name string, p *fixed.Pos) { f.codec().Pos(name, p) }

// Ships describes a set of ships. Text gives it as "all", or as a list of ids and [first, last] runs.
func (f *Fields) Ships(name string, p *ShipSet) { f.codec().Ships(name, &p.ids) }

// Planet describes a planet's index, which text gives as its name.
func (f *Fields) Planet(name string, p *int) { codec.Member(f.codec(), name, p, codec.Planet) }

// Faction describes a faction, which text gives by name.
func (f *Fields) Faction(name string, p *planet.Faction) {
	codec.Member(f.codec(), name, p, codec.Faction)
}

// Class describes a class of ship, which text gives by name.
func (f *Fields) Class(name string, p *planet.ClassID) { codec.Member(f.codec(), name, p, codec.Class) }
