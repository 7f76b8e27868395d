package bench

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/cli/internal/botcmd"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/view"
)

// BotOptions say how [Bot] measures.
type BotOptions struct {
	Config galaxy.Config
	Idle   []string // a command that calls [Idle], with the number that is added to it
	Steps  int64    // of duel
	Ships  int      // in the battle
}

// Bot measures the protocol for programs.
func Bot(ctx context.Context, o BotOptions) (figures Figures, err error) {
	for _, pace := range []struct {
		every     int64
		key, what string
	}{
		{0, "no_program_steps_per_s", "no program"},
		{10, "idle_steps_per_s", "an idle program that observes its ships every 10 steps"},
		{1, "idle_every_step_steps_per_s", "an idle program that observes its ships in every step"},
	} {
		speed := medianOfThree(func() float64 {
			speed, failure := o.duel(ctx, pace.every)
			err = cmp.Or(err, failure)
			return speed
		})
		if err != nil {
			return nil, err
		}
		figures.add(pace.key, speed, "steps/s", Goal{}, "duel against the AI, with %s", pace.what)
	}
	return figures, o.observe(ctx, &figures)
}

// duel returns steps a second, with a program that observes every so many steps, or with none.
func (o BotOptions) duel(ctx context.Context, every int64) (speed float64, err error) {
	setup, err := o.Config.Load("duel", galaxy.Overrides{})
	if err != nil {
		return 0, err
	}
	g, err := o.Config.New(galaxy.Rules, setup)
	if err != nil {
		return 0, err
	}
	turn := func(*galaxy.Galaxy, int) []lockstep.Entry { return nil }
	if every > 0 {
		cmd, quiet := exec.Command(o.Idle[0], append(slices.Clone(o.Idle[1:]), fmt.Sprint(every))...), func(string) {}
		var player *botcmd.Player
		if player, err = botcmd.Start(ctx, cmd, botcmd.Options{Timeout: botcmd.DefaultTimeout, Note: quiet, Log: quiet}); err != nil {
			return 0, err
		}
		defer func() {
			if failure := player.Finish(g).Error; failure != "" && err == nil {
				err = fmt.Errorf("the idle program: %s", failure)
			}
		}()
		turn = player.Turn
	}
	g.Step(append(turn(g, 0), lockstep.Entry{Kind: lockstep.Vacant, Seat: 1})) // not timed, since it waits for the program to start
	took := timeCalls(1, func() {
		for step := int64(0); step < o.Steps && ctx.Err() == nil; step++ {
			g.Step(turn(g, 0))
			g.Hash()
		}
	})
	return float64(o.Steps) / took.Seconds(), ctx.Err()
}

// observe times what a match waits for: the writing of an observation, and not its way to the program.
func (o BotOptions) observe(ctx context.Context, figures *Figures) error {
	g, _, err := load(o.Config, War{Planets: 1, Ships: o.Ships, Players: 1}.TOML())
	if err != nil {
		return err
	}
	observer := botcmd.NewObserver(g, 0, view.Extension{})
	observer.Grant(g, botcmd.Wish{With: botcmd.Topics()})
	var times []time.Duration
	var line []byte
	var longest int
	// Only while nearly all of the ships live.
	for len(times) < 300 && g.Totals().Ships*100 >= int64(o.Ships)*95 && ctx.Err() == nil {
		observer.Listen(g)
		g.Step(nil)
		times = append(times, timeCalls(1, func() {
			observer.Gather(g)
			line = observer.Append(line[:0], g, "observation")
		}))
		longest = max(longest, len(line))
	}
	const what = "one observation of a battle of %d ships, with its shots and events: %s"
	figures.add("observe_ms", percentile(times, 50).Seconds()*1000, "ms", Goal{Most: 10}, what, o.Ships, "median")
	figures.add("observe_p99_ms", percentile(times, 99).Seconds()*1000, "ms", Goal{Most: 25}, what, o.Ships, "99th percentile")
	figures.add("observe_mb", float64(longest)/1e6, "MB", Goal{}, what, o.Ships, "longest line")
	return ctx.Err()
}

// Idle is a program that parses every line and gives no command.
func Idle(in io.Reader, out io.Writer, every int64) error {
	for lines := json.NewDecoder(in); ; {
		var line struct {
			Type string
			Step int64
		}
		err := lines.Decode(&line)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case line.Type == "hello":
			_, err = fmt.Fprintf(out, `{"protocol":%d,"observe":{"every":%d}}`+"\n", botcmd.Protocol, every)
		case line.Type == "observation":
			_, err = fmt.Fprintf(out, `{"seen":%d}`+"\n", line.Step)
		}
		if err != nil {
			return err
		}
	}
}
