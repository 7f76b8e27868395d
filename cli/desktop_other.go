//go:build !unix || darwin

package cli

import (
	"os"
	"path/filepath"

	"github.com/cli/browser"
	"github.com/inconshreveable/mousetrap"
)

// openBrowser asks the system to start it, so it is no child of this process.
func openBrowser(url string) error {
	browser.Stdout, browser.Stderr = nil, nil // what it prints is no part of a command's result
	return browser.OpenURL(url)
}

// doubleClicked reports whether Explorer started the program, or Finder. That has Terminal run it by its whole path, in the
// home folder.
func doubleClicked() bool {
	dir, _ := os.Getwd() // with none, it is not the home folder
	return mousetrap.StartedByExplorer() || os.Getenv("TERM_PROGRAM") == "Apple_Terminal" && filepath.IsAbs(os.Args[0]) && dir == os.Getenv("HOME")
}
