package cli

import (
	"sync"

	"github.com/cli/browser"

	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/view"
)

// What a browser prints as it starts is no part of a command's result.
var silenceBrowser = sync.OnceFunc(func() { browser.Stdout, browser.Stderr = nil, nil })

// showPage prints the page's address, and opens it unless told not to.
func (a *app) showPage(page *view.Server, noBrowser bool) {
	a.notef("The page is at %s (Ctrl-C quits)", page.URL())
	if noBrowser {
		return
	}
	silenceBrowser()
	// On some systems this returns only when the browser quits.
	go func() {
		if err := browser.OpenURL(page.URL()); err != nil {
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
