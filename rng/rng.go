// Package rng holds the simulation's two random generators. Both are plain integers that a game
// keeps in its state, and both give the same numbers on every CPU.
//
// [Quality] rolls the dice that a player can see. [Fast] rolls them where nobody looks.
package rng

import (
	"math/bits"

	"github.com/starstep-engine/starstep/fixed"
)

// Source is a stream of random bits: a *[Quality] or a *[Fast].
type Source interface {
	Uint32() uint32
}

// Seed derives the seed of an independent stream from a seed and the numbers that name the stream,
// such as a planet's index and a purpose.
func Seed(seed uint64, path ...uint64) uint64 {
	q := Quality(seed)
	for _, name := range path {
		q = Quality(q.Uint64() ^ name)
	}
	return q.Uint64()
}

// Quality is the SplitMix64 generator. Any value is a good seed.
type Quality uint64

// Uint64 returns the next 64 bits.
func (q *Quality) Uint64() uint64 {
	*q += 0x9e3779b97f4a7c15
	z := uint64(*q)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Uint32 returns the next 32 bits.
func (q *Quality) Uint32() uint32 { return uint32(q.Uint64() >> 32) }

// Fast is a 64-bit linear congruential generator: one multiply and one add for each number. Seed it
// through [Seed], since close seeds begin with close numbers.
type Fast uint64

// Uint32 returns the next 32 bits.
func (f *Fast) Uint32() uint32 {
	*f = *f*6364136223846793005 + 1442695040888963407
	return uint32(*f >> 32)
}

// Below returns a number from 0 to n-1, or 0 if n is 0. It draws once.
func Below(s Source, n uint32) uint32 {
	high, _ := bits.Mul32(s.Uint32(), n)
	return high
}

// Chance returns true with the probability p. It draws once.
func Chance(s Source, p fixed.Fraction) bool {
	return fixed.Fraction(s.Uint32()>>16) < p
}

// InDisc returns an offset of at most radius, each as likely as any other. It draws twice.
func InDisc(s Source, radius fixed.Dist) fixed.Pos {
	return Scatter(uint64(s.Uint32())<<32|uint64(s.Uint32()), radius)
}

// Scatter is InDisc for a place that follows from a seed alone, such as one made with [Seed].
func Scatter(seed uint64, radius fixed.Dist) fixed.Pos {
	for q, side := Quality(seed), 2*uint64(radius)+1; ; {
		draw := q.Uint64()
		p := fixed.Pos{X: fixed.Dist(draw>>32*side>>32) - radius, Y: fixed.Dist(draw<<32>>32*side>>32) - radius}
		if p.Within(fixed.Pos{}, radius) {
			return p
		}
	}
}
