package view

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
)

const (
	slowestPlayback = 0.1
	fastestPlayback = 64
)

// playback is a replay as a source. Requests only say where it should be and how fast it should go,
// and one goroutine takes it there, so dragging the timeline skips the places that are out of date.
type playback struct {
	info   replays.Info
	resume Resumer
	meter  meter
	news   notifier
	stop   context.CancelFunc
	done   chan struct{}

	gameMu sync.Mutex
	player *replays.Player

	mu     sync.Mutex // is never held while the game moves
	target int64      // the step that it is at, or is on its way to
	sought bool       // the target is still to be reached
	seeks  int        // how many have ended
	paused bool
	speed  float64
	events []event
}

func newPlayback(ctx context.Context, player *replays.Player, resume Resumer) *playback {
	ctx, stop := context.WithCancel(ctx)
	p := &playback{info: player.Info(), resume: resume, stop: stop, done: make(chan struct{}), player: player, target: player.Step(), speed: 1}
	// It waits for the viewer, who may be slow to open the page.
	p.paused = true
	go p.run(ctx)
	return p
}

func (p *playback) read(f func(g *galaxy.Galaxy)) {
	p.gameMu.Lock()
	defer p.gameMu.Unlock()
	if g, ok := p.player.Game().(*galaxy.Galaxy); ok {
		f(g)
	}
}

func (p *playback) changed() <-chan struct{} { return p.news.next() }

func (p *playback) close() {
	p.stop()
	<-p.done
	p.news.signal()
}

func (p *playback) run(ctx context.Context) {
	defer close(p.done)
	var last time.Time // when the latest step was due
	for ctx.Err() == nil {
		news := p.news.next()
		p.mu.Lock()
		target, sought, paused := p.target, p.sought, p.paused
		interval := time.Duration(float64(lockstep.StepTime) / p.speed)
		p.sought = false
		p.mu.Unlock()

		if sought {
			p.move(func() error { return p.player.Seek(ctx, target) }, 1)
			continue
		}
		var due <-chan time.Time
		if !paused {
			due = time.After(time.Until(last.Add(interval)))
		}
		select {
		case now := <-due:
			if last = last.Add(interval); now.Sub(last) > interval {
				last = now // what was missed is not made up
			}
			p.move(p.player.Next, 0)
			p.meter.stepped(time.Since(now))
		case <-news:
		case <-ctx.Done():
		}
	}
}

// move moves the player, and pauses at the end or at an error.
func (p *playback) move(how func() error, seeks int) {
	p.gameMu.Lock()
	err, step := how(), p.player.Step()
	p.gameMu.Unlock()

	p.mu.Lock()
	defer p.mu.Unlock()
	if p.seeks += seeks; !p.sought {
		p.target = step
	}
	if err != nil && !errors.Is(err, io.EOF) {
		p.events = append(p.events, event{Number: len(p.events) + 1, Kind: string(netsync.EventWarning), Text: sentence(err)})
	}
	p.paused = p.paused || err != nil || p.target == p.info.Last
	p.news.signal()
}

func (p *playback) report(after told) report {
	line := &timeline{First: p.info.First, Last: p.info.Last, Resumable: p.resume != nil, Marks: []mark{}}
	for _, m := range p.info.Marks {
		if m.Kind != lockstep.MarkSeat {
			line.Marks = append(line.Marks, mark{m.Step, strings.TrimSuffix(m.Kind.String()+": "+m.Note, ": ")})
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	line.Target, line.Seeks = p.target, p.seeks
	return report{
		Phase: "replay", Seat: netsync.NoSeat, CanPause: true, Paused: p.paused, Speed: p.speed, Timeline: line,
		Agreed: hashedStep{p.info.Last, fmt.Sprintf("%016x", p.info.Hash)},
		Events: p.events[after.event:], reading: p.meter.read(),
	}
}

func (p *playback) control(r request) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch r.Verb {
	case "pause":
		if p.paused = r.On; !r.On && p.target == p.info.Last {
			p.seek(p.info.First)
		}
	case "speed":
		if r.Speed < slowestPlayback || r.Speed > fastestPlayback {
			return fmt.Errorf("the speed must be from %v to %v", slowestPlayback, fastestPlayback)
		}
		p.speed = r.Speed
	case "seek":
		p.seek(r.Step)
	case "nudge":
		p.paused = true
		p.seek(p.target + r.Step)
	default:
		return fmt.Errorf("a replay cannot %q", r.Verb)
	}
	p.news.signal()
	return nil
}

func (p *playback) seek(step int64) { p.target, p.sought = p.info.Nearest(step), true }

func (p *playback) resumeHere(seat int) (match *netsync.Match, err error) {
	err = errors.New("this replay cannot be resumed")
	p.read(func(g *galaxy.Galaxy) {
		switch {
		case g.Over():
			err = errors.New("the war is over here: go back to resume it")
		case seat >= g.Seats():
			err = fmt.Errorf("the game has no seat %d", seat)
		case p.resume != nil:
			match, err = p.resume(g, seat)
		}
	})
	return match, err
}
