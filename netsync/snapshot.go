package netsync

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/starstep-engine/starstep/netsync/internal/link"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

// A snapshot, or a piece of one, travels on a stream of its own: its unpacked size in 8 bytes,
// little-endian, and then a zstd frame.
const (
	snapshotWindow     = 1 << 20                // bytes of history that zstd may keep, on either side
	unpackAtOnce       = 64 << 10               // bytes unpacked at a time
	maxQueuedSnapshots = 4 + protocol.MaxPieces // for one connection
)

func packSnapshot(w io.Writer, snapshot []byte) error {
	if err := binary.Write(w, binary.LittleEndian, uint64(len(snapshot))); err != nil {
		return err
	}
	packer, err := zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedFastest),
		zstd.WithWindowSize(snapshotWindow), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return err
	}
	_, err = packer.Write(snapshot)
	return errors.Join(err, packer.Close())
}

// unpackSnapshot calls progress whenever bytes arrive, however few. It takes memory only as they do.
func unpackSnapshot(r io.Reader, limit int64, progress func(loaded, size int64)) ([]byte, error) {
	var declared uint64
	if err := binary.Read(r, binary.LittleEndian, &declared); err != nil {
		return nil, err
	}
	if declared > uint64(limit) {
		return nil, fmt.Errorf("%w: a snapshot unpacks to %d bytes, and the limit is %d", ErrTooLarge, declared, limit)
	}
	var snapshot []byte
	size := int(declared)
	arrived := writerFunc(func() { progress(int64(len(snapshot)), int64(size)) })
	unpacker, err := zstd.NewReader(io.TeeReader(r, arrived),
		zstd.WithDecoderMaxWindow(snapshotWindow), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer unpacker.Close()
	for have := 0; have < size; have = len(snapshot) {
		if have == cap(snapshot) {
			snapshot = slices.Grow(snapshot, min(size-have, max(have, unpackAtOnce)))
		}
		n, err := io.ReadFull(unpacker, snapshot[have:][:min(unpackAtOnce, size-have, cap(snapshot)-have)])
		if err != nil {
			return nil, fmt.Errorf("unpacking a snapshot: %w", err)
		}
		snapshot = snapshot[:have+n]
	}
	switch extra, err := io.CopyN(io.Discard, unpacker, 1); {
	case extra > 0:
		return nil, fmt.Errorf("%w: a snapshot unpacks to more than the %d bytes that it declares", ErrTooLarge, size)
	case !errors.Is(err, io.EOF):
		return nil, fmt.Errorf("unpacking a snapshot: %w", err)
	}
	progress(int64(size), int64(size))
	return snapshot, nil
}

// writerFunc is called for each write, and keeps nothing.
type writerFunc func()

func (f writerFunc) Write(b []byte) (int, error) {
	f()
	return len(b), nil
}

// queueSnapshot is called under mu.
func (m *Match) queueSnapshot(t protocol.Transfer) {
	c := m.connections[t.Link]
	if c == nil {
		return
	}
	select {
	case c.snapshots <- t.Data:
	default:
		m.running.Go(func() { c.Close("it asks for snapshots faster than it takes them") })
	}
}

func (m *Match) sendSnapshots(c *connection) {
	for {
		select {
		case <-c.Context().Done():
			return
		case snapshot := <-c.snapshots:
			stream, err := c.OpenStream(c.Context())
			if err == nil {
				stream.CancelRead(0)
				err = errors.Join(packSnapshot(stream, snapshot), stream.Close())
			}
			m.opts.Logger.Debug("sent a snapshot", "peer", c.Peer(), "bytes", len(snapshot), "error", err)
		}
	}
}

// receiveSnapshots takes one at a time, and only those that the node has asked for.
func (m *Match) receiveSnapshots(c *connection) {
	for {
		stream, err := c.AcceptStream(c.Context())
		if err != nil {
			return
		}
		m.mu.Lock()
		expected := m.node.Expects(c.id)
		m.mu.Unlock()
		if expected {
			m.receiveSnapshot(c, stream)
		}
		stream.CancelRead(0)
		stream.CancelWrite(0)
	}
}

func (m *Match) receiveSnapshot(c *connection, stream *link.Stream) {
	m.mu.Lock()
	limit := m.opts.MaxSnapshot
	_, whole := m.node.Downloaded()
	inPieces := whole > 0
	if inPieces {
		limit = min(limit, protocol.MaxPiece)
	}
	m.mu.Unlock()
	snapshot, err := unpackSnapshot(stream, limit, func(loaded, size int64) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.node.Receiving(m.now(), c.id)
		if have, all := m.node.Downloaded(); all > 0 {
			loaded, size = int64(have), int64(all)
		} else if inPieces {
			return
		}
		if loaded != m.loaded || size != m.loadSize {
			m.loaded, m.loadSize = loaded, size
			m.notify()
		}
	})
	m.input(func() {
		switch {
		case err == nil:
			m.node.Snapshot(m.now(), c.id, snapshot)
		case errors.Is(err, ErrTooLarge) && !inPieces:
			m.refuseSnapshot(c, err)
		default:
			m.drop(c.id, err.Error())
		}
	})
}

// refuseSnapshot parts with a peer whose snapshot is past the limit, since asking again would
// only bring the same one. The caller holds mu.
func (m *Match) refuseSnapshot(c *connection, why error) {
	status := m.node.Status()
	if !status.Hosting {
		m.giveUp(why)
		return
	}
	for _, member := range status.Members {
		if link.ID(member.Key) == c.Peer() {
			m.warn(errors.Join(fmt.Errorf("putting out %s: %w", member.Name, why), m.node.Kick(member.ID)))
		}
	}
}
