package bench

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/starstep-engine/starstep/cli/internal/bots"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

// crowd has bots in this process play under a host in another, whose CPU time is then its own. The
// galaxy is tiny and at peace, since this machine simulates it once for each player. So most players
// have no ships, and their commands only change what they view.
func (r *matchRun) crowd(ctx context.Context) error {
	scenario, inviteFile := filepath.Join(r.dir, "crowd.toml"), filepath.Join(r.dir, "invite")
	war := War{Planets: 4, Ships: 8, Players: r.Players, Peace: true}
	if err := os.WriteFile(scenario, war.TOML(), 0o600); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	var stdout, stderr bytes.Buffer
	host := exec.CommandContext(ctx, r.Program, "host", scenario, "--bot", "--json", "--workers", "1",
		"--steps", fmt.Sprint(r.Steps), "--listen", bots.Loopback, "--invite-file", inviteFile)
	host.Env = append(os.Environ(), "XDG_STATE_HOME="+r.dir, "XDG_DATA_HOME="+r.dir)
	host.Stdout, host.Stderr = &stdout, &stderr
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		if err := host.Run(); err != nil {
			cancel(fmt.Errorf("the host: %w\n%s", err, stderr.Bytes()))
		}
	}()
	defer func() { cancel(nil); <-exited }()

	var invite []byte
	for len(invite) == 0 {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(10 * time.Millisecond):
			invite, _ = os.ReadFile(inviteFile) // it is missing until the host listens
		}
	}
	config := r.Config
	config.Workers = 1
	group := &bots.Group{Game: config.Definition(), Dir: r.dir}
	defer group.Close()
	if err := group.Join(ctx, string(invite), r.Players-1); err != nil {
		return err
	}
	if err := group.Wait(ctx); err != nil {
		return err
	}
	<-exited

	var result struct {
		Hash  string
		Match struct {
			BytesSent int64 `json:"bytes_sent"`
		}
	}
	if err := errors.Join(context.Cause(ctx), json.Unmarshal(stdout.Bytes(), &result)); err != nil {
		return err
	}
	if guests := fmt.Sprintf("%016x", group.Peers[0].Stats().Hash); result.Hash != guests {
		return fmt.Errorf("the host ended with hash %s, and its guests with %s", result.Hash, guests)
	}
	var delay time.Duration
	for _, m := range group.Peers {
		delay = max(delay, m.Stats().CommandDelay.P99)
	}
	// The lobby's work is charged to the time played, so both figures are a little high.
	played, cpu := time.Duration(r.Steps)*lockstep.StepTime, host.ProcessState.UserTime()+host.ProcessState.SystemTime()
	r.figures.add("host_cpu_percent", 100*cpu.Seconds()/played.Seconds(), "%", Goal{}, "of one core, for the host of %d players in sync", r.Players)
	r.figures.add("host_upload_kbps", kilobytesASecond(result.Match.BytesSent, played), "kB/s", Goal{}, "that host's upload")
	r.figures.add("crowd_delay_ms", float64(delay.Milliseconds()), "ms", Goal{}, "the worst 99th-percentile command delay among its guests")
	return nil
}

// eight measures the traffic of a match in which every player is fighting. It leaves out the first
// steps, which carry the cost of joining.
func (r *matchRun) eight(ctx context.Context) error {
	const joiningSteps = 40
	setup, err := resolve(r.Config, War{Planets: 8, Ships: 500, Players: 8}.TOML())
	if err != nil {
		return err
	}
	group := &bots.Group{Game: r.Config.Definition(), Dir: r.dir}
	defer group.Close()
	if err := group.Host(ctx, group.Game.Identity(setup), netsync.HostOptions{LastStep: joiningSteps + r.Steps}); err != nil {
		return err
	}
	host, guests := group.Peers[0], group.Peers[1:]
	if err := host.Await(ctx, func(s netsync.Status) bool { return s.Step >= joiningSteps }); err != nil {
		return err
	}
	var before []netsync.Stats
	for _, m := range guests {
		before = append(before, m.Stats())
	}
	if err := group.Wait(ctx); err != nil {
		return err
	}
	var up, down float64
	for i, m := range guests {
		after := m.Stats()
		played := time.Duration(max(1, after.Steps-before[i].Steps)) * lockstep.StepTime
		up = max(up, kilobytesASecond(after.BytesSent-before[i].BytesSent, played))
		down = max(down, kilobytesASecond(after.BytesReceived-before[i].BytesReceived, played))
	}
	r.figures.add("guest_upload_kbps", up, "kB/s", Goal{Most: 3}, "the busiest guest's upload in a match of 8, once it has joined")
	r.figures.add("guest_download_kbps", down, "kB/s", Goal{Most: 3}, "and download")
	return nil
}
