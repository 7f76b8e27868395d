package galaxy

import (
	"cmp"
	"errors"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// Changes to the rules in the middle of a match. Like [Galaxy.Edit], they are for [Mod.Start], commands, planners and
// directors. Under rules 1 they do nothing.

// SetTeam moves a faction to a team, such as another faction's or [Galaxy.NewTeam]. It keeps its planets.
func (g *Galaxy) SetTeam(f planet.Faction, team planet.Team) {
	if team = min(team, combat.MaxFactions-1); team != g.team(f) {
		g.changeRules(f, func() { g.rules.Factions[f].Team = team })
	}
}

// NewTeam returns a team that no faction is in.
func (g *Galaxy) NewTeam() (team planet.Team) {
	for slices.ContainsFunc(g.rules.Factions, func(s planet.Side) bool { return s.Team == team }) {
		team++
	}
	return team
}

// Modifier returns how a faction's ships of a class differ from the class.
func (g *Galaxy) Modifier(f planet.Faction, c planet.ClassID) combat.Modifier {
	if i, found := g.findResearch(f, c); found {
		return g.rules.Research[i].Modifier
	}
	return combat.Modifier{}
}

// SetModifier changes all of a faction's ships of a class from now on, those that it has too.
func (g *Galaxy) SetModifier(f planet.Faction, c planet.ClassID, m combat.Modifier) {
	if m == g.Modifier(f, c) {
		return
	}
	g.changeRules(f, func() {
		if i, found := g.findResearch(f, c); found {
			g.rules.Research[i].Modifier = m
		} else {
			g.rules.Research = slices.Insert(g.rules.Research, i, combat.Research{Faction: f, Class: c, Modifier: m})
		}
	})
}

func (g *Galaxy) findResearch(f planet.Faction, c planet.ClassID) (int, bool) {
	return slices.BinarySearchFunc(g.rules.Research, combat.Research{Faction: f, Class: c}, compareResearch)
}

func compareResearch(a, b combat.Research) int {
	return cmp.Or(cmp.Compare(a.Faction, b.Faction), cmp.Compare(a.Class, b.Class))
}

// changeRules makes a change for a faction, once the planets where it is have run what they are owed.
func (g *Galaxy) changeRules(f planet.Faction, change func()) {
	if g.rules.Version < 2 {
		return
	}
	var concerned []int32
	for i := range g.planets {
		if entry := &g.planets[i]; entry.dirty || entry.find(f) >= 0 {
			concerned = append(concerned, int32(i))
		}
	}
	g.advance(concerned)
	change()
	g.rules.Revision++
	for _, i := range concerned {
		g.touch(int(i)).RulesChanged()
	}
}

// describeChanges lists the teams and the research. A team is given as its difference from the setup's, so a match
// that changes none has nothing here.
func (g *Galaxy) describeChanges(v *state.Visitor) {
	var teams [combat.MaxFactions]planet.Team
	for f := range g.factions {
		teams[f] = g.team(planet.Faction(f)) ^ g.factions[f].firstTeam
	}
	state.Array(v, "teams", teams[:len(g.factions)])
	state.List(v, "research", &g.rules.Research, func(v *state.Visitor, r *combat.Research) {
		state.Int(v, "faction", &r.Faction)
		state.Int(v, "class", &r.Class)
		state.Int(v, "speed", &r.Speed)
		state.Int(v, "range", &r.Range)
		state.Int(v, "damage", &r.Damage)
		state.Int(v, "reload", &r.Reload)
		state.Int(v, "taken", &r.Taken)
	})
	for f := range g.factions {
		if team := teams[f] ^ g.factions[f].firstTeam; team != g.team(planet.Faction(f)) { // others may be reading
			g.rules.Factions[f].Team = team
		}
	}
	if !v.Loading() {
		return
	}
	g.rules.Revision++
	if slices.ContainsFunc(g.rules.Factions, func(s planet.Side) bool { return s.Team >= combat.MaxFactions }) {
		v.Fail(errors.New("a team is out of range"))
	}
	for i, r := range g.rules.Research {
		if int(r.Faction) >= g.Factions() || int(r.Class) >= len(g.Classes()) || i > 0 && compareResearch(g.rules.Research[i-1], r) >= 0 {
			v.Fail(errors.New("research has an unknown faction or class, or is out of order"))
		}
	}
}
