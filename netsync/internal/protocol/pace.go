package protocol

import "time"

const (
	loadWait = 20 * time.Second // how long a full lobby waits for those who are still loading

	keepingUp      = 400 * time.Millisecond // of unrun steps; more than any jitter buffer holds
	laggingAt      = time.Second
	maxSlowDown    = 10 * time.Second // how long one player can hold the match to half its speed
	refillRatio    = 30               // it earns that back this many times more slowly
	maxBurst       = 20 * time.Millisecond
	maxUncommitted = 2000 // turns

	endSilence = 10 * time.Second // at the end, how long to wait for a peer that makes no progress
	maxEndWait = 2 * time.Minute
)

// A pacer decides when the host starts the match, closes each step and ends the match.
type pacer struct {
	clock                       *clock
	stepAt, requestsAt, pacedAt Time
	startAt, endBy              Time // never, until the lobby is full and the game is over
}

// lag is how well a member's machine keeps up. A slow link never counts: behind is only the steps
// that the member holds and has not run.
type lag struct {
	behind     int
	lagging    bool
	budget     time.Duration // how much longer it may slow the match
	leftBehind bool          // it has to catch up by itself
}

// interval is the time between steps.
func (t *table) interval() time.Duration {
	return t.tempo.stepTime() * NormalSpeed / time.Duration(t.speed)
}

// stepsIn returns how many steps fill a time, and no fewer than at normal speed.
func (t *table) stepsIn(d time.Duration) int { return int(d / min(t.interval(), t.tempo.stepTime())) }

// lobbyOver reports whether enough players are seated, and have loaded or had their time to.
func (p *pacer) lobbyOver(t *table) bool {
	seated, ready := 0, 0
	for seat := range t.seats {
		if t.members[seat].present {
			seated++
		}
		if t.members[seat].votes() {
			ready++
		}
	}
	if seated < t.awaited() || t.manualStart {
		p.startAt = never
		return false
	}
	p.startAt = min(p.startAt, p.clock.now+loadWait)
	return ready >= t.awaited() || p.clock.due(p.startAt)
}

// plan returns the time between steps, and whether steps may be closed. The next is due at stepAt.
func (p *pacer) plan(log *turnLog, k *tracker) (interval time.Duration, running bool) {
	t := log.head
	p.endBy = never
	interval, anyoneReady := p.watchLag(t, k)
	if !t.started || t.paused || !anyoneReady || t.index-log.committed.index > t.tempo.steps(maxUncommitted) {
		p.stepAt = max(p.stepAt, p.clock.now)
		return interval, false
	}
	p.stepAt = max(p.stepAt, p.clock.now-maxBurst)
	return interval, true
}

// hasten keeps the next step from waiting out the interval of an earlier, slower speed.
func (p *pacer) hasten(t *table) { p.stepAt = min(p.stepAt, p.clock.now+t.interval()) }

// watchLag returns the time to the next step, and whether any player is ready for one: the match
// never outruns its fastest machine.
func (p *pacer) watchLag(t *table, k *tracker) (interval time.Duration, anyoneReady bool) {
	elapsed := min(p.clock.now-p.pacedAt, pollEvery)
	p.pacedAt, interval = p.clock.now, t.interval()
	for id, f := range k.followers {
		if !t.members[id].present || !k.live(f) || !k.hasGame(f) {
			f.lagging, f.leftBehind = false, true
			continue
		}
		keepsUp := f.behind <= t.stepsIn(keepingUp)
		f.lagging = !keepsUp && (f.lagging || f.behind > t.stepsIn(laggingAt))
		if !t.members[id].votes() {
			continue
		}
		anyoneReady = anyoneReady || keepsUp
		if f.lagging && !f.leftBehind {
			f.budget -= elapsed
			f.leftBehind, interval = f.budget <= 0, 2*t.interval()
		} else if keepsUp {
			f.budget = min(f.budget+elapsed/refillRatio, maxSlowDown)
			f.leftBehind = f.leftBehind && (f.budget < time.Second || f.behind > 0)
		}
	}
	return interval, anyoneReady
}

// mayEnd reports whether a match whose last step has run has waited long enough for these followers.
func (p *pacer) mayEnd(unfinished []*follower) bool {
	p.endBy = min(p.endBy, p.clock.now+maxEndWait)
	for _, f := range unfinished {
		if !p.clock.overdue(min(p.endBy, max(f.movedAt, p.endBy-maxEndWait)+endSilence)) {
			return false
		}
	}
	return true
}
