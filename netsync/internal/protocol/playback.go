package protocol

import (
	"fmt"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

// gameState says whether the sim's game is the match's.
type gameState uint8

const (
	absent    gameState = iota // there is none, or it ran turns that were taken back
	sound                      // it is the match's, as far as anyone knows
	condemned                  // it lost a vote; it is kept to compare with, and in case no better is left
)

// playback is a node's view of its sim: how far it has run the history, and what it is to do next.
type playback struct {
	state  gameState
	cursor int64 // the last turn given to the sim
	point        // where the sim has got to
	given  []given
	own    trail

	busy   bool
	chores []*Job // to do before the next step

	verdicts  []pendingVerdict
	wrongFrom int64 // while condemned
	fetch     fetch

	agreedStep int64
	agreedHash uint64
	checked    int64

	steppedAt    Time // on the driver's clock; meaningful only while flowing
	flowing      bool
	longestStall time.Duration
}

// A point is a game after one step.
type point struct {
	step int64
	hash uint64
	over bool
}

// given is one of this peer's commands that has yet to run.
type given struct {
	end int64 // its lane's offset after it
	at  Time
}

// Finish takes the result of the job from [Output.Job].
func (n *Node) Finish(now Time, r Result) {
	n.advance(now)
	n.play.busy = false
	if r.then != nil {
		r.then(n)
	}
}

func (p *playback) loaded(index int64, at point) {
	p.state, p.cursor, p.point, p.fetch = sound, index, at, fetch{}
	p.own = trail{p.own.life + 1, at.step, []uint64{at.hash}}
	p.agreedStep = min(p.agreedStep, at.step)
}

// lose voids the game's hashes, and has another game fetched.
func (p *playback) lose(state gameState) {
	p.state, p.own, p.fetch = state, trail{life: p.own.life + 1}, fetch{}
}

func (n *Node) dropGame() {
	n.play.lose(absent)
	n.play.cursor, n.play.verdicts = n.history.head.index, nil
}

// rewind notes that the steps after this one were not the match's.
func (n *Node) rewind(step int64) {
	n.chore(func(s *Sim) Result {
		if s.game == nil || s.step <= step {
			return Result{}
		}
		s.mark(lockstep.MarkRewind, step, "")
		return Result{then: func(n *Node) {
			n.tell(Rewound, "", fmt.Sprintf("The match went on differently after step %d. Reloading.", step))
		}}
	})
}

func (p *playback) confirm(step int64, hash uint64) {
	if step > p.agreedStep {
		p.agreedStep, p.agreedHash = step, hash
		p.checked++
	}
}

func (p *playback) recheckFrom() int64 { return max(0, p.agreedStep-recheckedOver) }

// behind returns how many steps this peer holds and has not run. The step in hand does not count.
func (n *Node) behind() int {
	if p := &n.play; p.state == sound && !p.over {
		return int(min(max(0, n.history.head.step-p.step-1), 1<<30))
	}
	return 0
}

// hasStepsToRun reports whether the game can move. It runs the last turns even after the match has
// ended, but not for a peer that has quit or failed.
func (n *Node) hasStepsToRun() bool {
	return n.play.state == sound && n.play.cursor < n.history.head.index && (!n.ended || n.quitAt == never && n.err == nil)
}

func (n *Node) chore(do func(*Sim) Result) { n.play.chores = append(n.play.chores, &Job{do}) }

func (n *Node) tendPlayback() {
	p := &n.play
	p.flowing = p.flowing && !n.history.head.paused
	if p.state != sound && !n.ended {
		n.tendFetch()
	}
	for !p.busy {
		if len(p.chores) > 0 {
			n.out.Job, p.chores, p.busy = p.chores[0], p.chores[1:], true
		} else if !n.serveSnapshots() && !n.playTurn() {
			return
		}
	}
}

// playTurn moves the cursor over the next turn, if that is due.
func (n *Node) playTurn() bool {
	if !n.hasStepsToRun() {
		return false
	}
	p := &n.play
	t := n.history.since(p.cursor)[0]
	if t.stepped && !n.due(n.now+t.due-n.clock) {
		return false
	}
	p.cursor++
	if o, ok := t.change.(*takeover); ok {
		name := n.history.head.members[o.id].name
		n.chore(func(s *Sim) Result {
			if o.fork != 0 {
				s.mark(lockstep.MarkFork, s.step, fmt.Sprintf("%016x", o.fork))
			}
			s.mark(lockstep.MarkHostChange, s.step, name)
			return Result{}
		})
	}
	if t.stepped && !p.over {
		life := p.own.life
		n.chore(func(s *Sim) Result {
			s.run(t.entries)
			at := s.point()
			return Result{Stepped: true, then: func(n *Node) { n.onStep(life, at, t.commands) }}
		})
	}
	return true
}

func (n *Node) onStep(life int, at point, commands int64) {
	p := &n.play
	if p.point = at; life != p.own.life {
		return
	}
	p.own.add(at.hash)
	if p.flowing {
		p.longestStall = max(p.longestStall, n.clock-p.steppedAt-n.history.head.interval())
	}
	p.steppedAt, p.flowing = n.clock, true
	for len(p.given) > 0 && p.given[0].end <= commands {
		n.out.Events = append(n.out.Events, Event{Kind: CommandRan, Delay: n.clock - p.given[0].at})
		p.given = p.given[1:]
	}
}
