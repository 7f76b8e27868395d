package combat

import "github.com/starstep-engine/starstep/fixed"

// ShipID names a ship throughout the galaxy. IDs count from 1 and are never used again, so an order
// to a dead ship cannot reach another.
type ShipID uint32

// Faction is an owner of ships, by its place in the scenario.
type Faction uint8

// Team is a group of factions that don't fight each other.
type Team uint8

// Side is what a battle needs to know of a faction.
type Side struct {
	Team   Team
	Player bool // a seat plays it
}

// ClassID is a [Class], by its place in the match's table of classes.
type ClassID uint8

// Class is what all ships of one kind have in common. Ranges run from centre to centre.
type Class struct {
	Name   string
	Hull   fixed.Amount
	Speed  fixed.Dist // a second; 0 makes a turret
	Radius fixed.Dist // sets the room that it takes up

	// Its first weapon. See [Class.Weapons] for them all.
	Range     fixed.Dist
	Damage    fixed.Amount // 0 is unarmed, even with MoreWeapons or a Hangar
	Reload    fixed.Duration
	ShotSpeed fixed.Dist     // a second; 0 arrives at once
	Accuracy  fixed.Fraction // the chance that a shot hits
	Blast     fixed.Dist     // a hit does its damage to every enemy that was this near the target when it was fired

	Field         fixed.Dist   // a forcefield covers allies this near
	FieldStrength fixed.Amount // and absorbs this much damage

	Gravity     fixed.Dist     // enemies this near are slowed
	GravitySlow fixed.Fraction // by this share of their speed

	// The rest came with rules 2.

	Against     *Multipliers // of its first weapon
	Effect      Effect       // likewise
	MoreWeapons [MaxWeapons - 1]Weapon

	Armour      string         // any name, which weapons have multipliers for
	Shield      fixed.Amount   // its own, spent before its hull
	ShieldRegen fixed.Amount   // a second,
	ShieldDelay fixed.Duration // once it has not been hit for this long
	Regen       fixed.Amount   // hull a second

	Cloaked bool       // it can't be seen or targeted, unless it has just fired or is detected
	Detect  fixed.Dist // it uncloaks enemies this near
	Scout   bool       // in fog, its team sees the planets beyond the wormholes of the one that it is on
	Aura    Aura
	Hangar  Hangar
}

// The limits within which no rule overflows.
const (
	MaxAmount    = 10_000_000 * fixed.Point // hull, damage and field strength
	MaxSpeed     = 10_000 * fixed.Unit
	MaxShotSpeed = 1_000_000 * fixed.Unit
	MaxRange     = 100_000 * fixed.Unit // weapons, blasts, fields and gravity
	MaxRadius    = 500 * fixed.Unit
	MinReload    = fixed.Second / 100
	MaxReload    = 3600 * fixed.Second
	MaxClasses   = 255
	MaxFactions  = 255
)
