//go:build unix && !darwin

package cli

import (
	"os"
	"os/exec"
	"syscall"
)

// openBrowser starts it in a session of its own, where neither Ctrl-C nor a closed terminal reaches it.
func openBrowser(url string) error {
	opener := "xdg-open"
	if _, err := exec.LookPath("wslview"); err == nil {
		opener = "wslview"
	}
	cmd := exec.Command(opener, url)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd.Run()
}

// doubleClicked reports whether the program has a desktop and no terminal, as when a file manager starts it.
func doubleClicked() bool {
	terminal, err := os.Open("/dev/tty")
	if err == nil {
		terminal.Close()
	}
	return err != nil && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != ""
}
