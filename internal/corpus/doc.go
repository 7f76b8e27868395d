// Package corpus tests that the replays in the testdata folder still verify, and has the mod of one. It imports
// only what every target can run, so that scripts/cross-check can run it on each.
package corpus
