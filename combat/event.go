package combat

import "github.com/starstep-engine/starstep/fixed"

// Counters are running totals of a planet's battles.
type Counters struct {
	ShotsSpawned int64 // shots that flew as objects
	ShotsHit     int64 // shots that hit, whether they flew or hit at once
	Deaths       int64
}

// EventKind says what an [Event] reports.
type EventKind uint8

// The kinds of event.
const (
	EventShot    EventKind = iota + 1 // Ship fired from Pos at To
	EventHit                          // a shot of Faction and Class hit at Pos
	EventBlast                        // its blast went off at Pos
	EventDeath                        // Ship died at Pos
	EventArrival                      // Ship came out of a wormhole at Pos
	EventStrike                       // a mod's damage for Faction went from Pos to To, at once
)

// Event is something that a renderer may want to show. Events are not state, and only a watched planet has
// any: code that changes state reads a [Report] instead.
type Event struct {
	Kind    EventKind
	Step    int64 // the step of the planet's clock in which it happened
	Pos, To fixed.Pos
	Faction Faction
	Class   ClassID
	Ship    ShipID
	Weapon  uint8 // of a shot, hit or blast: its place among the class's
}

// Shot is a shot in flight. It homes on its target, and lands when Left has run out.
type Shot struct {
	Pos, To fixed.Pos // where it is, and where its target is
	Left    fixed.Duration
	Faction Faction
	Class   ClassID
	Target  ShipID // 0 for a part, or for a ship that has died or left
	Weapon  uint8  // its place among the class's
}
