package codec

import (
	"fmt"
	"math"

	"github.com/starstep-engine/starstep/galaxy/internal/document"
)

// Context is what a description can learn of the match that it is read or written for.
type Context struct {
	Names Names // may be nil if nothing calls [Member]

	Rules      int    // the version that is played
	Mod        string // whose command or keys are described
	ModVersion int    // the version that is played

	RecordDefaults bool // [Fields.Defaults] writes into the text
	SkipLater      bool // later keys in a text are skipped, not refused
}

// Kind is a kind of thing that has an index in binary and a name in text.
type Kind string

// The kinds, as messages name them.
const (
	Planet  Kind = "planet"
	Faction Kind = "faction"
	Class   Kind = "class"
)

// Names lists a match's things of each kind.
type Names interface {
	Count(Kind) int
	Name(kind Kind, i int) string
	Find(kind Kind, name string) (int, bool)
	Hint(kind Kind, name string) string // for a name that was not found
}

// Later is a key, word or command that is newer than the match.
type Later struct {
	Name string
	Why  string // follows the name in a message, as in "came with rules 2, and ..."
}

// Why looks a name up among the later ones.
func Why(later []Later, name string) (why string, ok bool) {
	for _, l := range later {
		if l.Name == name {
			return l.Why, true
		}
	}
	return "", false
}

// LaterRules is the [Later.Why] of something that came with newer rules.
func LaterRules(since, played int) string {
	return fmt.Sprintf("came with rules %d, and this match plays rules %d", since, played)
}

// LaterVersion is the [Later.Why] of something that came with a newer version of a mod.
func LaterVersion(mod string, since, played int) string {
	return fmt.Sprintf("came with version %d of the mod %q, and this match plays version %d", since, mod, played)
}

// Context returns the context of the reading or writing.
func (f *Fields) Context() Context { return f.context }

// SetMod says whose keys are described from here on.
func (f *Fields) SetMod(name string, version int) {
	f.context.Mod, f.context.ModVersion = name, version
}

// Withhold has the table refuse these keys and words with their reasons.
func (f *Fields) Withhold(later ...Later) { f.later = append(f.later, later...) }

// SinceRules reports whether the match has the keys or words that came with a version of the rules.
func (f *Fields) SinceRules(rules int, names ...string) bool {
	for i := 0; i < len(names) && f.context.Rules < rules; i++ {
		f.Withhold(Later{names[i], LaterRules(rules, f.context.Rules)})
	}
	return f.context.Rules >= rules
}

// SinceVersion is [Fields.SinceRules] for a version of the mod.
func (f *Fields) SinceVersion(version int, names ...string) bool {
	for i := 0; i < len(names) && f.context.ModVersion < version; i++ {
		f.Withhold(Later{names[i], LaterVersion(f.context.Mod, version, f.context.ModVersion)})
	}
	return f.context.ModVersion >= version
}

// CheckKept refuses a value that sets a later key, which writing would leave out without a word.
// blank describes a value of the same type with its defaults, and is overwritten.
func (c Context) CheckKept(value, blank func(*Fields)) error {
	written := c.run(writeBinary, nil, value)
	if len(written.later) == 0 {
		return nil
	}
	if err := c.ReadBinary(written.data, blank); err != nil {
		return err
	}
	c.Rules, c.ModVersion = math.MaxInt32, math.MaxInt32
	given, err := c.table(value)
	if err != nil {
		return err
	}
	kept, err := c.table(blank)
	for _, l := range written.later {
		if err == nil && fmt.Sprint(given[l.Name]) != fmt.Sprint(kept[l.Name]) {
			return &Error{Path: document.Path{l.Name}, Cause: "this key " + l.Why}
		}
	}
	return err
}

// Defaults gives the table that is being read the keys that describe lists and it lacks, if the
// context records defaults.
func (f *Fields) Defaults(describe func(*Fields)) {
	table, ok := f.node.(document.Table)
	if !ok || !f.context.RecordDefaults || f.Failed() {
		return
	}
	defaults, err := f.context.table(describe)
	if err != nil {
		f.Fail("", "a default is wrong: %v", err)
	}
	document.DefaultNested(table, defaults)
}
