package planet

import (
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
	state.List(v, "launches", &p.launches, p.describeLaunch)
	if len(p.systems) > 0 {
		v.Group("systems", (*systems)(p))
	}
	if v.Loading() {
		s.Events = s.Events[:0]
		p.hash.Touch()
	}
}

// systems is the view of a Planet that describes its systems.
type systems Planet

func (p *systems) Describe(v *state.Visitor) {
	for _, a := range p.systems {
		v.Group(a.name, a.system)
	}
}
