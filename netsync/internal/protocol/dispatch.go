package protocol

import (
	"fmt"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol/reason"
)

// LinkUp says that a connection to the peer with this key is open, and that the peer has shown the
// match's secret.
func (n *Node) LinkUp(now Time, id LinkID, key Key) {
	n.clock.advance(now)
	n.dir.connected(key)
	n.net.add(id, key, key != n.rep.self.Key && key != Key{} && !n.exit.ended)
}

// LinkDown says that a connection has closed.
func (n *Node) LinkDown(now Time, id LinkID) {
	n.clock.advance(now)
	n.net.remove(id)
}

// DialFailed says that a peer from [Output.Dial] could not be reached.
func (n *Node) DialFailed(now Time, key Key, err error) {
	n.clock.advance(now)
	n.dir.dialFailed(key, err)
}

// Datagram takes a datagram that arrived on a link.
func (n *Node) Datagram(now Time, id LinkID, data []byte) {
	n.clock.advance(now)
	l := n.net.byID[id]
	if l == nil || len(data) == 0 {
		return
	}
	version, err := int(data[0]), l.countDatagram(n.clock.now)
	if 0 < version && version < l.version && !l.settled {
		l.fallBack(n.clock.now, version)
	}
	// In every version, a datagram that is only a version answers one that could not be read.
	switch answer := len(data) == 1; {
	case err != nil, answer && version == l.version:
	case version == l.version:
		err = n.read(l, data[1:])
	case !answer:
		n.net.datagrams = append(n.net.datagrams, Transfer{id, []byte{byte(l.version)}})
	case n.rep.log == nil && n.senderOn(l)&aPlayer != 0:
		n.end(fmt.Errorf("%w: the match speaks protocol %d, and this program protocol %d", ErrOtherProtocol, version, n.net.version))
	}
	if err != nil {
		n.violation(l, err)
	}
}

func (n *Node) isHost(l *link) bool { return n.guest != nil && n.guest.link == l }

// followerOn returns the follower on a link, or nil if there is none or this peer is not the host.
func (n *Node) followerOn(l *link) *follower {
	if n.host == nil {
		return nil
	}
	return n.host.tracker.on(l)
}

func (n *Node) read(l *link, datagram []byte) error {
	if err := l.receive(n.clock.now, datagram); err != nil {
		return err
	}
	for l.open() {
		limit := maxMessage
		if n.isHost(l) || l.questioned {
			limit = maxLongMessage
		}
		message, err := l.read(limit)
		if err != nil || message == nil {
			return err
		}
		if !l.countMessage(message) && !n.isHost(l) {
			return fmt.Errorf(reason.RequestRate, maxControlRate)
		}
		if err := n.dispatch(l, n.screen(l, message)); err != nil {
			return err
		}
	}
	l.in = nil
	return nil
}

// dispatch gives a message that [Node.screen] has passed to the role that deals with it.
func (n *Node) dispatch(l *link, message codable) error {
	switch m := message.(type) {
	case nil:
	case *hello:
		n.onHello(l, m)
	case *joinRequest:
		if n.host != nil {
			n.host.onJoin(l, m, n.game.Name, n.rules, &n.dir)
		}
	case *snapshotRequest:
		l.upload.request = m
	case *manifest:
		n.onManifest(m)
	case *helpRequest:
		n.play.shares.add(&share{helpRequest: *m, usedAt: n.clock.now}, func(Key) bool { return true })
	case *pieceRequest:
		if l.keepAlive = true; len(l.upload.pieces) < MaxPieces {
			l.upload.pieces = append(l.upload.pieces, *m)
		}
	case *noGame:
		l.noGame = true
	case *dismissal:
		n.onDismissal(l, m)
	case *hostInfo, *redirect, *welcome, *voteRequest, *vote:
		if n.search != nil {
			return n.whileSearching(l, message)
		}
	default:
		if n.guest != nil {
			return n.guest.receive(message, &n.dir)
		}
		return n.host.receive(n.followerOn(l), message, &n.dir)
	}
	return nil
}

