package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/view"
)

// Renderer is a game's own front end. Where one of its functions is nil, the page does that job.
//
// They are called on the goroutine that called [Program.Main], as window libraries require. Each returns when its player quits,
// which ends the subcommand, or soon after the context has ended.
type Renderer struct {
	// Play shows a match of play, host or join, new or resumed, from its lobby on. The program records and closes the match.
	Play func(ctx context.Context, match *netsync.Match) error

	// Watch shows a replay. It may call resume once, to go on from where the player is.
	Watch func(ctx context.Context, player *replays.Player, resume view.Resumer) error
}

// window is a call of a renderer, in the place of a page's server.
type window struct {
	draw   func(ctx context.Context) error
	ctx    context.Context
	cancel context.CancelFunc
	done   chan struct{}
}

func (a *app) openWindow(draw func(ctx context.Context) error) *window {
	w := &window{draw: draw, done: make(chan struct{})}
	w.ctx, w.cancel = context.WithCancel(context.Background())
	a.windows <- w
	return w
}

func (w *window) Shown() <-chan struct{} {
	shown := make(chan struct{})
	close(shown)
	return shown
}

func (w *window) Linger(ctx context.Context) {
	select {
	case <-w.done:
	case <-ctx.Done():
	}
}

func (w *window) Close() error {
	w.cancel()
	<-w.done
	return nil
}

// execute runs a subcommand. If the program has a renderer, a built-in one is on another goroutine, and this one is kept for the window.
func (a *app) execute(ctx context.Context, root *cobra.Command, args []string) (cmd *cobra.Command, err error) {
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	if found, _, _ := root.Find(args); a.Renderer.Play == nil && a.Renderer.Watch == nil || found.Annotations[ownCommand] != "" {
		return root.ExecuteContextC(ctx)
	}
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	windows := make(chan *window)
	a.windows = windows
	go func() {
		defer close(windows)
		cmd, err = root.ExecuteContextC(ctx)
	}()
	var drawErr error
	for w := range windows {
		if drawErr = w.draw(w.ctx); w.ctx.Err() != nil && errors.Is(drawErr, context.Canceled) {
			drawErr = nil
		}
		quit()
		close(w.done)
	}
	return cmd, errors.Join(err, failed(drawErr))
}
