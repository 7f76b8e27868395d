// Package synccheck runs copies of one game side by side, each in other circumstances, and names the
// first field in which a copy parts from the leader. It is the heart of both a deep verification and
// the public determinism test.
package synccheck

import (
	"fmt"
	"strings"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

// MaxFields is how many differing fields a report names.
const MaxFields = 20

// Copy is a game that runs beside the leader.
type Copy struct {
	Name       string // what is different about it, to follow "the game differs when"
	Definition lockstep.Definition

	// Step, if set, steps the game in place of a plain call.
	Step func(game lockstep.Game, entries []lockstep.Entry)

	Game lockstep.Game // set by New
}

// Parting says how a copy differs from the leader. The leader's values are each field's A.
type Parting struct {
	Reason string
	Fields []state.Difference
}

// Pack is a leader and its copies. Beside the copies that it is given, it restores one from a
// snapshot before every step, and hashes the leader afresh after it.
type Pack struct {
	Leader lockstep.Game

	copies   []*Copy
	def      lockstep.Definition
	id       lockstep.Identity
	snapshot []byte // the leader's, at the last Compare
	restored lockstep.Game
}

// New opens the games. Call [Pack.Compare] before each [Pack.Step].
func New(def lockstep.Definition, id lockstep.Identity, snapshot []byte, copies []Copy) (_ *Pack, err error) {
	p := &Pack{def: def, id: id, copies: []*Copy{{Name: "run a second time", Definition: def}}}
	for i := range copies {
		p.copies = append(p.copies, &copies[i])
	}
	if p.Leader, err = def.Restore(id, snapshot); err != nil {
		return nil, err
	}
	for _, c := range p.copies {
		if c.Game, err = c.Definition.Restore(id, snapshot); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Step steps every game.
func (p *Pack) Step(entries []lockstep.Entry) {
	p.Leader.Step(entries)
	for _, c := range p.copies {
		if c.Step != nil {
			c.Step(c.Game, entries)
		} else {
			c.Game.Step(entries)
		}
	}
	p.restored.Step(entries)
}

// Compare returns how the first copy to differ does so, or nil if all agree.
func (p *Pack) Compare() (_ *Parting, err error) {
	before := p.snapshot
	p.snapshot = state.Save(p.Leader)
	if path, stale := state.FindStale(p.Leader); stale {
		return staleCache(path, before, p.snapshot)
	}
	hash := state.Hash(p.Leader)
	for _, c := range p.copies {
		if state.Hash(c.Game) != hash {
			return p.parting(c.Name, c.Game)
		}
	}
	if p.restored != nil && state.Hash(p.restored) != hash {
		return p.parting("restored from a snapshot of the step before", p.restored)
	}
	if p.restored, err = p.def.Restore(p.id, p.snapshot); err != nil {
		return &Parting{Reason: fmt.Sprintf("the game does not load its own snapshot (%v)", err)}, nil
	}
	if state.Hash(p.restored) != hash {
		return p.parting("saved and loaded", p.restored)
	}
	return nil, nil
}

func (p *Pack) parting(name string, game lockstep.Game) (*Parting, error) {
	fields, err := state.Diff(p.snapshot, state.Save(game), MaxFields)
	return &Parting{Reason: "the game differs when " + name, Fields: fields}, err
}

// staleCache names what changed within a cached group in the last step.
func staleCache(path string, before, after []byte) (*Parting, error) {
	parting := &Parting{Reason: "the hash differs when computed afresh, since " + path + " changed without a touch of its cache"}
	if before == nil {
		return parting, nil
	}
	changes, err := state.Diff(before, after, 0)
	for _, change := range changes {
		within := strings.HasPrefix(change.Path, path+"/") || strings.HasPrefix(change.Path, path+"[")
		if within && len(parting.Fields) < MaxFields {
			parting.Fields = append(parting.Fields, change)
		}
	}
	return parting, err
}
