package galaxy

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
)

// mouthDistance is how far from a planet's centre its wormholes open.
const mouthDistance = 1500 * fixed.Unit

// Wormhole leads from one planet to another, which has one that leads back.
type Wormhole struct {
	To    int
	Mouth fixed.Pos // on the side that faces To on the map
}

// mapNode is what never changes about a planet.
type mapNode struct {
	name      string
	at        fixed.Pos
	wormholes []Wormhole // in the order of their planets
	obstacles []planet.Obstacle
	cluster   int // the same for all planets that wormholes join, from 1
}

// mouthTo returns where the wormhole to a neighbour opens.
func (c *mapNode) mouthTo(neighbour int) fixed.Pos {
	i, _ := slices.BinarySearchFunc(c.wormholes, neighbour, func(w Wormhole, to int) int { return cmp.Compare(w.To, to) })
	return c.wormholes[i].Mouth
}

// link opens the wormholes, given for each planet the planets that it links to.
func (g *Galaxy) link(links [][]int) {
	neighbours := make([][]int, len(links))
	for from, list := range links {
		for _, to := range list {
			neighbours[from], neighbours[to] = append(neighbours[from], to), append(neighbours[to], from)
		}
	}
	for from, list := range neighbours {
		slices.Sort(list)
		c := &g.starMap[from]
		for _, to := range slices.Compact(list) {
			way := g.starMap[to].at.Sub(c.at)
			if way == (fixed.Pos{}) {
				way.X = fixed.Dist(to - from)
			}
			scale := func(d fixed.Dist) fixed.Dist { return fixed.Dist(int64(d) * int64(mouthDistance) / int64(way.Len())) }
			c.wormholes = append(c.wormholes, Wormhole{to, fixed.Pos{X: scale(way.X), Y: scale(way.Y)}})
		}
	}
	for i := range g.starMap {
		g.flood(i, i+1)
	}
}

func (g *Galaxy) flood(at, cluster int) {
	if node := &g.starMap[at]; node.cluster == 0 {
		node.cluster = cluster
		for _, w := range node.wormholes {
			g.flood(w.To, cluster)
		}
	}
}
