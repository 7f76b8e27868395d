package fairness

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/internal/typed"
	"github.com/starstep-engine/starstep/planet"
)

// keptPlanets is how many of a scenario's planets its mods get, beside those that its keys name.
const keptPlanets = 32

// table is a table of a setup.
type table = map[string]any

// stage is what the battles are added to: the scenario's setup, with its classes, settings and mods, and as little of
// its war as those mods may need.
type stage struct {
	config   galaxy.Config
	rules    int
	setup    table
	mods     []galaxy.Mod // those in use, but for the economy, which has no part in a battle between fleets
	leftOut  []string
	seed     uint64
	classes  []class
	factions []galaxy.Faction
	planets  int
}

func newStage(o Options) (*stage, error) {
	s := &stage{config: o.Config, rules: o.Rules}
	decoder := json.NewDecoder(bytes.NewReader(o.Setup))
	decoder.UseNumber()
	if err := decoder.Decode(&s.setup); err != nil || s.setup == nil {
		return nil, fmt.Errorf("%w: the setup is no JSON object", galaxy.ErrScenario)
	}
	for _, mod := range o.Config.Mods {
		switch {
		case mod.Name == economy.Mod().Name:
		case s.uses(mod):
			s.mods = append(s.mods, mod)
		default:
			s.leaveOut("the mod %s, which the scenario doesn't use", mod.Name)
		}
	}
	if bases := s.table("economy"); bases["home_bases"] == true {
		bases["home_bases"] = false // or each battle's factions would get one
		s.leaveOut("the economy's home bases")
	}
	s.shrinkWar()
	s.table("settings")["coarse"] = true

	// A galaxy needs a planet, and the stage may have none.
	g, err := s.open(table{"planet": []any{table{"name": away}}}, cmp.Or(s.setup["seed"], any(0)))
	if err != nil {
		return nil, err
	}
	s.seed, s.planets = g.Seed(), g.Planets()-1
	for f := range g.Factions() {
		s.factions = append(s.factions, g.Faction(planet.Faction(f)))
	}
	if s.batchSize() == 0 {
		return nil, fmt.Errorf("the scenario has %d of the %d factions that a galaxy can have, and a battle needs 3 more", len(s.factions), combat.MaxFactions)
	}
	return s, s.chooseClasses(g, o.Classes)
}

// Staging is how much of a scenario the battles had.
type Staging struct {
	Mods    []string `json:"mods"` // that ran
	LeftOut []string `json:"left_out"`
}

func (s *stage) staging() Staging {
	staging := Staging{Mods: []string{}, LeftOut: append([]string{}, s.leftOut...)}
	for _, mod := range s.config.Mods {
		if s.uses(mod) {
			staging.Mods = append(staging.Mods, mod.Name)
		}
	}
	return staging
}

func (s *stage) uses(mod galaxy.Mod) bool { return s.table("mods")[mod.Name] != nil }

func (s *stage) leaveOut(format string, args ...any) {
	s.leftOut = append(s.leftOut, fmt.Sprintf(format, args...))
}

// table returns one of the setup's tables, or an empty one that is no part of it.
func (s *stage) table(key string) table {
	if t, ok := s.setup[key].(table); ok {
		return t
	}
	return table{}
}

// keep drops from one of the setup's lists the tables that are not wanted.
func (s *stage) keep(key string, wanted func(t table) bool) {
	if list, ok := s.setup[key].([]any); ok {
		s.setup[key] = slices.DeleteFunc(list, func(node any) bool {
			t, ok := node.(table)
			return ok && !wanted(t)
		})
	}
}

// hasObstacles reports whether the key "obstacle" is the galaxy's, since a mod's own wins over it.
func (s *stage) hasObstacles() bool {
	return !slices.ContainsFunc(s.mods, func(m galaxy.Mod) bool { return slices.Contains(m.Keys, "obstacle") })
}

