package protocol

import (
	"slices"
	"time"
)

const (
	hostSilence = 1200 * time.Millisecond // after which a guest looks for another host

	jitterSamples = 32
	maxBuffer     = 300 * time.Millisecond
)

// A guest is a node's state while it follows a host.
type guest struct {
	link      *link
	ledger    ledger
	sent      [laneCount]int64
	progress  progress // as last sent
	unreached []int    // likewise
	transits  []Time   // of the latest step turns: this peer's clock on arrival, less the host's on closing
}

func (n *Node) onWelcome(l *link, w *welcome) error {
	first, from := n.history == nil, n.play.recheckFrom()
	if err := n.adopt(&w.catchUp); err != nil {
		return err
	}
	if n.id = n.history.head.find(n.cfg.Self.Key); n.memberIn(n.history.head) == nil {
		return errMalformed
	}
	n.noticeHost()
	n.search, n.guest, l.beating = nil, &guest{link: l, ledger: ledger{sendFrom: from}}, true
	if first {
		n.tell(Admitted, "", "")
	} else {
		n.tell(HostFound, "", "Connected to the host again.")
	}
	return nil
}

func (n *Node) fromHost(message codable) error {
	g := n.guest
	switch m := message.(type) {
	case *nextTurn:
		return n.accept(m.encoded, g.schedule(n.clock, time.Duration(m.clock)*time.Millisecond))
	case *agreement:
		n.history.agree(m.index)
	case *trail:
		g.ledger.hear(m)
	case *pulse:
		n.takePulse(m)
	case *contacts:
		for _, peer := range m.peers {
			n.note(peer)
		}
	case *dismissal:
		if m.cause == resigned && n.quitAt == never && !n.history.head.ended {
			n.retire(g.link, "the host resigned")
			n.loseHost("The host has stepped down.")
		} else {
			n.end(m.err())
		}
	}
	return nil
}

// schedule returns when to run a turn that the host closed at the given time on its own clock. It
// waits as long as nine turns in ten take, so steps come evenly, and a rare late one is a hitch
// rather than a delay to every command.
func (g *guest) schedule(now, closed Time) Time {
	g.transits = append(g.transits[max(0, len(g.transits)+1-jitterSamples):], now-closed)
	var buffer [jitterSamples]Time
	sorted := append(buffer[:0], g.transits...)
	slices.Sort(sorted)
	return closed + min(sorted[(len(sorted)-1)*9/10], sorted[0]+maxBuffer)
}

func (n *Node) tendGuest() {
	g, patience := n.guest, hostSilence
	if n.play.fetch.link != nil {
		patience = linkSilence // a new link would start the download again
	}
	n.report()
	switch {
	case n.history.head.ended:
		n.end(nil)
	case g.link.gone || n.due(g.link.heard+patience):
		n.hangUp(g.link, "silent")
		n.loseHost("The host is not answering.")
	}
}

// report tells the host what it has not yet heard from this guest, and checks its hashes.
func (n *Node) report() {
	g, head := n.guest, n.history.head
	for i := range n.outbox {
		ordered := n.ordered(i)
		from := max(g.sent[i], ordered)
		data := n.outbox[i].from(from)
		if data = data[:min(int64(len(data)), ordered+laneWindow-from)]; len(data) > 0 {
			n.send(g.link, &laneData{i, data}, 0)
			g.sent[i] = from + int64(len(data))
		}
	}
	g.ledger.tell(&n.play.own, func(t *trail) { n.send(g.link, t, 0) })
	g.ledger.compare(&n.play.own, n.play.confirm)
	if now := (progress{head.index, n.behind()}); now != g.progress {
		g.progress = now
		n.send(g.link, &now, repeatEvery)
	}
	if ids := n.unreached(); !slices.Equal(ids, g.unreached) {
		g.unreached = ids
		n.send(g.link, &unreached{ids}, lazily)
	}
}

func (n *Node) loseHost(why string) {
	if n.quitAt != never {
		n.end(nil)
		return
	}
	n.detach()
	n.tell(HostLost, "", why)
	n.search, n.pulse.stranded = &search{since: n.now}, false
}

// detach stops following the host. A difference from its hashes on which it gave no verdict is
// still reported.
func (n *Node) detach() {
	g := n.guest
	if g == nil {
		return
	}
	n.guest = nil
	g.ledger.compare(&n.play.own, n.play.confirm)
	if step, theirs, ok := g.ledger.differs(&n.play.own); ok && n.reportOf(step) == nil {
		own, _ := n.play.own.at(step)
		n.openReport(&verdict{step, own, []ballot{{n.history.head.host, theirs}, {n.id, own}}}, false)
		n.gatherEvidence(step, false)
	}
}
