package protocol

import (
	"bytes"
	"slices"
	"strings"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

const (
	maxParts       = 1 << 17 // in an outline
	maxPath        = 300
	maxDifferences = 10_000
)

// evidence is what one peer still has of the step at which a desync began.
type evidence struct {
	outline  []part // of that step
	step     int64  // the earliest, from that one on, of which it has a snapshot
	snapshot []byte
}

// A part is a group near the root of the state, such as a planet.
type part struct {
	path string
	hash uint64
}

func (e *evidence) code(c *coder) {
	list(c, &e.outline, maxParts, func(p *part) {
		c.text(&p.path, maxPath)
		c.hash(&p.hash)
	})
	c.count(&e.step)
	c.bytes(&e.snapshot, MaxSnapshot)
}

func (s *Sim) evidence(step int64) (e evidence) {
	if m := s.recentStep(step); m != nil {
		for _, branch := range m.outline[:min(len(m.outline), maxParts)] {
			e.outline = append(e.outline, part{Clean(branch.Path(), maxPath), branch.Hash})
		}
	}
	for at := max(step, s.step-s.remembered()); at <= s.step; at++ {
		if m := s.recentStep(at); m != nil && m.snapshot != nil {
			e.step, e.snapshot = at, bytes.Clone(m.snapshot)
			break
		}
	}
	return e
}

// A comparison is what a peer learns by holding its wrong game against the right one.
type comparison struct {
	findings     *Findings
	ours, theirs []byte
}

// compare holds the game against the winners' at the earliest step that both can produce. The game
// stopped when it lost the vote, so it can always be run on, through the missed steps, to the
// step at which theirs was saved.
func (s *Sim) compare(wrongFrom int64, p *savedGame, missed [][]lockstep.Entry) comparison {
	f := &Findings{Step: wrongFrom, Parts: differingParts(s.evidence(wrongFrom).outline, p.evidence.outline)}
	c := comparison{findings: f}
	f.ComparedStep, c.theirs = p.step, p.snapshot
	if e := p.evidence; len(e.snapshot) > 0 {
		if m := s.recentStep(e.step); m != nil && m.snapshot != nil {
			f.ComparedStep, c.ours, c.theirs = e.step, bytes.Clone(m.snapshot), e.snapshot
		} else if e.step >= s.step {
			f.ComparedStep, c.theirs = e.step, e.snapshot
		}
	}
	if c.ours == nil {
		for ; s.step < f.ComparedStep && len(missed) > 0; missed = missed[1:] {
			s.advance(missed[0])
		}
		c.ours = s.save(nil)
	}
	// An early snapshot that cannot be read leaves the report without fields, and the healing whole.
	f.Differences, _ = state.Diff(c.ours, c.theirs, maxDifferences+1)
	if f.More = len(f.Differences) > maxDifferences; f.More {
		f.Differences = f.Differences[:maxDifferences]
	}
	return c
}

// differingParts returns the paths whose hashes differ, without those that only hold such a path.
func differingParts(ours, theirs []part) (paths []string) {
	if len(ours) == 0 || len(theirs) == 0 {
		return nil
	}
	balance := map[part]int{}
	for _, p := range ours {
		balance[p]++
	}
	for _, p := range theirs {
		balance[p]--
	}
	listed := map[string]bool{}
	for _, p := range slices.Concat(ours, theirs) { // a group comes after those within it
		if balance[p] != 0 && !listed[p.path] {
			paths = append(paths, p.path)
			parent, _, _ := strings.Cut(p.path, "/")
			listed[p.path], listed[parent] = true, true
		}
	}
	return paths
}

// An excerpt is the last state before a desync, and the steps from there into it.
type excerpt struct {
	identity lockstep.Identity
	step     int64
	steps    []recentStep // the first has the snapshot
}

func (s *Sim) excerpt(step int64) *excerpt {
	for from := step - 1; s.recentStep(step) != nil && s.recentStep(from) != nil; from-- {
		if s.recentStep(from).snapshot == nil {
			continue
		}
		e := &excerpt{identity: s.identity, step: from}
		for at := from; at <= step; at++ {
			e.steps = append(e.steps, recentStep{hash: s.recentStep(at).hash, entries: s.recentStep(at).entries})
		}
		e.steps[0].snapshot = bytes.Clone(s.recentStep(from).snapshot)
		return e
	}
	return nil
}
