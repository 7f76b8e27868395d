package galaxy

import (
	"math"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/galaxy/internal/rules1"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
)

// Asteroids lie in a belt round a planet's centre, between its bases and its wormholes.
const (
	beltRadius = 1220 * fixed.Unit
	// laneWidth is the least that the belt leaves open on each side of the way from a wormhole to the centre.
	laneWidth = 110 * fixed.Unit
)

// generate replaces a scenario's [generate] table with planets, fleets and asteroids.
func generate(scenario document.Table, mods []Mod) error {
	table, _ := scenario["generate"].(document.Table)
	asteroids := table != nil && !slices.ContainsFunc(mods[1:], func(m Mod) bool { return slices.Contains(m.Keys, "obstacle") })
	var seed int64
	err := codec.Context{}.ReadText(scenario, described(func(f *Fields) {
		for _, key := range []string{"", "generate"} {
			f.Optional("generate")
			f.Table(key, func(f *Fields) {
				f.codec().Allow(document.Keys(f.codec().Node())...) // the rest are checked later
				f.Optional("seed", "asteroids")
				if Int(f, "seed", &seed, math.MinInt64, math.MaxInt64); key != "" && asteroids {
					f.Bool("asteroids", &asteroids)
				}
			})
		}
	}))
	if delete(table, "asteroids"); err == nil {
		err = rules1.Generate(scenario)
	}
	if own, ok := scenario["obstacle"].([]any); err == nil && asteroids && (ok || scenario["obstacle"] == nil) {
		scenario["obstacle"] = append(own, asteroidsOf(scenario["planet"], uint64(seed))...)
	}
	return err
}

// asteroidsOf returns the [[obstacle]] tables of generated planets. They follow from the wormholes alone, so planets
// that match each other on the map get matching ones.
func asteroidsOf(planets any, seed uint64) (tables []any) {
	g := &Galaxy{rules: &planet.Rules{}, planetByName: map[string]int{}}
	_ = g.context(playedMod{}).ReadText(document.Table{"planet": planets}, described(func(f *Fields) {
		g.namePlanets(f)
		g.readPlanets(f)
	})) // the generator wrote them
	for _, node := range g.starMap {
		var kind uint64
		for _, w := range node.wormholes {
			kind += rng.Seed(uint64(len(g.starMap[w.To].wormholes)))
		}
		for _, w := range node.wormholes {
			dice := rng.Quality(rng.Seed(seed, kind, uint64(len(g.starMap[w.To].wormholes))))
			for _, o := range flankingAsteroids(w.Mouth, &dice) {
				if !slices.ContainsFunc(node.wormholes, func(w Wormhole) bool { return blocksLane(o, w.Mouth) }) {
					at := []any{document.Whole(o.At.X / fixed.Unit), document.Whole(o.At.Y / fixed.Unit)}
					tables = append(tables, document.Table{"planet": node.name, "at": at, "radius": document.Whole(o.Radius / fixed.Unit)})
				}
			}
		}
	}
	return tables
}

// flankingAsteroids returns a stretch of the belt on each side of a wormhole's lane.
func flankingAsteroids(mouth fixed.Pos, dice *rng.Quality) (all []planet.Obstacle) {
	units := func(least, most uint32) fixed.Dist {
		return fixed.Dist(least+rng.Below(dice, most-least+1)) * fixed.Unit
	}
	for _, side := range []fixed.Pos{{X: -mouth.Y, Y: mouth.X}, {X: mouth.Y, Y: -mouth.X}} {
		edge := laneWidth + units(20, 140)
		for range 1 + rng.Below(dice, 2) {
			radius := units(60, 130)
			toward := mouth.Add(fixed.Pos{}.Toward(side, (edge+radius)*5/4))
			all = append(all, planet.Obstacle{At: fixed.Pos{}.Toward(toward, beltRadius), Radius: radius})
			edge += 2*radius - 20*fixed.Unit
		}
	}
	return all
}

func blocksLane(o planet.Obstacle, mouth fixed.Pos) bool {
	return o.At.Within(fixed.Pos{}.Toward(mouth, beltRadius), o.Radius+laneWidth)
}
