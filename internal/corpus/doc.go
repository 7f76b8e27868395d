// Package corpus tests that the replays in the repository's testdata folder still verify. It imports
// only what every target can run, so that scripts/cross-check can run it on each.
package corpus
