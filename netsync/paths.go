package netsync

import (
	"context"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/link"
)

const (
	lookEvery = time.Second
	// promptSaves is how many changes of the directory in a row are saved at once. Past that it is
	// saved at each look, since a crowd changes it with every arrival.
	promptSaves = 10
)

// watchPaths keeps the node told of where this peer can be found, and whom it can reach.
func (m *Match) watchPaths(ctx context.Context) {
	tick := time.NewTicker(lookEvery)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
		contact := m.endpoint.Contact()
		m.input(func() {
			m.node.SetContact(contact.Append(nil))
			for _, peer := range m.node.Paths() {
				m.node.SetReach(peer.Key, m.endpoint.Reaches(link.ID(peer.Key)))
			}
			m.saveDirectory()
			m.updateInvite()
			m.notify() // pings and lag change without an event
		})
	}
}

// The caller of these holds mu.

// keepDirectory saves the directory, and keeps a path open to the peers that may be needed.
func (m *Match) keepDirectory() {
	if m.endpoint == nil {
		return
	}
	var paths []link.Contact
	for _, peer := range m.node.Paths() {
		paths = append(paths, contactOf(peer))
	}
	m.endpoint.Punch(paths)
	m.directoryChanged = true
	if m.directorySaves.Allow() {
		m.saveDirectory()
	}
}

func (m *Match) saveDirectory() {
	if m.directoryChanged {
		m.directoryChanged = false
		directory := m.node.Directory()
		m.save(m.keyring.path, func() error { return m.keyring.save(directory) })
	}
}

// updateInvite makes the invite name the present host, as a newcomer needs it to.
func (m *Match) updateInvite() {
	if m.endpoint == nil {
		return
	}
	status := m.node.Status()
	if status.Hosting {
		m.invite = invite{m.secret, m.endpoint.Contact()}.String()
		return
	}
	for _, member := range status.Members {
		if !member.Host {
			continue
		}
		for _, peer := range m.node.Directory().Peers {
			if peer.Key == member.Key {
				m.invite = invite{m.secret, contactOf(peer)}.String()
			}
		}
	}
}
