package view

import (
	"errors"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// proxyBudget is the most proxies of each kind that one frame fills while the game waits.
const proxyBudget = 8000

// proxies is one tab's proxies for the parts, ore and trees near its camera. A proxy is a table's row.
type proxies struct {
	parts  *bases.Pool[*economy.Base, bases.Part, partRow]
	nodes  *bases.Pool[*economy.Deposit, bases.Node, nodeRow]
	filled int // in this frame
}

type (
	partRow [7]int32
	nodeRow [3]int32
)

func newProxies(blueprints []economy.Blueprint) *proxies {
	p := new(proxies)
	p.parts = bases.NewPool(func(row *partRow, b *economy.Base, part bases.Part) {
		*row = newPartRow(b, part.Cell, part.Rotation, &blueprints[part.Kind], part.Health)
		p.filled++
	}, nil)
	p.nodes = bases.NewPool(func(row *nodeRow, d *economy.Deposit, n bases.Node) {
		*row = nodeRow{int32(n.Pos.X), int32(n.Pos.Y), flag(d.Item() == economy.Wood)}
		p.filled++
	}, nil)
	p.parts.Budget, p.nodes.Budget = proxyBudget, proxyBudget
	return p
}

func newPartRow(b *economy.Base, c bases.Cell, rotation uint8, kind *economy.Blueprint, health fixed.Amount) partRow {
	return partRow{int32(c.X), int32(c.Y), int32(c.Z), int32(kind.Kind), int32(rotation), int32(b.Owner()), thousandths(health, kind.Health)}
}

// addProxies adds the tables whose proxies have changed, and reports whether more may be waiting.
func (p *proxies) addProxies(t *tables, on *economy.Ground, l look) (unfinished bool) {
	reach := min(max(fixed.Dist(l.Reach), 0), 4*planet.Radius/fixed.Unit) * fixed.Unit
	p.parts.Range, p.nodes.Range, p.filled = reach, reach, 0
	if p.parts.Update(l.At.pos(), on.Bases()) {
		t.begin(partsTable)
		for row := range p.parts.All() {
			t.add(partsTable, row[:]...)
		}
	}
	if p.nodes.Update(l.At.pos(), on.Deposits()) {
		t.begin(nodesTable)
		for row := range p.nodes.All() {
			t.add(nodesTable, row[:]...)
		}
	}
	return p.filled >= proxyBudget
}

// addMachinesAndMiners adds what is too few or changes too often for proxies, and the bases' centres.
func (t *tables) addMachinesAndMiners(on *economy.Ground) {
	blueprints := on.Blueprints()
	t.begin(basesTable, machinesTable, beamsTable)
	for _, b := range on.Bases() {
		t.add(basesTable, int32(b.Centre().X), int32(b.Centre().Y), int32(b.Owner()))
		for _, m := range b.Machines() {
			row := newPartRow(b, m.Cell, m.Rotation, &blueprints[m.Kind], m.Health)
			t.add(machinesTable, row[:]...)
			t.add(machinesTable, flag(m.Powered || blueprints[m.Kind].Power >= 0))
		}
	}
	for _, m := range on.Miners() {
		if m.Mining {
			t.add(beamsTable, int32(m.Ship), int32(m.At.X), int32(m.At.Y))
		}
	}
}

// attackPart is an attack on a part, which the page knows by its cell alone.
func (r request) attackPart(g *galaxy.Galaxy, by planet.Faction) ([]galaxy.Command, error) {
	part, ok := economy.At(g, r.Planet).PartAt(bases.Cell{X: r.Cell[0], Y: r.Cell[1], Z: uint8(r.Cell[2])})
	if !ok {
		return nil, errors.New("that part is gone")
	}
	return r.orderShips(g, by, &galaxy.Attack{Part: part})
}
