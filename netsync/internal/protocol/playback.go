package protocol

import "time"

// gameState says whether the sim's game is the match's.
type gameState uint8

const (
	absent   gameState = iota // there is none, or it ran turns that were taken back
	inSync                    // it is the match's, as far as anyone knows
	outvoted                  // it lost a vote; it is kept to compare with, and in case no better is left
)

// playback is a node's view of its sim: how far it has run the log, and what it is to do next.
type playback struct {
	clock  *clock
	events *events

	state     gameState
	cursor    int64 // the last turn given to the sim
	summary         // where the sim has got to
	own       ownHashes
	wrongFrom int64 // while outvoted
	fetch     fetch // while not in sync
	shares    shares

	busy bool
	jobs []Job // to do before the next step

	given        []given
	steppedAt    Time // on the driver's clock; meaningful only while flowing
	flowing      bool
	longestStall time.Duration
}

// A summary is what a node knows of a game after one step.
type summary struct {
	step int64
	hash uint64
	over bool
	size int // about how many bytes it takes to send
}

// given is one of this peer's commands that has yet to run.
type given struct {
	end int64 // its stream's offset after it
	at  Time
}

// loaded begins a generation with a game that has had the turns up to index.
func (p *playback) loaded(index int64, at summary) {
	p.state, p.cursor, p.summary, p.fetch = inSync, index, at, fetch{}
	p.own.hashRun = hashRun{p.own.generation + 1, at.step, []uint64{at.hash}}
	p.own.checkedStep = min(p.own.checkedStep, at.step)
}

// lose voids the game's hashes, and has another game fetched.
func (p *playback) lose(state gameState) {
	p.state, p.own.hashRun, p.fetch = state, hashRun{generation: p.own.generation + 1}, fetch{}
}

func (p *playback) outvote(wrongFrom int64) {
	p.lose(outvoted)
	p.wrongFrom = wrongFrom
}

// behind returns how many steps this peer holds and has not run. The step in hand does not count.
func (p *playback) behind(t *table) int {
	if p.state == inSync && !p.over {
		return int(min(max(0, t.step-p.step-1), 1<<30))
	}
	return 0
}

// finished reports whether the match has had its last step.
func (p *playback) finished(t *table) bool {
	return t.lastStep != 0 && t.step >= t.lastStep || p.state == inSync && p.over
}

func (p *playback) hasTurnsToRun(t *table) bool { return p.state == inSync && p.cursor < t.index }

func (p *playback) caughtUp(t *table) bool {
	return p.state == inSync && p.cursor >= t.index && !p.busy
}

func (p *playback) queue(job Job) { p.jobs = append(p.jobs, job) }

// nextJob returns the job to hand out, or nil. Queued jobs come first, then snapshots that the links
// have asked for, and then, if mayStep, the log's next step.
func (p *playback) nextJob(log *turnLog, links []*link, mayStep bool) (job Job) {
	p.flowing = p.flowing && !log.head.paused
	for !p.busy {
		if len(p.jobs) > 0 {
			job, p.jobs, p.busy = p.jobs[0], p.jobs[1:], true
		} else if !p.queueShare(log.head) && !p.queueSave(log.head, links) && !(mayStep && p.playTurn(log)) {
			break
		}
	}
	return job
}

// playTurn moves the cursor over the next turn, if that is due.
func (p *playback) playTurn(log *turnLog) bool {
	if !p.hasTurnsToRun(log.head) {
		return false
	}
	t := log.since(p.cursor)[0]
	if t.stepped && !p.clock.due(p.clock.now+t.due-p.clock.driver) {
		return false
	}
	p.cursor++
	if o, ok := t.change.(*takeover); ok {
		p.queue(takeoverJob{log.head.members[o.id].name, o.fork})
	}
	if t.stepped && !p.over {
		p.queue(stepJob{p.own.generation, t.entries, t.owners, t.commands})
	}
	return true
}

// onStep takes the result of a step, in a match whose steps should be interval apart.
func (p *playback) onStep(job stepJob, at summary, interval time.Duration) {
	if p.summary = at; job.generation != p.own.generation {
		return
	}
	now := p.clock.driver
	p.own.add(at.hash)
	if p.flowing {
		p.longestStall = max(p.longestStall, now-p.steppedAt-interval)
	}
	p.steppedAt, p.flowing = now, true
	for len(p.given) > 0 && p.given[0].end <= job.commands {
		p.events.add(Event{Kind: CommandRan, Delay: now - p.given[0].at})
		p.given = p.given[1:]
	}
}
