package galaxy

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/galaxy/internal/rules1"
	"github.com/starstep-engine/starstep/internal/typed"
	"github.com/starstep-engine/starstep/planet"
)

const maxNameLength = 64 // in characters

// build reads a resolved scenario into a galaxy, and starts its mods. While resolving it writes their
// defaults into the scenario, and only checks the fleets, which spares the memory of a second galaxy.
func (c Config) build(loaded []Mod, rules int, scenario document.Table, resolving bool) (*Galaxy, error) {
	mods, err := playedMods(loaded, rules, scenario)
	if err != nil {
		return nil, err
	}
	g := &Galaxy{rules: &planet.Rules{Version: rules}, mods: mods, settings: settingsV1(), planetByName: map[string]int{}}
	g.routes.hops, g.hunted = map[trip]int{}, map[hunter]bool{}
	g.listCommands()
	g.listColumns()
	g.pool.start(g, c)
	context := g.context(mods[0])
	context.RecordDefaults, context.SkipLater = resolving && rules >= recordingRules, rules < rulesOf(scenario)
	if resolving {
		context.Names = names{g, builtInClassNames(c.editions(rules)[0])}
	}
	// Only once the setup has been read, which takes names exactly.
	defer func() { g.spellings = spellingsOf(scenario) }()
	return g, context.ReadText(scenario, described(func(f *Fields) {
		allowKeys(f, mods)
		f.codec().Allow("mods")
		f.codec().RefuseUnknown()

		fleets := g.readScenario(f)
		if f.Failed() {
			return
		}
		if resolving {
			fleets = nil
		}
		g.deploy(fleets)
		for _, mod := range g.mods {
			if mod.Start != nil && !f.Failed() {
				f.codec().SetMod(mod.Name, mod.Version)
				mod.Start(g, mod.Version, f)
			}
		}
		g.begin()
	}))
}

// allowKeys lets a scenario have the top-level keys of these mods.
func allowKeys(f *Fields, mods []playedMod) {
	for _, mod := range mods {
		f.codec().Allow(mod.Keys...)
		f.codec().Withhold(mod.laterKeys...)
		f.Optional(mod.Keys...)
	}
}

func (g *Galaxy) readScenario(f *Fields) (fleets []fleet) {
	var seed int64
	Int(f, "seed", &seed, math.MinInt64, math.MaxInt64)
	g.seed = uint64(seed)
	f.Table("settings", func(f *Fields) { setupFields(f, &g.settings, &g.terms) })
	f.Table("class", g.readClasses)
	g.carriers, g.matchups = newCarriers(g.rules), sync.OnceValue(func() *combat.Matchups { return combat.NewMatchups(g.Classes()) })
	for id := range g.rules.Classes {
		if g.rules.Classes[id].Cloaked {
			g.cloaked = append(g.cloaked, planet.ClassID(id))
		}
	}

	// Planets name each other and factions, and factions name planets, so planets' names come first.
	g.namePlanets(f)
	g.readFactions(f)
	g.readPlanets(f)
	f.Table("reinforcements", g.reinforcements.fields)
	if slices.Contains(g.mods[0].Keys, "obstacle") {
		List(f, "obstacle", new([]struct{}), maxObstacles, func(f *Fields, _ *struct{}) { g.readObstacle(f) })
	}

	var ships int64
	List(f, "fleet", &fleets, maxFleets, func(f *Fields, fl *fleet) {
		if fl.fields(f); !f.Failed() && !f.Has("stance") {
			fl.stance = g.factions[fl.faction].stance
		}
		if ships += int64(fl.count); !f.Failed() {
			ships += int64(fl.count) * int64(g.Classes()[fl.class].Hangar.Drones)
		}
		if ships > MaxShips {
			f.Fail("count", "this makes %d ships, and the limit is %d", ships, MaxShips)
		}
		if !f.Failed() && g.factions[fl.faction].home < 0 {
			g.factions[fl.faction].home = fl.planet
		}
	})
	for i := range g.factions {
		if fa := &g.factions[i]; !f.Failed() {
			if fa.home = max(fa.home, 0); fa.control == Player {
				fa.seat = len(g.seats)
				g.seats = append(g.seats, Seat{Faction: planet.Faction(i), View: fa.home})
			}
		}
	}
	return fleets
}

