//go:build unix

package botcmd

import (
	"os"
	"os/exec"
	"syscall"
)

// Shell returns a command line as the system's shell runs it. It gets a process group of its own, so that it can be killed
// with its children, and so that Ctrl-C leaves it time to read the end.
func Shell(command string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

// killTree ignores errors, which say that there is no such group, or that the process has ended.
func killTree(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL)
	_ = p.Kill()
}
