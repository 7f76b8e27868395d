package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

type verifyFlags struct {
	deep, strict, continuous bool
	junit                    string
}

// verdict is what verify says of one replay.
type verdict struct {
	File    string   `json:"file"`
	OK      bool     `json:"ok"`
	Steps   int64    `json:"steps"`
	Hash    string   `json:"hash,omitempty"`
	Notices []string `json:"notices,omitempty"`
	Breaks  []string `json:"breaks,omitempty"` // gaps and rewinds

	Error  string             `json:"error,omitempty"`
	Step   *int64             `json:"step,omitempty"` // the first that differs
	Fields []state.Difference `json:"fields,omitempty"`

	unusable bool // the check could not be made: it is bad input, and no failure
	took     time.Duration
}

func (a *app) verifyCommand() *cobra.Command {
	var f verifyFlags
	cmd := &cobra.Command{
		Use:   "verify PATH...",
		Short: "Simulate replays again and compare every hash",
		Long: `Simulate replays again and compare every hash and seek snapshot.

A PATH is a replay, or a folder that is searched for files named *.replay. A replay that
was cut, or that marks a desync which was healed, passes with a notice. Gaps and rewinds,
which honest peers have, are reported, and only --continuous fails them.`,
		Example: `starstep verify match.replay
starstep verify replays --deep --strict --junit report.xml`,
		Args: func(cmd *cobra.Command, args []string) error { return takes("PATH")(cmd, args[:min(len(args), 1)]) },
		RunE: func(cmd *cobra.Command, args []string) error { return a.verify(cmd.Context(), args, f) },
	}
	cmd.Flags().BoolVar(&f.deep, "deep", false, "also run other worker counts and kernels, restore from a snapshot at every step, and hash afresh")
	cmd.Flags().BoolVar(&f.strict, "strict", false, "fail a replay that was cut, or marks a desync")
	cmd.Flags().BoolVar(&f.continuous, "continuous", false, "fail a replay that has a gap or a rewind, or begins after step 0")
	cmd.Flags().StringVar(&f.junit, "junit", "", "write a JUnit XML report to `FILE`")
	a.simulationFlags(cmd)
	a.forceFlag(cmd)
	return cmd
}

func (a *app) verify(ctx context.Context, paths []string, f verifyFlags) error {
	files, err := findReplays(paths)
	if err != nil {
		return err
	}
	var report *os.File
	if f.junit != "" {
		if report, err = a.create(f.junit, files...); err != nil {
			return err
		}
		defer report.Close()
	}
	verdicts, err := a.verifyAll(ctx, files, f)
	if report != nil {
		err = errors.Join(err, writeJUnit(report, a.Name+" verify", verdicts), report.Close())
	}
	if err != nil {
		return err
	}

	failures, unusable := tallyVerdicts(verdicts)
	switch {
	case failures > 0:
		return failed(fmt.Errorf("%d of %s failed", failures+unusable, count(len(files), "replay")))
	case unusable > 0:
		return fmt.Errorf("%d of %s could not be checked", unusable, count(len(files), "replay"))
	}
	return nil
}

func tallyVerdicts(verdicts []verdict) (failures, unusable int) {
	for _, v := range verdicts {
		if v.unusable {
			unusable++
		} else if !v.OK {
			failures++
		}
	}
	return failures, unusable
}

func findReplays(paths []string) (files []string, _ error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, path)
			continue
		}
		before := len(files)
		// With the separator, a link to a folder is followed.
		err = filepath.WalkDir(path+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && strings.EqualFold(filepath.Ext(file), ".replay") {
				files = append(files, file)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if len(files) == before {
			return nil, fmt.Errorf("the folder %s holds no file named *.replay", path)
		}
	}
	return files, nil
}

// verifyAll checks the files in parallel, and prints their verdicts in order.
func (a *app) verifyAll(ctx context.Context, files []string, f verifyFlags) (verdicts []verdict, _ error) {
	config, cpus := a.config(), runtime.GOMAXPROCS(0)
	if config.Workers == 0 {
		config.Workers = max(1, cpus/len(files))
	}
	bar := a.progress(a.stepsToShow(files), "verifying")
	defer bar.Finish() //nolint:errcheck // only decoration
	opts := replays.VerifyOptions{Deep: f.deep, Variants: variantsOf(config), Progress: func() { _ = bar.Add(1) }}

	ctx, cancel := context.WithCancel(ctx)
	results := make([]chan verdict, len(files))
	for i := range results {
		results[i] = make(chan verdict, 1)
	}
	var checks errgroup.Group
	checks.SetLimit(max(1, cpus/config.Workers) + 1) // the one that starts the others counts too
	defer checks.Wait()                              //nolint:errcheck // none returns an error
	defer cancel()
	checks.Go(func() error {
		for i, file := range files {
			checks.Go(func() error {
				results[i] <- verifyFile(ctx, config.Definition(), file, opts, f)
				return nil
			})
		}
		return nil
	})
	for _, result := range results {
		v := <-result
		if err := ctx.Err(); err != nil {
			return verdicts, err
		}
		_ = bar.Clear()
		if err := a.printVerdict(v); err != nil {
			return verdicts, err
		}
		verdicts = append(verdicts, v)
	}
	return verdicts, nil
}

