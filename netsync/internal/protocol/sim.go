package protocol

import (
	"bytes"
	"math/bits"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

const (
	// A sim remembers its latest steps, since a desync is known only a round trip or two after it.
	recentSteps = 64
	// It saves about this many bytes of them: every step of a small game, and every second, fourth and
	// so on of a larger one.
	recentBytes = 64 << 20

	seekScale = 32 << 20 // seek points are one interval further apart for each so many bytes of snapshot
)

// Sim holds a peer's game, and does a [Node]'s slow work.
type Sim struct {
	cfg      Config
	identity lockstep.Identity
	recorder lockstep.Recorder // or nil
	game     lockstep.Game
	fresh    bool // the game is as its identity makes it
	step     int64
	hasher   state.Hasher
	size     int     // of the last snapshot
	loadedAt summary // as its donor gave it, which is how it is passed on
	owners   []Key   // of the seats, as recorded

	recent []recentStep // by step, modulo their number
	oldest int64        // the first step of this game
}

// A recentStep is what a sim remembers of one step.
type recentStep struct {
	hash     uint64
	entries  []lockstep.Entry
	outline  []state.Branch
	snapshot []byte // or nil
}

// Game returns the game and the last step that it ran. It is nil until a joiner has loaded one.
func (s *Sim) Game() (lockstep.Game, int64) { return s.game, s.step }

// install makes a game, restored from id and snapshot, the sim's.
func (s *Sim) install(id lockstep.Identity, game lockstep.Game, step int64, snapshot []byte) (err error) {
	first := s.game == nil
	if first {
		id.Setup = bytes.Clone(id.Setup) // or it would keep the whole download in memory
		s.recent = make([]recentStep, tempo(id.StepTime).steps(recentSteps))
		if s.identity = id; s.cfg.Record != nil {
			if s.recorder, err = s.cfg.Record(id); err != nil {
				return err
			}
		}
	}
	s.game, s.step, s.oldest, s.size, s.fresh = game, step, step, len(snapshot), len(snapshot) == 0
	s.owners = nil // the steps that marked them may have been taken back
	s.remember(nil)
	switch {
	case s.recorder == nil, first && s.fresh:
	case s.fresh:
		s.rebase()
	default:
		s.recorder.Base(step, s.summary().hash, snapshot)
	}
	return nil
}

// rebase has the record start afresh from the game as it is.
func (s *Sim) rebase() {
	if s.recorder != nil {
		s.recorder.Base(s.step, s.summary().hash, s.save(nil))
	}
}

func (s *Sim) mark(kind lockstep.MarkKind, step int64, note string) {
	if s.recorder != nil {
		s.recorder.Mark(lockstep.Mark{Kind: kind, Step: step, Note: note})
	}
}

func (s *Sim) save(buffer []byte) []byte {
	if cap(buffer) < s.size {
		buffer = make([]byte, 0, s.size+s.size/16)
	}
	buffer = state.Append(buffer[:0], s.game)
	s.size = len(buffer)
	return buffer
}

func (s *Sim) summary() summary {
	ender, ok := s.game.(lockstep.Ender)
	size := len(s.identity.Setup)
	if !s.fresh {
		size += s.size
	}
	return summary{s.step, s.recentStep(s.step).hash, ok && ender.Over(), size}
}

// remembered returns how many steps the sim remembers.
func (s *Sim) remembered() int64 { return int64(len(s.recent)) }

// recentStep returns what is remembered of a step, or nil.
func (s *Sim) recentStep(step int64) *recentStep {
	if step < s.oldest || step > s.step || step <= s.step-s.remembered() {
		return nil
	}
	return &s.recent[step%s.remembered()]
}

// advance runs a step off the record.
func (s *Sim) advance(entries []lockstep.Entry) {
	s.game.Step(entries)
	s.step, s.fresh = s.step+1, false
	if planter, ok := s.game.(lockstep.DesyncPlanter); ok && s.step == s.cfg.PlantDesync {
		planter.PlantDesync()
	}
	s.remember(entries)
}

func (s *Sim) run(entries []lockstep.Entry) {
	step, returned := s.step+1, false
	defer func() {
		if !returned && s.recorder != nil { // the game is panicking, and these entries reproduce that
			s.recorder.Step(step, entries, 0)
			s.mark(lockstep.MarkPanic, step, "")
		}
	}()
	s.advance(entries)
	if returned = true; s.recorder == nil {
		return
	}
	s.recorder.Step(s.step, entries, s.recentStep(s.step).hash)
	if s.step%(tempo(s.identity.StepTime).steps(lockstep.SeekInterval)*int64(1+s.size/seekScale)) == 0 {
		s.seekPoint()
	}
}

func (s *Sim) seekPoint() {
	if s.recorder != nil {
		s.recorder.SeekPoint(s.step, s.save(nil))
	}
}

func (s *Sim) remember(entries []lockstep.Entry) {
	m := s.recentStep(s.step)
	m.entries = entries
	m.hash, m.outline = s.hasher.Outline(s.game, m.outline[:0])
	// Strides are powers of two, so that peers whose sizes differ a little still share steps.
	if stride := int64(1) << bits.Len(uint(s.size/(recentBytes/len(s.recent)))); stride <= s.remembered() && s.step%stride == 0 {
		m.snapshot = s.save(m.snapshot)
	} else {
		m.snapshot = nil
	}
}

// pack returns the game as a [savedGame], for a peer that asked for it.
func (s *Sim) pack(at position, r *snapshotRequest) []byte {
	p := savedGame{position: at, identity: s.identity, step: s.step, hash: s.summary().hash}
	if s.loadedAt.step == s.step && s.loadedAt.hash != 0 {
		p.hash = s.loadedAt.hash
	}
	if r.desynced {
		p.evidence = s.evidence(r.step)
	}
	if !s.fresh || r.desynced {
		p.snapshot = s.save(nil)
	}
	return encode(nil, &p)
}
