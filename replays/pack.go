package replays

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/flate"
)

// historySize is DEFLATE's window. A chunk's entries are packed against that much of the entries
// before them, so ordering the same large fleet again costs a few bytes.
const historySize = 32 << 10

// appendHistory appends b to the history, and forgets what DEFLATE can no longer reach.
func appendHistory(history, b []byte) []byte {
	history = append(history, b...)
	return append(history[:0], history[max(0, len(history)-historySize):]...)
}

// packer keeps a compressor, which is costly to make.
type packer struct {
	level int
	flate *flate.Writer
}

// pack appends the length of data and its DEFLATE stream to b.
func (p *packer) pack(b, data, history []byte, limit int) (_ []byte, err error) {
	if len(data) > limit {
		return nil, fmt.Errorf("%d bytes are more than the %d that a replay can hold in one piece", len(data), limit)
	}
	out := bytes.NewBuffer(binary.AppendUvarint(b, uint64(len(data))))
	if p.flate == nil {
		if p.flate, err = flate.NewWriter(nil, p.level); err != nil {
			return nil, err
		}
	}
	p.flate.ResetDict(out, history)
	_, err = p.flate.Write(data)
	err = errors.Join(err, p.flate.Close())
	return out.Bytes(), err
}

// unpack undoes pack. Memory grows with what the stream really holds, not with what it claims.
func unpack(b, history []byte, limit int) ([]byte, error) {
	size, n := binary.Uvarint(b)
	if n <= 0 || size > uint64(limit) {
		return nil, fmt.Errorf("it unpacks to more than the limit of %d bytes", limit)
	}
	data, err := io.ReadAll(io.LimitReader(flate.NewReaderDict(bytes.NewReader(b[n:]), history), int64(size)+1))
	if err != nil || uint64(len(data)) != size {
		return nil, errors.New("it does not unpack to its stated length")
	}
	return data, nil
}
