package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// printf prints one line of the result. Whatever the arguments hold stays text on that line.
func (a *app) printf(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stdout, printable(fmt.Sprintf(format, args...)))
}

// notef is printf for standard error.
func (a *app) notef(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stderr, printable(fmt.Sprintf(format, args...)))
}

// interjecting keeps the lines of several goroutines apart.
var interjecting sync.Mutex

// interject is notef for a goroutine beside the subcommand's own. It clears any progress bar, which will draw itself again.
func (a *app) interject(format string, args ...any) {
	interjecting.Lock()
	defer interjecting.Unlock()
	if a.onTerminal() {
		_, _ = fmt.Fprint(a.stderr, "\r\x1b[K")
	}
	a.notef(format, args...)
}

// noteLines is notef for a message of several lines. It indents all but the first, so that none can
// pass for a message of its own.
func (a *app) noteLines(subject, message string) {
	lines := strings.Split(strings.TrimSpace(message), "\n")
	a.notef("%s: %s", subject, lines[0])
	for _, line := range lines[1:] {
		a.notef("  %s", strings.TrimSpace(line))
	}
}

// printJSON prints v as one line of the result.
func (a *app) printJSON(v any) error {
	line, err := json.Marshal(v)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, printableJSON(string(line)))
	return err
}

// isTerminalControl reports whether r could move the cursor, or reorder or break a line.
func isTerminalControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// printable writes terminal control characters as Go escapes.
func printable(s string) string {
	return escape(s, func(r rune) string { return strings.Trim(strconv.QuoteRune(r), "'") })
}

// printableJSON is printable for a line of JSON, whose meaning it keeps.
func printableJSON(line string) string {
	return escape(line, func(r rune) string { return fmt.Sprintf(`\u%04x`, r) })
}

func escape(s string, as func(rune) string) string {
	var b strings.Builder
	for _, r := range s {
		if isTerminalControl(r) {
			b.WriteString(as(r))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// onTerminal reports whether somebody is watching standard error.
func (a *app) onTerminal() bool { return isTerminal(a.stderr) }

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// progress returns a bar that shows only on a terminal. Call its Finish, which clears it.
func (a *app) progress(total int64, description string) *progressbar.ProgressBar {
	return progressbar.NewOptions64(max(total, 1),
		progressbar.OptionSetWriter(a.stderr),
		progressbar.OptionSetVisibility(a.onTerminal()),
		progressbar.OptionSetDescription(printable(description)),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}

func hashText(hash uint64) string { return fmt.Sprintf("%016x", hash) }

// count returns "1 step" or "2 steps".
func count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
