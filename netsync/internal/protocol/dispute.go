package protocol

import "time"

const ballotWait = 1500 * time.Millisecond // for the hashes of those who are behind

// A dispute is the host's vote on the earliest step at which a guest's hash differs from its own.
type dispute struct {
	clock    *clock
	deadline Time // when to stop waiting for ballots; never, if no hashes differ
}

func (d *dispute) open() bool { return d.deadline != never }

// verdict returns the outcome once the vote is clear, has taken too long, or is forced. Until then,
// and if no hashes differ, it returns nil.
func (d *dispute) verdict(t *table, k *tracker, own *ownHashes, force bool) *verdict {
	step := int64(-1)
	for _, f := range k.followers {
		if at, _, ok := f.checker.differs(own); ok && (step < 0 || at < step) {
			step = at
		}
	}
	if step < 0 {
		d.deadline = never
		return nil
	}
	d.deadline = min(d.deadline, d.clock.now+ballotWait)
	v, awaited := collectBallots(step, t, k, own)
	votes, cast := map[uint64]int{}, 0
	for _, b := range v.ballots {
		if t.members[b.id].votes() {
			votes[b.hash]++
			cast++
		}
	}
	for _, b := range v.ballots {
		if votes[b.hash] > votes[v.hash] { // so on a tie the host's hash stands
			v.hash = b.hash
		}
	}
	others := cast - votes[v.hash]
	if awaited > 0 && votes[v.hash] <= others+awaited && !force && !d.clock.due(d.deadline) {
		return nil
	}
	d.deadline = never
	return v
}

// collectBallots returns who had which hash at a step, and how many voters have yet to say.
func collectBallots(step int64, t *table, k *tracker, own *ownHashes) (v *verdict, awaited int) {
	v = &verdict{step: step}
	v.hash, _ = own.at(step)
	for id, f := range k.followers {
		c := &f.checker
		switch at, theirs, differs := c.differs(own); {
		case differs && at == step:
			v.ballots = append(v.ballots, ballot{id, theirs})
		case id == k.self || !c.judged && c.equalFrom <= step && step < c.equalTo:
			v.ballots = append(v.ballots, ballot{id, v.hash})
		case t.members[id].votes() && k.live(f) && (!f.link.open() || k.hasGame(f) && c.theirs.end() <= step):
			awaited++
		}
	}
	return v, awaited
}
