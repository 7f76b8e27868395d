// Package locksteptest finds desyncs in a [lockstep.Game] before its players do.
//
// Call [Run] from a test. It plays copies of the game side by side, and names the first step and
// field in which one of them differs:
//
//	func TestDeterminism(t *testing.T) {
//		locksteptest.Run(t, locksteptest.Match{Definition: pong.Definition, Entries: moveBothPaddles})
//	}
//
// Each copy is there for a kind of bug:
//
//   - one is just run again, for map iteration, races and globals that games share;
//   - one is restored from a snapshot before every step, for state that Describe leaves out;
//   - one steps under a clock that shows another time, for rules that read the clock;
//   - one is looked at, for reads that draw a random number or fill a cache that a rule uses;
//   - of a [Watchable], one is watched and one is not, for rules that read a renderer's events;
//   - every hash is also computed afresh, for a cache that missed a touch.
//
// It sees only the code that the match reaches, and one CPU. To compare CPUs, pin the hash that Run
// returns and run the test on each.
package locksteptest
