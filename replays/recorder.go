package replays

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

// ErrSlowDisk is what a [Recorder] warns of when the disk does not keep up with the match.
var ErrSlowDisk = errors.New("the disk is too slow")

const (
	flushDelay = time.Second     // the longest that a step waits for its chunk to fill
	slowWrite  = 3 * time.Second // the player is told of a write that takes longer

	// What may wait for the disk before the recording is given up.
	maxWaitingBytes = 64 << 20 // of steps and marks
	maxWaitingBases = 8
	jobOverhead     = 128 // about what a job takes in memory beside its data
)

// Recorder is a [lockstep.Recorder] that packs and writes on a goroutine of its own, so that a match
// keeps its pace whatever the disk does. If the process is killed, the replay lacks at most the last
// second, and whatever a slow disk had yet to take.
type Recorder struct {
	writer *Writer // the goroutine's alone
	warn   func(error)
	slow   sync.Once // the warning of a slow disk
	wake   chan struct{}
	done   chan struct{}

	mu      sync.Mutex
	jobs    []job
	waiting backlog // the jobs, and those under way
	skipped bool    // a seek snapshot was left out
	stop    error   // why no more jobs are taken
}

var _ lockstep.Recorder = (*Recorder)(nil)

type job struct {
	backlog
	do func(*Writer)
}

type backlog struct{ bytes, bases, seeks int }

func (l *backlog) add(other backlog, sign int) {
	l.bytes += sign * other.bytes
	l.bases += sign * other.bases
	l.seeks += sign * other.seeks
}

// NewRecorder writes the header of a replay to w and starts the goroutine, which [Recorder.Close]
// ends.
//
// Unless it is nil, warn is called on another goroutine with what the player should be told: once if
// the disk falls behind, and once if recording stops. What was written by then reads as a replay that
// was cut.
func NewRecorder(w io.Writer, id lockstep.Identity, warn func(error)) (*Recorder, error) {
	writer, err := NewWriter(w, id)
	if err != nil {
		return nil, err
	}
	if warn == nil {
		warn = func(error) {}
	}
	r := &Recorder{writer: writer, warn: warn, wake: make(chan struct{}, 1), done: make(chan struct{})}
	writer.SetSeekBudget(DefaultSeekBudget)
	writer.out = slowWriteWarner{w, r}
	go r.run()
	return r, nil
}

// slowWriteWarner warns of a write that is slow, without waiting for it to end.
type slowWriteWarner struct {
	disk     io.Writer
	recorder *Recorder
}

func (d slowWriteWarner) Write(b []byte) (int, error) {
	defer time.AfterFunc(slowWrite, d.recorder.warnSlow).Stop()
	return d.disk.Write(b)
}

func (r *Recorder) warnSlow() {
	r.slow.Do(func() {
		r.warn(fmt.Errorf("%w: the replay is behind the match, and gets fewer seek snapshots", ErrSlowDisk))
	})
}

// Step records that the game ran these entries and then had this hash.
func (r *Recorder) Step(step int64, entries []lockstep.Entry, hash uint64) {
	encoded := lockstep.AppendEntries(nil, entries)
	r.add(backlog{bytes: jobOverhead + len(encoded)}, func(w *Writer) { w.encodedStep(step, encoded, hash) })
}

// Base records that the game was replaced by a snapshot taken after the step.
func (r *Recorder) Base(step int64, hash uint64, snapshot []byte) {
	r.add(backlog{bases: 1}, func(w *Writer) { w.Base(step, hash, snapshot) })
}

// SeekPoint records a snapshot of the game after the step that was just recorded, unless two earlier
// ones still wait for the disk, or the budget of [Recorder.SetSeekBudget] has no room for it.
func (r *Recorder) SeekPoint(step int64, snapshot []byte) {
	r.add(backlog{seeks: 1}, func(w *Writer) { w.SeekPoint(step, snapshot) })
}

// Mark records something that happened to the match.
func (r *Recorder) Mark(mark lockstep.Mark) {
	r.add(backlog{bytes: jobOverhead + len(mark.Note)}, func(w *Writer) { w.Mark(mark) })
}

// Close waits until all is written, marks the replay as complete, and returns the error that stopped
// the recording, if any. It leaves the underlying writer open.
func (r *Recorder) Close() error {
	r.halt(errClosed)
	<-r.done
	if errors.Is(r.stop, errClosed) {
		return nil
	}
	return r.stop
}

func (r *Recorder) add(l backlog, do func(*Writer)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.stop != nil:
		return
	case r.waiting.seeks+l.seeks > 2:
		r.skipped = true
	case r.waiting.bytes > maxWaitingBytes || r.waiting.bases+l.bases > maxWaitingBases:
		r.stop = ErrSlowDisk
	default:
		r.waiting.add(l, 1)
		r.jobs = append(r.jobs, job{l, do})
	}
	r.signal()
}

func (r *Recorder) halt(cause error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stop == nil {
		r.stop = cause
	}
	r.signal()
}

func (r *Recorder) signal() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

func (r *Recorder) run() {
	defer close(r.done)
	err := r.writeUntilStopped()
	if errors.Is(err, errClosed) {
		err = r.writer.Close()
	}
	r.writer.flush()
	r.slow.Do(func() {}) // no warning may overlap the last, or outlive Close
	if err == nil {
		return
	}
	err = fmt.Errorf("recording stopped, and the replay ends early: %w", err)
	r.mu.Lock()
	r.stop, r.jobs = err, nil
	r.mu.Unlock()
	r.warn(err)
}

func (r *Recorder) writeUntilStopped() error {
	var due <-chan time.Time // nil while no step waits for its chunk to fill
	for r.writer.err == nil {
		select {
		case <-r.wake:
		case <-due:
			r.writer.flush()
		}
		r.mu.Lock()
		jobs, skipped, stop := r.jobs, r.skipped, r.stop
		r.jobs = nil
		r.mu.Unlock()

		if skipped {
			r.warnSlow()
		}
		for _, j := range jobs {
			j.do(r.writer)
			r.mu.Lock()
			r.waiting.add(j.backlog, -1)
			r.mu.Unlock()
		}
		if stop != nil {
			return stop
		}
		if len(r.writer.hashes) == 0 {
			due = nil
		} else if due == nil {
			due = time.After(flushDelay)
		}
	}
	return r.writer.err
}
