package galaxy

import (
	"math"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/planet"
)

// Move sends ships to a place on their planet.
type Move struct {
	Planet int
	Ships  ShipSet
	To     fixed.Pos
	// Queue puts the order after those that each ship has. Behind a trip, it is for the planet where that
	// ends. Like Formation, it came with rules 2.
	Queue bool
	// Formation has the ships keep their places among each other, and the pace of the slowest.
	Formation bool
}

// Name returns "move".
func (*Move) Name() string { return "move" }

// Fields describes the command.
func (c *Move) Fields(f *Fields) {
	orderFields(f, &c.Planet, &c.Ships)
	f.Pos("to", &c.To)
	laterFlag(f, "queue", &c.Queue)
	laterFlag(f, "formation", &c.Formation)
}

// Apply carries the command out.
func (c *Move) Apply(g *Galaxy, by planet.Faction) {
	g.order(c.Planet, by, c.Ships, c.Queue, planet.Order{Kind: planet.Move, To: c.To, Formation: c.Formation})
}

// AttackMove is [Move], but the ships turn aside to destroy what they meet.
type AttackMove Move

// Name returns "attack_move".
func (*AttackMove) Name() string { return "attack_move" }

// Fields describes the command.
func (c *AttackMove) Fields(f *Fields) { (*Move)(c).Fields(f) }

// Apply carries the command out.
func (c *AttackMove) Apply(g *Galaxy, by planet.Faction) {
	g.order(c.Planet, by, c.Ships, c.Queue, planet.Order{Kind: planet.AttackMove, To: c.To, Formation: c.Formation})
}

// Patrol is [AttackMove], back and forth between To and where the ships begin it.
type Patrol Move

// Name returns "patrol".
func (*Patrol) Name() string { return "patrol" }

// Fields describes the command.
func (c *Patrol) Fields(f *Fields) { (*Move)(c).Fields(f) }

// Apply carries the command out.
func (c *Patrol) Apply(g *Galaxy, by planet.Faction) {
	g.order(c.Planet, by, c.Ships, c.Queue, planet.Order{Kind: planet.Patrol, To: c.To, Formation: c.Formation})
}

// Attack sets ships on one enemy on their planet: a ship, or else a part of a structure.
type Attack struct {
	Planet int
	Ships  ShipSet
	Target planet.ShipID
	Part   planet.PartID
	Queue  bool // see [Move]
}

// Name returns "attack".
func (*Attack) Name() string { return "attack" }

// Fields describes the command.
func (c *Attack) Fields(f *Fields) {
	orderFields(f, &c.Planet, &c.Ships)
	f.Optional("target", "part")
	Int(f, "target", &c.Target, 0, codec.LastShipID)
	Int(f, "part", &c.Part, 0, math.MaxUint64)
	if (c.Target == 0) == (c.Part == 0) {
		f.Fail("target", "want either a target or a part")
	}
	laterFlag(f, "queue", &c.Queue)
}

// Apply carries the command out.
func (c *Attack) Apply(g *Galaxy, by planet.Faction) {
	enemy := func(s planet.Ship) bool { return s.ID == c.Target && g.team(s.Faction) != g.team(by) }
	// A queued attack is passed over if its target is not there when its turn comes.
	if c.Target == 0 || c.Queue || g.anyShip(c.Planet, enemy) {
		g.order(c.Planet, by, c.Ships, c.Queue, planet.Order{Kind: planet.Attack, Target: c.Target, Part: c.Part})
	} else {
		g.Refuses(errNoTarget)
	}
}

// Escort has ships follow and defend a ship of their team, on whatever planet that is.
type Escort struct {
	Planet int
	Ships  ShipSet
	Target planet.ShipID
	Queue  bool // see [Move]
}

// Name returns "escort".
func (*Escort) Name() string { return "escort" }

// Fields describes the command.
func (c *Escort) Fields(f *Fields) {
	orderFields(f, &c.Planet, &c.Ships)
	Int(f, "target", &c.Target, 1, codec.LastShipID)
	laterFlag(f, "queue", &c.Queue)
}

// Apply carries the command out.
func (c *Escort) Apply(g *Galaxy, by planet.Faction) {
	if _, found := g.findAlly(by, c.Target, c.Planet); found {
		g.order(c.Planet, by, c.Ships, c.Queue, planet.Order{Kind: planet.Escort, Target: c.Target})
	} else {
		g.Refuses(errNoTarget)
	}
}

// Stop takes ships' orders away. They then do what their stance says.
type Stop struct {
	Planet int
	Ships  ShipSet
	Queue  bool // leaves them their orders, after which they stop anyway, and ends a patrol at its goal
}

// Name returns "stop".
func (*Stop) Name() string { return "stop" }

// Fields describes the command.
func (c *Stop) Fields(f *Fields) {
	orderFields(f, &c.Planet, &c.Ships)
	laterFlag(f, "queue", &c.Queue)
}

// Apply carries the command out.
func (c *Stop) Apply(g *Galaxy, by planet.Faction) {
	g.order(c.Planet, by, c.Ships, c.Queue, planet.Order{})
}

// Travel sends ships to another planet, by [Galaxy.RouteFor].
type Travel struct {
	Planet int
	Ships  ShipSet
	To     int
	Queue  bool // see [Move]
}

// Name returns "travel".
func (*Travel) Name() string { return "travel" }

// Fields describes the command.
func (c *Travel) Fields(f *Fields) {
	orderFields(f, &c.Planet, &c.Ships)
	f.Planet("to", &c.To)
	laterFlag(f, "queue", &c.Queue)
}

// Apply carries the command out.
func (c *Travel) Apply(g *Galaxy, by planet.Faction) {
	if c.Queue {
		g.order(c.Planet, by, c.Ships, true, planet.Order{Kind: planet.Travel, Dest: int32(c.To)})
	} else if order, ok := g.travelOrder(by, c.Planet, c.To); ok {
		g.order(c.Planet, by, c.Ships, false, order)
	} else {
		g.Refuses(errNoRoute)
	}
}

// SetStance says what ships do when they have no order.
type SetStance struct {
	Planet int
	Ships  ShipSet
	Stance planet.Stance
}

// Name returns "stance".
func (*SetStance) Name() string { return "stance" }

// Fields describes the command.
func (c *SetStance) Fields(f *Fields) {
	orderFields(f, &c.Planet, &c.Ships)
	stanceField(f, &c.Stance)
}

// Apply carries the command out.
func (c *SetStance) Apply(g *Galaxy, by planet.Faction) {
	changes := func(s planet.Ship) bool { return s.Faction == by && c.Ships.holds(s) && s.Stance != c.Stance }
	if !g.anyOf(c.Planet, by, c.Ships, changes) {
		if g.watchingCommands && !g.anyOf(c.Planet, by, c.Ships, func(s planet.Ship) bool { return s.Faction == by && c.Ships.holds(s) }) {
			g.Refuses(errNoShips)
		}
		return
	}
	p := g.Edit(c.Planet)
	for row, id := range p.OfFaction(by) {
		if c.Ships.Has(id) {
			p.SetStance(row, c.Stance)
		}
	}
}

func orderFields(f *Fields, at *int, ships *ShipSet) {
	f.Optional("ships")
	f.Planet("planet", at)
	f.Ships("ships", ships)
}

// laterFlag describes a flag that came with rules 2.
func laterFlag(f *Fields, name string, p *bool) {
	if f.SinceRules(2, name) {
		f.codec().Flag(name, p)
	}
}

func stanceField(f *Fields, s *planet.Stance) { Choice(f, "stance", s, "pursue", "guard", "hold") }
