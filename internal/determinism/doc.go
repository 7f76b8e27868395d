// Package determinism is the determinism check, a test that keeps the usual causes of desyncs
// out of the simulation's packages and all that they import from this module: floats,
// map iteration, clocks, unseeded randomness and globals that change.
//
// Where one of them cannot reach the game's state, say why on its line or the
// line above:
//
//	//determinism:allow the keys are sorted below
package determinism
