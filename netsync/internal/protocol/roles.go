package protocol

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/starstep-engine/starstep/netsync/internal/protocol/reason"
)

var (
	errNoHost     = errors.New("no peer knows of a host")
	errBadWelcome = errors.New("the host's welcome leaves this peer out, or makes no sense")
)

func (n *Node) tickGuest() {
	n.guest.report(&n.dir)
	if n.rep.log.head.ended {
		n.end(nil)
	} else if n.guest.hostLost() {
		n.net.hangUp(n.guest.link, reason.Silent)
		n.loseHost(HostSilent, "")
	}
}

func (n *Node) tickHost() {
	stranded := n.host.tick()
	switch t := n.rep.log.head; {
	case t.ended:
		n.end(nil)
	case n.exit.quitting() && n.rep.log.committed.index == t.index:
		n.stepDown(reason.HostQuit)
	case !stranded && !t.provisional:
		n.search = nil
	case n.search == nil:
		n.beginSearch()
	}
}

func (n *Node) tickSearch() {
	s, t, hasGame := n.search, n.rep.head(), n.play.state != absent
	if s.awaitWelcome() {
		return
	}
	if n.host != nil {
		s.greet(n.host.tracker.followers, hasGame)
		return
	}
	switch s.greet(nil, hasGame); {
	case t == nil && n.rep.isElector() && s.hasCompany():
		s.giveUpAt = n.clock.now + joinWait
		s.noticeStranding(&n.events)
	case t == nil:
		if n.clock.overdue(s.giveUpAt) {
			n.end(fmt.Errorf("%w: %w", ErrUnreachable, cmp.Or(n.dir.dialErr, errNoHost)))
		}
	case t.ended || n.play.finished(t) && n.play.behind(t) == 0 && n.clock.overdue(s.since+strandedAfter):
		n.end(nil) // the host has most likely ended the match, and left
	default:
		s.noticeStranding(&n.events)
		switch e, d := &s.election, s.election.tick(hasGame); {
		case d == forkAlone || d == forkFirst:
			n.becomeHost().fork(d == forkAlone)
			e.announce(n.host.info())
		case d == defeated && e.best.table == nil:
			n.adopt(&e.best.catchUp)
		case d == elected:
			if n.adopt(&e.best.catchUp); e.stillWon() {
				n.becomeHost().takeOver(e.voted)
				e.announce(n.host.info())
			}
		}
	}
}

func (n *Node) beginSearch() { n.search = newSearch(&n.clock, &n.net, &n.rep, &n.dir) }

func (n *Node) becomeHost() *host {
	n.search, n.host = nil, newHost(&n.clock, &n.net, &n.rep, &n.play, &n.exit)
	return n.host
}

// recheckFrom returns the first step whose hash is to be compared with a new host's.
func (n *Node) recheckFrom() int64 {
	return max(0, n.play.own.checkedStep-n.rep.tempo().steps(recheckedOver))
}

// becomeGuest follows the host that has welcomed this peer.
func (n *Node) becomeGuest(l *link, w *welcome) error {
	kind, checker, self := HostFound, hashChecker{sendFrom: n.recheckFrom()}, &n.rep.self
	if n.rep.log == nil {
		kind = Admitted
	}
	t := w.leadsTo(n.rep.head())
	if t == nil || t.match != w.match || t.term().number != w.term || t.members[t.host].key != l.key ||
		t.find(self.Key) < 0 || t.members[t.find(self.Key)].session != self.session {
		n.dir.dialErr = errBadWelcome
		return errMalformed
	}
	n.adopt(&w.catchUp)
	self.id = t.find(self.Key)
	n.rep.noticeHost()
	n.guest = &guest{clock: &n.clock, net: &n.net, rep: &n.rep, play: &n.play, link: l, checker: checker}
	n.search, l.keepAlive = nil, true
	n.events.add(Event{Kind: kind, Link: l.id})
	return nil
}

func (n *Node) stepDown(why string) {
	for _, f := range n.host.tracker.followers {
		n.net.dismiss(f.link, resigned, why)
	}
	n.loseHost(SteppedDown, why)
}

func (n *Node) loseHost(loss Loss, why string) {
	if n.exit.quitting() {
		n.end(nil)
		return
	}
	n.leaveRoles()
	n.events.add(Event{Kind: HostLost, Loss: loss, Text: why})
	n.rep.health.stranded = false
	n.beginSearch()
}

func (n *Node) leaveRoles() {
	if n.guest != nil {
		n.guest.leave()
	}
	n.guest, n.host, n.search = nil, nil, nil
}

// quit leaves the match in good order, because of err if that is not nil.
func (n *Node) quit(err error) {
	switch {
	case !n.exit.begin(n.clock.now, err):
	case n.host != nil:
		n.host.handOver()
	case n.guest != nil:
		n.guest.reportAt = 0 // its last hashes go before the goodbye
		n.guest.report(&n.dir)
		n.net.send(n.guest.link, &goodbye{}, 0)
	default:
		n.end(nil)
	}
}

// end ends this peer's part in the match. What remains is to close the links and finish the jobs.
func (n *Node) end(err error) {
	if n.exit.ended {
		return
	}
	n.leaveRoles()
	n.exit.ended, n.exit.err = true, cmp.Or(n.exit.err, err)
	for _, l := range n.net.links {
		n.net.drain(l, reason.MatchEnded)
	}
}
