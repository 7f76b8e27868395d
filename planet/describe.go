package planet

import (
	"cmp"
	"errors"

	"github.com/starstep-engine/starstep/planet/internal/rules2"
	"github.com/starstep-engine/starstep/state"
)

// Describe lists the planet's state. Loading refuses values that no run could have left.
func (p *Planet) Describe(v *state.Visitor) {
	s := &p.shared
	state.Int(v, "clock", &s.Clock)
	state.Int(v, "delta", &p.delta)
	state.Int(v, "tier", &s.Tier)
	state.Int(v, "quality_dice", &s.Quality)
	state.Int(v, "fast_dice", &s.Fast)
	state.Int(v, "shots_spawned", &s.Counters.ShotsSpawned)
	state.Int(v, "shots_hit", &s.Counters.ShotsHit)
	state.Int(v, "deaths", &s.Counters.Deaths)
	p.engine.Describe(v)
	state.List(v, "launches", &p.launches, func(v *state.Visitor, l *Launch) {
		state.Int(v, "faction", &l.Faction)
		state.Int(v, "class", &l.Class)
		state.Int(v, "x", &l.At.X)
		state.Int(v, "y", &l.At.Y)
		if s.Rules.Version >= 2 {
			l.describeOutfit(v)
		}
		if v.Loading() && (int(l.Faction) >= len(s.Rules.Factions) || int(l.Class) >= len(s.Rules.Classes)) {
			v.Fail(errors.New("a launch has an unknown faction or class"))
		}
	})
	if len(p.systems) > 0 {
		v.Group("systems", (*systems)(p))
	}
	if v.Loading() {
		s.Events = s.Events[:0]
		p.hash.Touch()
	}
}

func (l *Launch) describeOutfit(v *state.Visitor) {
	if v.Loading() {
		l.Outfit = new(Outfit)
	}
	outfit := cmp.Or(l.Outfit, new(Outfit))
	state.List(v, "orders", &outfit.Orders, func(v *state.Visitor, o *Order) {
		order := o.inner()
		if rules2.DescribeOrder(v, &order); v.Loading() {
			*o = orderOf(order)
		}
	})
}

// systems is the view of a Planet that describes its systems.
type systems Planet

func (p *systems) Describe(v *state.Visitor) {
	for _, a := range p.systems {
		v.Group(a.name, a.system)
	}
}
