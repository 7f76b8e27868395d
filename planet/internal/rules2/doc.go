// Package rules2 is the engine of rules 2: how ships move, keep apart and fight.
//
// The rules themselves are the model in model_test.go and model_combat_test.go, which plays one ship at a
// time. Read that first. This package gives the same results with columns, indexes, workers and vector
// kernels, and property tests hold it to the model on every tier.
//
// Ships decide where to fly once a second, at the start of a beat, and at once when they get an order.
// In between each flies a straight line. Times in the state count from the start of the beat.
package rules2
