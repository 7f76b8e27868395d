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
	mother, recalled int // a drone's carrier, and its seconds on the way back
	out, lost, work  int // a carrier's drones in flight, those that it has yet to replace, and its seconds on the next
}

const (
	// dockGap is how near to its carrier a drone docks, beside the room that the two take and a second's flight.
	dockGap = 100 * fixed.Unit
	// dockSlack is how much that grows with each second of its recall, since a crowd may keep it from its carrier.
	dockSlack = 25 * fixed.Unit
)

// canFight reports whether a class has guns or drones. Only one with guns is armed, and so closes on enemies and takes planets.
func canFight(c *planet.Class) bool { return c.Damage > 0 || c.Hangar.Drones > 0 }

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
	c.recalled, c.out, c.lost, c.work = c.mother+1, c.mother+2, c.mother+3, c.mother+4
	rules.Columns = slices.Insert(rules.Columns, c.mother, "hangar.carrier", "hangar.recalled", "hangar.out", "hangar.lost", "hangar.work")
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
	wings, kept := map[planet.ShipID][]int{}, map[int]bool{}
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
		c.command(p, row, wings[p.Ship(row).ID], kept)
	}
	// A drone that no carrier here has taken in hand is lost.
	for _, row := range drones {
		if !kept[row] {
			p.Hurt(row, p.Ship(row).Hull)
		}
	}
}

// command does a second's work for one carrier, and marks as kept those of its drones that it has a place for.
func (c *carriers) command(p *planet.Planet, row int, wing []int, kept map[int]bool) {
	carrier := p.Ship(row)
	hangar, leaving := p.Rules().Classes[carrier.Class].Hangar, carrier.Order.Kind == planet.Travel
	fights, order := !leaving && inDanger(p, carrier, hangar.Range), planet.Order{Kind: planet.Escort, Target: carrier.ID}
	if leaving {
		order = planet.Order{Kind: planet.Move, To: carrier.Pos}
	}
	launched := min(max(p.Value(c.out, row), 0), hangar.Drones)
	var out, docked int32
	for _, drone := range wing {
		s := p.Ship(drone)
		switch kept[drone] = s.Faction == carrier.Faction && s.Class == hangar.Class && out+docked < launched; {
		case !kept[drone]:
		case !fights && c.dock(p, drone, carrier):
			docked++
		default:
			if out++; s.Order != order {
				p.OrderShip(drone, order)
			}
		}
		if fights {
			p.SetValue(c.recalled, drone, 0)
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
}

// dock takes a recalled drone in, if it is near enough.
func (c *carriers) dock(p *planet.Planet, row int, carrier planet.Ship) bool {
	drone, classes := p.Ship(row), p.Rules().Classes
	seconds := min(max(p.Value(c.recalled, row), 0), int32(2*planet.Radius/dockSlack))
	p.SetValue(c.recalled, row, seconds+1)
	gap := 2*(classes[carrier.Class].Radius+classes[drone.Class].Radius) + classes[carrier.Class].Speed + dockGap
	return drone.Pos.Within(carrier.Pos, gap+fixed.Dist(seconds)*dockSlack) && p.Remove(row)
}

// inDanger reports whether an enemy ship or part is within a radius of a ship.
func inDanger(p *planet.Planet, s planet.Ship, radius fixed.Dist) bool {
	_, found := p.Nearest(s.Pos, radius, planet.Query{Whose: planet.Enemies, Of: s.Faction})
	if parts := p.Structures(); !found && parts != nil {
		_, found = parts.Nearest(s.Pos, radius, p.Rules().Factions[s.Faction].Team, func(planet.Part) bool { return true })
	}
	return found
}