// checkName refuses a name that is taken, or that would not show as itself.
func checkName(f *Fields, key, name string, taken bool) {
	steers := func(r rune) bool { return r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069' }
	switch {
	case strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > maxNameLength:
		f.Fail(key, "a name must have 1 to %d characters", maxNameLength)
	case strings.ContainsFunc(name, unicode.IsControl) || strings.ContainsFunc(name, steers):
		f.Fail(key, "the name %q has a control character", name)
	case taken:
		f.Fail(key, "the name %q is used twice", name)
	}
}

func (g *Galaxy) namePlanets(f *Fields) {
	List(f, "planet", &g.starMap, MaxPlanets, func(f *Fields, c *mapNode) {
		f.Text("name", &c.name)
		f.codec().Allow("links", "at", "owner") // for readPlanets
		_, taken := g.planetByName[c.name]
		checkName(f, "name", c.name, taken)
		g.planetByName[c.name] = len(g.planetByName)
	})
	if len(g.starMap) == 0 {
		f.Fail("planet", "a scenario needs a [[planet]] or [generate]")
	}
}

func (g *Galaxy) readPlanets(f *Fields) {
	g.owners = make([]uint8, len(g.starMap))
	var links [][]int
	List(f, "planet", &links, MaxPlanets, func(f *Fields, to *[]int) {
		var i int
		f.Optional("links", "at", "owner")
		f.Planet("name", &i)
		List(f, "links", to, MaxPlanets, func(f *Fields, to *int) {
			if f.Planet("", to); *to == i {
				f.Fail("", "a planet can't link to itself")
			}
		})
		g.starMap[i].at = rules1.Place(i, len(g.starMap))
		f.Defaults(func(f *Fields) { f.codec().Point("at", new(defaultPlace(i, len(g.starMap)))) })
		f.codec().Point("at", &g.starMap[i].at)
		var owner planet.Faction
		if f.Faction("owner", &owner); f.Has("owner") && !f.Failed() {
			g.setOwner(i, uint8(owner)+1)
		}
	})
	if !f.Failed() {
		g.link(links)
	}
}

func (g *Galaxy) readFactions(f *Fields) {
	var teams []int64 // as the scenario numbers them, by [planet.Team]
	const alone = math.MinInt64
	List(f, "faction", &g.factions, combat.MaxFactions, func(f *Fields, fa *faction) {
		f.Optional("view", "team", "neutral", "planner", "planner_version")
		var name string
		f.Text("name", &name)
		_, taken := g.FindFaction(name)
		checkName(f, "name", name, taken)
		fa.name, fa.home = name, -1
		Choice(f, "control", &fa.control, "player", "ai", "none")
		f.Planet("view", &fa.home)
		f.Bool("neutral", &fa.neutral)
		g.readPlanner(f, fa)
		readStance(f, &fa.stance)
		fa.difficulty = Normal
		readDifficulty(f, &fa.difficulty)

		number := int64(alone)
		Int(f, "team", &number, math.MinInt32, math.MaxInt32)
		team := slices.Index(teams, number)
		if team < 0 || number == alone {
			team, teams = len(teams), append(teams, number)
		}
		fa.firstTeam = planet.Team(team)
		g.rules.Factions = append(g.rules.Factions, planet.Side{Team: planet.Team(team), Player: fa.control == Player})
	})
}

func (g *Galaxy) readPlanner(f *Fields, fa *faction) {
	name, version := defaultPlanner, 0
	f.Text("planner", &name)
	Int(f, "planner_version", &version, 1, math.MaxInt32)
	var kinds []PlannerKind
	for _, mod := range g.mods {
		kinds = append(kinds, mod.Planners...)
	}
	kind, found := findPlanner(kinds, name, version)
	newest, named := findPlanner(kinds, name, 0)
	switch {
	case !named:
		var known []string
		for _, kind := range kinds {
			known = append(known, kind.Name)
		}
		f.Fail("planner", "there is no planner named %s%s", document.Show(name), typed.Hint(name, known))
	case !found:
		f.Fail("planner_version", "the planner %q has no version %d; this program's newest is %d", name, version, newest.Version)
	case fa.control != None:
		fa.planner = kind.New()
	}
}

func (r *reinforcements) fields(f *Fields) {
	const longest, largestWave = 3600 * fixed.Second, 1000
	f.Duration("every", &r.every, fixed.Second, longest)
	List(f, "ships", &r.ships, largestWave, func(f *Fields, class *planet.ClassID) { f.Class("", class) })
	Int(f, "limit", &r.limit, 0, MaxShips)
	f.Bool("players", &r.players)
}

func (fl *fleet) fields(f *Fields) {
	f.Optional("at", "spread", "to")
	f.Planet("planet", &fl.planet)
	f.Faction("faction", &fl.faction)
	f.Class("class", &fl.class)
	Int(f, "count", &fl.count, 0, MaxShips)
	f.Pos("at", &fl.at)
	if f.Dist("spread", &fl.spread, 0, planet.Radius); !fl.at.Within(fixed.Pos{}, planet.Radius-fl.spread) {
		f.Fail("spread", "%v around %v reaches beyond the planet, a disc of radius %v", fl.spread, fl.at, planet.Radius)
	}
	if f.Pos("to", &fl.order.To); f.Has("to") {
		fl.order.Kind = planet.Move
	}
	readStance(f, &fl.stance)
}

func readDifficulty(f *Fields, d *Difficulty) {
	if f.SinceRules(2, "difficulty") {
		f.Optional("difficulty")
		Choice(f, "difficulty", d, "easy", "normal", "hard")
	}
}

func readStance(f *Fields, s *planet.Stance) {
	if f.SinceRules(2, "stance") {
		f.Optional("stance")
		stanceField(f, s)
	}
}

func (g *Galaxy) readObstacle(f *Fields) {
	var at int
	var o planet.Obstacle
	f.Planet("planet", &at)
	f.codec().Point("at", &o.At)
	f.Dist("radius", &o.Radius, fixed.Unit, planet.Radius)
	switch {
	case f.Failed():
	case !o.At.Within(fixed.Pos{}, planet.Radius+o.Radius):
		f.Fail("at", "%v around %v lies wholly beyond the planet, a disc of radius %v", o.Radius, o.At, planet.Radius)
	case o.At.Len()+planet.Radius <= o.Radius+100*fixed.Unit:
		f.Fail("radius", "it leaves no room on the planet")
	case len(g.starMap[at].obstacles) == planet.MaxObstacles:
		f.Fail("planet", "a planet holds at most %d obstacles", planet.MaxObstacles)
	default:
		g.starMap[at].obstacles = append(g.starMap[at].obstacles, o)
	}
}
