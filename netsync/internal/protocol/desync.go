package protocol

import (
	"fmt"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

const (
	ballotWait = 1500 * time.Millisecond // for the hashes of those who are behind
	maxReports = 16                      // kept, so that later findings can be added
)

// settleDispute gives a verdict on the earliest step at which a guest's hash differs from the
// host's, once the vote is clear, has taken too long, or is forced.
func (n *Node) settleDispute(force bool) {
	h, t, own := n.host, n.history.head, &n.play.own
	step := int64(-1)
	for _, f := range h.followers {
		if at, _, ok := f.ledger.differs(own); ok && (step < 0 || at < step) {
			step = at
		}
	}
	if step < 0 {
		h.disputeAt = never
		return
	}
	h.disputeAt = min(h.disputeAt, n.now+ballotWait)
	v, awaited := n.collectBallots(step)
	votes := func(hash uint64) (count int) {
		for _, b := range v.ballots {
			if b.hash == hash && t.members[b.id].votes() {
				count++
			}
		}
		return count
	}
	for _, b := range v.ballots {
		if votes(b.hash) > votes(v.hash) { // so on a tie the host's hash stands
			v.hash = b.hash
		}
	}
	others := 0
	for _, b := range v.ballots {
		if b.hash != v.hash && t.members[b.id].votes() {
			others++
		}
	}
	if awaited > 0 && votes(v.hash) <= others+awaited && !force && !n.due(h.disputeAt) {
		return
	}
	h.disputeAt = never
	n.announce(v)
	n.judge()
	for _, b := range v.ballots {
		if b.hash != v.hash {
			n.punish(b.id)
		}
	}
}

// collectBallots returns who had which hash at a step, and how many voters have yet to say.
func (n *Node) collectBallots(step int64) (v *verdict, awaited int) {
	v = &verdict{step: step}
	v.hash, _ = n.play.own.at(step)
	for id, f := range n.host.followers {
		l := &f.ledger
		switch at, theirs, differs := l.differs(&n.play.own); {
		case differs && at == step:
			v.ballots = append(v.ballots, ballot{id, theirs})
		case id == n.id || !l.judged && l.equalFrom <= step && step < l.equalTo:
			v.ballots = append(v.ballots, ballot{id, v.hash})
		case n.history.head.members[id].votes() && n.live(f) && (!f.link.open() || n.hasGame(f) && l.theirs.end() <= step):
			awaited++
		}
	}
	return v, awaited
}

// punish deals with a member whose hash lost.
func (n *Node) punish(id int) {
	m := &n.history.head.members[id]
	n.host.followers[id].ledger.judged = true
	if m.strikes < maxStrikes || !m.present {
		return
	}
	reason := fmt.Sprintf("its state differed from the others' %d times", m.strikes)
	if id == n.id {
		n.fail((&dismissal{diverged, reason}).err())
	} else {
		n.expel(id, diverged, reason, false)
	}
}

// A pendingVerdict waits until this peer has run its step.
type pendingVerdict struct {
	*verdict
	index int64 // of its turn
}

func (n *Node) onVerdict(v *verdict) {
	n.openReport(v, true)
	n.play.verdicts = append(n.play.verdicts, pendingVerdict{v, n.history.head.index})
}

// judge holds this peer's hashes against the verdicts. Each peer judges itself, so one that was too
// far behind to vote heals too.
func (n *Node) judge() {
	p := &n.play
	for len(p.verdicts) > 0 && p.state == sound {
		v := p.verdicts[0]
		hash, ran := p.own.at(v.step)
		if !ran && v.step > p.step && !p.over {
			return
		}
		if p.verdicts = p.verdicts[1:]; !ran {
			continue
		}
		if hash != v.hash {
			p.lose(condemned)
			p.wrongFrom = v.step
		}
		n.gatherEvidence(v.step, hash != v.hash)
	}
}

// gatherEvidence marks a desync in the record, and adds what reproduces it to the report.
func (n *Node) gatherEvidence(step int64, wrong bool) {
	n.chore(func(s *Sim) Result {
		excerpt, ours := s.excerpt(step), s.evidence(step)
		if wrong {
			s.seekPoint() // keeps the wrong state, which the entries may not lead to
			s.mark(lockstep.MarkDiverged, step, "")
		} else {
			// A state can win the vote and still not follow from the entries.
			s.mark(lockstep.MarkDesync, step, "")
			s.rebase()
		}
		return Result{then: func(n *Node) {
			n.amendReport(step, func(r *Report) {
				if r.excerpt = excerpt; r.Ours == nil {
					r.Ours, r.SavedStep = ours.snapshot, ours.step
				}
			})
		}}
	})
}

func (n *Node) reportOf(step int64) *Report {
	if i := slices.IndexFunc(n.reports, func(r *Report) bool { return r.Step == step }); i >= 0 {
		return n.reports[i]
	}
	return nil
}

func (n *Node) openReport(v *verdict, decided bool) {
	if n.reportOf(v.step) == nil {
		n.reports = append(n.reports[max(0, len(n.reports)+1-maxReports):], &Report{Match: n.match, Step: v.step})
	}
	n.amendReport(v.step, func(r *Report) {
		r.Decided, r.Hash = decided, v.hash
		for _, b := range v.ballots {
			if side := (Side{n.history.head.members[b.id].name, b.hash}); !slices.Contains(r.Sides, side) {
				r.Sides = append(slices.Clip(r.Sides), side)
			}
		}
	})
}

func (n *Node) addFindings(f *Findings, ours, theirs []byte) {
	n.amendReport(f.Step, func(r *Report) {
		if len(r.Findings) < len(r.Sides) {
			r.Findings = append(slices.Clip(r.Findings), *f)
		}
		if ours != nil {
			r.Ours, r.Theirs, r.SavedStep = ours, theirs, f.ComparedStep
		}
	})
}

// amendReport changes the report of a step, if there is one, and gives the driver a copy.
func (n *Node) amendReport(step int64, amend func(*Report)) {
	if r := n.reportOf(step); r != nil {
		amend(r)
		text := fmt.Sprintf("The peers' states differed at step %d.", step)
		n.out.Events = append(n.out.Events, Event{Kind: Desync, Text: text, Report: new(*r)})
	}
}
