package replays

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

// ErrNoSuchStep is the error for seeking a step that a replay does not hold.
var ErrNoSuchStep = errors.New("the replay has no such step")

// Player moves a game through a replay, forward and backward. It is for one goroutine at a time.
type Player struct {
	def    lockstep.Definition
	replay *Replay
	hasher state.Hasher

	game      lockstep.Game
	step      int64
	offRecord bool // the game's hash is not the recorded one
	segment   int  // in the timeline
	cursor    *cursor
}

// NewPlayer returns a player at the replay's [Info.First] step.
func NewPlayer(def lockstep.Definition, r *Replay) (*Player, error) {
	p := &Player{def: def, replay: r}
	if err := p.jump(0, r.timeline[0].start); err != nil {
		return nil, err
	}
	return p, nil
}

// Info returns that of the player's replay.
func (p *Player) Info() Info { return p.replay.info }

// Game returns the game as it is after [Player.Step]. Don't change it. Moving the player may replace
// it with another.
func (p *Player) Game() lockstep.Game { return p.game }

// Step returns the number of the last step run.
func (p *Player) Step() int64 { return p.step }

// Next moves on by one step, or across a gap. At the end it returns io.EOF.
//
// If the game's hash is not the recorded one, the error is a [*Mismatch]. The step has run all the
// same, and the player can go on.
func (p *Player) Next() error {
	timeline := p.replay.timeline
	s, following := timeline[p.segment], timeline[p.segment+1:]
	if len(following) > 0 && (p.step == s.until || p.step+1 == following[0].start.step) {
		return p.jump(p.segment+1, following[0].start)
	}
	if p.step == s.until {
		return io.EOF
	}
	step, err := p.cursor.nextStep()
	if err != nil {
		return err
	}
	p.game.Step(step.Entries)
	hash := p.hasher.Sum(p.game)
	if p.step, p.offRecord = step.Number, hash != step.Hash; p.offRecord && p.step < s.diverged {
		return wrongHash(step, hash)
	}
	return nil
}

// Seek moves to just after the given step, from the nearest snapshot before it. Use [Info.Nearest]
// to rule out [ErrNoSuchStep]. On any other error the player stays where it had got to.
func (p *Player) Seek(ctx context.Context, step int64) error {
	if info := p.replay.info; step < info.First || step > info.Last {
		return fmt.Errorf("%w: it holds steps %d to %d, not %d", ErrNoSuchStep, info.First, info.Last, step)
	} else if next := info.Nearest(step); next != step {
		return fmt.Errorf("%w: its peer missed step %d, and was back at step %d", ErrNoSuchStep, step, next)
	}
	i := p.replay.segmentAt(step)
	if from := p.replay.timeline[i].checkpointBefore(step); i != p.segment || p.step > step || p.step < from.step {
		if err := p.jump(i, from); err != nil {
			return err
		}
	}
	for p.step < step {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := p.Next(); err != nil {
			return err
		}
	}
	return nil
}

func (p *Player) jump(segment int, to checkpoint) error {
	snapshot, c, err := p.replay.snapshotAt(to)
	if err != nil {
		return err
	}
	game, err := p.def.Restore(p.replay.info.Identity, snapshot)
	if err != nil {
		return err
	}
	p.game, p.step, p.offRecord, p.segment, p.cursor = game, to.step, false, segment, c
	return nil
}
