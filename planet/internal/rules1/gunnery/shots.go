package gunnery

import (
	"errors"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
	"github.com/starstep-engine/starstep/state"
)

// longestFlight bounds the time that a very slow shot takes.
const longestFlight = 3600 * fixed.Second

// Shots are the damage in flight on a planet, as columns: a row for each shot, and one for each
// other victim of its blast.
type Shots struct {
	Kind     []kind
	Target   []int32         // a ship's row, or kernel.NoTarget
	Part     []combat.PartID // or 0
	Damage   []fixed.Amount  // what forcefields let through
	From, To []kernel.Spot   // where it was fired, and where its target was last
	Left     []fixed.Duration
	Flight   []fixed.Duration
	Class    []combat.ClassID
	Faction  []combat.Faction
}

type kind uint8

const (
	miss kind = iota
	hit
	splash // of a blast, on a victim beside the target
)

// shot is one row of Shots.
type shot struct {
	kind     kind
	target   int32
	part     combat.PartID
	damage   fixed.Amount
	from, to kernel.Spot
	lands    fixed.Duration
	flight   fixed.Duration
	class    combat.ClassID
	faction  combat.Faction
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
	state.Column(v, "kind", &s.Kind)
	state.Column(v, "damage", &s.Damage)
}

// Check reports what is wrong with loaded shots, given how many ships, classes and factions exist.
func (s *Shots) Check(ships, classes, factions int) error {
	for _, n := range [...]int{len(s.Part), len(s.From), len(s.To), len(s.Left), len(s.Flight), len(s.Class), len(s.Faction), len(s.Kind), len(s.Damage)} {
		if n != s.Len() {
			return errors.New("the columns of shots differ in length")
		}
	}
	for i, target := range s.Target {
		if target < kernel.NoTarget || int(target) >= ships || int(s.Class[i]) >= classes || int(s.Faction[i]) >= factions ||
			(s.From[i]|s.To[i])&kernel.Gone != 0 || s.Left[i] < 0 || s.Left[i] > longestFlight || s.Damage[i] < 0 {
			return errors.New("a shot has a target, class, faction, place, time or damage that cannot be")
		}
	}
	return nil
}

// View returns shot i, at the ships, as a renderer sees it. A splash is not seen.
func (s *Shots) View(i int, ships *arena.Ships) (view combat.Shot, seen bool) {
	view = combat.Shot{Pos: s.To[i].Pos(), To: s.To[i].Pos(), Left: s.Left[i], Faction: s.Faction[i], Class: s.Class[i]}
	if s.Target[i] >= 0 {
		view.Target = ships.ID[s.Target[i]]
	}
	if from := s.From[i].Pos(); s.Flight[i] > 0 {
		view.Pos = view.To.Toward(from, fixed.Dist(int64(from.Sub(view.To).Len())*int64(s.Left[i])/int64(s.Flight[i])))
	}
	return view, s.Kind[i] != splash
}

func (s *Shots) resize(n int) {
	s.Kind, s.Target, s.Part = arena.Resize(s.Kind, n), arena.Resize(s.Target, n), arena.Resize(s.Part, n)
	s.Damage, s.From, s.To = arena.Resize(s.Damage, n), arena.Resize(s.From, n), arena.Resize(s.To, n)
	s.Left, s.Flight = arena.Resize(s.Left, n), arena.Resize(s.Flight, n)
	s.Class, s.Faction = arena.Resize(s.Class, n), arena.Resize(s.Faction, n)
}

// unpack takes the planet's shots in for a run, and takes their damage off their targets' fates.
func (g *Guns) unpack() {
	s := g.Shots
	if g.flying = arena.Resize(g.flying, s.Len()); s.Len() == 0 {
		return
	}
	g.rows = g.a.Loaded(g.rows)
	for i := range g.flying {
		one := shot{s.Kind[i], s.Target[i], s.Part[i], s.Damage[i], s.From[i], s.To[i], s.Left[i], s.Flight[i], s.Class[i], s.Faction[i]}
		if one.target >= 0 {
			one.target = g.rows[one.target]
			fate := &g.a.Rows.Fate[one.target]
			*fate = max(*fate-one.damage, 0)
		} else if one.part != 0 {
			g.siege.owed[one.part] += one.damage
		}
		g.flying[i] = one
	}
}

// End puts the shots that are still in flight back, once the arena has stored its ships.
func (g *Guns) End(elapsed fixed.Duration) {
	s := g.Shots
	if s.resize(len(g.flying)); s.Len() > 0 {
		g.rows = g.a.Stored(g.rows)
	}
	for i := range g.flying {
		one := &g.flying[i]
		if row := one.target; row >= 0 && g.a.Present(row) {
			one.to, one.target = g.a.Rows.Spots[row], g.rows[row]
		} else {
			one.target = kernel.NoTarget
		}
		s.Kind[i], s.Target[i], s.Part[i], s.Damage[i], s.From[i], s.To[i] = one.kind, one.target, one.part, one.damage, one.from, one.to
		s.Left[i], s.Flight[i], s.Class[i], s.Faction[i] = one.lands-elapsed, one.flight, one.class, one.faction
	}
	*g.QualityDice, *g.FastDice = g.quality, g.fast
	g.Counters.ShotsHit += g.hit
	g.Battle = Battle{}
}

// land lands the shots that are due in this leg.
func (g *Guns) land() {
	kept := 0
	for i := range g.flying {
		if s := &g.flying[i]; s.lands < g.until {
			g.strike(s)
		} else {
			g.flying[kept] = *s
			kept++
		}
	}
	g.flying = g.flying[:kept]
}
