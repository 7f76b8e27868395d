// Package synccheck is the sync test behind a deep verification and locksteptest. It runs copies of a
// game side by side, each in other circumstances, and names the fields in which one diverges from
// the reference game.
package synccheck

import (
	"fmt"
	"strings"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

// MaxFields is how many differing fields a report names.
const MaxFields = 20

// Copy is a game that runs beside the reference.
type Copy struct {
	Name       string // what is different about it, to follow "the game differs when"
	Definition lockstep.Definition

	// Step, if set, steps the game in place of a plain call.
	Step func(game lockstep.Game, entries []lockstep.Entry)

	Game lockstep.Game // set by New
}

// Watchable is a game that collects events for a renderer only while it is watched.
type Watchable interface{ WatchAll(on bool) }

// watching returns a copy that is always watched, or never, even if its own rules ask otherwise.
func watching(def lockstep.Definition, on bool, name string) *Copy {
	name += ", so a rule reads what is only for renderers, such as Planet.Events"
	return &Copy{Name: name, Definition: def, Step: func(game lockstep.Game, entries []lockstep.Entry) {
		game.(Watchable).WatchAll(on)
		game.Step(entries)
	}}
}

// Divergence says how a copy differs from the reference. The reference's values are each field's A.
type Divergence struct {
	Reason string
	Fields []state.Difference
}

// Checker runs a reference game and its copies. It adds copies of its own: a plain second run, one
// restored from a snapshot before every step and, of a [Watchable], one that is watched and one that is
// not. It also checks the reference's cached hashes.
type Checker struct {
	Reference lockstep.Game

	copies   []*Copy
	def      lockstep.Definition
	id       lockstep.Identity
	snapshot []byte // the reference's, at the last Compare
	restored lockstep.Game
}

// New opens the games. Call [Checker.Compare] before each [Checker.Step].
func New(def lockstep.Definition, id lockstep.Identity, snapshot []byte, copies []Copy) (_ *Checker, err error) {
	c := &Checker{def: def, id: id, copies: []*Copy{{Name: "run a second time", Definition: def}}}
	if c.Reference, err = def.Restore(id, snapshot); err != nil {
		return nil, err
	}
	if _, ok := c.Reference.(Watchable); ok {
		c.copies = append(c.copies, watching(def, true, "it is watched"), watching(def, false, "it is not watched"))
	}
	for i := range copies {
		c.copies = append(c.copies, &copies[i])
	}
	for _, other := range c.copies {
		if other.Game, err = other.Definition.Restore(id, snapshot); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// Step steps every game.
func (c *Checker) Step(entries []lockstep.Entry) {
	c.Reference.Step(entries)
	for _, other := range c.copies {
		if other.Step != nil {
			other.Step(other.Game, entries)
		} else {
			other.Game.Step(entries)
		}
	}
	c.restored.Step(entries)
}

// Compare returns how the first copy to differ does so, or nil if all agree.
func (c *Checker) Compare() (_ *Divergence, err error) {
	before := c.snapshot
	c.snapshot = state.Save(c.Reference)
	if path, stale := state.FindStale(c.Reference); stale {
		return staleCache(path, before, c.snapshot)
	}
	hash := state.Hash(c.Reference)
	for _, other := range c.copies {
		if state.Hash(other.Game) != hash {
			return c.diff(other.Name, other.Game)
		}
	}
	if c.restored != nil && state.Hash(c.restored) != hash {
		return c.diff("restored from a snapshot of the step before", c.restored)
	}
	if c.restored, err = c.def.Restore(c.id, c.snapshot); err != nil {
		return &Divergence{Reason: fmt.Sprintf("the game does not load its own snapshot (%v)", err)}, nil
	}
	if state.Hash(c.restored) != hash {
		return c.diff("saved and loaded", c.restored)
	}
	return nil, nil
}

func (c *Checker) diff(name string, game lockstep.Game) (*Divergence, error) {
	fields, err := state.Diff(c.snapshot, state.Save(game), MaxFields)
	return &Divergence{Reason: "the game differs when " + name, Fields: fields}, err
}

// staleCache names what changed within a cached group in the last step.
func staleCache(path string, before, after []byte) (*Divergence, error) {
	divergence := &Divergence{Reason: "the hash differs when computed afresh, since " + path + " changed without a touch of its cache"}
	if before == nil {
		return divergence, nil
	}
	changes, err := state.Diff(before, after, 0)
	for _, change := range changes {
		within := strings.HasPrefix(change.Path, path+"/") || strings.HasPrefix(change.Path, path+"[")
		if within && len(divergence.Fields) < MaxFields {
			divergence.Fields = append(divergence.Fields, change)
		}
	}
	return divergence, err
}
