package protocol

import (
	"crypto/sha256"
	"slices"
	"time"
)

// In protocol 2 a large game is fetched in pieces, since a lossy link carries only so much on each
// connection. The host and a few players, its helpers, save the game after the same turn. The host sends
// the hash of each piece, so a helper needs no trust, and a download outlives its links.

const (
	pieceSize      = 128 << 10
	maxHelpers     = 3
	maxSpareShares = 4               // that a peer keeps as a helper, or as the host for those who are away
	shareLife      = 2 * time.Minute // since a piece was last asked for
)

// Limits that a driver meets.
const (
	MaxPieces = 16            // that may be on their way on one link
	MaxPiece  = 1 + pieceSize // bytes in the [Transfer] of one
)

type pieceHash [16]byte

func hashPiece(piece []byte) pieceHash {
	sum := sha256.Sum256(piece)
	return pieceHash(sum[:])
}

func pieceCount(size int) int { return size/pieceSize + min(1, size%pieceSize) }

func pieceOf(saved []byte, number int) []byte {
	rest := saved[number*pieceSize:]
	return rest[:min(len(rest), pieceSize)]
}

// A manifest answers a [snapshotRequest] for a large game. With no pieces, it answers a [pieceRequest]
// for a game that the host does not have.
type manifest struct {
	index   int64 // of the turn that it was saved after
	size    int
	hashes  []pieceHash
	helpers []int
}

func (m *manifest) code(c *coder) {
	c.count(&m.index)
	number(c, &m.size, MaxSnapshot)
	list(c, &m.hashes, pieceCount(MaxSnapshot), func(h *pieceHash) { c.key((*Key)(h)) })
	list(c, &m.helpers, maxHelpers, c.id)
	c.require(len(m.hashes) == pieceCount(m.size))
}

// A helpRequest asks a guest to save its game after a turn, for the peer with this key to fetch.
type helpRequest struct {
	index int64
	key   Key
}

func (r *helpRequest) code(c *coder) {
	c.count(&r.index)
	c.key(&r.key)
}

// A pieceRequest asks for one piece. It comes as a snapshot whose first byte is 0, which no whole one's is.
type pieceRequest struct {
	index  int64
	number int
}

func (r *pieceRequest) code(c *coder) {
	c.count(&r.index)
	c.small(&r.number)
}

// A share is a saved game that this peer keeps for one other to fetch.
type share struct {
	helpRequest
	helpers    []int
	hosted     bool   // this peer is to send the manifest
	saving     bool   // its job has been queued
	saved      []byte // nil until that is done
	generation int    // of the game that it is to be saved from
	served     int
	usedAt     Time
}

// shares are all that a peer keeps, the oldest first.
type shares []*share

func (all shares) of(key Key) *share {
	if i := slices.IndexFunc(all, func(s *share) bool { return s.key == key }); i >= 0 {
		return all[i]
	}
	return nil
}

func (all *shares) drop(key Key) {
	*all = slices.DeleteFunc(*all, func(s *share) bool { return s.key == key })
}

// add keeps s in place of any other for its peer. Of those for the peers that are spare it keeps only the latest.
func (all *shares) add(s *share, spare func(Key) bool) {
	all.drop(s.key)
	*all = append(*all, s)
	for i, room := len(*all)-1, maxSpareShares; i >= 0; i-- {
		if spare((*all)[i].key) {
			if room--; room < 0 {
				*all = slices.Delete(*all, i, i+1)
			}
		}
	}
}

// offerPieces begins a share for each follower that has asked for a large game. It names the log's head,
// which no guest can have run past when it hears of it.
func (h *host) offerPieces() {
	k, t, p := &h.tracker, h.rep.log.head, h.play
	for _, f := range k.followers {
		l := f.link
		if s := p.shares.of(t.members[f.id].key); l.open() && s != nil && s.hosted && s.saved == nil && s.generation != p.own.generation {
			p.shares.drop(s.key) // that game was given up, so the request waits for the next
			l.upload.request = &snapshotRequest{index: s.index}
		}
		if !l.open() || l.version < 2 || l.upload.request == nil || l.upload.request.desynced ||
			p.state != inSync || p.size <= pieceSize || !h.clock.due(l.upload.serveAt) {
			continue
		}
		l.upload.serve(h.clock.now)
		s := &share{helpRequest: helpRequest{t.index, l.key}, hosted: true, generation: p.own.generation, usedAt: h.clock.now}
		p.shares.add(s, func(key Key) bool { return h.net.to(key) == nil })
		for _, helper := range k.followers {
			if len(p.shares) <= maxSpareShares && len(s.helpers) < maxHelpers &&
				helper != f && helper.link.open() && helper.link.version >= 2 && k.isDonor(helper, t) && !helper.lagging {
				s.helpers = append(s.helpers, helper.id)
				h.net.send(helper.link, &s.helpRequest, 0)
			}
		}
	}
}

// queueShare saves the game once for all the shares of the turn that it has reached, if there are any.
func (p *playback) queueShare(t *table) bool {
	p.shares = slices.DeleteFunc(p.shares, func(s *share) bool { return p.clock.now-s.usedAt > shareLife })
	due := false
	for _, s := range p.shares {
		if !s.saving && s.index == p.cursor && p.state == inSync {
			s.saving, due = true, true
		}
	}
	if due {
		p.queue(shareJob{p.own.generation, t.at(p.cursor)})
	}
	return due
}

// A shareJob saves the game, and hashes its pieces.
type shareJob struct {
	generation int
	at         position
}

func (j shareJob) do(s *Sim) Result {
	r := Result{saved: s.pack(j.at, &snapshotRequest{})}
	for number := range pieceCount(len(r.saved)) {
		r.hashes = append(r.hashes, hashPiece(pieceOf(r.saved, number)))
	}
	return r
}

func (n *Node) onShared(job shareJob, r Result) {
	for _, s := range n.play.shares {
		if s.index != job.at.index || !s.saving || s.saved != nil || job.generation != n.play.own.generation {
			continue
		}
		if s.saved = r.saved; s.hosted {
			n.sendManifest(s.key, &manifest{s.index, len(r.saved), r.hashes, s.helpers})
		}
	}
}

func (n *Node) sendManifest(to Key, m *manifest) {
	if id := n.rep.log.head.find(to); n.host != nil && id >= 0 {
		n.net.send(n.host.tracker.followers[id].link, m, 0)
	}
}

// servePieces answers the requests for pieces that it can. The rest wait for their game to be saved.
func (n *Node) servePieces() {
	for _, l := range n.net.links {
		if len(l.upload.pieces) == 0 || !l.open() {
			continue
		}
		s, first := n.play.shares.of(l.key), l.upload.pieces[0]
		if s == nil && n.host == nil || s != nil && s.saved == nil && s.index == first.index && (s.hosted || n.host == nil) {
			// A helper can hear from the guest before it hears from the host. One that has since become the host must answer.
			continue
		}
		for _, r := range l.upload.pieces {
			// Links can drop and ask again, but not for ever.
			if s == nil || s.index != r.index || r.number >= pieceCount(len(s.saved)) || s.served > 2*pieceCount(len(s.saved))+8*MaxPieces {
				n.sendManifest(l.key, &manifest{index: r.index})
				break
			}
			s.served, s.usedAt = s.served+1, n.clock.now
			n.net.snapshots = append(n.net.snapshots, Transfer{l.id, append([]byte{0}, pieceOf(s.saved, r.number)...)})
		}
		l.upload.pieces = nil
	}
}