// stepsToShow returns the length of the progress bar, if there is one to see.
func (a *app) stepsToShow(files []string) (steps int64) {
	if !a.onTerminal() {
		return 0
	}
	for _, file := range files {
		if r, err := replays.Open(file); err == nil {
			steps += r.Info().Last - r.Info().First
			r.Close()
		}
	}
	return steps
}

// variantsOf returns the other ways to run a galaxy, each of which differs from it in one thing.
func variantsOf(config galaxy.Config) (variants []replays.Variant) {
	for _, workers := range []int{1, 2, 8} {
		if other := config; workers != config.Workers {
			other.Workers = workers
			variants = append(variants, replays.Variant{Name: "on " + count(workers, "worker"), Definition: other.Definition()})
		}
	}
	config.Portable = !config.Portable
	return append(variants, replays.Variant{Name: "with the other kernel", Definition: config.Definition()})
}

func verifyFile(ctx context.Context, def lockstep.Definition, file string, opts replays.VerifyOptions, f verifyFlags) verdict {
	began, v := time.Now(), verdict{File: file}
	r, err := replays.Open(file)
	if err == nil {
		defer r.Close()
		var hash uint64
		if hash, err = replays.Verify(ctx, def, r, opts); err == nil {
			v.Hash, v.Notices = hashText(hash), notices(r.Info())
		}
		v.Steps, v.Breaks = r.Info().Last, breaks(r.Info())
	}
	var mismatch *replays.Mismatch
	switch {
	case errors.As(err, &mismatch):
		v.Error, v.Step, v.Fields = err.Error(), &mismatch.Step, mismatch.Fields
	case err != nil:
		v.Error = strings.TrimPrefix(err.Error(), file+": ")
		v.unusable = !errors.Is(err, replays.ErrDamaged) && !errors.Is(err, state.ErrBadSnapshot)
	case f.strict && len(v.Notices) > 0:
		v.Error = "--strict allows no notice\n" + strings.Join(v.Notices, "\n")
	case f.continuous && len(v.Breaks) > 0:
		v.Error = "--continuous allows no gap or rewind"
	default:
		v.OK = true
	}
	v.took = time.Since(began)
	return v
}

func notices(info replays.Info) (notices []string) {
	for _, mark := range info.Marks {
		if mark.Kind == lockstep.MarkDesync || mark.Kind == lockstep.MarkDiverged {
			notices = append(notices, fmt.Sprintf("a desync at step %d: hashes from there to the next base snapshot were not compared", mark.Step))
		}
	}
	if !info.Complete {
		notices = append(notices, incomplete(info))
	}
	return notices
}

// breaks lists the places where a replay's state does not follow from the step before it in the file.
func breaks(info replays.Info) (breaks []string) {
	if info.First > 0 {
		breaks = append(breaks, fmt.Sprintf("a gap: it begins with a snapshot of step %d", info.First))
	}
	for _, gap := range info.Gaps {
		breaks = append(breaks, fmt.Sprintf("a gap from step %d to a snapshot of step %d", gap.After, gap.Resume))
	}
	for _, rewind := range info.Rewinds {
		breaks = append(breaks, fmt.Sprintf("a rewind from step %d to step %d", rewind.From, rewind.To))
	}
	return breaks
}

// remarks returns what is said of a replay beside the verdict and its hash.
func (v verdict) remarks() []string {
	if v.OK {
		return slices.Concat(v.Notices, v.Breaks)
	}
	return append([]string{v.Error}, v.Breaks...)
}

func (a *app) printVerdict(v verdict) error {
	remarks := v.remarks()
	if len(remarks) > 0 && (a.json || !v.OK) {
		a.noteLines(v.File, strings.Join(remarks, "\n"))
	}
	switch {
	case a.json:
		return a.printJSON(v)
	case !v.OK:
		a.printf("FAIL  %s", v.File)
	case len(remarks) > 0:
		a.printf("ok    %s  step %d, hash %s (%s)", v.File, v.Steps, v.Hash, strings.Join(remarks, "; "))
	default:
		a.printf("ok    %s  step %d, hash %s", v.File, v.Steps, v.Hash)
	}
	return nil
}
