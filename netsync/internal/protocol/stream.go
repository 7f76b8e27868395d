package protocol

import (
	"slices"

	"github.com/starstep-engine/starstep/lockstep"
)

// Each member has two streams, of commands and of requests. They hold framed items, which the host
// cuts into turns. An item runs in the turn that holds its last byte. Since every byte has an offset,
// sending again after a change of host runs nothing twice, and since a turn takes only so much of a
// stream, a huge order delays only its own seat.
const (
	commandStream = iota // moves only with steps
	requestStream        // moves in the lobby and in a pause too
	streamCount
)

// The kinds of item in a stream. Their order is part of the protocol.
const (
	itemCommand byte = iota + 1
	itemHostCommand
	itemChat
	itemPause
	itemResume
	itemFindings
	itemPauseRefused // a pause past the budget, as the host passes it on
	itemPauseSecond  // from the host: the pause has lasted another second
	itemPauseBudget  // from the host: the budget in seconds, as a varint
	itemSit          // these three change the lineup: a seat, and then the value
	itemClose
	itemOpening
	itemKinds
)

const (
	maxItem         = lockstep.MaxCommandSize
	streamShare     = 700  // bytes of one stream in a turn
	turnBudget      = 4096 // bytes of all streams in a turn
	commandsPerTurn = 16
	requestsPerTurn = 1
	streamWindow    = 4096 // bytes that a guest may send beyond what is in turns

	maxWaitingBytes = 256 << 10
	maxWaitingItems = 1024
)

// A streamState is how much of a member's stream is in turns.
type streamState struct {
	offset  int64
	partial []byte // the start of an item; never changed in place, so that tables can share it
}

// advance adds data to the stream, and calls run for each item that it completes.
func (s *streamState) advance(data []byte, run func(kind byte, body []byte)) {
	s.offset += int64(len(data))
	rest := slices.Concat(s.partial, data)
	for {
		kind, body, size, ok := unframe(rest, maxItem)
		if !ok || len(rest) == 0 {
			s.partial = nil
			return
		}
		if size == 0 {
			s.partial = rest
			return
		}
		run(kind, body)
		rest = rest[size:]
	}
}

// fit returns how many bytes of waiting make up at most so many items, and false if an item is too large.
func (s *streamState) fit(waiting []byte, items int) (int, bool) {
	joined := slices.Concat(s.partial, waiting)
	end := 0
	for range items {
		_, _, size, ok := unframe(joined[end:], maxItem)
		if size == 0 {
			return len(joined) - len(s.partial), ok
		}
		end += size
	}
	return end - len(s.partial), true
}

// An outbox holds this peer's end of a stream, from the first item that may have to be sent again.
type outbox struct {
	base int64 // the offset of data[0]
	data []byte
	ends []int64 // the offset after each item
}

func (o *outbox) end() int64 { return o.base + int64(len(o.data)) }

// from returns the bytes from an offset on.
func (o *outbox) from(offset int64) []byte {
	return o.data[min(max(offset, o.base), o.end())-o.base:]
}

// add queues an item, unless too much is waiting beyond the offset that is in turns.
func (o *outbox) add(kind byte, body []byte, ordered int64) error {
	done, _ := slices.BinarySearch(o.ends, ordered+1)
	if len(o.ends)-done >= maxWaitingItems || len(o.from(ordered))+len(body) > maxWaitingBytes {
		return ErrBacklog
	}
	o.data = frame(o.data, kind, body)
	o.ends = append(o.ends, o.end())
	return nil
}

// forget drops the items that lie wholly before an offset.
func (o *outbox) forget(offset int64) {
	for len(o.ends) > 0 && o.ends[0] <= offset {
		o.data, o.base, o.ends = o.from(o.ends[0]), o.ends[0], o.ends[1:]
	}
}
