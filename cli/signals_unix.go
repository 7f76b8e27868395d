//go:build unix

package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilHangup returns a context that ends when the terminal closes, unless nohup says to go on.
// The signal stays caught, since both the shell and the system send it.
func untilHangup() context.Context {
	if signal.Ignored(syscall.SIGHUP) {
		return context.Background()
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	go func() {
		<-hangups
		cancel(errHangup)
	}()
	return ctx
}

// outliveReaders makes a write to a broken pipe fail, and not end the process, until undo is called.
// In "host | tee", tee is the first to die of Ctrl-C or a closed terminal.
func outliveReaders() (undo func()) {
	broken := make(chan os.Signal, 1)
	signal.Notify(broken, syscall.SIGPIPE)
	return func() { signal.Stop(broken) }
}

// failBackgroundReads makes a read of the terminal from a background job fail with EIO. Otherwise it
// would stop the process.
func failBackgroundReads() { signal.Ignore(syscall.SIGTTIN) }
