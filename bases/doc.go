// Package bases packs things that mostly stand still (base parts, ore, trees) into fixed arrays, so
// that thousands of them cost a step as little as a few entities do.
//
// To pack a kind of your own, give [NewStore] a [Layout]. An array is hashed again only after it has
// changed, and each change is announced with its [Index].
//
// To build a base, use a [Manager]. It keeps parts on a grid of [Cell]s, lets integrity flow up from
// the foundations, and drops what loses its support.
//
// To place ore or trees, describe a [Scatter] and make a [Field] of it.
//
// To draw any of these, keep a [Pool] for each viewer. It is outside the simulation and only reads.
package bases
