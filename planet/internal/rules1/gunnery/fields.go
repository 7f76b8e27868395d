package gunnery

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

// rechargeTime is how long an empty forcefield takes to fill, once no enemy is left on its planet.
const rechargeTime = 20 * fixed.Second

// field is one ship's forcefield.
type field struct {
	row      int32
	reach    int32
	strength fixed.Amount
	team     combat.Team
}

// fields are the forcefields on the planet. Each team's begin a new group of eight.
type fields struct {
	list    []field
	boxes   kernel.Boxes                    // of those that are up in this leg
	teams   [256]struct{ first, end int32 } // the groups of each
	covered []bool                          // by row: may be under a forcefield that is up
	found   []int32
}

// groups returns how many groups the list fills or begins.
func (f *fields) groups() int32 { return int32(len(f.list)+kernel.Lanes-1) / kernel.Lanes }

func (f *fields) find(a *arena.Arena) {
	for _, old := range f.list {
		f.teams[old.team] = struct{ first, end int32 }{}
	}
	f.list = f.list[:0]
	for _, row := range a.Special {
		c, team := &a.Classes[a.Class[row]], a.ForceOf(row).Team
		if c.Field == 0 {
			continue
		}
		span := &f.teams[team]
		if span.end == 0 {
			for len(f.list)%kernel.Lanes != 0 {
				f.list = append(f.list, field{team: team})
			}
			span.first = f.groups()
		}
		f.list = append(f.list, field{row, kernel.Length(c.Field), c.FieldStrength, team})
		span.end = f.groups()
	}
}

func (f *fields) place(a *arena.Arena) {
	arena.Empty(&f.boxes, int(f.groups())*kernel.Lanes)
	f.found = arena.Resize(f.found, len(f.boxes.Lo))
	f.covered = arena.Resize(f.covered, a.Len())
	clear(f.covered)
	for i, one := range f.list {
		if one.strength > 0 && a.Drain[one.row] < one.strength && a.Present(one.row) {
			box := kernel.BoxAround(a.Rows.Spots[one.row], one.reach)
			f.boxes.Lo[i], f.boxes.Hi[i] = box.Lo, box.Hi
			for _, group := range a.GroupsNear(&a.Probes[0], a.ForceOf(one.row).Wings, a.Rows.Spots[one.row], one.reach*one.reach) {
				*(*[arena.GroupRows]bool)(f.covered[group*arena.GroupRows:]) = [...]bool{true, true, true, true, true, true, true, true}
			}
		}
	}
}

// over returns a forcefield of a team that is up and covers a spot, or nil.
func (g *Guns) over(team combat.Team, at kernel.Spot) *field {
	a, f := g.a, &g.fields
	span := f.teams[team]
	for _, i := range a.Select(&f.boxes, a.Numbers(span.first, span.end), kernel.Box{Lo: at, Hi: at}, 0, f.found) {
		if one := &f.list[i]; at.DistSq(a.Rows.Spots[one.row]) <= one.reach*one.reach && a.Drain[one.row] < one.strength {
			return one
		}
	}
	return nil
}

// uncover reports whether a ship that may have been under a forcefield turns out not to be.
func (g *Guns) uncover(row int32) bool {
	if !g.fields.covered[row] || g.over(g.a.ForceOf(row).Team, g.a.Rows.Spots[row]) != nil {
		return false
	}
	g.fields.covered[row] = false
	return true
}

// absorb drains a team's forcefields over a spot, and returns the damage that gets through.
func (g *Guns) absorb(team combat.Team, at kernel.Spot, damage fixed.Amount) fixed.Amount {
	for damage > 0 {
		one := g.over(team, at)
		if one == nil {
			break
		}
		taken := min(damage, one.strength-g.a.Drain[one.row])
		g.a.Drain[one.row] += taken
		damage -= taken
	}
	return damage
}

// Recharge fills the forcefields for a leg of peace. It reports whether any needed it.
func (g *Guns) Recharge() (needed bool) {
	for _, one := range g.fields.list {
		if drain := &g.a.Drain[one.row]; one.strength > 0 && *drain > 0 {
			step := max(one.strength/fixed.Amount(rechargeTime.Steps()), 1)
			*drain, needed = max(*drain-step*fixed.Amount((g.until-g.now).Steps()), 0), true
		}
	}
	return needed
}
