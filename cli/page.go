package cli

import (
	"context"

	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/view"
)

// front is a page's server, or a renderer's window.
type front interface {
	Shown() <-chan struct{}
	Linger(ctx context.Context)
	Close() error
}

// playPage shows a match: in the game's own renderer, in the place of the start screen, or else on a page of its own.
func (a *app) playPage(m *netsync.Match, noBrowser bool) (front, error) {
	if play := a.Renderer.Play; play != nil {
		return a.openWindow(func(ctx context.Context) error { return play(ctx, m) }), nil
	}
	if a.screen != nil {
		return a.screen.Play(m)
	}
	page, err := view.Play(m, a.View)
	if err == nil {
		a.showPage(page.URL(), noBrowser)
	}
	return page, err
}

// watchPage is playPage for a replay.
func (a *app) watchPage(player *replays.Player, resume view.Resumer, noBrowser bool) (front, error) {
	if a.screen != nil {
		return a.screen.Watch(player, resume)
	}
	if watch := a.Renderer.Watch; watch != nil {
		return a.openWindow(func(ctx context.Context) error { return watch(ctx, player, resume) }), nil
	}
	page, err := view.Watch(player, resume, a.View)
	if err == nil {
		a.showPage(page.URL(), noBrowser)
	}
	return page, err
}

// showPage prints a page's address, and opens it unless told not to.
func (a *app) showPage(url string, noBrowser bool) {
	a.notef("The page is at %s (Ctrl-C quits)", url)
	if noBrowser {
		return
	}
	// On some systems this returns only when the browser quits.
	go func() {
		if err := openBrowser(url); err != nil {
			a.notef("No browser could be opened, so open that address yourself: %v", err)
		}
	}()
}

// resumeWhenShown ends the pause in which a solo match waits for its player.
func resumeWhenShown(m *netsync.Match, page front) {
	select {
	case <-page.Shown():
		_ = m.Pause(false) // it fails only if the match has ended
	case <-m.Done():
	}
}
