package replays

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/starstep-engine/starstep/internal/synccheck"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

// Cause says in what two replays part.
type Cause string

// The causes of a [Parting].
const (
	NoParting      Cause = ""         // they agree on every step that both hold
	PartInSetup    Cause = "setup"    // they are of different scenarios, rules or step times
	PartInCommands Cause = "commands" // a step had other entries
	PartInState    Cause = "state"    // the same entries gave another hash
)

// Parting is the answer of [Diff].
type Parting struct {
	Cause  Cause
	Step   int64 // where they first part
	Agreed int64 // how many steps before it both hold
	A, B   Step  // that step in each replay, unless they part in their setups

	// Fields are the first 20 fields that differ after FieldsStep, the earliest step from Step on at
	// which both recorded states can be had and differ. A state that the entries don't lead to can
	// be had only from a snapshot, so there may be no such step.
	Fields     []state.Difference
	FieldsStep int64
}

// Diff finds the first step at which two replays differ, among those that both hold. If they hold
// steps, but none in common, the error is [ErrNoSuchStep].
func Diff(ctx context.Context, def lockstep.Definition, a, b *Replay) (Parting, error) {
	playerA, err := NewPlayer(def, a)
	if err != nil {
		return Parting{}, err
	}
	playerB, err := NewPlayer(def, b)
	if err != nil {
		return Parting{}, err
	}
	parting, err := firstParting(ctx, a, b)
	if err != nil || parting.Cause == NoParting {
		return parting, err
	}

	sides := [2]diffSide{newDiffSide(playerA, parting.A), newDiffSide(playerB, parting.B)}
	steps := slices.Concat([]int64{parting.Step}, a.info.Bases, b.info.Bases)
	for _, p := range slices.Concat(sides[0].seeks, sides[1].seeks) {
		steps = append(steps, p.step)
	}
	steps = slices.DeleteFunc(steps, func(step int64) bool { return step < parting.Step })
	slices.Sort(steps)
	for _, step := range slices.Compact(steps) {
		stateA, errA := sides[0].stateAfter(ctx, step)
		stateB, errB := sides[1].stateAfter(ctx, step)
		if err := errors.Join(errA, errB); err != nil {
			return parting, err
		}
		if stateA == nil || stateB == nil {
			continue
		}
		if parting.Fields, err = state.Diff(stateA, stateB, synccheck.MaxFields); err != nil || len(parting.Fields) > 0 {
			parting.FieldsStep = step
			return parting, err
		}
		if parting.Cause != PartInState {
			break // other entries need not change anything
		}
	}
	return parting, nil
}

func firstParting(ctx context.Context, a, b *Replay) (Parting, error) {
	if idA, idB := a.info.Identity, b.info.Identity; idA.Rules != idB.Rules || idA.StepDuration() != idB.StepDuration() ||
		!bytes.Equal(idA.Setup, idB.Setup) {
		return Parting{Cause: PartInSetup}, nil
	}
	nextB, stop := iter.Pull2(b.Steps())
	defer stop()
	var agreed int64
	stepB, errB, moreB := nextB()
	for stepA, errA := range a.Steps() {
		for moreB && errB == nil && stepB.Number < stepA.Number {
			stepB, errB, moreB = nextB()
		}
		if err := errors.Join(errA, errB, ctx.Err()); err != nil {
			return Parting{}, err
		}
		if !moreB || stepB.Number != stepA.Number {
			continue
		}
		parting := Parting{Step: stepA.Number, Agreed: agreed, A: stepA, B: stepB}
		switch {
		case !bytes.Equal(lockstep.AppendEntries(nil, stepA.Entries), lockstep.AppendEntries(nil, stepB.Entries)):
			parting.Cause = PartInCommands
		case stepA.Hash != stepB.Hash:
			parting.Cause = PartInState
		default:
			agreed++
			continue
		}
		return parting, nil
	}
	if agreed == 0 && max(a.info.Last, b.info.Last) > 0 {
		return Parting{}, fmt.Errorf("%w: one holds steps %d to %d and the other %d to %d, with none in common",
			ErrNoSuchStep, a.info.First, a.info.Last, b.info.First, b.info.Last)
	}
	return Parting{Agreed: agreed}, nil
}

// diffSide produces the states that a replay's peer had from a parting on.
type diffSide struct {
	*segment // the one that ran the step of the parting
	player   *Player
}

func newDiffSide(p *Player, parted Step) diffSide {
	return diffSide{p.replay.timeline[p.replay.segmentAt(parted.Number-1)], p}
}

// stateAfter returns nil if the state is neither stored nor what the entries lead to.
func (d diffSide) stateAfter(ctx context.Context, step int64) ([]byte, error) {
	for _, p := range d.seeks {
		if p.step == step {
			snapshot, _, err := d.player.replay.snapshotAt(p)
			return snapshot, err
		}
	}
	err := d.player.Seek(ctx, step)
	if errors.Is(err, ErrNoSuchStep) || errors.As(err, new(*Mismatch)) {
		return nil, nil
	}
	if err != nil || d.player.offRecord {
		return nil, err
	}
	return state.Save(d.player.game), nil
}
