package gunnery

import (
	"errors"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/arena"
	"github.com/starstep-engine/starstep/internal/kernel"
	"github.com/starstep-engine/starstep/state"
)

// longestFlight bounds the time that a very slow shot takes.
const longestFlight = 3600 * fixed.Second

// Shots are a planet's shots in flight, as columns. A shot homes, so the time that it lands and
// whether it hits are both settled when it is fired.
type Shots struct {
	Target   []int32         // a ship's row, or kernel.NoTarget
	Part     []combat.PartID // or 0
	From, To []kernel.Spot   // where it was fired, and where its target was last
	Left     []fixed.Duration
	Flight   []fixed.Duration
	Class    []combat.ClassID
	Faction  []combat.Faction
	Hits     []uint8 // 1 if it will
}

// shot is one shot, as it strikes.
type shot struct {
	target  int32
	part    combat.PartID
	to      kernel.Spot
	lands   fixed.Duration
	class   combat.ClassID
	faction combat.Faction
	hits    bool
}

// Len returns the number of shots.
func (s *Shots) Len() int { return len(s.Target) }

// Describe lists the columns.
func (s *Shots) Describe(v *state.Visitor) {
	state.Column(v, "target", &s.Target)
	state.Column(v, "part", &s.Part)
	state.Column(v, "from", &s.From)
	state.Column(v, "to", &s.To)
	state.Column(v, "left", &s.Left)
	state.Column(v, "flight", &s.Flight)
	state.Column(v, "class", &s.Class)
	state.Column(v, "faction", &s.Faction)
	state.Column(v, "hits", &s.Hits)
}

// Check reports what is wrong with loaded shots, given how many ships, classes and factions exist.
func (s *Shots) Check(ships, classes, factions int) error {
	for _, n := range [...]int{len(s.Part), len(s.From), len(s.To), len(s.Left), len(s.Flight), len(s.Class), len(s.Faction), len(s.Hits)} {
		if n != s.Len() {
			return errors.New("the columns of shots differ in length")
		}
	}
	for i, target := range s.Target {
		if target < kernel.NoTarget || int(target) >= ships || int(s.Class[i]) >= classes || int(s.Faction[i]) >= factions ||
			(s.From[i]|s.To[i])&kernel.Gone != 0 || s.Left[i] < 0 || s.Left[i] > longestFlight {
			return errors.New("a shot has a target, class, faction, place or time that cannot be")
		}
	}
	return nil
}

// View returns shot i, at the ships, as a renderer sees it.
func (s *Shots) View(i int, ships *arena.Ships) combat.Shot {
	view := combat.Shot{Pos: s.To[i].Pos(), To: s.To[i].Pos(), Left: s.Left[i], Faction: s.Faction[i], Class: s.Class[i]}
	if s.Target[i] >= 0 {
		view.Target = ships.ID[s.Target[i]]
	}
	if from := s.From[i].Pos(); s.Flight[i] > 0 {
		view.Pos = view.To.Toward(from, fixed.Dist(int64(from.Sub(view.To).Len())*int64(s.Left[i])/int64(s.Flight[i])))
	}
	return view
}

func (s *Shots) add(one *shot, from kernel.Spot, flight fixed.Duration) {
	hits := uint8(0)
	if one.hits {
		hits = 1
	}
	s.Target, s.Part, s.Hits = append(s.Target, one.target), append(s.Part, one.part), append(s.Hits, hits)
	s.From, s.To = append(s.From, from), append(s.To, one.to)
	s.Left, s.Flight = append(s.Left, one.lands), append(s.Flight, flight)
	s.Class, s.Faction = append(s.Class, one.class), append(s.Faction, one.faction)
}

// remove puts the last shot in the place of shot i.
func (s *Shots) remove(i int) {
	s.Target, s.Part, s.Hits = without(s.Target, i), without(s.Part, i), without(s.Hits, i)
	s.From, s.To = without(s.From, i), without(s.To, i)
	s.Left, s.Flight = without(s.Left, i), without(s.Flight, i)
	s.Class, s.Faction = without(s.Class, i), without(s.Faction, i)
}

func without[T any](column []T, i int) []T {
	column[i] = column[len(column)-1]
	return column[:len(column)-1]
}

// land lands the shots that are due in this leg. In a run's first leg, it forecasts the others.
func (g *Guns) land() {
	s := g.Shots
	for i := 0; i < s.Len(); {
		if s.Left[i] >= g.until {
			i++
			continue
		}
		g.strikeFlying(i, realBook)
		s.remove(i)
	}
	if !g.forecast {
		g.forecast = true
		for i := range s.Len() {
			g.strikeFlying(i, forecastBook)
		}
	}
}

func (g *Guns) strikeFlying(i int, books book) {
	s := g.Shots
	if s.Hits[i] == 0 {
		return
	}
	one := shot{s.Target[i], s.Part[i], s.To[i], s.Left[i], s.Class[i], s.Faction[i], true}
	if one.target >= 0 {
		if one.to = g.a.Rows.Spots[one.target]; one.to == kernel.Gone {
			one.to, one.target = kernel.SpotAt(g.a.Pos(one.target)), kernel.NoTarget
		}
	}
	g.strike(&one, books)
}
