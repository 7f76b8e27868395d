package view

import (
	"errors"
	"fmt"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
)

// order makes a faction's command from the galaxy as it is.
type order func(g *galaxy.Galaxy, by planet.Faction) (galaxy.Command, error)

// checker is a command that can say why it would be dropped, as those of package economy can.
type checker interface {
	Check(g *galaxy.Galaxy, by planet.Faction) error
}

// give sends a command for this peer's seat, unless it is plain that it would be dropped.
func (l *live) give(o order) error {
	seat := l.match.Status().Seat
	if seat == netsync.NoSeat {
		return errors.New("a spectator cannot give orders")
	}
	var data []byte
	err := errNotLoaded
	l.read(func(g *galaxy.Galaxy) { data, err = o.encode(g, g.Seat(seat).Faction) })
	if err != nil {
		return err
	}
	return l.match.Send(data)
}

func (o order) encode(g *galaxy.Galaxy, by planet.Faction) ([]byte, error) {
	command, err := o(g, by)
	if err != nil {
		return nil, err
	}
	// Encoding comes first, since it checks the ranges that Check relies on.
	data, err := g.Encode(command)
	if c, ok := command.(checker); ok && err == nil {
		err = c.Check(g, by)
	}
	return data, err
}

// order returns the order that a request gives, or nil if it gives none.
func (r request) order(actions []Action) order {
	switch r.Verb {
	case "command":
		return r.parseCommand
	case "strike":
		return r.onPlanet(r.attackPart)
	case "dispatch":
		return r.onPlanet(r.sendWarships)
	case "act":
		return r.onPlanet(func(g *galaxy.Galaxy, by planet.Faction) (galaxy.Command, error) {
			if r.Action < 0 || r.Action >= len(actions) {
				return nil, fmt.Errorf("there is no action %d", r.Action)
			}
			return actions[r.Action].Command(g, Use{Faction: by, Planet: r.Planet, Pos: r.At.pos(), Ships: r.ships(g, by)})
		})
	}
	return nil
}

func (r request) onPlanet(o order) order {
	return func(g *galaxy.Galaxy, by planet.Faction) (galaxy.Command, error) {
		if r.Planet < 0 || r.Planet >= g.Planets() {
			return nil, fmt.Errorf("there is no planet %d", r.Planet)
		}
		return o(g, by)
	}
}

func (r request) ships(g *galaxy.Galaxy, by planet.Faction) galaxy.ShipSet {
	return compact(g, r.Planet, by, galaxy.ShipsOf(r.Ships...))
}

// compact names the same ships in fewer bytes, so that an order to a large fleet fits in one turn.
func compact(g *galaxy.Galaxy, at int, by planet.Faction, ships galaxy.ShipSet) galaxy.ShipSet {
	return g.Select(at, by, func(s planet.Ship) bool { return ships.Has(s.ID) })
}

func (r request) parseCommand(g *galaxy.Galaxy, by planet.Faction) (galaxy.Command, error) {
	command, err := g.ParseCommand(r.Command)
	if err != nil {
		return nil, err
	}
	switch c := command.(type) {
	case *galaxy.Move:
		c.Ships = compact(g, c.Planet, by, c.Ships)
	case *galaxy.Attack:
		c.Ships = compact(g, c.Planet, by, c.Ships)
	case *galaxy.Stop:
		c.Ships = compact(g, c.Planet, by, c.Ships)
	case *galaxy.Travel:
		c.Ships = compact(g, c.Planet, by, c.Ships)
		err = checkRoute(g, c.Planet, c.To)
	}
	return command, err
}

func (r request) sendWarships(g *galaxy.Galaxy, by planet.Faction) (galaxy.Command, error) {
	if err := checkRoute(g, r.Planet, r.To); err != nil {
		return nil, err
	}
	found := false
	ships := g.Select(r.Planet, by, func(s planet.Ship) bool {
		class := &g.Classes()[s.Class]
		warship := s.Faction == by && class.Damage > 0 && class.Speed > 0
		found = found || warship
		return warship
	})
	if !found {
		return nil, fmt.Errorf("you have no warships at %s", g.Site(r.Planet).Name)
	}
	return &galaxy.Travel{Planet: r.Planet, Ships: ships, To: r.To}, nil
}

func checkRoute(g *galaxy.Galaxy, from, to int) error {
	if to < 0 || to >= g.Planets() {
		return fmt.Errorf("there is no planet %d", to)
	}
	if len(g.Route(from, to)) == 0 {
		return fmt.Errorf("no wormholes lead from %s to %s", g.Site(from).Name, g.Site(to).Name)
	}
	return nil
}
