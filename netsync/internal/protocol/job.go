package protocol

import (
	"fmt"

	"github.com/starstep-engine/starstep/lockstep"
)

// Job is work for a [Sim]. Each kind is a struct of plain data, which shares nothing that the node
// goes on changing. A job that names a generation is about that generation of the game, and its
// result is stale if the node has given that game up meanwhile.
type Job interface{ do(s *Sim) Result }

// Result is what came of a [Job].
type Result struct {
	Stepped bool // the game ran a step
	Loaded  bool // the game was replaced

	job      Job
	at       summary // after a step, a load or a rebase
	err      error   // of a load
	compared comparison
	saved    []byte
	hashes   []pieceHash // of its pieces
	rewound  bool
	excerpt  *excerpt
	evidence evidence
}

// Do does a job.
func (s *Sim) Do(job Job) Result {
	r := job.do(s)
	r.job = job
	return r
}

// A stepJob runs one step.
type stepJob struct {
	generation int
	entries    []lockstep.Entry
	owners     []Key
	commands   int64 // the offset of this peer's command stream after it
}

func (j stepJob) do(s *Sim) Result {
	s.run(j.entries)
	s.markOwners(j.owners)
	return Result{Stepped: true, at: s.summary()}
}

// A loadJob replaces the game with another peer's. When healing, it first compares the two.
type loadJob struct {
	generation int
	saved      *savedGame
	seats      int
	healing    bool
	wrongFrom  int64
	missed     [][]lockstep.Entry // the steps between this peer's game and the saved one
}

func (j loadJob) do(s *Sim) Result {
	game, err := s.cfg.Game.Restore(j.saved.identity, j.saved.snapshot)
	if err != nil {
		return Result{err: err}
	}
	if game.Seats() != j.seats {
		return Result{err: fmt.Errorf("%w: it has %d seats, and the match %d", lockstep.ErrOtherGame, game.Seats(), j.seats)}
	}
	r := Result{Loaded: true}
	if j.healing {
		r.compared = s.compare(j.wrongFrom, j.saved, j.missed)
	}
	if err := s.install(j.saved.identity, game, j.saved.step, j.saved.snapshot); err != nil {
		return Result{err: err}
	}
	if r.at = s.summary(); len(j.saved.snapshot) > 0 {
		// If the donor's game changed after it was hashed, that is not this peer's fault. The next
		// step shows it, on both.
		r.at.hash = j.saved.hash
	}
	s.loadedAt = r.at
	return r
}

// A saveJob saves the game once for all the links that made the same request.
type saveJob struct {
	generation int
	at         position
	request    snapshotRequest
	links      []LinkID
}

func (j saveJob) do(s *Sim) Result { return Result{saved: s.pack(j.at, &j.request)} }

// A rebaseJob keeps an outvoted game, since no peer has a better one, and records it afresh.
type rebaseJob struct{ generation int }

func (rebaseJob) do(s *Sim) Result {
	s.rebase()
	s.loadedAt = summary{}
	return Result{at: s.summary()}
}

// A rewindJob marks in the record that any steps after this one were not the match's.
type rewindJob struct {
	step      int64
	committed bool // some of those steps had been committed
}

func (j rewindJob) do(s *Sim) Result {
	if s.game == nil || s.step <= j.step {
		return Result{}
	}
	s.mark(lockstep.MarkRewind, j.step, "")
	return Result{rewound: true}
}

// A takeoverJob marks a change of host in the record.
type takeoverJob struct {
	name string
	fork uint64 // the new match's id, or 0
}

func (j takeoverJob) do(s *Sim) Result {
	if j.fork != 0 {
		s.mark(lockstep.MarkFork, s.step, fmt.Sprintf("%016x", j.fork))
	}
	s.mark(lockstep.MarkHostChange, s.step, j.name)
	return Result{}
}

// An evidenceJob marks a desync in the record, and gathers what reproduces it.
type evidenceJob struct {
	step  int64
	wrong bool // this peer lost the vote
}

func (j evidenceJob) do(s *Sim) Result {
	r := Result{excerpt: s.excerpt(j.step), evidence: s.evidence(j.step)}
	if j.wrong {
		s.seekPoint() // keeps the wrong state, which the entries may not lead to
		s.mark(lockstep.MarkDiverged, j.step, "")
	} else {
		// A state can win the vote and still not follow from the entries.
		s.mark(lockstep.MarkDesync, j.step, "")
		s.rebase()
	}
	return r
}
