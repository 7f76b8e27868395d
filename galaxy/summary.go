package galaxy

import (
	"encoding/json"
	"fmt"

	"github.com/starstep-engine/starstep/fixed"
)

// Totals are the galaxy's counters.
type Totals struct {
	Tiers        [3]int `json:"tiers"`      // how many planets are on each
	Ships        int64  `json:"ships"`      // alive, on a planet or in a wormhole
	ShipSteps    int64  `json:"ship_steps"` // the sum over all steps of the ships on planets
	ShotsSpawned int64  `json:"shots_spawned"`
	ShotsHit     int64  `json:"shots_hit"`
	Deaths       int64  `json:"deaths"`
}

// Summary is the galaxy as the command line prints it.
type Summary struct {
	Steps int64  `json:"steps"`
	Hash  string `json:"hash"`
	Totals
	Over    bool            `json:"over"`
	Winner  []string        `json:"winner,omitempty"` // the factions of the team that won
	Planets []PlanetSummary `json:"planets"`
	Mods    map[string]any  `json:"mods,omitempty"` // what each [Mod.Report] returned
}

// PlanetSummary is one planet of a [Summary].
type PlanetSummary struct {
	Name  string                 `json:"name"`
	Tier  int                    `json:"tier"`
	Clock int64                  `json:"clock"` // how many steps of time it has run
	Owner string                 `json:"owner,omitempty"`
	Hull  map[string]json.Number `json:"hull"` // in points, for each faction with ships there
}

// Totals returns the counters.
func (g *Galaxy) Totals() Totals {
	t := Totals{ShipSteps: g.shipSteps}
	for i := range g.factions {
		t.Ships += int64(g.factions[i].ships)
	}
	for i, tier := range g.tiers {
		counters := g.Inspect(i).Counters()
		t.Tiers[tier-1]++
		t.ShotsSpawned += counters.ShotsSpawned
		t.ShotsHit += counters.ShotsHit
		t.Deaths += counters.Deaths
	}
	return t
}

// Summary returns the galaxy as it stands. No planet is caught up for it.
func (g *Galaxy) Summary() Summary {
	s := Summary{Steps: g.step, Hash: fmt.Sprintf("%016x", g.Hash()), Totals: g.Totals(), Over: g.over}
	for _, f := range g.Winners() {
		s.Winner = append(s.Winner, g.factions[f].name)
	}
	s.Mods = map[string]any{}
	for _, mod := range g.mods {
		if mod.Report != nil {
			s.Mods[mod.Name] = mod.Report(g)
		}
	}
	for i, entry := range g.planets {
		p := PlanetSummary{Name: g.starMap[i].name, Tier: int(g.tiers[i]), Clock: entry.planet.Clock(), Hull: map[string]json.Number{}}
		if owner, ok := g.owner(i); ok {
			p.Owner = g.factions[owner].name
		}
		for _, f := range entry.planet.Census() {
			p.Hull[g.factions[f.Faction].name] = json.Number(fixed.Decimal(f.Hull, int64(fixed.Point)))
		}
		s.Planets = append(s.Planets, p)
	}
	return s
}
