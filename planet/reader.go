package planet

import (
	"iter"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
)

// Reader is a planet that can be read but not changed. A method does what the one of that name in [Planet] does.
type Reader struct{ p *Planet }

// Reader returns a read-only view of the planet.
func (p *Planet) Reader() Reader { return Reader{p} }

// Rules returns the rules that the planet was made with. They are not to be changed.
func (r Reader) Rules() *Rules { return r.p.Rules() }

// Clock returns how many steps of time the planet has run.
func (r Reader) Clock() int64 { return r.p.Clock() }

// LocalDeltaTime returns the time that the planet's latest run covered.
func (r Reader) LocalDeltaTime() fixed.Duration { return r.p.LocalDeltaTime() }

// Tier returns the tier of the planet's latest run.
func (r Reader) Tier() Tier { return r.p.Tier() }

// Counters returns the totals of the planet's battles.
func (r Reader) Counters() Counters { return r.p.Counters() }

// Census returns the factions that have ships here, in order. The list is not to be changed.
func (r Reader) Census() []Presence { return r.p.Census() }

// Squads returns how many ships each faction has of each class. The list is not to be changed.
func (r Reader) Squads() []combat.Squad { return r.p.Squads() }

// Len returns the number of ships on the planet.
func (r Reader) Len() int { return r.p.Len() }

// Ship returns the ship in a row.
func (r Reader) Ship(row int) Ship { return r.p.Ship(row) }

// Ships yields each row and its ship.
func (r Reader) Ships() iter.Seq2[int, Ship] { return r.p.Ships() }

// OfClass is Ships for one class.
func (r Reader) OfClass(c ClassID) iter.Seq2[int, Ship] { return r.p.OfClass(c) }

// Find returns a ship's row.
func (r Reader) Find(id ShipID) (row int, ok bool) { return r.p.Find(id) }

// Value returns a ship's value in one of [Rules.Columns].
func (r Reader) Value(column, row int) int32 { return r.p.Value(column, row) }

// Queue yields the orders that wait behind a ship's current one.
func (r Reader) Queue(row int) iter.Seq[Order] { return r.p.Queue(row) }

// Obstacles returns the planet's obstacles. They are not to be changed.
func (r Reader) Obstacles() []Obstacle { return r.p.Obstacles() }

// PartID returns what orders call a part that a system has under an ID of its own.
func (r Reader) PartID(system string, own PartID) PartID { return r.p.PartID(system, own) }

// Part returns one of the planet's parts, if it still stands.
func (r Reader) Part(id PartID) (Part, bool) {
	if parts := r.p.Structures(); parts != nil {
		return parts.Part(id)
	}
	return Part{}, false
}

// Shots yields the shots in flight.
func (r Reader) Shots() iter.Seq[Shot] { return r.p.Shots() }

// Inbound yields the travellers that are expected here.
func (r Reader) Inbound() iter.Seq[Traveller] { return r.p.Inbound() }

// Events returns what happened in the latest run, if the planet was watched.
func (r Reader) Events() []Event { return r.p.Events() }

// System returns the system attached under a name, or nil. Call only its reading methods.
func (r Reader) System(name string) System { return r.p.System(name) }
