package cli

import (
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/view"
)

// playPage serves a match's page: in the place of the start screen, or else at an address of its own.
func (a *app) playPage(m *netsync.Match, noBrowser bool) (*view.Server, error) {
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
func (a *app) watchPage(player *replays.Player, resume view.Resumer, noBrowser bool) (*view.Server, error) {
	if a.screen != nil {
		return a.screen.Watch(player, resume)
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
func resumeWhenShown(m *netsync.Match, page *view.Server) {
	select {
	case <-page.Shown():
		_ = m.Pause(false) // it fails only if the match has ended
	case <-m.Done():
	}
}
