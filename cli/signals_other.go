//go:build !unix

package cli

import "context"

// These systems have no such signals. On Windows, closing the console arrives as SIGTERM.

func untilHangup() context.Context  { return context.Background() }
func outliveReaders() (undo func()) { return func() {} }
func failBackgroundReads()          {}
