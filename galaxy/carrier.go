package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// carriers is the system that works a planet's hangars, at each whole second. It has only what any mod has, and all its
// state is in ship columns.
type carriers struct {
	classes []planet.ClassID // of carriers and of drones
	// Its columns.
	mother          int // a drone's carrier
	out, lost, work int // a carrier's drones in flight, those that it has yet to replace, and its seconds on the next
}

const (
	secondSteps = int64(fixed.Second / fixed.Step)
	// dockGap is how near to its carrier a drone docks, beside the room that the two take and a second's flight.
	dockGap = 100 * fixed.Unit
)

// newCarriers adds the columns that carriers need, or returns nil if no class is one.
func newCarriers(rules *planet.Rules) *carriers {
	var c carriers
	for id, class := range rules.Classes {
		if class.Hangar.Drones > 0 {
			c.classes = append(c.classes, planet.ClassID(id), class.Hangar.Class)
		}
	}
	if c.classes == nil {
		return nil
	}
	c.classes, c.mother = slices.Compact(slices.Sorted(slices.Values(c.classes))), len(rules.Columns)-rules.LaterColumns
	c.out, c.lost, c.work = c.mother+1, c.mother+2, c.mother+3
	rules.Columns = slices.Insert(rules.Columns, c.mother, "hangar.carrier", "hangar.out", "hangar.lost", "hangar.work")
	return &c
}

func (*carriers) Describe(*state.Visitor) {}

func (c *carriers) NextAlarm(p *planet.Planet) int64 {
	next := (p.Clock()/secondSteps + 1) * secondSteps
	for _, class := range c.classes {
		for range p.OfClass(class) {
			return next
		}
	}
	for t := range p.Inbound() {
		if slices.Contains(c.classes, t.Ship.Class) {
			return next
		}
	}
	return 0
}

func (c *carriers) Run(p *planet.Planet) {
	if p.Clock()%secondSteps != 0 {
		return
	}
	var carriers, drones []int
	wings := map[planet.ShipID][]int{}
	for _, class := range c.classes {
		for row := range p.OfClass(class) {
			if mother := planet.ShipID(p.Value(c.mother, row)); p.Rules().Classes[class].Hangar.Drones > 0 {
				carriers = append(carriers, row)
			} else if mother != 0 {
				drones, wings[mother] = append(drones, row), append(wings[mother], row)
			}
		}
	}
	for _, row := range carriers {
		id := p.Ship(row).ID
		wings[id] = c.command(p, row, wings[id])
	}
	// A drone that no carrier here has taken in hand is lost.
	for _, row := range drones {
		if s := p.Ship(row); slices.Contains(wings[planet.ShipID(p.Value(c.mother, row))], row) {
			p.Hurt(row, s.Hull)
		}
	}
}

// command does a second's work for one carrier, and returns those of its drones that it has no place for.
func (c *carriers) command(p *planet.Planet, row int, wing []int) (strays []int) {
	carrier, classes := p.Ship(row), p.Rules().Classes
	class := &classes[carrier.Class]
	hangar, leaving := class.Hangar, carrier.Order.Kind == planet.Travel
	fights, order := !leaving && inDanger(p, carrier, hangar.Range), planet.Order{Kind: planet.Escort, Target: carrier.ID}
	if leaving {
		order = planet.Order{Kind: planet.Move, To: carrier.Pos}
	}
	launched := min(max(p.Value(c.out, row), 0), hangar.Drones)
	var out, docked int32
	for _, drone := range wing {
		switch s := p.Ship(drone); {
		case s.Faction != carrier.Faction || s.Class != hangar.Class || out+docked == launched:
			strays = append(strays, drone)
		case !fights && s.Hull > 0 && s.Pos.Within(carrier.Pos, 2*(class.Radius+classes[s.Class].Radius)+class.Speed+dockGap):
			p.Remove(drone)
			docked++
		default:
			if out++; s.Order != order {
				p.OrderShip(drone, order)
			}
		}
	}
	lost, work := min(max(p.Value(c.lost, row), 0), hangar.Drones-launched)+launched-out-docked, int32(0)
	if lost > 0 {
		if work = p.Value(c.work, row) + 1; int64(work)*int64(fixed.Second) >= int64(hangar.Rebuild) {
			lost, work = lost-1, 0
		}
	}
	for outfit := (&planet.Outfit{Orders: []planet.Order{order}}).Set(c.mother, int32(carrier.ID)); fights && out+lost < hangar.Drones; out++ {
		p.LaunchWith(planet.Launch{Faction: carrier.Faction, Class: hangar.Class, At: carrier.Pos, Outfit: outfit})
	}
	p.SetValue(c.out, row, out)
	p.SetValue(c.lost, row, lost)
	p.SetValue(c.work, row, work)
	return strays
}

// inDanger reports whether an enemy ship or part is within a radius of a ship.
func inDanger(p *planet.Planet, s planet.Ship, radius fixed.Dist) bool {
	_, found := p.Nearest(s.Pos, radius, planet.Query{Whose: planet.Enemies, Of: s.Faction})
	if parts := p.Structures(); !found && parts != nil {
		_, found = parts.Nearest(s.Pos, radius, p.Rules().Factions[s.Faction].Team, func(planet.Part) bool { return true })
	}
	return found
}
