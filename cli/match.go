package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/cli/internal/botcmd"
	"github.com/starstep-engine/starstep/cli/internal/bots"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

const defaultPatience = 5 * time.Minute

// peerFlags are the flags that host and join share.
type peerFlags struct {
	options    netsync.Options
	record     string
	inviteFile string
	bot        bool
	program    botFlags
	noBrowser  bool
	noPage     bool // no flag: a dedicated host serves none
	awaitPage  bool // no flag: a solo match is paused until its page is shown
	patience   time.Duration
	fork       bool
}

func (a *app) addPeerFlags(cmd *cobra.Command, p *peerFlags) {
	f := cmd.Flags()
	f.StringVar(&p.options.Name, "name", "", "the `NAME` that others see, and that gets your seat back")
	f.StringVar(&p.options.Listen, "listen", "", "the UDP `ADDR` to use, as host:port (default: any free port)")
	f.BoolVar(&p.options.MapPort, "map-port", false, "ask the router to forward a port, by UPnP or NAT-PMP")
	f.StringVar(&p.inviteFile, "invite-file", "", "keep the current invite in `FILE`")
	f.BoolVar(&p.bot, "bot", false, "let a bot play the seat, with no browser")
	p.program.add(cmd, "let this shell `COMMAND` play the seat, with no browser")
	f.DurationVar(&p.patience, "patience", defaultPatience, "how long to wait when cut off from most of the players")
	f.BoolVar(&p.fork, "fork", false, "when --patience runs out, go on as a fork instead of giving up")
	stepFlag(cmd, &p.options.PlantDesync, "plant-desync", "rehearse a desync: change one hull in `STEP`, on this peer alone")
	a.addPlayerFlags(cmd, p)
}

// addPlayerFlags adds those of a peer's flags that need no network, which play and watch have too.
func (a *app) addPlayerFlags(cmd *cobra.Command, p *peerFlags) {
	cmd.Flags().StringVar(&p.record, "record", "", "record the match in `FILE` (default: a new file in the replay folder)")
	seekBudgetFlag(cmd, &p.options.SeekBudget)
	noBrowserFlag(cmd, &p.noBrowser)
	a.forceFlag(cmd)
	a.simulationFlags(cmd)
}

func (p *peerFlags) check() error {
	switch programs := p.program.commands; {
	case p.patience < 0:
		return errors.New("--patience cannot be negative")
	case len(programs) > 0 && p.bot:
		return errors.New("--bot and --bot-cmd both play the seat: give one or the other")
	case len(programs) > 1 || slices.ContainsFunc(programs, seatPrefix.MatchString):
		return errors.New("in a match --bot-cmd plays this peer's seat: give it once, and name no seat")
	}
	return p.program.check()
}

// hasPage reports whether the peer is steered from a browser, and not from standard input.
func (p *peerFlags) hasPage() bool { return !p.bot && !p.noPage && len(p.program.commands) == 0 }

// takePart runs host, join or play from the point where they are alike. The inputs are files that must not
// be overwritten.
func (a *app) takePart(ctx context.Context, p *peerFlags, enter func(netsync.Options) (*netsync.Match, error), inputs ...string) error {
	if err := p.check(); err != nil {
		return err
	}
	if err := a.checkWordFile(p.inviteFile, netsync.IsInvite); err != nil {
		return err
	}
	replay, endRecording, err := a.startRecording(p.record, inputs...)
	if err != nil {
		return err
	}
	defer outliveReaders()()
	defer endRecording()
	opts := p.options
	opts.Dir, opts.Record, opts.Logger = a.stateDir(), replay, a.log
	m, err := enter(opts)
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return errors.Join(err, m.Close())
	}
	// What follows may be waiting for a long step, and a host must hand over meanwhile.
	defer context.AfterFunc(ctx, func() { _ = m.Close() })() // the Close below has the same error
	if err := a.saveWord(p.inviteFile, m.Status().Invite, netsync.IsInvite); err != nil {
		return errors.Join(err, m.Close())
	}
	if p.hasPage() {
		page, err := a.playPage(m, p.noBrowser)
		if err != nil {
			return errors.Join(err, m.Close())
		}
		defer page.Close()
		defer page.Linger(ctx)
		if p.awaitPage {
			a.notef("The game waits until that page is open.")
			go resumeWhenShown(m, page)
		}
	}

	var finishProgram func() botcmd.Report
	if len(p.program.commands) > 0 {
		player, err := a.startBot(ctx, "bot", p.program.commands[0], p.program.timeout)
		if err != nil {
			return errors.Join(err, m.Close())
		}
		finishProgram = player.Follow(m)
	}
	botErr := make(chan error, 1)
	go func() {
		defer close(botErr)
		if p.bot {
			botErr <- bots.Play(m)
		}
	}()
	err = a.attend(ctx, m, p)
	err = cmp.Or(m.Close(), err, <-botErr)
	var reports []botcmd.Report
	if finishProgram != nil {
		reports = append(reports, finishProgram())
	}
	printErr := a.printMatch(m, reports...)
	if errors.Is(context.Cause(ctx), errHangup) {
		printErr = nil // nobody is left to read it
	}
	return errors.Join(failed(err), printErr)
}

