package botcmd

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// grace is how long a program has to finish after an interrupt, and how long its children may hold its standard error.
const grace = time.Second

var errInterrupted = errors.New("interrupted")

// process is a running program. Whatever blocks on it is freed by killing it.
type process struct {
	cmd   *exec.Cmd
	in    io.WriteCloser
	lines *bufio.Scanner
	life  context.Context
	kill  context.CancelCauseFunc

	// wait closes the program's input, and returns once it has exited and all that it logged has been passed on.
	wait func() error
}

func startProcess(ctx context.Context, cmd *exec.Cmd, log func(line string)) (*process, error) {
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	logs, logWriter := io.Pipe()
	cmd.Stderr, cmd.WaitDelay = logWriter, grace
	if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	p := &process{cmd: cmd, in: in, lines: bufio.NewScanner(out)}
	p.lines.Buffer(nil, maxLineBytes)
	p.life, p.kill = context.WithCancelCause(context.WithoutCancel(ctx))
	var helpers sync.WaitGroup
	helpers.Go(func() { relay(logs, log) })
	helpers.Go(func() {
		select {
		case <-ctx.Done():
			defer time.AfterFunc(grace, func() { p.kill(errInterrupted) }).Stop()
		case <-p.life.Done():
		}
		<-p.life.Done()
		killTree(cmd.Process)
		in.Close()
		out.Close()
	})
	p.wait = sync.OnceValue(func() error {
		in.Close()
		helpers.Go(func() { _, _ = io.Copy(io.Discard, out) }) // or a full pipe would keep it from exiting
		err := cmd.Wait()
		p.kill(nil) // for any children that it left
		logWriter.Close()
		helpers.Wait()
		if errors.Is(err, exec.ErrWaitDelay) {
			return nil
		}
		return err
	})
	return p, nil
}

// limit kills the program for a reason, unless lift is called in time. A timeout of 0 is none.
func (p *process) limit(timeout time.Duration, failure string) (lift func() bool) {
	if timeout == 0 {
		return func() bool { return true }
	}
	return time.AfterFunc(timeout, func() { p.kill(fmt.Errorf("%s within %v (--bot-timeout)", failure, timeout)) }).Stop
}

// write ignores errors. Whether a write to a dying program fails is a race, and what can be read from it is not.
func (p *process) write(line []byte) { _, _ = p.in.Write(line) }

// read returns the next line, which is valid until the next call, or else why there will be no more.
func (p *process) read() ([]byte, error) {
	switch {
	case p.lines.Scan() && p.life.Err() == nil:
		return p.lines.Bytes(), nil
	case errors.Is(p.lines.Err(), bufio.ErrTooLong):
		return nil, fmt.Errorf("it printed a line of over %d MiB", maxLineBytes>>20)
	}
	return nil, cmp.Or(p.exit(), errors.New("it exited without answering"))
}

// exit waits for the program, and returns why it was killed or how it failed.
func (p *process) exit() error {
	err := p.wait()
	if cause := context.Cause(p.life); !errors.Is(cause, context.Canceled) {
		return cause
	} else if err != nil {
		return fmt.Errorf("it ended with %w", err)
	}
	return nil
}

// relay passes on a program's log in lines of bounded length, at a bounded rate.
func relay(from io.Reader, log func(line string)) {
	lines, limiter, dropped := bufio.NewReaderSize(from, maxLogLine), rate.NewLimiter(logLinesPerSecond, logBurst), 0
	for {
		line, _, err := lines.ReadLine()
		switch {
		case err != nil && dropped > 0:
			log(fmt.Sprintf("(%d lines came too fast, and were left out)", dropped))
			return
		case err != nil:
			return
		case limiter.Allow():
			log(string(line))
		default:
			dropped++
		}
	}
}
