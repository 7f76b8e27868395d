package view

import (
	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// partRadius has a part's picture fill its cell.
const partRadius = bases.CellSize * 56 / 100

func depositsAt(g *galaxy.Galaxy, at int) []*economy.Deposit { return economy.At(g, at).Deposits() }
func basesAt(g *galaxy.Galaxy, at int) []*economy.Base       { return economy.At(g, at).Bases() }

func nodeMarker(_ *galaxy.Galaxy, _ int, d *economy.Deposit, n bases.Node) Marker {
	// A number from 0 to 255 that its place decides, so that no two neighbours look alike.
	look := fixed.Dist((uint32(n.Pos.X)*31 + uint32(n.Pos.Y)) * 0x9e3779b1 >> 24)
	if d.Item() == economy.Wood {
		return Marker{Shape: tree, Pos: n.Pos, Radius: 9*fixed.Unit + 7*fixed.Unit*look/256, Colour: 0x2f6b4c}
	}
	return Marker{Shape: ore, Pos: n.Pos, Radius: 6*fixed.Unit + 4*fixed.Unit*look/256, Colour: 0x97876c, Angle: 37 * int16(look)}
}

func partMarker(on *economy.Ground, b *economy.Base, kind economy.Kind, c bases.Cell, health fixed.Amount) Marker {
	return Marker{
		Shape: shapeOf(kind), Pos: c.Pos(), Radius: partRadius, Faction: b.Owner(), Level: c.Z,
		Health: health, FullHealth: on.Blueprints()[kind].Health,
	}
}

func passiveMarker(g *galaxy.Galaxy, at int, b *economy.Base, part bases.Part) Marker {
	on := economy.At(g, at)
	m := partMarker(on, b, part.Kind, part.Cell, part.Health)
	m.Part, _ = on.PartAt(part.Cell)
	m.Angle = 90 * int16(part.Rotation)
	return m
}

// markMachines marks what is too few or changes too often for scenery.
func markMachines(g *galaxy.Galaxy, at int, mark func(Marker)) {
	on := economy.At(g, at)
	for _, b := range on.Bases() {
		mark(Marker{Shape: Landmark, Pos: b.Centre(), Faction: b.Owner()})
		for _, machine := range b.Machines() {
			m := partMarker(on, b, machine.Kind, machine.Cell, machine.Health)
			m.Part, m.Light = g.Inspect(at).PartID("economy", machine.ID), Glowing
			if !machine.Powered && on.Blueprints()[machine.Kind].Power < 0 {
				m.Light = Dimmed
			}
			mark(m)
		}
	}
}

func beamMiners(g *galaxy.Galaxy, at int, beam func(planet.ShipID, fixed.Pos)) {
	for _, m := range economy.At(g, at).Miners() {
		if m.Mining {
			beam(m.Ship, m.At)
		}
	}
}
