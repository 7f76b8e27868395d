package rules1

import (
	"math"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
)

// squad is some ships of one class, in a generated fleet.
type squad struct {
	class string
	count int
}

// generator is a scenario's [generate] table.
type generator struct {
	planets  int
	seed     int64
	fleet    []squad // at each home
	garrison []squad // at the other planets, on average
	guard    string  // the faction of the garrisons
}

// The largest galaxy that can be generated.
const (
	maxPlanets = 10_000
	maxFleets  = 200_000
	maxSquad   = 200_000 // ships
)

// Generate replaces a scenario's [generate] table with planets and fleets.
func Generate(scenario document.Table) error {
	if scenario["generate"] == nil {
		return nil
	}
	gen := generator{fleet: []squad{{"fighter", 30}, {"bomber", 10}, {"frigate", 8}, {"warden", 2}}}
	sides := slices.DeleteFunc(document.Tables(scenario["faction"]), func(f document.Table) bool { return f["neutral"] == true })
	err := codec.Context{Rules: 1}.ReadText(scenario, func(f *codec.Fields) {
		f.Optional("seed")
		codec.Int(f, "seed", &gen.seed, math.MinInt64, math.MaxInt64)
		f.Table("generate", func(f *codec.Fields) { gen.fields(f, scenario, len(sides)) })
		if f.Has("planet") {
			f.Fail("planet", "a scenario has [[planet]] tables or [generate], not both")
		}
		f.Allow(document.Keys(scenario)...) // the rest are checked later
	})
	if err != nil {
		return err
	}
	delete(scenario, "generate")

	stars := layOut(uint64(gen.seed), gen.planets, len(sides))
	var planets, fleets []any
	field := func(at star, faction any, squads []squad, percent int) {
		for _, s := range squads {
			count := (s.count*percent + 50) / 100
			spread := min(100+12*int32(fixed.Sqrt(uint64(count))), int32(planet.Radius/fixed.Unit))
			fleets = append(fleets, document.Table{
				"planet": at.Name, "faction": faction, "class": s.class,
				"count": document.Whole(count), "spread": document.Whole(spread),
			})
		}
	}
	for _, star := range stars {
		links := []any{}
		for _, to := range star.Links {
			links = append(links, stars[to].Name)
		}
		at := []any{document.Whole(star.At.X / fixed.Unit), document.Whole(star.At.Y / fixed.Unit)}
		planets = append(planets, document.Table{"name": star.Name, "at": at, "links": links})
		if star.Home >= 0 {
			document.Default(sides[star.Home], document.Table{"view": star.Name})
			field(star, sides[star.Home]["name"], gen.fleet, 100)
		} else {
			dice := rng.Quality(rng.Seed(uint64(gen.seed), uint64(star.Kind)))
			field(star, gen.guard, gen.garrison, 50+int(rng.Below(&dice, 101)))
		}
	}
	scenario["planet"] = planets
	// After the scenario's own fleets, whose numbers in messages so stay right.
	if own, ok := scenario["fleet"].([]any); ok || scenario["fleet"] == nil {
		scenario["fleet"] = append(append([]any{}, own...), fleets...)
	}
	return nil
}

func (gen *generator) fields(f *codec.Fields, scenario document.Table, sides int) {
	f.Optional("seed", "fleet", "garrison", "garrison_faction")
	codec.Int(f, "planets", &gen.planets, 2, maxPlanets)
	codec.Int(f, "seed", &gen.seed, math.MinInt64, math.MaxInt64)
	classes := document.Keys(scenario["class"])
	squads := func(list *[]squad) func(*codec.Fields) {
		return func(f *codec.Fields) {
			*list = nil
			for _, class := range document.Keys(f.Node()) {
				s := squad{class: class}
				if codec.Int(f, class, &s.count, 0, maxSquad); !slices.Contains(classes, class) {
					f.Fail(class, "there is no class named %s", document.Show(class))
				}
				*list = append(*list, s)
			}
		}
	}
	f.Table("fleet", squads(&gen.fleet))
	f.Table("garrison", squads(&gen.garrison))
	f.Text("garrison_faction", &gen.guard)
	guards := func(faction document.Table) bool { return faction["name"] == gen.guard && faction["neutral"] == true }
	switch {
	case sides < 1 || sides > combat.MaxFactions:
		f.Fail("", "a generated galaxy needs 1 to %d factions that are not neutral", combat.MaxFactions)
	case gen.planets < sides:
		f.Fail("planets", "%d planets are too few for the homes of %d factions", gen.planets, sides)
	case gen.planets*len(gen.garrison) > maxFleets:
		f.Fail("garrison", "this makes %d fleets, and the limit is %d", gen.planets*len(gen.garrison), maxFleets)
	case len(gen.garrison) > 0 && !slices.ContainsFunc(document.Tables(scenario["faction"]), guards):
		f.Fail("garrison_faction", "a garrison needs the name of a faction with neutral = true")
	}
}

// Place returns where on the map a planet lies that has no at key: a few in a ring, and many
// in rows that wind back and forth, so that planets listed together lie together.
func Place(i, planets int) fixed.Pos {
	const ring = 16
	if planets <= ring {
		return polar(fixed.Dist(max(planets, 4))*spacing/6, i, planets)
	}
	width := int(fixed.Sqrt(uint64(planets))) + 1
	row, column := i/width, i%width
	if row%2 == 1 {
		column = width - 1 - column
	}
	return fixed.Pos{X: fixed.Dist(column) * spacing, Y: fixed.Dist(row) * spacing}
}
