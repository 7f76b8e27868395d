package replays_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
)

// peerAt records the usual match of a game with this step time.
func peerAt(t *testing.T, stepTime time.Duration) (*peer, lockstep.Definition) {
	p, def := &peer{game: truth(0)}, definition
	def.StepTime = stepTime
	p.Recorder = must(replays.NewWriter(&p.file, def.Identity(identity.Setup)))(t)
	return p, def
}

func TestTheDefaultStepTimeIsWrittenInFormat1(t *testing.T) {
	const header = "\x01\x05tally\x04" // the rules, the name, and the setup's length
	for _, stepTime := range []time.Duration{0, lockstep.StepTime} {
		p, _ := peerAt(t, stepTime)
		if file := p.bytes(t); string(file[12:16]) != "\x01\x00\x00\x00" || !bytes.HasPrefix(file[preambleSize+headSize:], []byte(header)) {
			t.Errorf("with a step time of %v the file is %q", stepTime, file)
		}
	}
}

func TestAReplayKeepsItsStepTime(t *testing.T) {
	p, def := peerAt(t, time.Second/60)
	r := p.play(60).replay(t)
	var stripped bytes.Buffer
	if err := replays.Strip(t.Context(), &stripped, r); err != nil {
		t.Fatal(err)
	}
	for _, r := range []*replays.Replay{r, must(read(stripped.Bytes()))(t)} {
		if info := r.Info(); info.Format != 2 || info.Identity.StepTime != def.StepTime {
			t.Errorf("got %+v", info)
		}
		must(replays.Verify(t.Context(), def, r, replays.VerifyOptions{Deep: true}))(t)
	}
	if _, err := replays.NewPlayer(definition, r); !errors.Is(err, lockstep.ErrOtherStepTime) {
		t.Errorf("a game at the default gave %v", err)
	}
	def.Rules++ // which can play both
	if d := must(replays.Diff(t.Context(), def, r, newPeer(t).play(60).replay(t)))(t); d.Cause != replays.PartInSetup {
		t.Errorf("against a replay at the default: %+v", d)
	}
}

func TestAStepTimePastTheLimitsIsNeitherWrittenNorRead(t *testing.T) {
	const want = "the step time is 2s"
	if _, err := replays.NewWriter(new(bytes.Buffer), lockstep.Identity{StepTime: 2 * time.Second}); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("writing gave %v", err)
	}
	p, _ := peerAt(t, time.Second)
	file := p.bytes(t)
	end := chunkEnds(file)[0] - 4
	payload := file[preambleSize+headSize : end]
	binary.PutUvarint(payload, uint64(2*time.Second))
	binary.LittleEndian.PutUint32(file[end:], crc32.ChecksumIEEE(payload))
	if _, err := read(file); !errors.Is(err, replays.ErrDamaged) || !strings.Contains(err.Error(), want) {
		t.Errorf("reading gave %v", err)
	}
}

func TestTheSeekBudgetIsForGameTime(t *testing.T) {
	p, _ := peerAt(t, time.Second/60)
	p.Recorder.(*replays.Writer).SetSeekBudget(600_000)
	offerSeeks(p, 3600, 2000, func(int64) {})
	if spent := p.replay(t).Info().SeekSize; spent < 7800 || spent > 10_000 {
		t.Errorf("a minute took %d bytes of its 10,000", spent)
	}
}
