package cli

import (
	"bufio"
	"errors"
	"syscall"
	"time"
)

const maxTypedLine = 4096 // bytes

// readLines sends the lines of standard input until it or done ends. Of a line that is too long it
// sends the start, with maxTypedLine bytes. A read that still waits then is left to the process's exit.
func (a *app) readLines(done <-chan struct{}) <-chan string {
	if a.stdin == nil {
		return nil
	}
	terminal := isTerminal(a.stdin)
	if terminal {
		failBackgroundReads()
	}
	lines := make(chan string)
	go func() {
		input := bufio.NewReaderSize(a.stdin, maxTypedLine)
		for skipping := false; ; {
			line, more, err := input.ReadLine()
			switch {
			case terminal && errors.Is(err, syscall.EIO):
				time.Sleep(time.Second / 4) // the job is in the background, and may be brought back
			case err != nil:
				return // as with /dev/null or under nohup: the match goes on without commands
			case skipping:
				line = nil
			}
			skipping = more
			select {
			case lines <- string(line):
			case <-done:
				return
			}
		}
	}()
	return lines
}
