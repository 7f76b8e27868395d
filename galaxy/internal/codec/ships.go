package codec

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/planet"
)

// ShipSet is a set of ship ids.
type ShipSet struct {
	runs []idRun // in order, with a gap between any two
}

type idRun struct{ first, last planet.ShipID }

const (
	// LastShipID is the highest id that a ship can have.
	LastShipID planet.ShipID = math.MaxUint32

	maxRuns = 20_000_000 // in a text
)

// AllShips returns the set of every ship.
func AllShips() ShipSet { return ShipSet{[]idRun{{1, LastShipID}}} }

// ShipsOf returns the set of just these ships.
func ShipsOf(ids []planet.ShipID) (set ShipSet) {
	ids = slices.Clone(ids)
	slices.Sort(ids)
	for _, id := range ids {
		set.Append(id, id)
	}
	return set
}

// Append adds the ids from first to last. No earlier call may have had a higher first.
func (s *ShipSet) Append(first, last planet.ShipID) {
	if n := len(s.runs); n > 0 && uint64(first) <= uint64(s.runs[n-1].last)+1 {
		s.runs[n-1].last = max(s.runs[n-1].last, last)
	} else {
		s.runs = append(s.runs, idRun{first, last})
	}
}

// Has reports whether the set holds the ship.
func (s ShipSet) Has(id planet.ShipID) bool {
	// A search with no branch to mispredict, since an order asks this of every ship on a planet.
	first := 0
	for n := len(s.runs); n > 1; n -= n / 2 {
		first += n / 2 * int(Bit(s.runs[first+n/2].first <= id))
	}
	return len(s.runs) > 0 && s.runs[first].first <= id && id <= s.runs[first].last
}

func setOf(runs []idRun) ShipSet {
	slices.SortFunc(runs, func(a, b idRun) int { return cmp.Compare(a.first, b.first) })
	var set ShipSet
	for _, r := range runs {
		set.Append(r.first, r.last)
	}
	return set
}

// Ships describes a set of ships. Text gives it as "all", or as a list of ids and [first, last] runs.
func (f *Fields) Ships(name string, p *ShipSet) {
	node, ok := f.open(name)
	switch {
	case !ok:
	case f.mode == readText:
		store(f, p, f.parseShips(name, node))
	case f.mode == readBinary:
		store(f, p, f.decodeShips(name))
	case f.mode == writeText:
		f.data = p.appendText(f.data)
	default:
		f.encodeShips(name, p.runs)
	}
}

func (f *Fields) parseShips(name string, node any) ShipSet {
	if node == "all" {
		return AllShips()
	}
	if _, ok := node.([]any); !ok {
		f.Fail(name, `want "all" or a list of ids, not %s`, document.Show(node))
	}
	id := func(f *Fields, id *planet.ShipID) { Int(f, "", id, 0, LastShipID) }
	var runs []idRun
	List(f, name, &runs, maxRuns, func(f *Fields, r *idRun) {
		ends := make([]planet.ShipID, 1)
		if _, isRun := f.node.([]any); !isRun {
			id(f, &ends[0])
		} else if List(f, "", &ends, 2, id); len(ends) != 2 || ends[0] > ends[1] {
			f.Fail("", "want a run of ids as [first, last]")
			return
		}
		*r = idRun{ends[0], ends[len(ends)-1]}
	})
	return setOf(runs)
}

func (s ShipSet) appendText(dst []byte) []byte {
	if slices.Equal(s.runs, AllShips().runs) {
		return append(dst, `"all"`...)
	}
	dst = append(dst, '[')
	for i, r := range s.runs {
		if i > 0 {
			dst = append(dst, ',')
		}
		if r.first == r.last {
			dst = fmt.Appendf(dst, "%d", r.first)
		} else {
			dst = fmt.Appendf(dst, "[%d,%d]", r.first, r.last)
		}
	}
	return append(dst, ']')
}

// In binary a set is a series of spans, ended by a 0. A span is its length in ids, doubled, plus 1
// if it has holes; the count of ids since the last span; and, if it has holes, a bit for each id.

func (f *Fields) encodeShips(name string, runs []idRun) {
	const runBits = 16 // what a span of its own would cost a run
	put := func(n uint64) { f.uvarint(name, &n) }
	var next uint64
	for len(runs) > 0 {
		n := 1
		for runs[0].last-runs[0].first < runBits && n < len(runs) && runs[n].last-runs[n-1].last <= runBits {
			n++
		}
		first := uint64(runs[0].first)
		length := uint64(runs[n-1].last) + 1 - first
		put(length<<1 | uint64(Bit(n > 1)))
		put(first - next)
		if n > 1 {
			bitmap := make([]byte, (length+7)/8)
			for _, r := range runs[:n] {
				for bit := uint64(r.first) - first; bit <= uint64(r.last)-first; bit++ {
					bitmap[bit/8] |= 1 << (bit % 8)
				}
			}
			f.data = append(f.data, bitmap...)
		}
		next, runs = first+length, runs[n:]
	}
	put(0)
}

func (f *Fields) decodeShips(name string) (set ShipSet) {
	const ids = uint64(LastShipID) + 1
	for next := uint64(0); ; {
		var head, gap uint64
		if f.uvarint(name, &head); head == 0 {
			return set
		}
		f.uvarint(name, &gap)
		first, length := next+gap, head>>1
		if length == 0 || gap > ids || first+length > ids {
			f.Fail(name, "a span of ships is empty, or passes the last id")
		}
		var bitmap []byte
		if head&1 == 1 {
			bitmap = f.take(name, (length+7)/8)
		}
		if f.Failed() {
			return set
		}
		if next = first + length; bitmap == nil {
			set.Append(planet.ShipID(first), planet.ShipID(next-1))
			continue
		}
		for bit := range length {
			if id := planet.ShipID(first + bit); bitmap[bit/8]>>(bit%8)&1 == 1 {
				set.Append(id, id)
			}
		}
	}
}
