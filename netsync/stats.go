package netsync

import (
	"slices"
	"time"

	"github.com/starstep-engine/starstep/internal/histogram"
)

// Stats sums up a match so far, as this peer lived it.
type Stats struct {
	Steps         int64  // the last step run
	Hash          uint64 // the hash after it
	HashesChecked int64
	Desyncs       []Desync
	HostChanges   int
	Path          string // how this peer last reached a host: "direct" or "relayed"; empty if it only hosted

	// LongestStall is the longest time, beyond a step's own, in which no step ran. It is counted
	// from this peer's first step, pauses aside.
	LongestStall time.Duration

	Commands     int    // this peer's own that have run
	CommandDelay Spread // from giving a command to running the step that holds it
	StepTime     Spread // stepping and hashing

	BytesSent, BytesReceived int64 // over connections, with IP and UDP headers
}

// Spread sums up many durations.
type Spread struct{ P50, P99, Max time.Duration }

func spreadOf(h *histogram.Histogram) Spread {
	return Spread{P50: h.Percentile(50), P99: h.Percentile(99), Max: h.Percentile(100)}
}

// Desync is a step at which the peers' hashes differed.
type Desync struct {
	Step   int64
	Report string // the path of the saved report
}

// Stats sums up the match so far.
func (m *Match) Stats() Stats {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := m.node.Status()
	stats := Stats{
		Steps: s.Step, Hash: s.Hash, HashesChecked: s.HashesChecked, Desyncs: slices.Clone(m.desyncs),
		HostChanges: s.HostChanges, LongestStall: s.LongestStall,
		Commands: m.delays.Count(), CommandDelay: spreadOf(&m.delays), StepTime: spreadOf(&m.stepTimes),
		BytesSent: m.sent, BytesReceived: m.received,
	}
	if m.toHost != nil {
		stats.Path = "direct"
		if m.toHost.Relayed() {
			stats.Path = "relayed"
		}
	}
	for _, c := range m.connections {
		sent, received := c.Traffic()
		stats.BytesSent += int64(sent)
		stats.BytesReceived += int64(received)
	}
	return stats
}
