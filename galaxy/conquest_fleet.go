package galaxy

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
)

// forces is the ships that the brain commands on one planet. Those that a scenario has given a stance of their own stay at
// their posts.
type forces struct {
	free, leaving   []recruit // warships, with no trip and with one
	scouts, workers []recruit // unarmed, with no trip
	centre          fixed.Pos // of the warships
}

type recruit struct {
	id     planet.ShipID
	class  planet.ClassID
	stance planet.Stance
	dest   int32
	at     fixed.Pos
}

func (c *conquest) muster() {
	f, stance := &c.fleet, c.Side(c.Faction()).Stance
	*f = forces{free: f.free[:0], leaving: f.leaving[:0], scouts: f.scouts[:0], workers: f.workers[:0]}
	var x, y int64
	for ship := range c.Ships(c.at) {
		class, r := &c.Classes()[ship.Class], recruit{ship.ID, ship.Class, ship.Stance, ship.Order.Dest, ship.Pos}
		travels := ship.Order.Kind == planet.Travel
		switch armed := class.Damage > 0 || class.Hangar.Drones > 0; {
		case ship.Faction != c.Faction() || class.Speed == 0 || ship.Order.Kind == planet.Escort || ship.Stance != planet.Pursue && ship.Stance != stance:
		case armed && travels:
			f.leaving, x, y = append(f.leaving, r), x+int64(r.at.X), y+int64(r.at.Y)
		case armed:
			f.free, x, y = append(f.free, r), x+int64(r.at.X), y+int64(r.at.Y)
		case travels:
		case class.Scout:
			f.scouts = append(f.scouts, r)
		default:
			f.workers = append(f.workers, r)
		}
	}
	n := int64(max(len(f.free)+len(f.leaving), 1))
	f.centre = fixed.Pos{X: fixed.Dist(x / n), Y: fixed.Dist(y / n)}
	c.army.note(c.at, c.strength(c.squadsOf(c.ours[:0], f.free, f.leaving)), c.Steps(), 100)
}

func (c *conquest) squadsOf(squads []combat.Squad, groups ...[]recruit) []combat.Squad {
	for _, group := range groups {
		for first, end := 0, 0; first < len(group); first = end {
			for end++; end < len(group) && group[end].class == group[first].class; {
				end++
			}
			squads = combat.AddSquad(squads, combat.Squad{Faction: c.Faction(), Class: group[first].class, Ships: int32(end - first)})
		}
	}
	c.ours = squads
	return squads
}

// detach takes so many of the free ships: the quickest, or else some of each class.
func (c *conquest) detach(n int, quickest bool) (taken []recruit) {
	f := &c.fleet
	slices.SortStableFunc(f.free, func(a, b recruit) int {
		return cmp.Or(cmp.Compare(c.Classes()[b.class].Speed, c.Classes()[a.class].Speed), cmp.Compare(a.class, b.class))
	})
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
}

func (c *conquest) claimOn(target int) *claim {
	if i := slices.IndexFunc(c.claims, func(cl claim) bool { return int(cl.target) == target }); i >= 0 {
		return &c.claims[i]
	}
	return nil
}
