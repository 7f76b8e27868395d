package view

import (
	"errors"
	"fmt"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
)

// order makes a faction's commands from the galaxy as it is.
type order func(g *galaxy.Galaxy, by planet.Faction) ([]galaxy.Command, error)

// give sends the commands of a request's order for this peer's seat, or none if it is plain that one would be dropped.
func (l *live) give(o order, r request) error {
	seat := l.match.Status().Seat
	if seat == netsync.NoSeat {
		return errors.New("a spectator cannot give orders")
	}
	err := errNotLoaded
	l.read(func(g *galaxy.Galaxy) {
		var commands [][]byte
		if commands, err = o.encode(g, g.Seat(seat).Faction); err == nil {
			g.WatchCommands(true)
			err = l.ledger.send(pendingOrder{token: r.Token, commands: commands, secret: r.Verb == "command" && g.Fog()}, l.match.Send)
		}
	})
	if errors.Is(err, galaxy.ErrCommand) && r.Verb != "command" { // its text is for those who type commands
		return errors.New("that order is beyond the game's limits")
	}
	return err
}

// view has this peer's seat view a planet.
func (l *live) view(at int) error {
	err := errNotLoaded
	l.read(func(g *galaxy.Galaxy) {
		var data []byte
		if data, err = g.Encode(&galaxy.View{Planet: at}); err == nil {
			err = l.match.Send(data)
		}
	})
	return err
}

func (o order) encode(g *galaxy.Galaxy, by planet.Faction) (encoded [][]byte, err error) {
	if g.Faction(by).Resigned {
		return nil, errors.New("you have resigned")
	}
	commands, err := o(g, by)
	if err != nil {
		return nil, err
	}
	for _, command := range commands {
		// Encoding comes first, since it checks the ranges that Check relies on.
		data, err := g.Encode(command)
		if c, ok := command.(galaxy.Checker); ok && err == nil {
			err = c.Check(g, by)
		}
		if err != nil {
			return nil, err
		}
		encoded = append(encoded, data)
	}
	return encoded, nil
}

// order returns the order that a request gives, or nil if it gives none.
func (r request) order(all extensions) order {
	switch r.Verb {
	case "command":
		return r.parseCommand
	case "order":
		return r.onPlanet(r.parseOrder)
	case "strike":
		return r.inSight(r.attackPart)
	case "dispatch":
		return r.onPlanet(r.sendWarships)
	case "act":
		return r.inSight(all.act(r))
	case "clear":
		return r.inSight(all.clearQueues(r))
	case "rally":
		return r.onPlanet(all.setRally(r))
	}
	return nil
}

func (r request) onPlanet(o order) order {
	return func(g *galaxy.Galaxy, by planet.Faction) ([]galaxy.Command, error) {
		if r.Planet < 0 || r.Planet >= g.Planets() {
			return nil, fmt.Errorf("there is no planet %d", r.Planet)
		}
		return o(g, by)
	}
}

// inSight is onPlanet for an order that reads what is on the planet.
func (r request) inSight(o order) order {
	return r.onPlanet(func(g *galaxy.Galaxy, by planet.Faction) ([]galaxy.Command, error) {
		if !g.Sight(by).Sees(r.Planet) {
			return nil, fmt.Errorf("%s is out of sight", g.Site(r.Planet).Name)
		}
		return o(g, by)
	})
}

// unchecked hides a command's Check.
type unchecked struct{ galaxy.Command }

func (r request) parseCommand(g *galaxy.Galaxy, _ planet.Faction) ([]galaxy.Command, error) {
	command, err := g.ParseCommand(r.Command)
	if g.Fog() {
		command = unchecked{command} // it can name any planet, and a refusal would tell what is there
	}
	return []galaxy.Command{command}, err
}

func checkRoute(g *galaxy.Galaxy, from, to int) error {
	if to < 0 || to >= g.Planets() {
		return fmt.Errorf("there is no planet %d", to)
	}
	if from != to && len(g.Route(from, to)) == 0 {
		return fmt.Errorf("no wormholes lead from %s to %s", g.Site(from).Name, g.Site(to).Name)
	}
	return nil
}

// controlsOf reports which of the page's controls a match has commands for. Rules 1 have none of these, and a mod may
// have taken a command's name for one of its own.
func controlsOf(g *galaxy.Galaxy) map[string]bool {
	controls := map[string]bool{"queue": has(g, &galaxy.Move{Queue: true}), "formation": has(g, &galaxy.Move{Formation: true})}
	for _, c := range []galaxy.Command{
		&galaxy.AttackMove{}, &galaxy.Patrol{}, &galaxy.Escort{Target: 1}, &galaxy.SetStance{}, &galaxy.Rally{},
	} {
		controls[c.Name()] = has(g, c)
	}
	return controls
}

func has(g *galaxy.Galaxy, c galaxy.Command) bool {
	_, err := g.Encode(c)
	return err == nil
}
