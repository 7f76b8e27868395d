package protocol

import "slices"

// A sender is a set of the things that the peer on a link is to this one. They follow from the key
// that the link has proved, and never from what a message says.
type sender uint8

const (
	anyone       sender = 1 << iota // it has the invite
	aMember                         // it has a place in the match
	aPlayer                         // a player or a dedicated host, or a peer that one of those has named as the host
	myHost                          // the host that this peer follows
	askedHost                       // the host that it has asked for a place
	myGuest                         // a guest of this host
	playingGuest                    // such a guest that is a player
)

// sendersOf says who may send a message.
func sendersOf(message codable) sender {
	switch message.(type) {
	case *hello, *joinRequest:
		return anyone
	case *hostInfo, *redirect, *voteRequest, *vote, *noGame:
		return aPlayer
	case *welcome:
		return askedHost
	case *dismissal:
		return askedHost | myHost
	case *nextTurn, *commitIndex, *health, *manifest, *helpRequest:
		return myHost
	case *hashRun, *contacts, *snapshotRequest:
		return myHost | myGuest
	case *progress, *streamData, *goodbye:
		return myGuest
	case *pieceRequest:
		return aMember
	case *unreached:
		return playingGuest
	}
	return 0
}

func (n *Node) senderOn(l *link) sender {
	from := anyone
	// A kick counts once it is committed, since a host that is cut off may kick those who go on.
	if log := n.rep.log; log != nil && (log.head.isPlayer(l.key) || log.committed.isPlayer(l.key)) ||
		n.search != nil && slices.Contains(n.search.seeds, l.key) {
		from |= aPlayer
	}
	if t := n.rep.head(); t != nil && t.find(l.key) >= 0 {
		from |= aMember
	}
	if n.isHost(l) {
		from |= myHost
	}
	if n.search != nil && n.search.asked == l {
		from |= askedHost
	}
	if f := n.followerOn(l); f != nil {
		if from |= myGuest; !n.rep.log.head.members[f.id].spectator {
			from |= playingGuest
		}
	}
	return from
}

// screen returns as much of a message as its sender may say, or nil. Every message passes through
// here. One that is not allowed is no offence, since roles change while messages travel.
func (n *Node) screen(l *link, message codable) codable {
	from := n.senderOn(l)
	if from&sendersOf(message) == 0 {
		return nil
	}
	var term uint64
	switch m := message.(type) {
	case *hello:
		if from&aPlayer == 0 || !n.rep.believes(m.term, n.clock.now) {
			return &hello{} // it may ask for the host, but has no say in who that is
		}
	case *hostInfo:
		term = m.term
	case *welcome:
		term = m.term
	case *voteRequest:
		term = m.term
	case *nextTurn:
		if len(m.encoded) > 0 && m.encoded[0] == changeKinds.of((*takeover)(nil)) {
			if o := new(takeover); decode(m.encoded[1:], o) == nil && !n.rep.believes(o.term, n.clock.now) {
				return &nextTurn{} // which is malformed: the turns after a missing one would make no sense
			}
		}
	}
	if !n.rep.believes(term, n.clock.now) {
		return nil
	}
	return message
}
