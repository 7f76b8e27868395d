package replays

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
)

// Format is the newest version of the file format. Format 2 adds the step time, so a game at
// [lockstep.StepTime] is written in format 1, which every release reads.
const Format = 2

// Errors of reading. A replay of another game, newer rules or another step time opens, and gives
// an error of [lockstep.Definition.Open] when it is played.
var (
	ErrNotReplay   = errors.New("not a replay")
	ErrNewerFormat = errors.New("a replay from a newer release")
	ErrDamaged     = errors.New("the replay is damaged")
)

// signature begins every file. As in PNG, its odd bytes show when a transfer has treated the file as
// text.
const signature = "\x89Starstep\r\n\x1a"

const (
	preambleSize = len(signature) + 4 // with the format version
	headSize     = 1 + 8 + 4 + 4      // kind, step, length, and their checksum
	checksumSize = 4

	chunkSteps = 10 // the most steps in a chunk

	// Limits on bytes as unpacked.
	maxSetup    = 256 << 20
	maxEntries  = 16 << 20 // of one chunk
	maxSnapshot = 1 << 30
	maxText     = 1 << 10 // a game's name or a mark's note

	maxPayload = maxSnapshot + maxSnapshot/64 // DEFLATE can grow its input a little
)

type chunkKind byte

const (
	headerChunk chunkKind = 'H'
	stepsChunk  chunkKind = 'T'
	baseChunk   chunkKind = 'B'
	seekChunk   chunkKind = 'S'
	markChunk   chunkKind = 'M'
	endChunk    chunkKind = 'E'
)

type chunk struct {
	kind    chunkKind
	step    int64
	payload []byte
}

// appendChunk appends the chunk as it is stored. The head has a checksum of its own, so that a
// damaged length cannot pass for a file that was cut.
func appendChunk(b []byte, c chunk) []byte {
	start := len(b)
	b = binary.LittleEndian.AppendUint64(append(b, byte(c.kind)), uint64(c.step))
	b = binary.LittleEndian.AppendUint32(b, uint32(len(c.payload)))
	b = binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b[start:]))
	return binary.LittleEndian.AppendUint32(append(b, c.payload...), crc32.ChecksumIEEE(c.payload))
}

// chunkReader reads one chunk after another.
type chunkReader struct {
	file   *io.SectionReader
	offset int64 // of the next chunk
	start  int64 // of the chunk last tried
	step   int64 // from the last intact head
	buffer []byte
}

// next returns a chunk whose payload is valid until the next call. The error is io.EOF if the file
// holds no further whole chunk.
func (r *chunkReader) next() (chunk, error) {
	r.start = r.offset
	head, err := r.read(r.offset, headSize)
	if err != nil {
		return chunk{}, err
	}
	if !checksumOK(head) {
		return chunk{}, r.damaged("the checksum of its head is wrong")
	}
	c := chunk{kind: chunkKind(head[0]), step: int64(binary.LittleEndian.Uint64(head[1:]))}
	size := int64(binary.LittleEndian.Uint32(head[9:]))
	if c.step < 0 || c.step > 1<<62 || size > maxPayload {
		return chunk{}, r.damaged("its step or its length is past the limit")
	}
	r.step = c.step
	body, err := r.read(r.offset+headSize, size+checksumSize)
	if err != nil {
		return chunk{}, err
	}
	if !checksumOK(body) {
		return chunk{}, r.damaged("the checksum of its contents is wrong")
	}
	c.payload = body[:size]
	r.offset += headSize + size + checksumSize
	return c, nil
}

func (r *chunkReader) read(offset, size int64) ([]byte, error) {
	if size > r.file.Size()-offset {
		return nil, io.EOF
	}
	r.buffer = slices.Grow(r.buffer[:0], int(size))[:size]
	if n, err := r.file.ReadAt(r.buffer, offset); n < len(r.buffer) {
		return nil, err
	}
	return r.buffer, nil
}

// checksumOK reports whether b ends with the checksum of the rest.
func checksumOK(b []byte) bool {
	end := len(b) - checksumSize
	return crc32.ChecksumIEEE(b[:end]) == binary.LittleEndian.Uint32(b[end:])
}

// damaged returns the error for the chunk last tried.
func (r *chunkReader) damaged(cause any) error {
	return fmt.Errorf("%w in the chunk at byte %d, near step %d: %v", ErrDamaged, r.start, r.step, cause)
}
