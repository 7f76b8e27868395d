package protocol

import (
	"slices"
	"time"
)

const (
	hostSilence = 1200 * time.Millisecond // after which a guest looks for another host
	slowestTrip = 400 * time.Millisecond  // a longer round trip is taken to be spent in queues

	jitterSamples = 32
	maxBuffer     = 300 * time.Millisecond
)

// A guest is the role that follows a host.
type guest struct {
	clock *clock
	net   *transport
	rep   *replica
	play  *playback

	link      *link
	checker   hashChecker
	jitter    jitterBuffer
	sent      [streamCount]int64
	reportAt  Time
	progress  progress // as last sent
	unreached []int    // likewise
}

// A jitterBuffer holds, for the latest turns, this peer's clock on arrival less the host's on closing.
type jitterBuffer struct {
	samples []Time
	sorted  []Time // scratch
	lastAt  Time
}

// schedule returns when to run a turn that the host closed at the given time on its own clock. It
// waits as long as nine turns in ten take, so steps come evenly, and a rare late one is a hitch
// rather than a delay to every command.
func (j *jitterBuffer) schedule(now, closed Time, t tempo) Time {
	if now != j.lastAt || j.samples == nil { // turns that were held up together are one hitch
		j.samples, j.lastAt = append(j.samples[max(0, len(j.samples)+1-int(t.steps(jitterSamples))):], now-closed), now
	}
	j.sorted = append(j.sorted[:0], j.samples...)
	slices.Sort(j.sorted)
	return closed + min(j.sorted[(len(j.sorted)-1)*9/10], j.sorted[0]+maxBuffer)
}

func (g *guest) receive(message codable, dir *directory) error {
	switch m := message.(type) {
	case *nextTurn:
		return g.rep.accept(m.encoded, g.jitter.schedule(g.clock.driver, time.Duration(m.clock)*time.Millisecond, g.rep.tempo()))
	case *commitIndex:
		g.rep.log.commit(m.index)
	case *hashRun:
		g.checker.receive(m)
	case *health:
		g.rep.takeHealth(m)
	case *contacts:
		for _, peer := range m.peers {
			dir.note(peer, g.rep.log.head)
		}
	}
	return nil
}

// report tells the host what it has not yet heard from this guest, and checks its hashes.
func (g *guest) report(dir *directory) {
	t := g.rep.log.head
	for i := range g.sent {
		ordered, outbox := g.rep.ordered(i), &g.rep.self.outbox[i]
		from := max(g.sent[i], ordered)
		data := outbox.from(from)
		if data = data[:min(int64(len(data)), ordered+streamWindow-from)]; len(data) > 0 {
			g.net.send(g.link, &streamData{i, data}, 0)
			g.sent[i] = from + int64(len(data))
		}
	}
	g.checker.compare(&g.play.own)
	if !g.clock.due(g.reportAt) {
		return
	}
	g.reportAt = g.clock.now + t.tempo.reportGap()
	for run := g.checker.unsent(&g.play.own); run != nil; run = g.checker.unsent(&g.play.own) {
		g.net.send(g.link, run, 0)
	}
	if now := (progress{t.index, g.play.behind(t)}); now != g.progress {
		g.progress = now
		g.net.send(g.link, &now, repeatEvery)
	}
	if ids := dir.unreached(t); !slices.Equal(ids, g.unreached) {
		g.unreached = ids
		g.net.send(g.link, &unreached{ids}, lazily)
	}
}

// hostLost reports whether the host's link has closed, or has been silent for too long.
func (g *guest) hostLost() bool {
	limit := hostSilence
	if g.play.fetch.link != nil {
		limit = linkSilence // a download delays all else on its link
	}
	g.clock.allowFor(g.link.rtt, slowestTrip)
	return g.link.gone || g.clock.overdue(g.link.heard+limit)
}

// leave reports a difference from the host's hashes on which the host gave no verdict.
func (g *guest) leave() {
	own, t := &g.play.own, g.rep.log.head
	g.checker.compare(own)
	if step, theirs, ok := g.checker.differs(own); ok && g.rep.desyncs.reportOf(step) == nil {
		hash, _ := own.at(step)
		g.rep.desyncs.openReport(&verdict{step, hash, []ballot{{t.host, theirs}, {g.rep.self.id, hash}}}, false, g.rep.match, t)
		g.play.queue(evidenceJob{step: step})
	}
}
