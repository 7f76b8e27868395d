package view

import (
	"errors"
	"slices"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
)

// lobby is what can be chosen before a match starts.
type lobby struct {
	Seats []choice `json:"seats"`
	Teams []int    `json:"teams"` // that a seat can be in
}

// choice is one seat of a lobby.
type choice struct {
	Team       planet.Team       `json:"team"`
	Difficulty galaxy.Difficulty `json:"difficulty"`
	Closed     bool              `json:"closed"`
}

func lineupsOf(g *galaxy.Galaxy, places []netsync.Place) []galaxy.Lineup {
	var openings [][]byte
	for _, p := range places {
		openings = append(openings, p.Opening)
	}
	return g.Lineups(openings)
}

// describeLobby returns nil if there is nothing to choose.
func describeLobby(g *galaxy.Galaxy, places []netsync.Place) *lobby {
	if len(places) != g.Seats() || len(places) == 0 {
		return nil
	}
	out := &lobby{Teams: []int{}}
	for seat, l := range lineupsOf(g, places) {
		out.Seats = append(out.Seats, choice{l.Team, l.Difficulty, places[seat].Closed})
	}
	for team := range g.Factions() {
		if c := (&galaxy.Lineup{Team: planet.Team(team)}); has(g, c) && c.Check(g, g.Seat(0).Faction) == nil {
			out.Teams = append(out.Teams, team)
		}
	}
	return out
}

// choose sets a seat's team, and its AI's difficulty.
func (l *live) choose(seat int, c galaxy.Lineup) error {
	places := l.match.Status().Lineup
	if seat < 0 || seat >= len(places) {
		return errors.New("the teams are settled")
	}
	var data []byte
	err := errNotLoaded
	l.read(func(g *galaxy.Galaxy) {
		lineups := lineupsOf(g, places)
		rivals := countTeams(g, lineups) > 1
		if lineups[seat] = c; rivals && countTeams(g, lineups) < 2 {
			err = errors.New("that would leave nobody to fight")
		} else if err = c.Check(g, g.Seat(seat).Faction); err == nil {
			data, err = g.Encode(&c)
		}
	})
	if err != nil {
		return err
	}
	return l.match.SetOpening(seat, data)
}

// countTeams counts those that will be in the war.
func countTeams(g *galaxy.Galaxy, lineups []galaxy.Lineup) int {
	var teams []planet.Team
	for _, l := range lineups {
		teams = append(teams, l.Team)
	}
	for i := range g.Factions() {
		if f := g.Faction(planet.Faction(i)); f.Control != galaxy.Player && !f.Neutral {
			teams = append(teams, f.Team)
		}
	}
	slices.Sort(teams)
	return len(slices.Compact(teams))
}
