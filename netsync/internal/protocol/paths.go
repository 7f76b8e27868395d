package protocol

import (
	"bytes"
	"slices"
)

const smallMatch = 16 // up to this many members, everyone keeps a path to everyone

// SetContact says that this peer's addresses have changed.
func (n *Node) SetContact(contact []byte) {
	self := &n.rep.self.Peer
	if bytes.Equal(contact, self.Contact) || len(contact) > MaxContact {
		return
	}
	self.Contact = bytes.Clone(contact)
	n.dir.contacts[self.Key] = self.Contact
	if news := (&contacts{[]Peer{*self}}); n.host != nil {
		n.host.broadcast(news, lazily)
	} else if n.guest != nil {
		n.net.send(n.guest.link, news, lazily)
	}
}

// Directory returns what this peer needs to find the match again after a restart.
func (n *Node) Directory() Directory {
	r, t := &n.rep, n.rep.head()
	d := Directory{Match: r.match, Term: r.term, Peers: n.invited, VotersTerm: r.votersAt.term, VotersIndex: r.votersAt.index}
	if t != nil {
		d.Peers = nil
		for _, id := range t.succession(r.health.successors) {
			if contact, known := n.dir.contacts[t.members[id].key]; known && id != r.self.id {
				d.Peers = append(d.Peers, Peer{t.members[id].key, contact})
			}
		}
	}
	return d
}

// Paths returns the peers to which the driver should keep a path open, so that a likely next host
// and everyone else can reach each other.
func (n *Node) Paths() []Peer {
	t, self, successors := n.rep.head(), n.rep.self.id, n.rep.health.successors
	all := n.dir.peers(t, self, func(_ int, m *member) bool { return m.present })
	if len(all) < smallMatch || n.host != nil || slices.Contains(successors, self) {
		return all
	}
	return n.dir.peers(t, self, func(id int, _ *member) bool { return id == t.host || slices.Contains(successors, id) })
}

// SetReach says whether the driver has a path to one of the peers of [Node.Paths]. The host ranks
// its successors by these reports.
func (n *Node) SetReach(key Key, reached bool) { n.dir.setReach(key, reached) }
