package botcmd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/view"
)

// Options say how a program is run.
type Options struct {
	Timeout time.Duration  // for each answer, and to exit at the end; 0 is none
	View    view.Extension // marks the mods' own things

	// Note tells the user of a mistake or a failure, and Log passes on a line of the program's standard error. Any
	// goroutine may call them, and the text is the program's to choose.
	Note, Log func(line string)
}

// Report is how a program did.
type Report struct {
	Seat         *int   `json:"seat"`
	Observations int    `json:"observations"` // that it answered
	Commands     int    `json:"commands"`     // that went to the game
	Mistakes     int    `json:"mistakes"`     // lines and parts of answers that could not be used
	Error        string `json:"error,omitzero"`
}

// Player is a program in a seat.
type Player struct {
	opts    Options
	process *process

	// The game's side, which is used only between steps.
	observer *Observer // nil until the hello
	line     []byte

	// The program's side. In a match it has a goroutine of its own.
	report Report
}

// Start runs a program. It gets its hello with the first step that the player is shown. Call [Player.Finish] at the end.
func Start(ctx context.Context, cmd *exec.Cmd, opts Options) (*Player, error) {
	p, err := startProcess(ctx, cmd, opts.Log)
	if err != nil {
		return nil, fmt.Errorf("starting the program: %w", err)
	}
	return &Player{opts: opts, process: p}, nil
}

// Turn is called before every step, and returns the seat's entries for it. It waits for the program whenever an
// observation is due, so the same answers always give the same game.
func (p *Player) Turn(g *galaxy.Galaxy, seat int) (entries []lockstep.Entry) {
	if p.report.Error != "" {
		return nil
	}
	send := func(data []byte) error {
		entries = append(entries, lockstep.Entry{Kind: lockstep.Command, Seat: seat, Data: data})
		return nil
	}
	if p.observer == nil {
		p.heed(g, p.ask(p.hello(g, seat, true), send))
	}
	if p.observer.Gather(g); p.report.Error == "" && p.observer.due(g.Steps()) {
		p.heed(g, p.ask(p.observation(g), send))
	}
	p.observer.Listen(g)
	return entries
}

func (p *Player) hello(g *galaxy.Galaxy, seat int, waits bool) question {
	if p.observer = NewObserver(g, seat, p.opts.View); seat >= 0 {
		p.report.Seat = &seat
	}
	return question{line: p.observer.appendHello(nil, g, waits), galaxy: g, step: g.Steps(), hello: true}
}

func (p *Player) observation(g *galaxy.Galaxy) question {
	p.line = p.observer.Append(p.line[:0], g, "observation")
	return question{line: p.line, galaxy: g, step: g.Steps()}
}

func (p *Player) heed(g *galaxy.Galaxy, a answer) {
	if p.observer.refused = append(p.observer.refused, a.refused...); a.wish != nil {
		p.observer.Grant(g, *a.wish)
	}
}

// ask waits for an answer, and sends its commands. If the program fails it is stopped, and the report says why.
func (p *Player) ask(q question, send func(command []byte) error) (a answer) {
	line, err := p.await(q)
	if err == nil {
		a, err = q.read(line, func(data []byte) error {
			err := send(data)
			if err == nil {
				p.report.Commands++
			}
			return err
		})
	}
	for _, r := range a.refused {
		p.complain(q, r.Error)
	}
	switch {
	case err != nil:
		p.process.kill(err)
		_ = p.process.wait() // so that its last words come before ours
		if p.report.Error = fmt.Sprintf("step %d: %v", q.step, err); !errors.Is(err, errInterrupted) {
			p.opts.Note(p.report.Error + ". The game goes on without it.")
		}
	case !q.hello:
		p.report.Observations++
	}
	return a
}

// await skips junk, since many a runtime prints a banner.
func (p *Player) await(q question) ([]byte, error) {
	defer p.process.limit(p.opts.Timeout, "it did not answer")()
	p.process.write(q.line)
	for range maxJunkLines + 1 {
		line, err := p.process.read()
		if err != nil {
			return nil, err
		}
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		if err = q.junk(line); err == nil {
			return line, nil
		}
		p.complain(q, fmt.Sprintf("skipped %.60q: %v", line, err))
	}
	return nil, fmt.Errorf("it printed over %d lines, and none was an answer", maxJunkLines)
}

func (p *Player) complain(q question, mistake string) {
	if p.report.Mistakes++; p.report.Mistakes <= maxComplaints {
		p.opts.Note(fmt.Sprintf("step %d: %.400s", q.step, mistake))
	} else if p.report.Mistakes == maxComplaints+1 {
		p.opts.Note("further mistakes are only counted")
	}
}

// Finish shows the program the end, unless g is nil, and waits for it to exit. It follows the last step of [Player.Turn].
func (p *Player) Finish(g *galaxy.Galaxy) Report {
	if g == nil || p.observer == nil {
		return p.finish(nil)
	}
	p.observer.Gather(g)
	return p.finish(p.observer.Append(nil, g, "end"))
}

func (p *Player) finish(end []byte) Report {
	if p.report.Error != "" {
		return p.report
	}
	if end == nil { // it never had a hello, and has nothing to finish
		p.process.kill(nil)
	}
	defer p.process.limit(p.opts.Timeout, "it did not exit")()
	p.process.write(end)
	if err := p.process.exit(); err != nil && end != nil {
		p.report.Error = "at the end: " + err.Error()
		p.opts.Note(p.report.Error)
	}
	return p.report
}