// shrinkWar leaves the mods every faction, some planets, and one ship of each kind on those. With no mod it leaves nothing.
func (s *stage) shrinkWar() {
	named := map[string]bool{}
	for _, mod := range s.mods {
		for _, key := range append([]string{"faction", "class"}, mod.Keys...) {
			addWords(named, s.setup[key])
		}
	}
	kept := map[string]bool{}
	s.keep("planet", func(p table) bool {
		name := fmt.Sprint(p["name"])
		kept[name] = named[name] || len(s.mods) > 0 && len(kept) < keptPlanets
		return kept[name]
	})
	s.keep("planet", func(p table) bool {
		if links, ok := p["links"].([]any); ok {
			p["links"] = slices.DeleteFunc(links, func(to any) bool { return !kept[fmt.Sprint(to)] })
		}
		return true
	})
	s.keep("faction", func(table) bool { return len(s.mods) > 0 })
	onKept := func(t table) bool { return kept[fmt.Sprint(t["planet"])] }
	for _, key := range []string{"fleet", "base", "ore", "forest"} {
		s.keep(key, onKept)
	}
	s.keep("obstacle", func(t table) bool { return !s.hasObstacles() || onKept(t) })
	seen := map[string]bool{}
	s.keep("fleet", func(f table) bool {
		kind := fmt.Sprintf("%q %q %q", f["planet"], f["faction"], f["class"])
		if seen[kind] || f["count"] == json.Number("0") {
			return false
		}
		seen[kind], f["count"] = true, 1
		return true
	})
	delete(s.setup, "reinforcements")
}

// addWords notes each key and text within a part of a setup.
func addWords(words map[string]bool, node any) {
	switch node := node.(type) {
	case string:
		words[node] = true
	case []any:
		for _, item := range node {
			addWords(words, item)
		}
	case table:
		for key, item := range node {
			words[key] = true
			addWords(words, item)
		}
	}
}

// className returns the galaxy's spelling of a class that the user has named.
func className(g *galaxy.Galaxy, name string) (string, error) {
	if id, ok := g.FindClass(name); ok {
		return g.Classes()[id].Name, nil
	}
	var names []string
	for _, c := range g.Classes() {
		names = append(names, c.Name)
	}
	return "", fmt.Errorf("the scenario has no class named %q%s", name, typed.Hint(name, names))
}

// chooseClasses takes the classes of these names, or else all, as far as they take part in battles.
func (s *stage) chooseClasses(g *galaxy.Galaxy, given []string) (err error) {
	names := make([]string, len(given))
	for i, name := range given {
		if names[i], err = className(g, name); err != nil {
			return err
		}
	}
	var idle []string
	all := g.Classes()
	for i := range all {
		c := class{Class: &all[i], drone: &all[all[i].Hangar.Class]}
		keys, _ := s.table("class")[c.Name].(table)
		for _, mod := range s.mods {
			c.modded = c.modded || slices.ContainsFunc(mod.ClassKeys, func(key string) bool { return keys[key] != nil })
		}
		switch chosen := slices.Contains(names, c.Name); {
		case chosen || len(names) == 0 && c.takesPart():
			s.classes = append(s.classes, c)
		case len(names) == 0:
			idle = append(idle, c.Name)
		}
	}
	if idle != nil {
		s.leaveOut("the classes that neither fight nor support: %s", strings.Join(idle, ", "))
	}
	return nil
}

// open returns the stage's galaxy with a seed, with more tables at the end of its lists, and with more mods.
func (s *stage) open(more table, seed any, mods ...galaxy.Mod) (*galaxy.Galaxy, error) {
	setup, records, config := maps.Clone(s.setup), maps.Clone(s.table("mods")), s.config
	for key, tables := range more {
		own, _ := setup[key].([]any)
		setup[key] = slices.Concat(own, tables.([]any))
	}
	for _, mod := range mods {
		records[mod.Name] = mod.Version
	}
	setup["seed"], setup["mods"], config.Mods = seed, records, slices.Concat(config.Mods, mods)
	text, err := json.Marshal(setup)
	if err != nil {
		return nil, err
	}
	g, err := config.New(s.rules, text)
	if err != nil {
		return nil, fmt.Errorf("the scenario does not load with the battles' planets and factions: %w", err)
	}
	return g, nil
}

// planners returns the mods' planners that the scenario's factions have.
func (s *stage) planners() (kinds []galaxy.PlannerKind) {
	factions, _ := s.setup["faction"].([]any)
	for _, mod := range s.mods {
		for _, kind := range mod.Planners {
			if slices.ContainsFunc(factions, func(node any) bool {
				f, _ := node.(table)
				return f["planner"] == kind.Name && f["planner_version"] == json.Number(strconv.Itoa(kind.Version))
			}) {
				kinds = append(kinds, kind)
			}
		}
	}
	return kinds
}
