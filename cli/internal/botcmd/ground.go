package botcmd

import (
	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// base has its stock, power and queues only for its own team.
type base struct {
	Faction  planet.Faction   `json:"faction"`
	Stock    map[string]int32 `json:"stock,omitzero"`
	Power    *[2]int32        `json:"power,omitzero"`
	Machines []machine        `json:"machines"`
}

type machine struct {
	Part   planet.PartID `json:"part"`
	Kind   string        `json:"kind"`
	Cell   [3]int16      `json:"cell"`
	Health float64       `json:"health"`
	Queue  []string      `json:"queue,omitzero"`
}

func (r rows) bases(s galaxy.Sight, on *economy.Ground) rows {
	r = r.table("bases")
	for _, b := range on.Bases() {
		out, allied := base{Faction: b.Owner(), Machines: []machine{}}, s.Allied(b.Owner())
		if allied {
			supply, demand := b.Power()
			out.Stock, out.Power = itemsOf(b.Stock()), &[2]int32{supply, demand}
		}
		for _, m := range b.Machines() {
			id, _ := on.PartAt(m.Cell)
			shown := machine{Part: id, Kind: on.Blueprints()[m.Kind].Name, Cell: [3]int16{m.Cell.X, m.Cell.Y, int16(m.Cell.Z)}, Health: points(m.Health)}
			if allied && m.Kind == economy.Station {
				shown.Queue = []string{}
				for _, product := range m.Queue {
					shown.Queue = append(shown.Queue, on.Recipes()[product].Name)
				}
			}
			out.Machines = append(out.Machines, shown)
		}
		r = append(appendJSON(r, out), ',')
	}
	return r.end()
}

// itemsOf has every material, and the kits of which there are any.
func itemsOf(items economy.Items) map[string]int32 {
	named := map[string]int32{}
	for item, count := range items {
		if count != 0 || economy.Item(item) <= economy.Metal {
			named[economy.Item(item).String()] = count
		}
	}
	return named
}

func (r rows) parts(on *economy.Ground) rows {
	r = r.table("parts")
	for _, b := range on.Bases() {
		each(b, func(p bases.Part) {
			id, _ := on.PartAt(p.Cell)
			r = r.begin().part(id).ints(int64(b.Owner())).word(on.Blueprints()[p.Kind].Name)
			r = r.ints(int64(p.Cell.X), int64(p.Cell.Y), int64(p.Cell.Z), int64(p.Rotation)).amount(p.Health).end()
		})
	}
	return r.end()
}

func (r rows) deposits(on *economy.Ground) rows {
	r = r.table("deposits")
	for _, d := range on.Deposits() {
		each(d, func(n bases.Node) { r = r.begin().word(d.Item().String()).pos(n.Pos).ints(int64(n.Left)).end() })
	}
	return r.end()
}

// each visits all that a source holds, which to a reader with no mark is all news.
func each[T any, S bases.Source[T]](source S, visit func(T)) {
	var never bases.Mark
	source.Changes(never, func(i bases.Index) {
		if thing, ok := source.Get(i); ok {
			visit(thing)
		}
	})
}
