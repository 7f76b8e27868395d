package galaxy

import (
	"errors"
	"fmt"
	"strings"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/state"
)

// The limits of [Settings.Bundle].
const (
	MinBundle = 4
	MaxBundle = 10
)

// Settings say which shortcuts unviewed planets take. They are state: a scenario gives them, and the
// host can change them by command.
type Settings struct {
	Coarse          bool // if false, every planet runs as a viewed one does
	Bundle          int  // how many steps a background planet runs at once
	BundleTier2     bool // if false, tier 2 runs every step
	PlayerShotsBoth bool // on tier 2, shots from players' ships fly, as well as shots at them
	Balance         bool // move planets between cycles to even out the steps
}

// Settings returns the settings in force.
func (g *Galaxy) Settings() Settings { return g.settings }

// Set changes one setting, given as KEY=VALUE with the key and value of a scenario, as in "bundle=5".
// The error is [ErrCommand].
func (s *Settings) Set(assignment string) error {
	if err := set(assignment, Rules, s.fields); err != nil {
		return fmt.Errorf("%w: %w", ErrCommand, err)
	}
	return nil
}

func set(assignment string, rules int, describe func(*Fields)) error {
	key, value, ok := strings.Cut(assignment, "=")
	if !ok {
		return errors.New("want KEY=VALUE, as in bundle=5")
	}
	return codec.Context{Rules: rules}.ReadText(document.Table{strings.TrimSpace(key): parseValue(value)}, described(describe))
}

// parseValue reads the VALUE of KEY=VALUE. A shell has taken the quotes from a word, so what is no TOML value is text.
func parseValue(value string) any {
	if parsed, err := document.FromTOML([]byte("value = " + value)); err == nil && len(parsed) == 1 {
		return parsed["value"]
	}
	return strings.TrimSpace(value)
}

// EncodeSettings returns the data of the host's command that puts s in force. The error is
// [ErrCommand].
func (g *Galaxy) EncodeSettings(s Settings) ([]byte, error) {
	// The command is a JSON object, so that it can name only some of the settings.
	context, kept := codec.Context{Rules: g.rules.Version}, settingsV1()
	data, err := context.AppendText(nil, described(s.fields))
	if err == nil {
		err = context.CheckKept(described(s.fields), described(kept.fields))
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCommand, err)
	}
	return data, nil
}

// changedBy returns s as a host's command leaves it.
func (s Settings) changedBy(command []byte, rules int) (Settings, error) {
	table, err := document.FromJSON(command)
	if err == nil {
		err = codec.Context{Rules: rules}.ReadText(table, described(s.fields))
	}
	return s, err
}

func (s *Settings) fields(f *Fields) {
	f.Optional("coarse", "bundle", "bundle_tier2", "player_shots", "balance")
	f.Bool("coarse", &s.Coarse)
	Int(f, "bundle", &s.Bundle, MinBundle, MaxBundle)
	f.Bool("bundle_tier2", &s.BundleTier2)
	shots := codec.Bit(s.PlayerShotsBoth)
	Choice(f, "player_shots", &shots, "incoming", "both")
	s.PlayerShotsBoth = shots == 1
	f.Bool("balance", &s.Balance)
}

// terms are the keys of [settings] that the players agree to at the start, and that no host can change.
type terms struct {
	fog       bool
	timeLimit fixed.Duration // or 0
}

// TimeLimit returns the game time at which the war is decided on points, or 0.
func (g *Galaxy) TimeLimit() fixed.Duration { return g.terms.timeLimit }

// setupFields describes a scenario's [settings].
func setupFields(f *Fields, s *Settings, t *terms) {
	const week = 7 * 24 * 3600 * fixed.Second
	if s.fields(f); f.SinceRules(2, "fog", "time_limit") {
		f.Optional("fog", "time_limit")
		f.Bool("fog", &t.fog)
		f.Duration("time_limit", &t.timeLimit, 0, week)
	}
}

func (s *Settings) describe(v *state.Visitor) {
	v.Bool("coarse", &s.Coarse)
	describeIndex(v, "bundle", &s.Bundle, MinBundle, MaxBundle)
	v.Bool("bundle_tier2", &s.BundleTier2)
	v.Bool("player_shots_both", &s.PlayerShotsBoth)
	v.Bool("balance", &s.Balance)
}

// describeIndex describes a small int, and refuses a snapshot in which it is not from lo to hi.
func describeIndex(v *state.Visitor, name string, p *int, lo, hi int) {
	value := int32(*p)
	state.Int(v, name, &value)
	// Written only if it changed, since others may be reading.
	if int(value) != *p {
		*p = int(value)
	}
	if v.Loading() && (*p < lo || *p > hi) {
		v.Fail(fmt.Errorf("%s is %d, and must be from %d to %d", name, value, lo, hi))
	}
}
