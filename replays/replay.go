package replays

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"strings"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

// Replay is an open replay. It keeps only the places of its snapshots and marks in memory, and reads
// the rest as needed. Any number of goroutines can read it at once.
type Replay struct {
	file   *io.SectionReader
	closer io.Closer
	info   Info

	firstChunk int64      // the offset after the header
	segments   []*segment // in the file's order
	timeline   []*segment // those that are part of the match as it finally went, in step order
}

// Info is what a replay says of itself.
type Info struct {
	Format   int
	Identity lockstep.Identity

	// First and Last are the earliest and the latest step after which the game's state is known.
	// First is 0 unless the peer joined late or resumed a match.
	First, Last int64
	Hash        uint64 // as recorded after Last; 0 if nothing was recorded
	Gaps        []Gap
	Rewinds     []Rewind // in the file's order
	Complete    bool     // false if the file was cut

	Marks []lockstep.Mark
	Bases []int64 // the steps of the base snapshots, in the file's order

	Size          int64 // in bytes
	SeekSnapshots int
	SeekSize      int64 // the bytes that the seek snapshots take
}

// Gap is a run of steps that the peer missed and made up for with a snapshot.
type Gap struct {
	After  int64 // the last step known before the gap
	Resume int64 // the first step known after it
}

// Rewind is a run of steps that the peer ran and then took back. The run is empty if the peer left a
// fork for another state of the same step.
type Rewind struct {
	From int64 // the last step that it had run
	To   int64 // the last step that stood
}

// Nearest returns step if the game's state after it is known, or else the next step for which it is,
// or else the last.
func (i Info) Nearest(step int64) int64 {
	for _, gap := range i.Gaps {
		if gap.After < step && step < gap.Resume {
			return gap.Resume
		}
	}
	return min(max(step, i.First), i.Last)
}

// Open opens a replay file and checks every checksum in it. A file that was cut after its header
// opens, and ends at its last whole chunk. Errors begin with the path.
func Open(path string) (*Replay, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := readFile(f)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), f.Close())
	}
	r.closer = f
	return r, nil
}

func readFile(f *os.File) (*Replay, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%w: it is not a regular file", ErrNotReplay)
	}
	return Read(f, info.Size())
}

// Read is [Open] for size bytes from anywhere, which must stay readable while the replay is in use.
func Read(from io.ReaderAt, size int64) (*Replay, error) {
	r := &Replay{file: io.NewSectionReader(from, 0, size), info: Info{Size: size}}
	chunks := &chunkReader{file: r.file, offset: int64(preambleSize)}
	err := r.readHeader(chunks)
	if errors.Is(err, io.EOF) {
		err = fmt.Errorf("%w: it ends at byte %d, within its header", ErrDamaged, size)
	}
	if err != nil {
		return nil, err
	}
	if err := r.index(chunks); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Replay) readHeader(chunks *chunkReader) error {
	if r.info.Size == 0 {
		return fmt.Errorf("%w: it is empty", ErrNotReplay)
	}
	preamble, err := chunks.read(0, min(r.info.Size, int64(preambleSize)))
	switch {
	case err != nil:
		return err
	case !strings.HasPrefix(signature, string(preamble[:min(len(preamble), len(signature))])):
		return ErrNotReplay
	case len(preamble) < preambleSize:
		return io.EOF
	}
	format := binary.LittleEndian.Uint32(preamble[len(signature):])
	if format > Format {
		return fmt.Errorf("%w: it has format %d, and this program reads up to format %d", ErrNewerFormat, format, Format)
	}
	if format == 0 {
		return fmt.Errorf("%w at byte %d: there is no format 0", ErrDamaged, len(signature))
	}
	r.info.Format = int(format)

	c, err := chunks.next()
	if err != nil {
		return err
	}
	if r.info.Identity, err = decodeIdentity(c, format); err != nil {
		return chunks.damaged(err)
	}
	return nil
}

func decodeIdentity(c chunk, format uint32) (id lockstep.Identity, err error) {
	if format >= 2 {
		nanoseconds, n := binary.Uvarint(c.payload)
		if n <= 0 {
			return id, errMalformed
		}
		id.StepTime, c.payload = time.Duration(nanoseconds), c.payload[n:]
		if err := lockstep.CheckStepTime(id.StepTime); err != nil {
			return id, err
		}
	}
	rules, n := binary.Uvarint(c.payload)
	if c.kind != headerChunk || n <= 0 || rules > math.MaxInt32 {
		return id, errMalformed
	}
	b := c.payload[n:]
	size, n := binary.Uvarint(b)
	if n <= 0 || size > uint64(min(maxText, len(b)-n)) {
		return id, errMalformed
	}
	end := n + int(size)
	id.Game, id.Rules = string(b[n:end]), int(rules)
	id.Setup, err = unpack(b[end:], nil, maxSetup)
	return id, err
}

// Info returns the replay's header and extent. Don't change its slices.
func (r *Replay) Info() Info { return r.info }

// Steps yields the steps of the match as it finally went, in order: without those that a rewind
// undid, and without any in a gap. It ends after the first error.
func (r *Replay) Steps() iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		for _, s := range r.timeline {
			c := r.cursorAt(s.start.offset)
			for range s.until - s.start.step {
				if step, err := c.nextStep(); !yield(step, err) || err != nil {
					return
				}
			}
		}
	}
}

// Close closes the file, if [Open] opened one.
func (r *Replay) Close() error {
	if r.closer == nil {
		return nil
	}
	return r.closer.Close()
}