func (n *Node) onHello(l *link, h *hello) {
	if n.host != nil && h.match == n.rep.match && h.term > n.rep.term {
		n.rep.promise(h.term)
		n.stepDown(reason.ElectionHeld)
	}
	switch {
	case l.busy():
	case n.host != nil && !n.exit.quitting():
		n.net.send(l, n.host.info(), 0)
	case n.guest != nil:
		n.net.send(l, &redirect{Peer{n.guest.link.key, n.dir.contacts[n.guest.link.key]}}, 0)
	case n.host == nil && n.search != nil:
		if n.search.election.onHello(l, h); n.play.state == absent && l.version >= 2 {
			n.net.send(l, &noGame{}, lazily)
		}
	}
}

func (n *Node) onDismissal(l *link, d *dismissal) {
	switch {
	case n.isHost(l) && d.cause == resigned && !n.exit.quitting() && !n.rep.log.head.ended:
		n.net.drain(l, reason.HostResigned)
		n.loseHost(HostResigned, "")
	case n.isHost(l):
		n.end(d.err())
	case d.cause == resigned:
	case d.cause == otherRules && n.offeredRules(l) < n.game.Rules:
		n.rulesRefused = true
		n.net.hangUp(l, reason.Replaced)
	default:
		n.end(d.err())
	}
}

// offeredRules returns the version that a join request gives as this peer's newest. A host of protocol 1
// refuses any but its own, even a newer one. Most such hosts have rules 1, so those are offered first.
func (n *Node) offeredRules(host *link) int {
	if host.version == 1 && !n.rulesRefused {
		return min(1, n.game.Rules)
	}
	return n.game.Rules
}

func (n *Node) whileSearching(l *link, message codable) error {
	s := n.search
	switch m := message.(type) {
	case *redirect:
		s.addSeed(m.Peer)
	case *hostInfo:
		if t := n.rep.head(); t != nil && t.provisional && m.match == t.parent && m.term < n.rep.parentTerm() {
			n.net.send(l, &hello{match: t.parent, term: n.rep.parentTerm()}, 0) // it can go back only after an election there
		}
		if s.asked != nil || !s.accepts(m, n.stranded()) {
			break
		}
		if own := tempo(n.game.StepTime); l.version < 2 && n.rep.log == nil && n.game.Rules == 1 && !own.usual() {
			// That host cannot check. With later rules, this peer learns which it plays only from the snapshot.
			n.end(fmt.Errorf("%w: "+reason.OtherStepTime, lockstep.ErrOtherStepTime, lockstep.StepTime, own.stepTime()))
			break
		}
		if n.host != nil {
			n.stepDown(reason.AnotherHost) // which begins another search, or ends a node that is quitting
		}
		if n.rep.log != nil && m.match != n.rep.match {
			n.rep.forgetCommitted(maxCount) // what ran in one match does not run again in its fork
		}
		if n.search != nil {
			n.search.ask(l, &joinRequest{
				game: n.game.Name, rules: n.offeredRules(l), hasGame: n.play.state == inSync, hashesFrom: n.recheckFrom(),
				proofs: n.rep.self.prove(m.former), tempo: tempo(n.game.StepTime),
			})
		}
	case *welcome:
		if s.accepts(&m.hostInfo, n.stranded()) {
			return n.becomeGuest(l, m)
		}
		n.net.hangUp(l, reason.LateWelcome)
	case *voteRequest:
		if n.host == nil && s.asked == nil {
			s.election.onVoteRequest(l, m)
		}
	case *vote:
		return s.election.onVote(l, m)
	}
	return nil
}

// violation deals with a peer that broke the protocol or passed a limit.
func (n *Node) violation(l *link, err error) {
	switch f := n.followerOn(l); {
	case !l.open():
	case f != nil:
		n.host.expel(f.id, dropped, err.Error(), false)
	case n.isHost(l):
		n.end(fmt.Errorf("%w: the host broke the protocol: %w", ErrDropped, err))
	default:
		n.net.dismiss(l, refused, err.Error())
	}
}
