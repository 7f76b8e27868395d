package cli

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

// comparison is what diff says of two replays.
type comparison struct {
	Same   bool          `json:"same"` // on every step that both hold
	Agreed int64         `json:"agreed_steps"`
	Cause  replays.Cause `json:"cause,omitempty"`
	Step   *int64        `json:"step,omitempty"`

	CommandsA  []json.RawMessage  `json:"commands_a,omitempty"`
	CommandsB  []json.RawMessage  `json:"commands_b,omitempty"`
	FieldsStep int64              `json:"fields_step,omitempty"`
	Fields     []state.Difference `json:"fields,omitempty"`
}

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Find where two replays first part",
		Long: `Find the first step at which two replays part, in their setup, commands or state, and name
the fields that differ. The exit status is 0 if they agree on every step that both hold.`,
		Example: "starstep diff mine.replay yours.replay",
		Args:    takes("A", "B"),
		RunE:    onReplay(a.diff),
	}
	a.simulationFlags(cmd)
	return cmd
}

func (a *app) diff(ctx context.Context, first *replays.Replay, args []string) error {
	second, err := replays.Open(args[1])
	if err != nil {
		return err
	}
	defer second.Close()
	p, err := replays.Diff(ctx, a.definition(), first, second)
	if err != nil {
		return err
	}

	c := comparison{Same: p.Cause == replays.NoParting, Agreed: p.Agreed, Cause: p.Cause, FieldsStep: p.FieldsStep, Fields: p.Fields}
	var verdict error
	if !c.Same {
		c.Step, verdict = &p.Step, failed(fmt.Errorf("the replays part at step %d", p.Step))
	}
	if p.Cause == replays.PartInCommands {
		g, err := a.openGalaxy(ctx, first.Info().Identity, nil)
		if err != nil {
			return err
		}
		lines := func(step replays.Step) (lines []json.RawMessage) {
			for _, entry := range step.Entries {
				lines = append(lines, g.AppendLine(nil, step.Number, entry))
			}
			return lines
		}
		c.CommandsA, c.CommandsB = lines(p.A), lines(p.B)
	}

	switch {
	case a.json:
		if err := a.printJSON(c); err != nil {
			return err
		}
	case c.Same:
		a.printf("The replays agree on the %s that both hold.", count(c.Agreed, "step"))
		if i, j := first.Info(), second.Info(); i.First != j.First || i.Last != j.Last {
			a.printf("A holds steps %d to %d, and B steps %d to %d.", i.First, i.Last, j.First, j.Last)
		}
	default:
		a.printParting(c)
	}
	return verdict
}

func (a *app) printParting(c comparison) {
	a.printf("The replays part in their %s at step %d.", c.Cause, *c.Step)
	for _, line := range c.CommandsA {
		a.printf("  A: %s", line)
	}
	for _, line := range c.CommandsB {
		a.printf("  B: %s", line)
	}
	switch {
	case len(c.Fields) > 0:
		a.printf("The first fields that differ after step %d (A != B):", c.FieldsStep)
	case c.Cause == replays.PartInState:
		a.printf("The fields are unknown: no snapshot holds the state that this program does not reproduce.")
	case c.Cause == replays.PartInSetup:
		a.printf("To compare their rules and scenarios, use replay info --json.")
	default:
		a.printf("That changed no field of the state, as far as the replays show.")
	}
	for _, field := range c.Fields {
		a.printf("  %v", field)
	}
}
