// Package state turns one description of a game's state into its hash, its snapshot and a
// field-by-field difference, so that the three always cover the same fields.
//
// That description is written by hand, and a field that it leaves out is neither hashed nor saved. Two
// checks catch that: starstep-vet finds the field in the source, and package locksteptest fails when a
// game that was restored from a snapshot plays on differently.
//
// To describe state, implement [Describer] with [Int], [Column], [Array], [List] and the methods of
// [Visitor]. To skip hashing what has not changed, use [Visitor.Cached].
//
// To hash, call [Hash], or keep a [Hasher]. To save and restore, call [Save] and [Load]. To see how
// two snapshots differ, call [Diff]. To test a description, call [Flip] and [FindStale].
//
// Zeros, empty columns and empty groups leave the hash unchanged and are left out of snapshots, and
// the order of fields matters to neither. A later release can so add a field and still verify old
// replays. Names do matter: renaming a field changes the hash.
package state
