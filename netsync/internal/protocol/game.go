package protocol

import (
	"fmt"
	"slices"

	"github.com/starstep-engine/starstep/netsync/internal/protocol/reason"
)

// mayStep reports whether the game may run. It runs the last turns even after the match has ended,
// but not for a peer that has quit or failed.
func (n *Node) mayStep() bool { return !n.exit.ended || !n.exit.quitting() && n.exit.err == nil }

// tickGame returns the sim's next job, if any, and forgets the turns that nobody needs.
func (n *Node) tickGame() Job {
	log := n.rep.log
	if n.play.state != inSync && !n.exit.ended && !n.tickDownload() {
		n.tickFetch()
	}
	n.releaseHelpers()
	n.servePieces()
	job := n.play.nextJob(log, n.net.links, n.mayStep())
	if log.size > maxLogSize {
		n.dropGame()
	}
	n.rep.trim(n.play.cursor)
	return job
}

// donor returns the link to ask for a game, or nil. A guest asks the host, and the host a guest.
func (n *Node) donor() *link {
	switch {
	case n.host != nil:
		return n.host.tracker.donor(n.net.links, n.rep.log.head)
	case n.guest != nil:
		return n.guest.link
	}
	return nil
}

func (n *Node) tickFetch() {
	p, t, asked := &n.play, n.rep.log.head, n.play.fetch.link
	donorGood := asked.open() && (n.isHost(asked) || n.host != nil && n.host.tracker.isDonor(n.followerOn(asked), t))
	if !p.tickFetch(n.rep.log, donorGood) {
		return
	}
	switch donor := n.donor(); {
	case donor.open():
		n.net.send(donor, p.fetchFrom(donor, t.index), 0)
	case n.host == nil:
		p.fetch = fetch{}
	case !p.fetch.giveUp(&n.clock):
	case p.state == absent:
		n.stepDown(reason.NoGame)
	default:
		n.host.tracker.forgetAbsentHashes()
		p.keepGame()
	}
}

// adopt brings the log up to another peer's. If that replaces the log, the game has to be reloaded.
func (n *Node) adopt(u *catchUp) {
	old := n.rep.log
	if n.rep.adopt(u); u.table == nil {
		return
	}
	if old != nil {
		shared := old.head.lastSharedStep(n.rep.log.head)
		n.desyncs.reports = slices.DeleteFunc(n.desyncs.reports, func(r *Report) bool { return r.Step > shared })
		n.play.queue(rewindJob{shared, old.head.match == n.rep.match && shared < old.committed.step})
	}
	n.dropGame()
}

func (n *Node) dropGame() {
	n.play.lose(absent)
	n.play.cursor, n.desyncs.pending = n.rep.log.head.index, nil
}

// Finish takes the result of the job from [Output.Job].
func (n *Node) Finish(now Time, r Result) {
	n.clock.advance(now)
	p := &n.play
	p.busy = false
	switch job := r.job.(type) {
	case stepJob:
		p.onStep(job, r.at, n.rep.log.head.interval())
	case saveJob:
		p.onSave(job, r.saved, &n.net)
	case shareJob:
		n.onShared(job, r)
	case loadJob:
		if r.err != nil {
			n.quit(fmt.Errorf("loading the match: %w", r.err))
		} else if p.summary = r.at; job.generation == p.own.generation {
			n.rules = job.saved.identity.Rules
			n.onLoad(job.saved.position.index, r)
		}
	case rebaseJob:
		if job.generation == p.own.generation {
			n.desyncs.pending = nil
			p.loaded(p.cursor, r.at)
		}
	case rewindJob:
		if r.rewound {
			n.events.add(Event{Kind: Rewound, Step: job.step, Committed: job.committed})
		}
	case evidenceJob:
		n.desyncs.addEvidence(job.step, r.excerpt, r.evidence)
	}
}

func (n *Node) onLoad(index int64, r Result) {
	n.play.loaded(index, r.at)
	n.desyncs.forget(index)
	if f := r.compared.findings; f != nil {
		f.Peer = n.rep.log.head.members[n.rep.self.id].name
		n.desyncs.addFindings(r.compared)
		_ = n.queue(requestStream, itemFindings, f.abridged()) // if it is refused, the others' reports say less
		n.events.add(Event{Kind: Healed, Name: f.Peer, Step: r.at.step})
	}
}

// Expects reports whether the node has asked for a snapshot on this link.
func (n *Node) Expects(id LinkID) bool { return n.play.fetch.expects(id) }

// Receiving says that more of a snapshot has arrived on a link.
func (n *Node) Receiving(now Time, id LinkID) {
	n.clock.advance(now)
	if f := &n.play.fetch; f.expects(id) && f.moved(n.clock.now) && n.guest != nil {
		n.net.send(n.guest.link, &n.guest.progress, lazily) // so that the end of the match waits
	}
}

// Snapshot takes a snapshot, or a piece of one, that has arrived on a link. It keeps data.
func (n *Node) Snapshot(now Time, id LinkID, data []byte) {
	n.clock.advance(now)
	f := &n.play.fetch
	if len(data) > 0 && data[0] == 0 {
		if data = n.onPiece(id, data[1:]); data == nil {
			return
		}
	} else if !f.expects(id) || f.download != nil {
		return
	}
	if err := f.receive(n.clock.now, data); err != nil {
		n.violation(f.link, err)
	}
}
