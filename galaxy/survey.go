package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/planet"
)

// survey is what the galaxy has to know of a planet in every step. It is a cache, taken again
// whenever the planet has changed, so that a planet that is not due costs almost nothing.
type survey struct {
	forces   []force
	cost     int64
	ships    int32
	held     bool // a player has ships or structures there
	fighting bool
}

// force is what one faction has at a planet or on the way there.
type force struct {
	hull       int64
	ships      int32
	armed      int32
	inbound    int32
	faction    planet.Faction
	structures bool
}

// present reports whether any of the force has landed.
func (f force) present() bool { return f.ships > 0 || f.structures }

// find returns the index of a faction's force, or -1.
func (s *survey) find(id planet.Faction) int {
	return slices.IndexFunc(s.forces, func(f force) bool { return f.faction == id })
}

func (s *survey) forceOf(id planet.Faction) *force {
	i := s.find(id)
	if i < 0 {
		i, s.forces = len(s.forces), append(s.forces, force{faction: id})
	}
	return &s.forces[i]
}

// mark notes that a planet has to be surveyed again.
func (g *Galaxy) mark(i int) {
	if w := &g.worlds[i]; !w.touched {
		w.touched, g.touched = true, append(g.touched, int32(i))
	}
}

// touch returns a planet that is about to be changed.
func (g *Galaxy) touch(i int) *planet.Planet {
	g.mark(i)
	g.worlds[i].planet.HashCache().Touch() // the planet cannot see a change to one of its systems
	return g.worlds[i].planet
}

// settle takes in every change to a planet since it last did.
func (g *Galaxy) settle() { g.settleAfter(0) }

// settleAfter is settle, but leaves the first few planets marked.
func (g *Galaxy) settleAfter(few int) {
	for _, i := range g.touched[few:] {
		g.launch(int(i), g.worlds[i].planet.TakeLaunches())
		g.resurvey(int(i))
		g.claim(int(i))
		g.worlds[i].touched = false
	}
	g.touched = g.touched[:few]
}

func (g *Galaxy) resurvey(i int) {
	w := &g.worlds[i]
	g.count(&w.survey, -1)
	w.survey = survey{forces: w.forces[:0], cost: w.planet.Cost(), ships: int32(w.planet.Len())}
	for _, p := range w.planet.Census() {
		w.forces = append(w.forces, force{faction: p.Faction, ships: p.Ships, armed: p.Armed, hull: p.Hull})
	}
	for m := range g.mods[1:] {
		if holder, ok := w.planet.System(g.mods[1+m].Name).(Holder); ok {
			for _, f := range holder.Holders() {
				w.forceOf(f).structures = true
			}
		}
	}
	for _, f := range w.forces {
		w.held = w.held || g.factions[f.faction].control == Player
		w.fighting = w.fighting || g.team(f.faction) != g.team(w.forces[0].faction)
	}
	for t := range w.planet.Inbound() {
		w.forceOf(t.Ship.Faction).inbound++
	}
	g.count(&w.survey, +1)
}

// count adds a survey to the galaxy's sums, or takes it from them.
func (g *Galaxy) count(s *survey, sign int) {
	g.shipsOnPlanets += int64(sign) * int64(s.ships)
	for _, f := range s.forces {
		g.factions[f.faction].ships += sign * int(f.ships+f.inbound)
		g.factions[f.faction].footholds += sign
	}
}

// surveyAfresh rebuilds the caches after a snapshot is loaded.
func (g *Galaxy) surveyAfresh() {
	for i := range g.factions {
		g.factions[i].planets = 0
	}
	for i := range g.worlds {
		g.resurvey(i)
		if owner, ok := g.owner(i); ok {
			g.factions[owner].planets++
		}
	}
}