// attend stays with a match until it ends or the user leaves.
func (a *app) attend(ctx context.Context, m *netsync.Match, p *peerFlags) error {
	invite, host, inTouch := m.Status().Invite, netsync.Peer{}, time.Now()
	waiting, route := false, ""
	var typed <-chan string
	if !p.hasPage() {
		typed = a.readLines(m.Done())
	}
	return a.follow(ctx, m, typed, func(c *console, s netsync.Status) error {
		if now, ok := hostOf(s); ok && (route != routeTo(now) || now.ID != host.ID) {
			host, route = now, routeTo(now)
			c.note("The path to the host, %s, is %s.", host.Name, route)
		}
		if s.Invite != invite {
			invite = s.Invite
			if err := a.saveWord(p.inviteFile, invite, netsync.IsInvite); err != nil {
				c.note("The invite was not saved: %v", err)
			}
		}
		if stranded := s.Phase == netsync.Stranded; stranded != waiting {
			if waiting = stranded; waiting {
				c.note("%s", p.choices(typed != nil))
			}
		}
		switch {
		case s.Phase != netsync.Stranded:
			inTouch = time.Now()
		case time.Since(inTouch) < p.patience:
		case p.fork:
			if err := m.Fork(); !errors.Is(err, netsync.ErrInvalid) { // it may just have got through
				return err
			}
		default:
			return fmt.Errorf("cut off from most of the players for %v; "+
				"join again to look for them, or use --fork to go on without them", p.patience)
		}
		return nil
	})
}

// choices tells a stranded peer what it can do.
func (p *peerFlags) choices(typing bool) string {
	then, fork := "give up", "choose to fork on the page"
	if p.fork {
		then = "fork"
	}
	if typing {
		fork = "type fork"
	}
	return fmt.Sprintf("This peer will wait for %v (--patience), and then %s. The missing players can run join again. "+
		"To go on without them, %s. Or leave with Ctrl-C, and later give a replay to host --resume.", p.patience, then, fork)
}

// matchSummary is the part of a summary that only host and join have.
type matchSummary struct {
	Seat           *int            `json:"seat"`
	Path           string          `json:"path"`
	HashesChecked  int64           `json:"hashes_checked"`
	Desyncs        []desyncSummary `json:"desyncs"`
	HostChanges    int             `json:"host_changes"`
	LongestStallMS int64           `json:"longest_stall_ms"`
	Commands       int             `json:"commands"`
	CommandDelayMS struct {
		P50 int64 `json:"p50"`
		P99 int64 `json:"p99"`
	} `json:"command_delay_ms"`
	BytesSent     int64 `json:"bytes_sent"`
	BytesReceived int64 `json:"bytes_received"`
}

type desyncSummary struct {
	Step   int64  `json:"step"`
	Report string `json:"report"`
}

func (a *app) printMatch(m *netsync.Match, programs ...botcmd.Report) error {
	stats := m.Stats()
	match := matchSummary{
		Path: stats.Path, HashesChecked: stats.HashesChecked, Desyncs: []desyncSummary{}, HostChanges: stats.HostChanges,
		LongestStallMS: stats.LongestStall.Milliseconds(), Commands: stats.Commands,
		BytesSent: stats.BytesSent, BytesReceived: stats.BytesReceived,
	}
	delay := &match.CommandDelayMS
	delay.P50, delay.P99 = stats.CommandDelay.P50.Milliseconds(), stats.CommandDelay.P99.Milliseconds()
	if seat := m.Status().Seat; seat != netsync.NoSeat {
		match.Seat = &seat
	}
	for _, d := range stats.Desyncs {
		match.Desyncs = append(match.Desyncs, desyncSummary(d))
	}
	s := summary{Match: match, Bots: programs}
	m.Read(func(game lockstep.Game, _ int64) {
		g := game.(*galaxy.Galaxy)
		s.Summary, s.Timing = g.Summary(), timingOf(g, stats.StepTime)
	})
	if a.json {
		return a.printSummary(s)
	}
	if s.Timing == nil {
		return nil // the galaxy never arrived
	}
	if err := a.printSummary(s); err != nil {
		return err
	}
	a.printf("match    %d hashes checked, %d changes of host, longest stall %d ms", match.HashesChecked, match.HostChanges, match.LongestStallMS)
	if match.Commands > 0 {
		a.printf("orders   %d, delayed by a median %d ms, 99th percentile %d ms", match.Commands, delay.P50, delay.P99)
	}
	for _, d := range match.Desyncs {
		a.printf("desync   at step %d: %s", d.Step, d.Report)
	}
	return nil
}
