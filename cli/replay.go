package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
)

func (a *app) replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay",
		Short: "Look into a replay, or change its seek snapshots",
		Example: `starstep replay info match.replay
starstep replay state match.replay --at 1200`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.replayInfoCommand(), a.replayCommandsCommand(), a.replayStateCommand(), a.replayStatsCommand(),
		a.replayStripCommand(), a.replayRebuildCommand())
	return cmd
}

// onReplay makes a command's body of a function on the replay that its first argument names.
func onReplay(do func(ctx context.Context, r *replays.Replay, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		r, err := replays.Open(args[0])
		if err != nil {
			return err
		}
		defer r.Close()
		err = do(cmd.Context(), r, args)
		if errors.As(err, new(*replays.Mismatch)) {
			return failed(fmt.Errorf("%s: %w", args[0], err))
		}
		return err
	}
}

func (a *app) replayInfoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "info REPLAY",
		Short:   "Print a replay's header, mods, length and marks",
		Long:    "Print a replay's header, mods, length and marks. With --json, also its scenario as resolved.",
		Example: "starstep replay info match.replay --json",
		Args:    takes("REPLAY"),
		RunE: onReplay(func(_ context.Context, r *replays.Replay, args []string) error {
			if a.json {
				return a.printJSON(infoJSON(args[0], r.Info()))
			}
			a.printInfo(r.Info())
			return nil
		}),
	}
	a.jsonFlag(cmd)
	return cmd
}

func (a *app) printInfo(info replays.Info) {
	a.printf("game      %s, rules %d, replay format %d", info.Identity.Game, info.Identity.Rules, info.Format)
	a.printf("mods      %v", modsOf(info.Identity))
	a.printf("steps     %d to %d (%v of game time)", info.First, info.Last, gameTime(info.Last-info.First))
	if info.Last > 0 {
		a.printf("hash      %s", hashText(info.Hash))
	}
	a.printf("size      %d bytes, of which %d in %s", info.Size, info.SeekSize, count(info.SeekSnapshots, "seek snapshot"))
	for _, step := range info.Bases {
		a.printf("base      step %d", step)
	}
	for _, gap := range info.Gaps {
		a.printf("gap       after step %d, until step %d", gap.After, gap.Resume)
	}
	for _, rewind := range info.Rewinds {
		a.printf("rewind    from step %d, to step %d", rewind.From, rewind.To)
	}
	for _, mark := range info.Marks {
		a.printf("mark      step %d: %s", mark.Step, strings.TrimSpace(mark.Kind.String()+" "+mark.Note))
	}
	if !info.Complete {
		a.printf("notice    %s", incomplete(info))
	}
}

func incomplete(info replays.Info) string {
	return fmt.Sprintf("incomplete: the file was cut after step %d", info.Last)
}

func infoJSON(file string, info replays.Info) map[string]any {
	marks, gaps, rewinds := []any{}, []any{}, []any{}
	for _, mark := range info.Marks {
		marks = append(marks, map[string]any{"step": mark.Step, "kind": mark.Kind.String(), "note": mark.Note})
	}
	for _, gap := range info.Gaps {
		gaps = append(gaps, map[string]any{"after": gap.After, "resume": gap.Resume})
	}
	for _, rewind := range info.Rewinds {
		rewinds = append(rewinds, map[string]any{"from": rewind.From, "to": rewind.To})
	}
	out := map[string]any{
		"file": file, "format": info.Format, "game": info.Identity.Game, "rules": info.Identity.Rules, "mods": modsOf(info.Identity),
		"first": info.First, "steps": info.Last, "complete": info.Complete,
		"bases": append([]int64{}, info.Bases...), "gaps": gaps, "rewinds": rewinds, "marks": marks,
		"bytes": info.Size, "seek_snapshots": info.SeekSnapshots, "seek_bytes": info.SeekSize,
	}
	if info.Last > 0 {
		out["hash"] = hashText(info.Hash)
	}
	if json.Valid(info.Identity.Setup) { // another game's need not be
		out["scenario"] = json.RawMessage(info.Identity.Setup)
	}
	return out
}

func (a *app) replayCommandsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "commands REPLAY",
		Short: "Print a replay's commands, joins and leaves as JSON Lines",
		Example: `starstep replay commands match.replay > orders.jsonl
starstep run match.replay --commands orders.jsonl`,
		Args: takes("REPLAY"),
		RunE: onReplay(a.printCommands),
	}
	cmd.Flags().Bool("json", false, "changes nothing: the lines are always JSON")
	return cmd
}

