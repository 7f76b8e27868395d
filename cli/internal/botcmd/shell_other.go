//go:build !unix

package botcmd

import (
	"os"
	"os/exec"
)

// Shell returns a command line as Windows runs it. The line goes in a variable because cmd does not understand the
// escapes that an argument would get.
func Shell(command string) *exec.Cmd {
	cmd := exec.Command("cmd", "/C", "%STARSTEP_BOT_CMD%")
	cmd.Env = append(os.Environ(), "STARSTEP_BOT_CMD="+command)
	return cmd
}

// killTree kills only the shell. Its children lose their input and output.
func killTree(p *os.Process) { _ = p.Kill() }
