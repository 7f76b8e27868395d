// Package bench measures the engine: [Galaxy] its steps, [Bases] the cost of a base, [Match] real
// matches on loopback, [Replay] a long match's file, and [Bot] the protocol for programs.
//
// Costs are given in time, and as multiples of a floor that is timed in the same run. The multiples
// carry from one machine to another better than the times do.
package bench
