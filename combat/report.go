package combat

import "github.com/starstep-engine/starstep/fixed"

// ReportKind says what a [Report] tells of. Kinds are bits, so one value can also name several.
type ReportKind uint8

// The kinds of report.
const (
	ReportDeath     ReportKind = 1 << iota // Ship was destroyed. By fired the shot that doomed it, if any did.
	ReportArrival                          // Ship came out of a wormhole
	ReportDeparture                        // Ship entered one
	ReportHit                              // By hit Ship or Part, which lost Value of its hull or health
	ReportOwn                              // a system sent it, with a Topic and a Value of its choosing

	// ReportPaths is no report. Listening for it has planets keep the paths that ships fly in a run.
	ReportPaths
)

// Report is something that happened on a planet, for a mod to act on. Unlike an [Event], it is the same on every peer.
type Report struct {
	Kind ReportKind
	Step int64 // in which it happened
	Ship Party
	Part PartID
	Pos  fixed.Pos
	By   Party // its ID is 0 if no ship did it

	Topic string
	Value int64
}

// Party is a ship as a [Report] names it. It may be gone by the time that the report is read.
type Party struct {
	ID      ShipID
	Faction Faction
	Class   ClassID
}
