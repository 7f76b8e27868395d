package rules2

import (
	"math"

	"github.com/starstep-engine/starstep/fixed"
)

// The numbers of the rules, which the model shares.
const (
	planetRadius = 4000 * fixed.Unit

	// beatSteps is how often ships decide where to fly, on every tier.
	beatSteps = 10
	beatTime  = beatSteps * fixed.Step

	// rangeMargin is how far inside its range a ship stops, so that rounding doesn't leave it outside.
	rangeMargin = fixed.Unit / 2
	// overshoot is how much further it plans to fly, since velocities are rounded down.
	overshoot = fixed.Unit / 16
	// lookSteps is how long a gun that has found nothing in range waits, at most, before it looks again.
	lookSteps = 3
	// longestFlight bounds the time that a very slow shot takes.
	longestFlight = 3600 * fixed.Second
	// A blast is a square on tier 3 only if its radius is this many times the room that its target takes. In a
	// smaller one, the shape would decide how many neighbours it catches.
	squareBlast = 3
	// smallFootprint is the most cells across of a footprint that is too small to be round.
	smallFootprint = 8
	// nearEnough is how many times its own room a ship may stop from a goal that is taken.
	nearEnough = 2
	// revealTime is how long a shot makes a cloak fail.
	revealTime    = 2 * fixed.Second
	longestEffect = 3600 * fixed.Second
	// rechargeSteps is how long an empty forcefield takes to fill, once no enemy is left on its planet.
	rechargeSteps = 200

	// A ship that must leave its place tries random ones, each up to a quarter further off than the last.
	// These are how many a ship that is pushed tries, and how many a new one does.
	pushTries, placeTries = 6, 32
	// A new ship in the same crowd as the last begins at this fraction of the distance at which that one ended.
	crowdedMiddle = 6

	// A guard fights what is within guardRadius of its post, and an escort what is as near to the ship that it escorts.
	// A guard that is fired on goes as far as the leash.
	guardRadius, leash = 600 * fixed.Unit, 1000 * fixed.Unit
	// engageMargin is how far out of its range an enemy draws a ship from an attack-move or a patrol.
	engageMargin = 300 * fixed.Unit
	// escortGap is how far an escort stays from the ship that it escorts.
	escortGap = 40 * fixed.Unit

	// Among obstacles, a ship on its way to a goal waits for room, except in one beat of so many. So a narrow place lets
	// only so many through, and yet no jam lasts.
	squeezeBeats = 8

	// Ships are sorted at the start of a beat once more than a few, and a share of them, are out of order with the one before.
	fewMingled, mingledShare = 8, 32

	// mouthRadius is how near to a wormhole's mouth a ship must come to enter it.
	mouthRadius = 40 * fixed.Unit
	// landingRadius is how far from the mouth ships come out, if there is room.
	landingRadius = 60 * fixed.Unit
	tripSteps     = 20
)

// never is the reload time of a ship that has left the planet in this run.
const never fixed.Duration = math.MaxInt32
