package view

import (
	"slices"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// These stand for the step at which a planet was last seen.
const (
	seenNow   = -1
	seenNever = -2
)

// memory is what the viewer last saw on a planet that is out of sight.
type memory struct {
	Seen   int64   `json:"seen"`
	Forces []force `json:"forces"`
}

// force is what one faction had there.
type force struct {
	Faction    planet.Faction         `json:"faction"`
	Ships      map[planet.ClassID]int `json:"ships"`
	Structures bool                   `json:"structures"`
}

func describeMemory(seen galaxy.Sighting) *memory {
	m := &memory{Seen: lastSeen(seen), Forces: []force{}}
	for _, f := range factionsIn(seen) {
		had := force{f, map[planet.ClassID]int{}, slices.Contains(seen.Structures, f)}
		for _, s := range seen.Squads {
			if s.Faction == f {
				had.Ships[s.Class] = int(s.Ships)
			}
		}
		m.Forces = append(m.Forces, had)
	}
	return m
}

// addSites adds a row for each planet on the map, as the viewer sees it or last saw it.
func (t *tables) addSites(g *galaxy.Galaxy, v *viewer) {
	t.begin(sitesTable)
	for at := range v.Planets() {
		seen := v.Planet(at)
		var own, ships int32
		for _, s := range seen.Squads {
			ships, own = ships+s.Ships, own+s.Ships*flag(int32(s.Faction) == v.faction)
		}
		t.add(sitesTable, ownerOf(seen), v.tier(g, at), flag(seen.Visible && v.contested(seen)), own, ships, int32(lastSeen(seen)))
	}
}

// contested is [galaxy.Site.Fighting] without the ships that cloaks hide.
func (v *viewer) contested(seen galaxy.Sighting) bool {
	there := factionsIn(seen)
	return slices.ContainsFunc(there, func(f planet.Faction) bool { return v.Side(f).Team != v.Side(there[0]).Team })
}

func factionsIn(seen galaxy.Sighting) []planet.Faction {
	all := slices.Clone(seen.Structures)
	for _, s := range seen.Squads {
		all = append(all, s.Faction)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func lastSeen(seen galaxy.Sighting) int64 {
	switch {
	case seen.Visible:
		return seenNow
	case seen.Known:
		return seen.Step
	}
	return seenNever
}

func ownerOf(seen galaxy.Sighting) int32 {
	if !seen.Owned {
		return nobody
	}
	return int32(seen.Owner)
}
