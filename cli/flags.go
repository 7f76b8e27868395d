package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/galaxy"
)

const maxWorkers = 1024

// simulationFlags adds the flags of whatever simulates: --workers, --kernel, --verbose and --json.
func (a *app) simulationFlags(cmd *cobra.Command) {
	cmd.Flags().Func("workers", "run planets on `N` threads (default: one for each CPU)", func(s string) (err error) {
		if a.workers, err = strconv.Atoi(s); err != nil || a.workers < 1 || a.workers > maxWorkers {
			return fmt.Errorf("it must be a whole number from 1 to %d", maxWorkers)
		}
		return nil
	})
	cmd.Flags().Func("kernel", "`KIND` of code for the hot loops: auto (the default) or portable", func(s string) error {
		if a.portable = s == "portable"; !a.portable && s != "auto" {
			return errors.New("it must be auto or portable")
		}
		return nil
	})
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("kernel",
		cobra.FixedCompletions([]string{"auto", "portable"}, cobra.ShellCompDirectiveNoFileComp)))
	cmd.Flags().BoolVarP(&a.verbose, "verbose", "v", false, "log details to standard error")
	a.jsonFlag(cmd)
}

func (a *app) jsonFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.json, "json", false, "print the result as JSON")
}

// forceFlag adds --force, for a command that calls create.
func (a *app) forceFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.force, "force", false, "overwrite files that exist")
}

// rulesFlag adds --rules. Unless it is given, *p stays 0.
func rulesFlag(cmd *cobra.Command, p *int) {
	cmd.Flags().Func("rules", "play version `N` of the rules (default: the newest; a replay keeps its own)", func(s string) (err error) {
		if *p, err = strconv.Atoi(s); err != nil || *p < 1 || *p > galaxy.Rules {
			return fmt.Errorf("it must be a whole number from 1 to %d", galaxy.Rules)
		}
		return nil
	})
}

// stepFlag adds a flag for a step or a number of steps. Unless it is given, *p keeps its value.
func stepFlag(cmd *cobra.Command, p *int64, name, usage string) {
	cmd.Flags().Func(name, usage, func(s string) (err error) {
		if *p, err = wholeNumber(s); err == nil && *p < 0 {
			return errors.New("it must not be negative")
		}
		return err
	})
}

func wholeNumber(s string) (int64, error) {
	n, err := strconv.ParseInt(s, 10, 64)
	if err != nil {
		return 0, errors.New("it must be a whole number that fits in 64 bits")
	}
	return n, nil
}

func noBrowserFlag(cmd *cobra.Command, p *bool) {
	cmd.Flags().BoolVar(p, "no-browser", false, "print the page's address without opening it")
}

func advertiseFlag(cmd *cobra.Command, p *string) {
	cmd.Flags().StringVar(p, "advertise", "", "put `ADDR` in the invite, in place of this machine's own addresses")
}
