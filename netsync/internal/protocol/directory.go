package protocol

import (
	"bytes"
	"maps"
	"slices"
	"time"
)

const (
	maxHeirs   = 3
	smallMatch = 16              // up to this many members, everyone keeps a path to everyone
	reachGrace = 5 * time.Second // how long a path may take to open
)

// directory is what a node knows of where its peers are.
type directory struct {
	book        map[Key][]byte // contacts
	changed     bool           // the driver has yet to be told
	missedSince map[Key]Time   // the peers that the driver finds no path to
}

// note records a peer's contact, and reports whether it is news.
func (n *Node) note(peer Peer) bool {
	if old, known := n.book[peer.Key]; peer.Key == n.cfg.Self.Key || known && bytes.Equal(old, peer.Contact) {
		return false
	}
	if len(n.book) >= 2*MaxMembers && n.history != nil {
		stranger := func(key Key) bool { return n.history.head.find(key) < 0 }
		//determinism:allow deleting has one result in any order
		maps.DeleteFunc(n.book, func(key Key, _ []byte) bool { return stranger(key) })
		//determinism:allow deleting has one result in any order
		maps.DeleteFunc(n.dials, func(key Key, _ Time) bool { return stranger(key) })
	}
	n.book[peer.Key], n.changed = bytes.Clone(peer.Contact), n.history != nil
	return true
}

// SetContact says that this peer's addresses have changed.
func (n *Node) SetContact(contact []byte) {
	if bytes.Equal(contact, n.cfg.Self.Contact) || len(contact) > MaxContact {
		return
	}
	n.cfg.Self.Contact = bytes.Clone(contact)
	n.book[n.cfg.Self.Key] = n.cfg.Self.Contact
	if news := (&contacts{[]Peer{n.cfg.Self}}); n.host != nil {
		n.broadcast(news, lazily)
	} else if n.guest != nil {
		n.send(n.guest.link, news, lazily)
	}
}

// peers lists the other members that pass a test and whose contacts are known, the host first.
func (n *Node) peers(keep func(id int, m *member) bool) (peers []Peer) {
	if n.history == nil {
		return nil
	}
	t := n.history.head
	for i := range t.members {
		id := (t.host + i) % len(t.members)
		m := &t.members[id]
		if contact, known := n.book[m.key]; known && id != n.id && keep(id, m) {
			peers = append(peers, Peer{m.key, contact})
		}
	}
	return peers
}

// Directory returns what this peer needs to find the match again after a restart.
func (n *Node) Directory() Directory {
	return Directory{n.match, n.epoch, n.peers(func(_ int, m *member) bool { return m.present || !m.spectator })}
}

// Paths returns the peers to which the driver should keep a path open, so that a likely next host
// and everyone else can reach each other.
func (n *Node) Paths() []Peer {
	all := n.peers(func(_ int, m *member) bool { return m.present })
	if len(all) < smallMatch || n.host != nil || slices.Contains(n.pulse.heirs, n.id) {
		return all
	}
	return n.peers(func(id int, _ *member) bool { return id == n.history.head.host || slices.Contains(n.pulse.heirs, id) })
}

// SetReach says whether the driver has a path to one of the peers of [Node.Paths]. The host ranks
// its heirs by these reports.
func (n *Node) SetReach(key Key, reached bool) {
	if _, missed := n.missedSince[key]; reached {
		delete(n.missedSince, key)
	} else if !missed {
		n.missedSince[key] = n.now
	}
}

func (n *Node) unreached() (ids []int) {
	if len(n.missedSince) == 0 {
		return nil
	}
	for id := range n.history.head.members {
		if since, missed := n.missedSince[n.history.head.members[id].key]; missed && n.now-since >= reachGrace {
			ids = append(ids, id)
		}
	}
	return ids
}
