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

// splice replaces the game with that of a step, less one hull, and plays on from there.
func (p *peer) splice(step int64) *peer {
	p.game = truth(step)
	p.corrupt().Base(step, state.Hash(p.game), state.Save(p.game))
	return p.play(step + 5)
}

func TestABaseMayNotContradictAStateThatStands(t *testing.T) {
	const contradicts = ": a base snapshot contradicts the simulated state, and no mark accounts for it"
	const hull = "\nhull: 4 != 3"
	played := func() *peer { return newPeer(t).play(30) }
	for name, test := range map[string]struct {
		*peer
		want string
	}{
		"the last step":           {played().splice(30), "step 30" + contradicts + hull},
		"an earlier step":         {played().splice(12), "step 12" + contradicts},
		"a step before a gap":     {played().reload(40).play(45).splice(12), "step 12" + contradicts},
		"another base":            {newPeer(t).reload(40).splice(40), "step 40" + contradicts + hull},
		"the setup":               {newPeer(t).splice(0), "step 0" + contradicts + hull},
		"after a change of host":  {played().mark(lockstep.MarkHostChange, 30).splice(30), "step 30" + contradicts + hull},
		"a rewind of nothing":     {played().mark(lockstep.MarkRewind, 30).splice(30), "step 30" + contradicts + hull},
		"what a rewind left":      {played().mark(lockstep.MarkRewind, 20).splice(20), "<nil>"},
		"a fork that was left":    {played().mark(lockstep.MarkFork, 30).splice(30), "<nil>"},
		"a desync found later":    {played().splice(30).mark(lockstep.MarkDiverged, 31).reload(35), "<nil>"},
		"after a healed desync":   {played().mark(lockstep.MarkDesync, 28).reload(30).play(35).splice(35), "step 35" + contradicts + hull},
		"the same state":          {played().reload(30).reload(12).reload(0), "<nil>"},
		"a step in a gap":         {played().reload(40).splice(35), "<nil>"},
		"a step that was rewound": {played().mark(lockstep.MarkRewind, 20).splice(30), "<nil>"},
		"a marked desync":         {played().mark(lockstep.MarkDiverged, 28).splice(30), "<nil>"},
		"a desync at a base":      {newPeer(t).reload(40).mark(lockstep.MarkDiverged, 40).splice(40), "<nil>"},
		"a desync at the start":   {newPeer(t).mark(lockstep.MarkDiverged, 0).splice(0), "<nil>"},
	} {
		r := test.replay(t)
		for _, deep := range []bool{false, true} {
			if _, err := replays.Verify(t.Context(), definition, r, replays.VerifyOptions{Deep: deep}); fmt.Sprint(err) != test.want {
				t.Errorf("%s: got %q, want %q", name, err, test.want)
			}
		}
	}
}

func TestEveryRewindIsListed(t *testing.T) {
	// By a healed desync, by a mark, with no mark, out of a fork, and by a mark that no base follows.
	got := eventful(t).reload(120).mark(lockstep.MarkFork, 120).splice(120).mark(lockstep.MarkRewind, 122).replay(t).Info().Rewinds
	if fmt.Sprint(got) != "[{53 52} {78 72} {131 120} {120 120} {125 122}]" {
		t.Errorf("got %v", got)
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
