package main

import (
	"errors"
	"fmt"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

const maxLevel = 5

// research is the command that buys a faction's next level. Each costs more than the last.
type research struct{}

func (*research) Name() string          { return "research" }
func (*research) Fields(*galaxy.Fields) {}

func (*research) Check(g *galaxy.Galaxy, by planet.Faction) error {
	m := missionOf(g)
	if m.levels[by] >= maxLevel {
		return errors.New("there is nothing left to research")
	} else if short := m.price*(m.levels[by]+1) - m.credits[by]; short > 0 {
		return fmt.Errorf("it takes %d credits more", short)
	}
	return nil
}

func (c *research) Apply(g *galaxy.Galaxy, by planet.Faction) {
	if m := missionOf(g); c.Check(g, by) == nil {
		m.levels[by]++
		m.credits[by] -= m.price * m.levels[by]
		gain := fixed.Whole / 10 * fixed.Fraction(m.levels[by])
		for class := range g.Classes() {
			g.SetModifier(by, planet.ClassID(class), combat.Modifier{Damage: 2 * gain, Taken: -gain})
		}
	}
}
