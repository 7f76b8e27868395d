package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
	"time"
)

// stopWithin bounds the wait for work that cannot be interrupted, such as one step. A host needs less to hand over.
const stopWithin = 5 * time.Second

// errHangup is the cause of a context that ended because the terminal was closed.
var errHangup = errors.New("the terminal was closed")

// untilStopped returns a context that ends with Ctrl-C, SIGTERM or a closed terminal. If the process is still there
// stopWithin later, or at the next Ctrl-C, it does its cleanups and exits.
func (a *app) untilStopped() context.Context {
	signalled, release := signal.NotifyContext(untilHangup(), os.Interrupt, syscall.SIGTERM)
	ctx, cancel := context.WithCancelCause(context.Background())
	context.AfterFunc(signalled, func() {
		outliveReaders()
		again, releaseAgain := signal.NotifyContext(context.Background(), os.Interrupt)
		deadline := time.After(stopWithin)
		waitAtMost(time.Second, func() { a.interject("%s: stopping; press Ctrl-C again to stop at once", a.Name) })
		if cause := context.Cause(signalled); errors.Is(cause, errHangup) {
			cancel(cause)
		}
		cancel(nil)
		select {
		case <-again.Done():
		case <-deadline:
		}
		release() // if a cleanup waits for the disk, one more signal kills the process
		releaseAgain()
		waitAtMost(stopWithin, func() {
			a.cleanups.run()
			a.interject("%s: interrupted, with work still under way", a.Name)
		})
		os.Exit(1)
	})
	return ctx
}

// waitAtMost bounds the wait for work that prints, since a write to a pipe that nobody reads never ends.
func waitAtMost(limit time.Duration, work func()) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	go func() {
		work()
		cancel()
	}()
	<-ctx.Done()
}

// cleanups are what must happen to files even if the process exits while a subcommand is still at work.
type cleanups struct {
	mu  sync.Mutex
	all []func()
}

// add returns the cleanup for its owner to call as usual. It runs only once, but perhaps on another goroutine.
func (c *cleanups) add(cleanup func()) func() {
	c.mu.Lock()
	defer c.mu.Unlock()
	once := sync.OnceFunc(cleanup)
	c.all = append(c.all, once)
	return once
}

// run keeps the lock, since the process is about to exit.
func (c *cleanups) run() {
	c.mu.Lock()
	for _, cleanup := range slices.Backward(c.all) {
		cleanup()
	}
}

// interruptible returns what load does, or else the context's error as soon as it ends. Load then runs on unheeded, so it
// must write to no file or stream.
func interruptible[T any](ctx context.Context, load func() (T, error)) (none T, _ error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = load()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
