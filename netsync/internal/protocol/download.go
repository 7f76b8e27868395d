package protocol

import (
	"fmt"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/protocol/reason"
)

// quickPiece is the longest that a piece takes on a link with room to spare.
const quickPiece = 4 * time.Second

// A download is a guest's fetch of a game in pieces.
type download struct {
	*manifest
	author  Key      // the host that sent it
	pieces  [][]byte // nil where missing
	have    int      // bytes
	next    int      // the first piece that nobody has been asked for
	sources []*source
}

// A source is a link that pieces are asked for on.
type source struct {
	link   *link
	asked  []int
	recent []Time // when the pieces of the last half second arrived

	lastAt Time          // when its last piece did, or it was first asked
	took   time.Duration // that piece
}

func (d *download) source(id LinkID) *source {
	if i := slices.IndexFunc(d.sources, func(s *source) bool { return s.link.id == id && s.link.open() }); i >= 0 {
		return d.sources[i]
	}
	return nil
}

// wanted returns the piece to ask a source for, or -1. When every piece has been asked for, it is the
// missing one that the fewest others are sending. So a slow, dead or lying source holds nothing up.
func (d *download) wanted(of *source, now Time) int {
	if d.next < len(d.pieces) {
		d.next++
		return d.next - 1
	}
	// If pieces come slowly, the guest's own link may be the narrow one, and a second copy would only crowd out the first.
	mayCopy := len(of.asked) < 2 && of.took <= quickPiece || len(of.asked) == 0 && now > of.lastAt+2*of.took
	best, fewest := -1, len(d.sources)
	for number, piece := range slices.Backward(d.pieces) {
		if piece != nil || slices.Contains(of.asked, number) {
			continue
		}
		senders := 0
		for _, s := range d.sources {
			if slices.Contains(s.asked, number) {
				senders++
			}
		}
		if senders < fewest && (senders == 0 || mayCopy) {
			best, fewest = number, senders
		}
	}
	return best
}

// ask keeps a link busy. A fast one is asked for more at a time, so that it never waits a round trip.
func (d *download) ask(net *transport, l *link) {
	s := d.source(l.id)
	if s == nil {
		s, l.keepAlive = &source{link: l, lastAt: net.clock.now}, true
		d.sources = append(d.sources, s)
	}
	s.recent = slices.DeleteFunc(s.recent, func(at Time) bool { return net.clock.now-at > time.Second/2 })
	for len(s.asked) < min(3+len(s.recent), MaxPieces) {
		number := d.wanted(s, net.clock.now)
		if number < 0 {
			return
		}
		s.asked = append(s.asked, number)
		net.send(l, &pieceRequest{d.index, number}, 0)
	}
}

// receive takes a piece. One that was not asked for, or is wrong, is ignored and frees no room.
func (d *download) receive(now Time, s *source, piece []byte) (right bool) {
	hash := hashPiece(piece)
	i := slices.IndexFunc(s.asked, func(number int) bool { return d.hashes[number] == hash })
	if i < 0 {
		return false
	}
	if number := s.asked[i]; d.pieces[number] == nil {
		d.pieces[number], d.have = piece, d.have+len(piece)
	}
	s.asked, s.recent = slices.Delete(s.asked, i, i+1), append(s.recent, now)
	s.lastAt, s.took = now, now-s.lastAt
	return true
}

func (n *Node) onManifest(m *manifest) {
	switch f := &n.play.fetch; {
	case f.link == nil || f.saved != nil:
	case m.size == 0 && f.download != nil && f.download.index == m.index:
		*f = fetch{}
	case m.size > n.maxSnapshot:
		n.quit(fmt.Errorf("%w: a snapshot unpacks to %d bytes, and the limit is %d", ErrTooLarge, m.size, n.maxSnapshot))
	case m.size > 0 && m.index >= f.index && f.download == nil:
		f.download, f.movedAt = &download{manifest: m, author: f.link.key, pieces: make([][]byte, len(m.hashes))}, n.clock.now
	}
}

// tickDownload asks the host and its helpers for pieces, on whatever links there now are. It returns
// false if there is no download, or it has to start afresh.
func (n *Node) tickDownload() bool {
	f, t := &n.play.fetch, n.rep.log.head
	d := f.download
	switch {
	case d == nil:
		return false
	case n.host == nil && n.guest == nil:
		f.movedAt = n.clock.now // it waits for a host
		return true
	case n.host != nil || n.guest.link.version < 2 || n.clock.due(f.movedAt+fetchSilence):
		*f = fetch{}
		return false
	}
	f.link = n.guest.link
	d.sources = slices.DeleteFunc(d.sources, func(s *source) bool { return !s.link.open() })
	d.ask(&n.net, f.link)
	for _, id := range d.helpers {
		if id >= len(t.members) || id == t.host || !t.members[id].present {
			continue
		}
		if l := n.net.to(t.members[id].key); l != nil {
			l.toHelper = true
			d.ask(&n.net, l)
		} else {
			n.dir.dial(t.members[id].key, 0)
		}
	}
	return true
}

// releaseHelpers closes the links that only a download needed.
func (n *Node) releaseHelpers() {
	for _, l := range n.net.links {
		if l.toHelper && n.play.fetch.download == nil && n.guest != nil && !n.isHost(l) {
			n.net.hangUp(l, reason.Downloaded)
		}
	}
}

// onPiece takes a piece, and returns the whole game if it was the last.
func (n *Node) onPiece(id LinkID, piece []byte) []byte {
	d := n.play.fetch.download
	if d == nil || d.source(id) == nil {
		return nil
	}
	if s := d.source(id); !d.receive(n.clock.now, s, piece) && n.isHost(s.link) && s.link.key != d.author {
		n.play.fetch = fetch{} // the new host's game is another
		return nil
	}
	if d.have < d.size {
		return nil
	}
	n.play.fetch.download = nil
	return slices.Concat(d.pieces...)
}

// Downloaded returns how many bytes have arrived of a game that comes in pieces, and how many it has.
func (n *Node) Downloaded() (have, size int) {
	if d := n.play.fetch.download; d != nil {
		return d.have, d.size
	}
	return 0, 0
}