func (a *app) printCommands(ctx context.Context, r *replays.Replay, args []string) error {
	info := r.Info()
	g, err := a.openGalaxy(ctx, info.Identity, nil)
	if err != nil {
		return err
	}
	if info.First > 0 || len(info.Gaps) > 0 {
		a.notef("%s lacks some steps of its match, so its commands alone may not lead to its hash", args[0])
	}
	out := bufio.NewWriter(a.stdout)
	for step, err := range r.Steps() {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return errors.Join(err, out.Flush())
		}
		for _, entry := range step.Entries {
			fmt.Fprintln(out, printableJSON(string(g.AppendLine(nil, step.Number, entry))))
		}
	}
	return out.Flush()
}

func (a *app) replayStateCommand() *cobra.Command {
	at := int64(-1)
	cmd := &cobra.Command{
		Use:     "state REPLAY",
		Short:   "Print the summary of the galaxy after a step",
		Example: "starstep replay state match.replay --at 1200 --json",
		Args:    takes("REPLAY"),
		RunE: onReplay(func(ctx context.Context, r *replays.Replay, _ []string) error {
			p, err := a.seekReplay(ctx, r, at)
			if err != nil {
				return err
			}
			g := p.Game().(*galaxy.Galaxy)
			return a.printSummary(summary{Summary: g.Summary()})
		}),
	}
	stepFlag(cmd, &at, "at", "the `STEP` (default: the last)")
	a.simulationFlags(cmd)
	return cmd
}

// seekReplay returns a player just after a step, or after the last if at is negative.
func (a *app) seekReplay(ctx context.Context, r *replays.Replay, at int64) (*replays.Player, error) {
	if at < 0 {
		at = r.Info().Last
	}
	return interruptible(ctx, func() (*replays.Player, error) {
		p, err := replays.NewPlayer(a.definition(), r)
		if err != nil {
			return nil, err
		}
		return p, p.Seek(ctx, at)
	})
}

func (a *app) replayStripCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "strip REPLAY OUTPUT",
		Short:   "Copy a replay without its seek snapshots, to share or keep",
		Example: "starstep replay strip match.replay small.replay",
		Args:    takes("REPLAY", "OUTPUT"),
		RunE: onReplay(func(ctx context.Context, r *replays.Replay, args []string) error {
			return a.writeCopy(args[0], args[1], func(w io.Writer) error { return replays.Strip(ctx, w, r) })
		}),
	}
	a.forceFlag(cmd)
	a.jsonFlag(cmd)
	return cmd
}

func (a *app) replayRebuildCommand() *cobra.Command {
	every := int64(lockstep.SeekInterval)
	cmd := &cobra.Command{
		Use:     "rebuild REPLAY OUTPUT",
		Short:   "Copy a replay with new seek snapshots, to make seeking fast",
		Example: "starstep replay rebuild small.replay match.replay --every 100",
		Args:    takes("REPLAY", "OUTPUT"),
		RunE: onReplay(func(ctx context.Context, r *replays.Replay, args []string) error {
			if every == 0 {
				return errors.New("--every must be at least 1")
			}
			return a.writeCopy(args[0], args[1], func(w io.Writer) error {
				bar := a.progress(r.Info().Last-r.Info().First, "rebuilding")
				defer bar.Finish() //nolint:errcheck // only decoration
				return replays.Rebuild(ctx, w, a.definition(), r, every, func() { _ = bar.Add(1) })
			})
		}),
	}
	stepFlag(cmd, &every, "every", fmt.Sprintf("take a snapshot every `N` steps (default: %d)", every))
	a.simulationFlags(cmd)
	a.forceFlag(cmd)
	return cmd
}

// writeCopy removes a copy that failed, which could otherwise pass for a replay that was cut.
func (a *app) writeCopy(input, output string, write func(io.Writer) error) error {
	file, err := a.create(output, input)
	if err != nil {
		return err
	}
	var whole atomic.Bool
	defer a.cleanups.add(func() {
		_ = file.Close() // Windows removes no open file
		if info, err := os.Stat(output); !whole.Load() && err == nil && info.Mode().IsRegular() {
			if err := os.Remove(output); err != nil {
				a.notef("The copy is incomplete: %v", err)
			}
		}
	})()
	err = write(file)
	written, statErr := file.Stat()
	if err := errors.Join(err, statErr, file.Close()); err != nil {
		return err
	}
	whole.Store(true)
	if a.json {
		return a.printJSON(map[string]any{"file": output, "bytes": written.Size()})
	}
	a.printf("%s: %d bytes", output, written.Size())
	return nil
}
