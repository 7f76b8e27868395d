package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/planet"
)

// Over reports whether the war has ended. Steps can still be run.
func (g *Galaxy) Over() bool { return g.over }

// Winners returns the factions of the team that won: none before the end, or after a draw.
func (g *Galaxy) Winners() []planet.Faction {
	var winners []planet.Faction
	for i, f := range g.factions {
		if id := planet.Faction(i); uint8(g.team(id))+1 == g.winner && !f.neutral {
			winners = append(winners, id)
		}
	}
	return winners
}

func (g *Galaxy) standing(id planet.Faction) bool {
	f := &g.factions[id]
	return !f.resigned && (f.footholds > 0 || f.planets > 0 && g.reinforced(id))
}

// teamsStanding counts the teams in the war, up to 2, and returns the first of them plus 1.
func (g *Galaxy) teamsStanding() (count int, first uint8) {
	for i := range g.factions {
		id := planet.Faction(i)
		if team := uint8(g.team(id)) + 1; !g.factions[i].neutral && team != first && g.standing(id) {
			if count++; count == 2 {
				break
			}
			first = team
		}
	}
	return count, first
}

// Win ends the war, with a team as its winner. Like [Galaxy.Edit], it is for commands, planners and directors. Once the
// war is over it does nothing.
func (g *Galaxy) Win(team planet.Team) {
	if !g.over {
		g.over, g.winner = true, uint8(team)+1
	}
}

// Draw is [Galaxy.Win] for nobody.
func (g *Galaxy) Draw() { g.over = true }

// SetJudge replaces the rule that the last team standing wins. A time limit and [Mod.AllowsDraw] still hold. The judge
// is called after every step until the war is over, and may call [Galaxy.Win] or [Galaxy.Draw]; it changes nothing else.
// Only [Mod.Start] may call SetJudge.
func (g *Galaxy) SetJudge(judge func(g *Galaxy)) { g.judge = judge }

// checkVictory ends the war when at most one team is left of several, when time is up, or when nobody can win.
func (g *Galaxy) checkVictory() {
	switch count, team := g.teamsStanding(); {
	case g.over:
	case g.judge != nil:
		g.judge(g)
	case count < 2 && (g.contested || g.split):
		g.over, g.winner = true, team
	case count >= 2 && !g.contested && g.rules.Version >= 2:
		g.split = true
	}
	if limit := g.terms.timeLimit; !g.over && limit > 0 && g.step*int64(fixed.Step) >= int64(limit) {
		g.winOnPoints()
	}
	if !g.over && g.rules.Version >= 2 && g.step%deadlockSteps == 0 {
		if g.deadlocks++; !g.deadlocked() {
			g.deadlocks = 0
		}
		g.over = g.deadlocks >= deadlockChecks
	}
}

// Points returns what a faction has toward a win at the time limit: 100 for each planet, and 1 for each 100 points of
// hull that its ships have.
func (g *Galaxy) Points(f planet.Faction) int64 {
	var hull int64
	for i := range g.planets {
		if force := g.planets[i].find(f); force >= 0 {
			hull += g.planets[i].forces[force].hull
			for t := range g.Inspect(i).Inbound() {
				hull += int64(t.Ship.Hull) * int64(codec.Bit(t.Ship.Faction == f))
			}
		}
	}
	return 100*int64(g.factions[f].planets) + hull/int64(100*fixed.Point)
}

func (g *Galaxy) winOnPoints() {
	g.catchUp()
	var points [combat.MaxFactions + 1]int64
	for f := range planet.Faction(len(g.factions)) {
		if !g.factions[f].neutral && g.standing(f) {
			points[g.team(f)] += g.Points(f)
		}
	}
	if best := slices.Index(points[:], slices.Max(points[:])); !slices.Contains(points[best+1:], points[best]) {
		g.Win(planet.Team(best))
	}
	g.Draw()
}
