package replays_test

import (
	"bytes"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
)

var errFull = errors.New("no space left")

// disk takes its delay over each write, and holds only so much.
type disk struct {
	mu       sync.Mutex
	data     []byte
	room     int
	delay    time.Duration
	warnings []error
}

func (d *disk) Write(b []byte) (int, error) {
	time.Sleep(d.delay)
	d.mu.Lock()
	defer d.mu.Unlock()
	n := min(len(b), d.room-len(d.data))
	if d.data = append(d.data, b[:n]...); n < len(b) {
		return n, errFull
	}
	return n, nil
}

func (d *disk) record(t *testing.T) (*peer, *replays.Recorder) {
	r := must(replays.NewRecorder(d, identity, func(err error) { d.warnings = append(d.warnings, err) }))(t)
	return &peer{Recorder: r, game: truth(0)}, r
}

// verified checks what the disk holds now.
func (d *disk) verified(t *testing.T) replays.Info {
	t.Helper()
	d.mu.Lock()
	defer d.mu.Unlock()
	r := must(read(bytes.Clone(d.data)))(t)
	must(replays.Verify(t.Context(), definition, r, replays.VerifyOptions{}))(t)
	return r.Info()
}

// playInTime plays at the given pace, and checks that recording never held it up.
func playInTime(t *testing.T, p *peer, to int64, pace time.Duration) {
	for p.game.steps < to {
		began := time.Now()
		if p.play(p.game.steps + 1); time.Since(began) > 0 {
			t.Fatalf("step %d waited for the disk", p.game.steps)
		}
		time.Sleep(pace)
	}
}

func TestAKilledProcessLosesAtMostASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, pace := range []time.Duration{lockstep.StepTime, 4 * lockstep.StepTime, time.Minute} {
			d := &disk{room: 1 << 20}
			p, r := d.record(t)
			for step := int64(1); step <= 40; step++ {
				playInTime(t, p, step, pace)
				synctest.Wait()
				if lost := time.Duration(step-d.verified(t).Last) * pace; lost > time.Second {
					t.Fatalf("at a step every %v, a kill after step %d loses %v", pace, step, lost)
				}
			}
			if err := r.Close(); err != nil || !d.verified(t).Complete || d.warnings != nil {
				t.Errorf("closing gave %v, with the warnings %v", err, d.warnings)
			}
		}
	})
}

func TestASlowDiskCostsOnlySeekSnapshots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{room: 1 << 20, delay: 5 * time.Second}
		p, r := d.record(t)
		playInTime(t, p, 500, lockstep.StepTime)
		err := r.Close()
		if info := d.verified(t); err != nil || info.Last != 500 || !info.Complete || info.SeekSnapshots >= 20 {
			t.Errorf("got %+v, %v", info, err)
		}
		if len(d.warnings) != 1 || !errors.Is(d.warnings[0], replays.ErrSlowDisk) {
			t.Errorf("the player was told %v", d.warnings)
		}
	})
}

func TestAStuckDiskIsToldOfAtOnceAndTakesBoundedMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{room: 1 << 20, delay: time.Hour}
		p, r := d.record(t)
		for step := range int64(100) {
			p.reload(step)
		}
		time.Sleep(4 * time.Second)
		if synctest.Wait(); len(d.warnings) != 1 {
			t.Errorf("while the first write hangs, the player was told %v", d.warnings)
		}
		if err := r.Close(); !errors.Is(err, replays.ErrSlowDisk) || len(d.warnings) != 2 {
			t.Errorf("closing gave %v, with the warnings %v", err, d.warnings)
		}
		if info := d.verified(t); info.Complete || len(info.Bases) != 8 {
			t.Errorf("got %+v", info)
		}
	})
}

func TestAFullDiskStopsTheRecordingAndNotTheMatch(t *testing.T) {
	ends := chunkEnds(newPeer(t).play(100).bytes(t))
	synctest.Test(t, func(t *testing.T) {
		d := &disk{room: ends[4] - 10} // within the first seek snapshot
		p, r := d.record(t)
		playInTime(t, p, 100, lockstep.StepTime)
		if synctest.Wait(); len(d.warnings) != 1 || !errors.Is(d.warnings[0], errFull) {
			t.Errorf("the player was told %v", d.warnings)
		}
		if err, info := r.Close(), d.verified(t); !errors.Is(err, errFull) || info.Last != 25 || info.Complete {
			t.Errorf("got %+v, %v", info, err)
		}
	})
}
