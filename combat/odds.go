package combat

import (
	"slices"

	"github.com/starstep-engine/starstep/fixed"
)

// Squad is some ships of one faction and class.
type Squad struct {
	Faction Faction
	Class   ClassID
	Ships   int32
}

// AddSquad adds ships to a list that is in the order of factions and classes, or with a negative number takes them off.
func AddSquad(squads []Squad, s Squad) []Squad {
	i, found := slices.BinarySearchFunc(squads, s, func(a, b Squad) int {
		return int(a.Faction)<<8 + int(a.Class) - int(b.Faction)<<8 - int(b.Class)
	})
	if !found {
		squads = slices.Insert(squads, i, Squad{s.Faction, s.Class, 0})
	}
	if squads[i].Ships += s.Ships; squads[i].Ships == 0 {
		squads = slices.Delete(squads, i, i+1)
	}
	return squads
}

// Matchups estimates fights from what classes do to each other. Planners play by its numbers, so they are part of the rules.
// It allows for armour, shields, forcefields, blasts, range and drones, but not for effects, cloaks or modifiers.
type Matchups struct {
	endures []int64   // by class: the points of damage that a ship takes to destroy
	deals   [][]int64 // by class and its target's: hundredths of a point each second
	oneEach []Squad   // a ship of every class
}

// NewMatchups returns those of a match's classes.
func NewMatchups(classes []Class) *Matchups {
	m := &Matchups{}
	for i := range classes {
		c, deals := &classes[i], make([]int64, len(classes))
		for _, w := range c.Weapons() {
			for j := range classes {
				deals[j] += rateAgainst(w, &classes[j])
			}
		}
		m.endures = append(m.endures, max((int64(c.Hull)+int64(c.Shield)+int64(c.FieldStrength))/int64(fixed.Point), 1))
		m.deals, m.oneEach = append(m.deals, deals), append(m.oneEach, Squad{Class: ClassID(i), Ships: 1})
	}
	for i := range classes {
		if h := classes[i].Hangar; h.Drones > 0 {
			m.endures[i] += int64(h.Drones) * m.endures[h.Class]
			for j := range classes {
				m.deals[i][j] += int64(h.Drones) * m.deals[h.Class][j]
			}
		}
		m.endures[i] = min(m.endures[i], mostPerShip)
		for j := range classes {
			m.deals[i][j] = min(m.deals[i][j], mostPerShip)
		}
	}
	return m
}

// mostPerShip keeps the sums over the largest fleets within 64 bits.
const mostPerShip = 1 << 26

func rateAgainst(w Weapon, target *Class) int64 {
	damage := int64(Scale(min(Scale(w.Damage, w.Against.Of(target.Armour)), target.Hull+target.Shield), w.Accuracy))
	rate := max(damage*int64(fixed.Second)/int64(max(w.Reload, MinReload)), min(damage, 1)) // the slowest gun still hurts
	// A blast catches more neighbours the smaller they are, and range is free shots while the enemy closes in.
	blast, room := int64(w.Blast/fixed.Unit), int64(target.Radius*5/2/fixed.Unit+4)
	rate += rate * min(blast*blast, 10*room*room) / (2 * room * room)
	return rate + rate*min(int64(w.Range/fixed.Unit), 1200)/600
}

// Hurts reports whether a class, or its drones, can hurt another.
func (m *Matchups) Hurts(c, target ClassID) bool { return m.deals[c][target] > 0 }

// Strength returns what some ships are worth against others, or 0 if either side is empty. By Lanchester's square law, it
// grows in proportion to their number, and of two fleets the one with the greater strength against the other wins.
func (m *Matchups) Strength(of, against []Squad) int64 {
	var endures, deals, bulk int64
	for _, t := range against {
		bulk += int64(t.Ships) * m.endures[t.Class]
	}
	for _, s := range of {
		endures += int64(s.Ships) * m.endures[s.Class]
		for _, t := range against {
			// It spends its time on each class in proportion to that one's bulk.
			share := (int64(t.Ships)*m.endures[t.Class]<<10 + bulk - 1) / max(bulk, 1)
			deals += int64(s.Ships) * m.deals[s.Class][t.Class] * share >> 10
		}
	}
	return int64(fixed.Sqrt(uint64(endures))) * int64(fixed.Sqrt(uint64(deals)))
}

// Worth returns the strength of some ships when their enemy is not known: against their like or, if they can't hurt that,
// against a ship of every class.
func (m *Matchups) Worth(squads []Squad) int64 {
	if strength := m.Strength(squads, squads); strength > 0 {
		return strength
	}
	return m.Strength(squads, m.oneEach)
}

// Odds returns, in percent, how many times as strong one fleet is as another: at 150, two thirds of it would be a match.
// Against a fleet that can't hurt it, that is [Overwhelming], and with no means to hurt the other, 0.
func (m *Matchups) Odds(ours, theirs []Squad) int64 {
	we, they := m.Strength(ours, theirs), m.Strength(theirs, ours)
	switch {
	case len(theirs) > 0 && we == 0:
		return 0
	case they == 0:
		return Overwhelming
	}
	return min(100*we/they, Overwhelming)
}

// Overwhelming is the greatest of [Matchups.Odds].
const Overwhelming = 1_000_000
