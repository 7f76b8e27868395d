package view

import (
	"errors"
	"fmt"
	"slices"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// parseOrder reads a command for the request's ships, which stand in for those that it names.
func (r request) parseOrder(g *galaxy.Galaxy, by planet.Faction) ([]galaxy.Command, error) {
	command, err := g.ParseCommand(r.Command)
	if err != nil {
		return nil, err
	}
	return r.orderShips(g, by, command)
}

func (r request) attackPart(g *galaxy.Galaxy, by planet.Faction) ([]galaxy.Command, error) {
	if _, stands := g.Inspect(r.Planet).Part(r.Part); !stands {
		return nil, errors.New("that part is gone")
	}
	return r.orderShips(g, by, &galaxy.Attack{Part: r.Part})
}

func (r request) sendWarships(g *galaxy.Galaxy, by planet.Faction) ([]galaxy.Command, error) {
	r.Ships = nil
	for _, s := range g.Inspect(r.Planet).Ships() {
		if s.Faction == by && isWarship(&g.Classes()[s.Class]) {
			r.Ships = append(r.Ships, s.ID)
		}
	}
	if r.Ships == nil {
		return nil, fmt.Errorf("you have no warships at %s", g.Site(r.Planet).Name)
	}
	return r.orderShips(g, by, &galaxy.Travel{To: r.To})
}

// orderShips gives a command to the request's ships, on whichever planets they are.
func (r request) orderShips(g *galaxy.Galaxy, by planet.Faction, command galaxy.Command) (commands []galaxy.Command, err error) {
	named, missing := galaxy.ShipsOf(r.Ships...), len(r.Ships)
	for n := 0; n < g.Planets() && missing > 0; n++ {
		s := squad{g: g, by: by, at: (r.Planet + n) % g.Planets(), named: named, queue: r.Queue}
		if s.muster(); s.ships == 0 {
			continue
		}
		more, err := s.obey(command, r.Planet)
		if err != nil {
			return nil, err
		}
		commands, missing = append(commands, more...), missing-s.ships
	}
	if commands == nil {
		return nil, errors.New("none of those ships is on a planet")
	}
	return commands, nil
}

// squad is those ships of an order that are on one planet.
type squad struct {
	g     *galaxy.Galaxy
	by    planet.Faction
	at    int
	named galaxy.ShipSet
	queue bool

	ships int
	// ends has the planets where the orders that the ships keep leave them, each with the longest queue that ends there.
	ends map[int]int
}

func (s *squad) muster() {
	p := s.g.Inspect(s.at)
	if !slices.ContainsFunc(p.Census(), func(c planet.Presence) bool { return c.Faction == s.by }) {
		return
	}
	s.ends = map[int]int{}
	for row, ship := range p.Ships() {
		if ship.Faction != s.by || !s.named.Has(ship.ID) {
			continue
		}
		end, waiting := s.at, 0
		if s.ships++; s.queue {
			end, _ = s.g.EndOfQueue(s.at, row)
			for range p.Queue(row) {
				waiting++
			}
		}
		s.ends[end] = max(s.ends[end], waiting)
	}
}

// those names the squad's ships that pass a test, in few bytes, so that an order to a large fleet fits in one turn.
func (s *squad) those(test func(planet.Ship) bool) galaxy.ShipSet {
	return s.g.Select(s.at, s.by, func(ship planet.Ship) bool { return s.named.Has(ship.ID) && test(ship) })
}

// obey returns the commands that have the squad carry out one which was given on the planet shown.
func (s *squad) obey(command galaxy.Command, shown int) ([]galaxy.Command, error) {
	ships := s.those(func(planet.Ship) bool { return true })
	switch c := command.(type) {
	case *galaxy.SetStance:
		return []galaxy.Command{&galaxy.SetStance{Planet: s.at, Ships: ships, Stance: c.Stance}}, nil
	case *galaxy.Stop:
		commands := []galaxy.Command{&galaxy.Stop{Planet: s.at, Ships: ships, Queue: s.queue}}
		// A ship that pursues would fly straight off again.
		var found bool
		pursuers := s.those(func(ship planet.Ship) bool {
			found = found || ship.Stance == planet.Pursue
			return ship.Stance == planet.Pursue
		})
		if guard := (&galaxy.SetStance{Planet: s.at, Ships: pursuers, Stance: planet.Guard}); found && has(s.g, guard) {
			commands = append(commands, guard)
		}
		return commands, nil
	case *galaxy.Travel:
		if c.To == s.at && !s.queue {
			return []galaxy.Command{&galaxy.Stop{Planet: s.at, Ships: ships}}, nil
		}
		return []galaxy.Command{&galaxy.Travel{Planet: s.at, Ships: ships, To: c.To, Queue: s.queue}}, s.check(c.To, 0)
	}

	// The rest mean a place or a target on the planet shown, so the ships go there first. A queued trip to where a
	// queue ends does nothing, and is sent all the same, since another may still be on its way to the host.
	var commands []galaxy.Command
	if s.at != shown {
		ships = s.those(func(ship planet.Ship) bool { return s.g.Classes()[ship.Class].Speed > 0 })
	}
	if s.at != shown || s.queue {
		commands = append(commands, &galaxy.Travel{Planet: s.at, Ships: ships, To: shown, Queue: s.queue})
	}
	switch queue := commands != nil; c := command.(type) {
	case *galaxy.Move:
		commands = append(commands, &galaxy.Move{Planet: s.at, Ships: ships, Queue: queue, To: c.To, Formation: c.Formation})
	case *galaxy.AttackMove:
		commands = append(commands, &galaxy.AttackMove{Planet: s.at, Ships: ships, Queue: queue, To: c.To, Formation: c.Formation})
	case *galaxy.Patrol:
		commands = append(commands, &galaxy.Patrol{Planet: s.at, Ships: ships, Queue: queue, To: c.To, Formation: c.Formation})
	case *galaxy.Attack:
		commands = append(commands, &galaxy.Attack{Planet: s.at, Ships: ships, Queue: queue, Target: c.Target, Part: c.Part})
	case *galaxy.Escort:
		commands = append(commands, &galaxy.Escort{Planet: s.at, Ships: ships, Queue: queue, Target: c.Target})
	default:
		return nil, fmt.Errorf("%q is no order for ships", command.Name())
	}
	return commands, s.check(shown, 1)
}

// check says why the squad cannot go on to a planet and take some more orders there, or returns nil.
func (s *squad) check(to, more int) error {
	for end, waiting := range s.ends {
		if err := checkRoute(s.g, end, to); err != nil {
			return err
		}
		if waiting+int(flag(end != to))+more > planet.MaxQueue {
			return fmt.Errorf("the queue is full: a ship can have %d orders waiting", planet.MaxQueue)
		}
	}
	return nil
}
