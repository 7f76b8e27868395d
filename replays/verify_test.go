package replays_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

func mismatchOf(t *testing.T, err error) (m *replays.Mismatch) {
	t.Helper()
	if !errors.As(err, &m) {
		t.Fatalf("got %v, want a mismatch", err)
	}
	return m
}

func TestAnEventfulReplayVerifies(t *testing.T) {
	for _, deep := range []bool{false, true} {
		r, steps := eventful(t).replay(t), int64(0)
		hash := must(replays.Verify(t.Context(), definition, r, replays.VerifyOptions{Deep: deep, Progress: func() { steps++ }}))(t)
		if want := int64(53 - 12 + 78 - 52 + 90 - 74 + 131 - 104); hash != state.Hash(truth(131)) || steps != want {
			t.Errorf("got the hash %x after %d steps, want %d steps", hash, steps, want)
		}
	}
}

func TestVerifyNamesTheFirstStepThatIsWrong(t *testing.T) {
	wrongSeek, wrongBase := newPeer(t).play(8), newPeer(t).play(8)
	wrongSeek.SeekPoint(8, state.Save(&tally{steps: 8, sum: truth(8).sum, hull: 1}))
	wrongBase.Base(9, 1, state.Save(truth(9)))
	for want, p := range map[string]*peer{
		"step 6: the hash is":                                                newPeer(t).play(5).corrupt().play(9),
		"step 25 (simulated != recorded):\nhull: 4 != 3":                     newPeer(t).play(5).corrupt().play(60),
		"step 21: the hash is":                                               newPeer(t).play(5).reload(20).corrupt().play(30),
		"step 3: the hash is":                                                newPeer(t).play(2).corrupt().play(9).mark(lockstep.MarkDiverged, 4).reload(9),
		"step 4: the hash is":                                                newPeer(t).play(3).corrupt().play(9).mark(lockstep.MarkDesync, 5).reload(9),
		"step 4: the peer diverged, and the desync was never healed":         newPeer(t).play(3).corrupt().play(9).mark(lockstep.MarkDiverged, 4),
		"step 8: the seek snapshot is not the simulated state\nhull: 4 != 1": wrongSeek,
		"step 9: the hash is":                                                wrongBase,
	} {
		_, err := replays.Verify(t.Context(), definition, p.replay(t), replays.VerifyOptions{})
		if !strings.Contains(mismatchOf(t, err).Error(), want) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestDeepNamesTheVariantAndField(t *testing.T) {
	variant := replays.Variant{Name: "on 8 workers", Definition: tallyWith(func(g *tally) { g.hull -= int32(g.steps / 60) })}
	_, err := replays.Verify(t.Context(), definition, eventful(t).replay(t), replays.VerifyOptions{Deep: true, Variants: []replays.Variant{variant}})
	if want := "step 60: the game differs when run on 8 workers\nhull: 4 != 3"; mismatchOf(t, err).Error() != want {
		t.Errorf("got %q", err)
	}
}

func TestDiff(t *testing.T) {
	other := &peer{game: &tally{hull: 5}}
	other.Recorder = must(replays.NewWriter(&other.file, definition.Identity([]byte("five!"))))(t)
	usual := newPeer(t).play(100).replay(t)
	for want, p := range map[string]*peer{
		`"" at 0 after 60, fields at 0: []`:                       newPeer(t).play(60),
		`"" at 0 after 30, fields at 0: []`:                       newPeer(t).reload(70).play(140),
		`"setup" at 0 after 0, fields at 0: [hull: 4 != 5]`:       other.play(5),
		`"commands" at 2 after 1, fields at 2: [sum: 0 != 32674]`: newPeer(t).play(1).step(lockstep.Entry{Kind: lockstep.Leave}).play(30),
		`"state" at 40 after 27, fields at 50: [hull: 4 != 3]`:    eventful(t),
		`"state" at 11 after 10, fields at 25: [hull: 4 != 3]`:    newPeer(t).play(10).corrupt().play(30),
		`"state" at 11 after 10, fields at 0: []`:                 newPeer(t).play(10).corrupt().play(20),
	} {
		d := must(replays.Diff(t.Context(), definition, usual, p.replay(t)))(t)
		if got := fmt.Sprintf("%q at %d after %d, fields at %d: %v", d.Cause, d.Step, d.Agreed, d.FieldsStep, d.Fields); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if _, err := replays.Diff(t.Context(), definition, usual, newPeer(t).reload(200).play(210).replay(t)); !errors.Is(err, replays.ErrNoSuchStep) {
		t.Errorf("with no step in common: %v", err)
	}
}

func TestDiffNamesTheFieldWhicheverSideWonTheVote(t *testing.T) {
	rightWinner, wrongLoser := newPeer(t).play(12), newPeer(t).play(9).corrupt().play(11)
	wrongLoser.SeekPoint(11, state.Save(wrongLoser.game))
	wrongWinner, rightLoser := newPeer(t).play(9).corrupt().play(12), newPeer(t).play(13)
	wrongWinner.mark(lockstep.MarkDesync, 10).Base(12, state.Hash(wrongWinner.game), state.Save(wrongWinner.game))

	for step, sides := range map[int64][2]*peer{
		11: {rightWinner.mark(lockstep.MarkDesync, 10).reload(12), wrongLoser.mark(lockstep.MarkDiverged, 10).reload(12)},
		12: {rightLoser.mark(lockstep.MarkDiverged, 10), wrongWinner},
	} {
		d := must(replays.Diff(t.Context(), definition, sides[0].replay(t), sides[1].replay(t)))(t)
		if d.Step != 10 || d.FieldsStep != step || fmt.Sprint(d.Fields) != "[hull: 4 != 3]" {
			t.Errorf("got %+v, want the hull after step %d", d, step)
		}
	}
}
