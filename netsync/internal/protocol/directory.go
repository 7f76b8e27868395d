package protocol

import (
	"bytes"
	"maps"
	"time"
)

const (
	redialAfter = 250 * time.Millisecond
	reachGrace  = 5 * time.Second // how long a path may take to open
)

// A directory is what a node knows of where its peers are, and of its attempts to reach them.
type directory struct {
	clock    *clock
	self     Key
	contacts map[Key][]byte
	changed  bool // the driver has yet to be told

	dials       map[Key]Time // when a peer may next be dialled; never, while a dial is under way
	dialErr     error        // of the last dial that failed
	toDial      []Peer       // for the next [Output]
	missedSince map[Key]Time // the peers that the driver finds no path to
}

func newDirectory(c *clock, self Peer) directory {
	return directory{
		clock: c, self: self.Key, contacts: map[Key][]byte{self.Key: self.Contact},
		dials: map[Key]Time{}, missedSince: map[Key]Time{},
	}
}

// note records a peer's contact, and reports whether it is news. The table is nil before joining.
func (d *directory) note(peer Peer, t *table) bool {
	if old, known := d.contacts[peer.Key]; peer.Key == d.self || known && bytes.Equal(old, peer.Contact) {
		return false
	}
	if len(d.contacts) >= 2*MaxMembers && t != nil {
		//determinism:allow deleting has one result in any order
		maps.DeleteFunc(d.contacts, func(key Key, _ []byte) bool { return t.find(key) < 0 })
		//determinism:allow deleting has one result in any order
		maps.DeleteFunc(d.dials, func(key Key, _ Time) bool { return t.find(key) < 0 })
	}
	d.contacts[peer.Key], d.changed = bytes.Clone(peer.Contact), t != nil
	return true
}

// peers lists the members that pass a test and whose contacts are known, the host first. It leaves
// out the one with the id self.
func (d *directory) peers(t *table, self int, keep func(id int, m *member) bool) (peers []Peer) {
	if t == nil {
		return nil
	}
	for i := range t.members {
		id := (t.host + i) % len(t.members)
		m := &t.members[id]
		if contact, known := d.contacts[m.key]; known && id != self && keep(id, m) {
			peers = append(peers, Peer{m.key, contact})
		}
	}
	return peers
}

// mayReturn is true of the members who are present, and of players who are away.
func mayReturn(_ int, m *member) bool { return m.present || !m.spectator }

// dial has a peer dialled, unless its contact is unknown or it was dialled a moment and a rest ago.
func (d *directory) dial(key Key, rest time.Duration) {
	at, dialled := d.dials[key]
	if contact, known := d.contacts[key]; known && (!dialled || at != never && d.clock.due(at+rest)) {
		d.dials[key] = never
		d.toDial = append(d.toDial, Peer{key, contact})
	}
}

func (d *directory) connected(key Key) {
	if _, dialled := d.dials[key]; dialled {
		d.dials[key] = d.clock.now + redialAfter
	}
}

func (d *directory) dialFailed(key Key, err error) {
	d.dials[key], d.dialErr = d.clock.now+redialAfter, err
}

func (d *directory) setReach(key Key, reached bool) {
	if _, missed := d.missedSince[key]; reached {
		delete(d.missedSince, key)
	} else if !missed {
		d.missedSince[key] = d.clock.now
	}
}

// unreached returns the members to which the driver has found no path.
func (d *directory) unreached(t *table) (ids []int) {
	if len(d.missedSince) == 0 {
		return nil
	}
	for id := range t.members {
		if since, missed := d.missedSince[t.members[id].key]; missed && d.clock.now-since >= reachGrace {
			ids = append(ids, id)
		}
	}
	return ids
}
