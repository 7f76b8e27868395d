package galaxy

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// teamSet has a bit for each team.
type teamSet [4]uint64

func (s *teamSet) add(t planet.Team)      { s[t/64] |= 1 << (t % 64) }
func (s *teamSet) has(t planet.Team) bool { return s[t/64]>>(t%64)&1 != 0 }

// watchers is who sees a planet. It is a cache, kept only in fog.
type watchers struct {
	present, scouting teamSet // the teams that are there, and those with a scout there
	seeing            teamSet
}

// memories is what the teams that once saw a planet, and no longer do, saw last.
type memories struct {
	g    *Galaxy
	list []memory // in the order of the teams
	hash state.Cache
}

type memory struct {
	team planet.Team
	Sighting
}

// updateFog works out who sees a planet that has changed, and its neighbours. With remember, a team that loses sight of
// one notes what is there. That is the only time at which fog costs more than a few words for the planet.
func (g *Galaxy) updateFog(at int, remember bool) {
	entry := &g.planets[at]
	was := entry.watchers
	entry.watchers.present, entry.scouting = teamSet{}, teamSet{}
	for _, f := range entry.forces {
		if f.present() {
			entry.watchers.present.add(g.team(f.faction))
		}
	}
	for _, s := range entry.planet.Squads() {
		if g.Classes()[s.Class].Scout {
			entry.scouting.add(g.team(s.Faction))
		}
	}
	if entry.watchers.present != was.present || entry.scouting != was.scouting {
		g.updateSeeing(at, remember)
	}
	for i := 0; i < len(g.starMap[at].wormholes) && entry.scouting != was.scouting; i++ {
		g.updateSeeing(g.starMap[at].wormholes[i].To, remember)
	}
}

func (g *Galaxy) updateSeeing(at int, remember bool) {
	entry := &g.planets[at]
	seeing := entry.watchers.present
	for _, w := range g.starMap[at].wormholes {
		for i, teams := range g.planets[w.To].scouting {
			seeing[i] |= teams
		}
	}
	for i := 0; i < len(seeing) && remember; i++ {
		for changed := seeing[i] ^ entry.seeing[i]; changed != 0; changed &= changed - 1 {
			team, m := planet.Team(64*i+bits.TrailingZeros64(changed)), &entry.memories
			place, known := m.find(team)
			if m.hash.Touch(); known {
				m.list = slices.Delete(m.list, place, place+1)
			}
			if !seeing.has(team) {
				last := Sight{g: g, team: team}.look(at)
				last.Visible, last.Squads, last.Structures = false, slices.Clone(last.Squads), slices.Clone(last.Structures)
				// On a planet that a command is still editing, the count of cloaked ships can be out of date.
				last.Squads = slices.DeleteFunc(last.Squads, func(s combat.Squad) bool { return s.Ships < 0 })
				m.list = slices.Insert(m.list, place, memory{team, last})
			}
		}
	}
	entry.seeing = seeing
}

func (m *memories) find(team planet.Team) (int, bool) {
	return slices.BinarySearchFunc(m.list, team, func(m memory, t planet.Team) int { return cmp.Compare(m.team, t) })
}

func (g *Galaxy) describeFog(v *state.Visitor) {
	for i := 0; i < len(g.planets) && g.terms.fog; i++ {
		v.Cached(g.starMap[i].name, &g.planets[i].memories.hash, &g.planets[i].memories)
	}
}

func (m *memories) Describe(v *state.Visitor) {
	state.List(v, "seen", &m.list, func(v *state.Visitor, seen *memory) {
		state.Int(v, "team", &seen.team)
		state.Int(v, "step", &seen.Step)
		state.Int(v, "owner", &seen.Owner)
		v.Bool("owned", &seen.Owned)
		state.Column(v, "structures", &seen.Structures)
		state.List(v, "squads", &seen.Squads, func(v *state.Visitor, s *combat.Squad) {
			state.Int(v, "faction", &s.Faction)
			state.Int(v, "class", &s.Class)
			state.Int(v, "ships", &s.Ships)
		})
		if !v.Loading() {
			return
		}
		unknown := func(f planet.Faction) bool { return int(f) >= m.g.Factions() }
		if seen.Known = true; seen.Owned && unknown(seen.Owner) || slices.ContainsFunc(seen.Structures, unknown) ||
			slices.ContainsFunc(seen.Squads, func(s combat.Squad) bool {
				return unknown(s.Faction) || int(s.Class) >= len(m.g.Classes()) || s.Ships < 0
			}) {
			v.Fail(errors.New("it has an unknown faction or class, or a negative count"))
		}
	})
}
