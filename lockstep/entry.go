package lockstep

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// MaxCommandSize is the most bytes that one entry's data can hold.
const MaxCommandSize = 64 << 10

// ErrBadEntries is the error for bytes that [AppendEntries] did not write.
var ErrBadEntries = errors.New("malformed entries")

// EntryKind says what an [Entry] tells the game.
type EntryKind uint8

// The kinds of entry. Their numbers are part of the replay format.
const (
	Command     EntryKind = 1 // the seat's player gave the command in Data
	Join        EntryKind = 2 // a player, named in Data, took the seat or came back to it
	Leave       EntryKind = 3 // the seat's player left, and may come back
	Vacant      EntryKind = 4 // nobody took the seat, so the game may play it until a Join
	HostCommand EntryKind = 5 // the host gave the command in Data; Seat is 0 and means nothing
)

// String returns the kind's name in lower case.
func (k EntryKind) String() string {
	switch k {
	case Command:
		return "command"
	case Join:
		return "join"
	case Leave:
		return "leave"
	case Vacant:
		return "vacant"
	case HostCommand:
		return "host command"
	}
	return fmt.Sprintf("entry kind %d", uint8(k))
}

// Entry is one thing that every peer tells its game on the same step.
type Entry struct {
	Kind EntryKind
	Seat int // from 0
	Data []byte
}

// AppendEntries appends one step's entries to b: their count, then for each its kind as a byte, its
// seat, the length of its data, and the data. Counts, seats and lengths are unsigned varints.
func AppendEntries(b []byte, entries []Entry) []byte {
	b = binary.AppendUvarint(b, uint64(len(entries)))
	for _, e := range entries {
		b = append(b, byte(e.Kind))
		b = binary.AppendUvarint(b, uint64(e.Seat))
		b = binary.AppendUvarint(b, uint64(len(e.Data)))
		b = append(b, e.Data...)
	}
	return b
}

// DecodeEntries reads one step's entries from the start of b and returns the bytes after them. The
// entries' data points into b. The error is [ErrBadEntries].
func DecodeEntries(b []byte) (entries []Entry, rest []byte, err error) {
	count, b, ok := uvarint(b, uint64(len(b)))
	if !ok {
		return nil, nil, fmt.Errorf("%w: no valid count", ErrBadEntries)
	}
	for i := range count {
		if len(b) == 0 || EntryKind(b[0]) < Command || EntryKind(b[0]) > HostCommand {
			return nil, nil, fmt.Errorf("%w: entry %d has no known kind", ErrBadEntries, i)
		}
		kind := EntryKind(b[0])
		var seat, size uint64
		if seat, b, ok = uvarint(b[1:], MaxSeats-1); !ok {
			return nil, nil, fmt.Errorf("%w: entry %d has no valid seat", ErrBadEntries, i)
		}
		if size, b, ok = uvarint(b, MaxCommandSize); !ok || size > uint64(len(b)) {
			return nil, nil, fmt.Errorf("%w: entry %d is cut short or over %d bytes", ErrBadEntries, i, MaxCommandSize)
		}
		entry := Entry{Kind: kind, Seat: int(seat)}
		if size > 0 {
			entry.Data = b[:size:size]
		}
		entries, b = append(entries, entry), b[size:]
	}
	return entries, b, nil
}

func uvarint(b []byte, limit uint64) (value uint64, rest []byte, ok bool) {
	value, n := binary.Uvarint(b)
	if n <= 0 || value > limit {
		return 0, nil, false
	}
	return value, b[n:], true
}
