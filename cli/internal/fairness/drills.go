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

// startDrill gives the drill's orders, if there is one, before the first step.
func (b *batch) startDrill(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) {
	for i := 0; i < len(b.places) && b.drill.name != ""; i++ {
		at, factions := b.sides(g, i)
		from := b.places[i]
		for side, f := range factions {
			var leader planet.ShipID
			for _, s := range g.Inspect(at).Ships() {
				if s.Faction == f && (leader == 0 || g.Classes()[s.Class].Speed > 0) {
					leader = s.ID
				}
			}
			for _, c := range b.drill.orders[side](at, from, leader) {
				c.Apply(g, f)
			}
			from = fixed.Pos{}.Sub(from)
		}
	}
}
