package fairness

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// drill is a kind of battle with orders and obstacles. Its commands are for one side, whose fleet is at from and faces
// one at the opposite place. The zero drill is a battle in the open, with no orders.
type drill struct {
	name   string
	orders [2]orders
}

type orders func(at int, from fixed.Pos, leader planet.ShipID) []galaxy.Command

func drills() []drill {
	all := galaxy.AllShips()
	opposite := fixed.Pos{}.Sub
	flank := func(from fixed.Pos) fixed.Pos { return fixed.Pos{X: -from.Y, Y: from.X} }
	stand := func(s planet.Stance) orders {
		return func(at int, _ fixed.Pos, _ planet.ShipID) []galaxy.Command {
			return []galaxy.Command{&galaxy.SetStance{Planet: at, Ships: all, Stance: s}}
		}
	}
	charge := func(at int, from fixed.Pos, _ planet.ShipID) []galaxy.Command {
		return []galaxy.Command{&galaxy.AttackMove{Planet: at, Ships: all, To: opposite(from)}}
	}
	outflank := func(at int, from fixed.Pos, _ planet.ShipID) []galaxy.Command {
		return []galaxy.Command{
			&galaxy.Move{Planet: at, Ships: all, To: flank(from), Formation: true},
			&galaxy.AttackMove{Planet: at, Ships: all, To: opposite(from), Formation: true, Queue: true},
		}
	}
	patrol := func(at int, from fixed.Pos, _ planet.ShipID) []galaxy.Command {
		return []galaxy.Command{&galaxy.Patrol{Planet: at, Ships: all, To: flank(from)}}
	}
	convoy := func(at int, from fixed.Pos, leader planet.ShipID) []galaxy.Command {
		return []galaxy.Command{
			&galaxy.Escort{Planet: at, Ships: all, Target: leader},
			&galaxy.Move{Planet: at, Ships: galaxy.ShipsOf(leader), To: opposite(from)},
		}
	}
	return []drill{
		{"pursuit round rocks", [2]orders{stand(planet.Pursue), stand(planet.Pursue)}},
		{"attack-move on guards", [2]orders{charge, stand(planet.Guard)}},
		{"a formation on a patrol", [2]orders{outflank, patrol}},
		{"an escort on ships that hold", [2]orders{convoy, stand(planet.Hold)}},
	}
}

// mod gives the drill's orders before the first step. Each battle's first fleet is at its place among places.
func (d drill) mod(places []fixed.Pos) galaxy.Mod {
	return galaxy.Mod{Name: "fairness drill", Start: func(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) {
		for at, from := range places {
			p := g.Inspect(at)
			for side, row := range []int{0, p.Len() - 1} {
				if p.Len() == 0 {
					return // the scenario is only being checked
				}
				for _, c := range d.orders[side](at, from, p.Ship(row).ID) {
					c.Apply(g, p.Ship(row).Faction)
				}
				from = fixed.Pos{}.Sub(from)
			}
		}
	}}
}
