package galaxy

import (
	"errors"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
)

// Lineup is a seat's choice in a lobby. It counts only in the first step, before a player has joined the seat, which is
// when a match gives its opening commands.
type Lineup struct {
	Team       planet.Team // as [Faction.Team] numbers them
	Difficulty Difficulty  // of the planner, while the seat is vacant
}

// Name returns "lineup".
func (*Lineup) Name() string { return "lineup" }

// Fields describes the command.
func (c *Lineup) Fields(f *Fields) {
	Int(f, "team", &c.Team, 0, combat.MaxFactions-1)
	readDifficulty(f, &c.Difficulty)
}

// Check says why the command would be refused now, or returns nil.
func (c *Lineup) Check(g *Galaxy, by planet.Faction) error {
	if seat := g.seatOf(by); g.step > 0 || seat == nil || seat.Player != "" {
		return errors.New("teams are chosen in the lobby")
	}
	for f := range planet.Faction(len(g.factions)) {
		if g.factions[f].neutral && g.team(f) == c.Team && g.team(by) != c.Team {
			return errors.New("that team is a neutral faction's")
		}
	}
	return nil
}

// Apply carries the command out.
func (c *Lineup) Apply(g *Galaxy, by planet.Faction) {
	if c.Check(g, by) == nil {
		g.SetTeam(by, c.Team)
		g.factions[by].difficulty = c.Difficulty
	}
}

// isOpening reports whether an entry is an opening command: one in the first step, before its seat is joined or left
// vacant. The seat's player may not be who chose it, so only a [Lineup], which the lobby shows to all, is accepted then.
func (g *Galaxy) isOpening(e lockstep.Entry, later []lockstep.Entry) bool {
	return g.step == 0 && g.rules.Version >= 2 && e.Kind == lockstep.Command && slices.ContainsFunc(later, func(l lockstep.Entry) bool {
		return l.Seat == e.Seat && (l.Kind == lockstep.Join || l.Kind == lockstep.Vacant)
	})
}

// Lineups returns each seat's team and difficulty as they will be after these opening commands, which are by seat.
func (g *Galaxy) Lineups(openings [][]byte) []Lineup {
	all := make([]Lineup, len(g.seats))
	for i, seat := range g.seats {
		all[i] = Lineup{g.team(seat.Faction), g.factions[seat.Faction].difficulty}
		if i >= len(openings) {
			continue
		}
		command, _, err := g.decodeCommand(openings[i])
		if c, ok := command.(*Lineup); ok && err == nil && c.Check(g, seat.Faction) == nil {
			all[i] = *c
		}
	}
	return all
}
