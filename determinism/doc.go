// Package determinism finds the usual causes of a desync in a game's source: floats, map iteration,
// clocks, randomness from outside the state, globals that change, and fields that a step writes and
// Describe leaves out.
//
// It looks only at what the simulation reaches, so a renderer in the same package is free to use all
// of these. Where one of them cannot change the game's state, say why on its line or the line above:
//
//	//determinism:allow the keys are sorted below
//
// Above a declaration, the comment covers all of it. Above a struct's field, it covers the fields down
// to the next blank line, which is how caches and scratch space are declared.
//
// The command starstep-vet runs the check, alone or under go vet.
// To add it to another driver, use [Analyzer].
package determinism
