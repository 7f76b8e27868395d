package planet

import "github.com/starstep-engine/starstep/combat"

// Reports returns, to a system, what has happened since the systems last ran, in order. It has only the kinds that
// [Rules.Listened] names. Any other code gets none.
func (p *Planet) Reports() []combat.Report {
	if !p.running {
		return nil
	}
	return p.shared.Reports[p.reportsFrom:p.reportsEnd:p.reportsEnd]
}

// Report has a system tell the galaxy's directors of something, as a [combat.ReportOwn]. A Step that lies outside the
// current run becomes that run's last step. Called by any other code, it does nothing.
func (p *Planet) Report(r combat.Report) {
	if r.Kind = combat.ReportOwn; r.Step > p.Clock() || r.Step <= p.Clock()-int64(p.delta.Steps()) {
		r.Step = p.Clock()
	}
	if p.running {
		p.shared.Reports = append(p.shared.Reports, r)
	}
}

// TakeReports returns the reports of the latest run, once. The list is valid until the next.
func (p *Planet) TakeReports() []combat.Report {
	taken := p.shared.Reports
	p.shared.Reports = taken[:0]
	return taken
}
