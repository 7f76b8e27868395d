package protocol

import "slices"

const maxReports = 16 // kept, so that later findings can be added

// desyncs holds this peer's game against the host's verdicts, and keeps a report of each.
type desyncs struct {
	events  *events
	pending []pendingVerdict
	reports []*Report
}

// A pendingVerdict waits until this peer has run its step.
type pendingVerdict struct {
	*verdict
	index int64 // of its turn
}

// onVerdict takes the verdict of the turn that led to t.
func (d *desyncs) onVerdict(v *verdict, match uint64, t *table) {
	d.openReport(v, true, match, t)
	d.pending = append(d.pending, pendingVerdict{v, t.index})
}

// judge holds this peer's hashes against the verdicts. Each peer judges itself, so one that was too
// far behind to vote heals too.
func (d *desyncs) judge(p *playback) {
	for i := 0; i < len(d.pending) && p.state == inSync; {
		v := d.pending[i]
		hash, ran := p.own.at(v.step)
		if !ran && v.step > p.step && !p.over {
			i++ // a later verdict may be on an earlier step
			continue
		}
		if d.pending = slices.Delete(d.pending, i, i+1); !ran {
			continue
		}
		if hash != v.hash {
			p.outvote(v.step)
		}
		p.queue(evidenceJob{v.step, hash != v.hash})
	}
}

// forget drops the verdicts up to a turn. They are about a game that this peer has given up.
func (d *desyncs) forget(index int64) {
	d.pending = slices.DeleteFunc(d.pending, func(v pendingVerdict) bool { return v.index <= index })
}

func (d *desyncs) reportOf(step int64) *Report {
	if i := slices.IndexFunc(d.reports, func(r *Report) bool { return r.Step == step }); i >= 0 {
		return d.reports[i]
	}
	return nil
}

func (d *desyncs) openReport(v *verdict, decided bool, match uint64, t *table) {
	r := d.reportOf(v.step)
	if r == nil {
		r = &Report{Match: match, Step: v.step}
		d.reports = append(d.reports[max(0, len(d.reports)+1-maxReports):], r)
	}
	r.Decided, r.Hash = decided, v.hash
	for _, b := range v.ballots {
		if side := (Side{t.members[b.id].name, b.hash}); !slices.Contains(r.Sides, side) {
			r.Sides = append(slices.Clip(r.Sides), side)
		}
	}
	d.publish(r)
}

func (d *desyncs) addEvidence(step int64, excerpt *excerpt, ours evidence) {
	if r := d.reportOf(step); r != nil {
		if r.excerpt = excerpt; r.Ours == nil {
			r.Ours, r.SavedStep = ours.snapshot, ours.step
		}
		d.publish(r)
	}
}

func (d *desyncs) addFindings(c comparison) {
	r := d.reportOf(c.findings.Step)
	if r == nil {
		return
	}
	lost := func(s Side) bool { return s.Name == c.findings.Peer && s.Hash != r.Hash }
	if len(r.Findings) < len(r.Sides) && (c.ours != nil || slices.ContainsFunc(r.Sides, lost)) {
		r.Findings = append(slices.Clip(r.Findings), *c.findings)
	}
	if c.ours != nil {
		r.Ours, r.Theirs, r.SavedStep = c.ours, c.theirs, c.findings.ComparedStep
	}
	d.publish(r)
}

// publish gives the driver a copy of a report that has changed.
func (d *desyncs) publish(r *Report) { d.events.add(Event{Kind: Desync, Report: new(*r)}) }
