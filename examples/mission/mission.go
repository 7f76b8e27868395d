package main

import (
	"fmt"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// mission is the director.
type mission struct {
	// From the scenario.
	enemy, traitor                    planet.Faction
	core, wave                        planet.ClassID
	waveFrom                          int
	betrayal, threat, waveSize, price int32
	bounties                          []int32 // by class
	abilities                         abilities

	// State.
	credits, levels []int32 // by faction
	anger           int32   // sends a wave when it reaches the threat
	waves           []int64 // the steps at which they left
	coreFell        bool
}

func missionOf(g *galaxy.Galaxy) *mission { return g.Director("mission").(*mission) }

func start(g *galaxy.Galaxy, _ int, scenario *galaxy.Fields) {
	m := &mission{credits: make([]int32, g.Factions()), levels: make([]int32, g.Factions()), bounties: make([]int32, len(g.Classes()))}
	m.abilities = abilities{make([]ability, len(g.Classes())), g.Column("ability_ready")}
	scenario.Table("mission", func(f *galaxy.Fields) {
		f.Faction("enemy", &m.enemy)
		f.Class("core", &m.core)
		f.Faction("traitor", &m.traitor)
		galaxy.Int(f, "betrayal", &m.betrayal, 1, 100)
		galaxy.Int(f, "threat", &m.threat, 10, 1_000_000)
		f.Class("wave", &m.wave)
		galaxy.Int(f, "wave_size", &m.waveSize, 0, 100)
		f.Planet("wave_from", &m.waveFrom)
		galaxy.Int(f, "research", &m.price, 1, 1_000_000)
	})
	if !scenario.Has("mission") || g.Seats() == 0 {
		scenario.Fail("mission", "the mod needs this table, and a faction that a player controls")
	}
	scenario.Classes(func(f *galaxy.Fields, c planet.ClassID) {
		galaxy.Int(f, "bounty", &m.bounties[c], 0, 1000)
		f.Table("ability", m.abilities.byClass[c].fields)
	})
	for at := range g.Planets() {
		g.Edit(at).Attach("abilities", m.abilities)
	}
	g.Listen(combat.ReportDeath)
	g.Direct("mission", m)
	g.SetJudge(m.judge)
}

func (m *mission) Describe(v *state.Visitor) {
	state.Array(v, "credits", m.credits)
	state.Array(v, "levels", m.levels)
	state.Int(v, "anger", &m.anger)
	state.Column(v, "waves", &m.waves)
	v.Bool("core_fell", &m.coreFell)
}

func (m *mission) Step(g *galaxy.Galaxy) {
	for _, death := range g.Reports() {
		if death.Kind != combat.ReportDeath { // another mod may listen for more
			continue
		}
		bounty := m.bounties[death.Ship.Class]
		if death.By.ID != 0 {
			m.credits[death.By.Faction] += bounty
		}
		if death.Ship.Faction == m.enemy && death.Ship.Class != m.wave {
			m.anger, m.coreFell = m.anger+bounty, m.coreFell || death.Ship.Class == m.core
		}
	}
	if g.Steps()%10 == 0 {
		m.anger++
	}
	if m.anger >= m.threat && !g.Over() {
		m.sendWave(g)
	}
}

func (m *mission) sendWave(g *galaxy.Galaxy) {
	m.anger, m.waves = 0, append(m.waves, g.Steps())
	raid := &planet.Outfit{Orders: []planet.Order{{Kind: planet.Travel, Dest: int32(g.Faction(g.Seat(0).Faction).Home)}}}
	for range m.waveSize * int32(min(len(m.waves), 20)) {
		g.Spawn(m.waveFrom, planet.Launch{Faction: m.enemy, Class: m.wave, At: fixed.At(0, 400), Outfit: raid})
	}
	if len(m.waves) == int(m.betrayal) {
		g.SetTeam(m.traitor, g.Faction(m.enemy).Team)
	}
}

func (m *mission) judge(g *galaxy.Galaxy) {
	if m.coreFell {
		g.Win(g.Faction(g.Seat(0).Faction).Team)
	}
	for seat := range g.Seats() {
		if g.Faction(g.Seat(seat).Faction).Standing {
			return
		}
	}
	g.Win(g.Faction(m.enemy).Team)
}

func (m *mission) brief(g *galaxy.Galaxy, f planet.Faction) galaxy.Briefing {
	traitor, source := g.Faction(m.traitor), g.Site(m.waveFrom).Name
	b := galaxy.Briefing{
		Messages:   []galaxy.Message{{From: traitor.Name, Text: "The core is at " + source + ". We are with you, for as long as it pays."}},
		Objectives: []galaxy.Objective{{Text: "Destroy the core at " + source, Done: m.coreFell, Failed: g.Over() && !m.coreFell}},
		Figures: []galaxy.Figure{
			{Name: "Credits", Value: int64(m.credits[f])},
			{Name: "Research", Value: int64(m.levels[f]), Of: maxLevel},
			{Name: "Threat", Value: int64(m.anger), Of: int64(m.threat)},
		},
	}
	for i, step := range m.waves {
		b.Messages = append(b.Messages, galaxy.Message{Step: step, Text: fmt.Sprintf("Wave %d has left %s.", i+1, source)})
		if i+1 == int(m.betrayal) {
			b.Messages = append(b.Messages, galaxy.Message{Step: step, From: traitor.Name, Text: "The Machine has made us a better offer."})
		}
	}
	return b
}
