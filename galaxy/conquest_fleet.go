package galaxy

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
)

// forces is the ships that the brain commands on one planet. It leaves alone those that escort, and those that hold
// unless all the faction's new ships do.
type forces struct {
	free, leaving   []recruit // warships, with no trip and with one
	scouts, workers []recruit // unarmed, with no trip
	centre          fixed.Pos // the median of the warships
	enemies         []fixed.Pos
	spare           []recruit // to sort in
}

type recruit struct {
	id     planet.ShipID
	class  planet.ClassID
	stance planet.Stance
	order  planet.OrderKind
	dest   int32
	at, to fixed.Pos
}

func (c *conquest) muster() {
	f := &c.fleet
	*f = forces{free: f.free[:0], leaving: f.leaving[:0], scouts: f.scouts[:0], workers: f.workers[:0], enemies: f.enemies[:0], spare: f.spare}
	allHold := c.Side(c.Faction()).Stance == planet.Hold
	for ship := range c.Ships(c.at) {
		class, r := &c.Classes()[ship.Class], recruit{ship.ID, ship.Class, ship.Stance, ship.Order.Kind, ship.Order.Dest, ship.Pos, ship.Order.To}
		switch fights, travels := canFight(class), r.order == planet.Travel; {
		case fights && !c.Allied(ship.Faction):
			f.enemies = append(f.enemies, ship.Pos)
		case ship.Faction != c.Faction() || class.Speed == 0 || r.order == planet.Escort || r.stance == planet.Hold && !allHold:
		case fights && travels:
			f.leaving = append(f.leaving, r)
		case fights:
			f.free = append(f.free, r)
		case travels:
		case class.Scout:
			f.scouts = append(f.scouts, r)
		default:
			f.workers = append(f.workers, r)
		}
	}
	if f.centre = median(f.free); len(f.free) == 0 {
		f.centre = median(f.leaving)
	}
	c.army.note(c.at, c.strength(c.squadsOf(f.free)), c.Steps(), 100)
}

// median returns the median position of a sample of ships, along each axis.
func median(ships []recruit) fixed.Pos {
	var xs, ys [31]fixed.Dist
	n := min(len(ships), len(xs))
	for i := range n {
		xs[i], ys[i] = ships[i*len(ships)/n].at.X, ships[i*len(ships)/n].at.Y
	}
	slices.Sort(xs[:n])
	slices.Sort(ys[:n])
	return fixed.Pos{}.Toward(fixed.Pos{X: xs[n/2], Y: ys[n/2]}, planet.Radius-fixed.Unit)
}

// those returns the ships that pass a test, in a new slice.
func those(ships []recruit, test func(recruit) bool) (passed []recruit) {
	for i, r := range ships {
		if test(r) {
			if passed == nil {
				passed = make([]recruit, 0, len(ships)-i)
			}
			passed = append(passed, r)
		}
	}
	return passed
}

func (c *conquest) stand(ships []recruit, stance planet.Stance) {
	if ships = those(ships, func(r recruit) bool { return r.stance != stance }); len(ships) > 0 {
		c.commands = append(c.commands, &SetStance{Planet: c.at, Ships: c.set(ships), Stance: stance})
	}
}

// breadth returns the radius within which so many ships count as one fleet.
func breadth(ships int) fixed.Dist {
	return (250 + 20*fixed.Dist(fixed.Sqrt(uint64(ships)))) * fixed.Unit
}

// gather has ships guard a place, and moves those there that are neither near it nor bound for it.
func (c *conquest) gather(ships []recruit, at fixed.Pos) {
	c.stand(ships, planet.Guard)
	near := breadth(len(ships))
	astray := those(ships, func(r recruit) bool {
		return r.order == planet.Idle && !r.at.Within(at, near) || r.order != planet.Idle && (r.order != planet.Move || !r.to.Within(at, near))
	})
	if len(astray) > 0 {
		c.commands = append(c.commands, &Move{Planet: c.at, Ships: c.set(astray), To: at})
	}
}

func (c *conquest) squadsOf(groups ...[]recruit) (squads []combat.Squad) {
	for _, group := range groups {
		for first, end := 0, 0; first < len(group); first = end {
			for end++; end < len(group) && group[end].class == group[first].class; {
				end++
			}
			squads = combat.AddSquad(squads, combat.Squad{Faction: c.Faction(), Class: group[first].class, Ships: int32(end - first)})
		}
	}
	return squads
}

// detach takes so many of the free ships: the quickest, or else some of each class.
func (c *conquest) detach(n int, quickest bool) (taken []recruit) {
	f := &c.fleet
	quicker := func(a, b planet.ClassID) int {
		return cmp.Or(cmp.Compare(c.Classes()[b].Speed, c.Classes()[a].Speed), cmp.Compare(a, b))
	}
	if squads := c.squadsOf(f.free); len(squads) > 1 {
		// A counting sort, since a fleet has few classes and many ships.
		slices.SortFunc(squads, func(a, b combat.Squad) int { return quicker(a.Class, b.Class) })
		var next [256]int32
		for i := 1; i < len(squads); i++ {
			next[squads[i].Class] = next[squads[i-1].Class] + squads[i-1].Ships
		}
		f.spare, f.free = f.free, append(f.spare[:0], f.free...)
		for _, r := range f.spare {
			f.free[next[r.class]] = r
			next[r.class]++
		}
	}
	taken = make([]recruit, 0, max(min(n, len(f.free)), 0))
	all, seen := int64(len(f.free)), int64(0)
	f.free = slices.DeleteFunc(f.free, func(r recruit) bool {
		seen++
		takes := len(taken) < n && (quickest || int64(len(taken))*all < seen*int64(n))
		if takes {
			taken = append(taken, r)
		}
		return takes
	})
	return taken
}

func (c *conquest) set(groups ...[]recruit) ShipSet {
	var ids []planet.ShipID
	for _, group := range groups {
		for _, r := range group {
			ids = append(ids, r.id)
		}
	}
	return ShipsOf(ids...)
}

func (c *conquest) send(to int, groups ...[]recruit) {
	if slices.ContainsFunc(groups, func(group []recruit) bool { return len(group) > 0 }) {
		c.commands = append(c.commands, &Travel{Planet: c.at, Ships: c.set(groups...), To: to})
	}
	// The main army is expected where it is going, so that nobody goes to where it was.
	if strength := c.strength(c.squadsOf(groups...)); int(c.army.planet) == c.at && strength > c.army.strength/2 {
		c.army = landmark{int32(to), strength, c.Steps() + hopSteps}
	}
}

func (c *conquest) claimOn(target int) *claim {
	if i := slices.IndexFunc(c.claims, func(cl claim) bool { return int(cl.target) == target }); i >= 0 {
		return &c.claims[i]
	}
	return nil
}
