package planet

import (
	"github.com/starstep-engine/starstep/rng"
)

// Tier says how many shortcuts a planet may take.
type Tier uint8

// The tiers.
const (
	// Viewed takes none.
	Viewed Tier = 1 + iota
	// Held is for a planet that nobody views but where a player has ships or a base. Only shots at
	// players' ships fly, and only players' ships roll the quality dice.
	Held
	// Remote is for the rest. Shots hit at once, ranges are squares, and all dice are fast.
	Remote
)

// Mode says how a planet runs.
type Mode struct {
	Tier Tier
	// PlayersShotsFly makes shots from players' ships fly too, on a Held planet.
	PlayersShotsFly bool
}

// Tier returns the tier of the planet's current run, or else of its latest.
func (p *Planet) Tier() Tier { return Tier(p.shared.Tier) }

// Dice returns the planet's random stream for something that a player owns, or that no player does.
// Only code that changes the state may draw from it.
func (p *Planet) Dice(player bool) rng.Source {
	p.hash.Touch()
	if p.Tier() == Viewed || p.Tier() == Held && player {
		return &p.shared.Quality
	}
	return &p.shared.Fast
}
