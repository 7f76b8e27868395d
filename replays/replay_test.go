package replays_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

const (
	preambleSize = 16
	headSize     = 17
)

// chunkEnds returns the offset after each whole chunk, by the layout in the manual.
func chunkEnds(file []byte) (ends []int) {
	for at := int64(preambleSize); at+headSize <= int64(len(file)); {
		if at += headSize + int64(binary.LittleEndian.Uint32(file[at+9:])) + 4; at <= int64(len(file)) {
			ends = append(ends, int(at))
		}
	}
	return ends
}

func TestInfoTellsTheStory(t *testing.T) {
	got := eventful(t).replay(t).Info()
	want := replays.Info{
		Format: 1, Identity: identity, First: 12, Last: 131, Hash: state.Hash(truth(131)), Complete: true,
		Gaps:    []replays.Gap{{After: 72, Resume: 74}, {After: 90, Resume: 104}},
		Rewinds: []replays.Rewind{{From: 53, To: 52}, {From: 78, To: 72}},
		Bases:   []int64{12, 52, 74, 104},
		Marks: []lockstep.Mark{
			{Kind: lockstep.MarkDiverged, Step: 40}, {Kind: lockstep.MarkRewind, Step: 72}, {Kind: lockstep.MarkHostChange, Step: 72},
		},
		SeekSnapshots: 5, Size: got.Size, SeekSize: got.SeekSize,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestStepsLeaveOutWhatWasUndone(t *testing.T) {
	count := 0
	for step, err := range eventful(t).replay(t).Steps() {
		if count++; err != nil || !cmp.Equal(step.Entries, entriesOf(step.Number)) {
			t.Errorf("got %+v, %v", step, err)
		}
	}
	if want := 72 - 12 + 90 - 74 + 131 - 104; count != want {
		t.Errorf("got %d steps, want %d", count, want)
	}
}

func TestAReplayCutAtAnyBytePlaysToItsLastWholeChunk(t *testing.T) {
	file := newPeer(t).play(31).reload(36).play(58).bytes(t)
	ends := chunkEnds(file)
	lasts := []int64{0, 10, 20, 25, 25, 31, 36, 46, 50, 50, 58, 58} // after each chunk
	if len(ends) != len(lasts) {
		t.Fatalf("the file has %d chunks", len(ends))
	}
	for size := range len(file) {
		r, err := read(file[:size])
		whole, _ := slices.BinarySearch(ends, size+1)
		if whole == 0 {
			if !errors.Is(err, replays.ErrDamaged) && !errors.Is(err, replays.ErrNotReplay) {
				t.Fatalf("a header cut at byte %d gave %v", size, err)
			}
			continue
		}
		info := must(r, err)(t).Info()
		hash := must(replays.Verify(t.Context(), definition, r, replays.VerifyOptions{}))(t)
		if last := lasts[whole-1]; info.Complete || info.Last != last || hash != state.Hash(truth(last)) {
			t.Fatalf("cut at byte %d: %+v, want it to end at step %d", size, info, last)
		}
	}
}

func TestDamageAtAnyByteIsAnErrorThatGivesItsPlace(t *testing.T) {
	file := eventful(t).bytes(t)
	starts := append([]int{preambleSize}, chunkEnds(file)...)
	for at := range file {
		damaged := bytes.Clone(file)
		damaged[at] ^= 1 << (at % 8)
		_, err := read(damaged)
		if err == nil {
			t.Fatalf("damage at byte %d went unseen", at)
		}
		if chunk, _ := slices.BinarySearch(starts, at+1); chunk > 0 {
			if place := fmt.Sprintf("at byte %d,", starts[chunk-1]); !errors.Is(err, replays.ErrDamaged) || !strings.Contains(err.Error(), place) {
				t.Fatalf("damage at byte %d gave %q, want %q", at, err, place)
			}
		}
	}
}

func TestWholeChunksOutOfPlaceAreDamage(t *testing.T) {
	file := newPeer(t).play(20).bytes(t)
	ends := chunkEnds(file)
	for name, damaged := range map[string][]byte{
		"first steps lost": slices.Concat(file[:ends[0]], file[ends[1]:]),
		"last steps lost":  slices.Concat(file[:ends[1]], file[ends[2]:]),
		"steps doubled":    slices.Concat(file[:ends[1]], file[ends[0]:]),
		"two replays":      slices.Concat(file, file),
	} {
		if _, err := read(damaged); !errors.Is(err, replays.ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAReplayFromANewerReleaseNamesBothVersions(t *testing.T) {
	file := newPeer(t).bytes(t)
	file[12] = 9
	if _, err := read(file); !errors.Is(err, replays.ErrNewerFormat) || !strings.Contains(err.Error(), "format 9, and this program reads up to format 2") {
		t.Errorf("a newer format gave %v", err)
	}

	var newer bytes.Buffer
	must(replays.NewWriter(&newer, lockstep.Identity{Game: "tally", Rules: 2}))(t)
	if _, err := replays.NewPlayer(definition, must(read(newer.Bytes()))(t)); !errors.Is(err, lockstep.ErrOtherRules) {
		t.Errorf("newer rules gave %v", err)
	}
}

func TestAWriterRefusesStepsOutOfOrder(t *testing.T) {
	w := must(replays.NewWriter(new(bytes.Buffer), identity))(t)
	w.Step(2, nil, 0)
	if err := w.Close(); err == nil || !strings.Contains(err.Error(), "step 2 was recorded after step 0") {
		t.Errorf("got %v", err)
	}
}

func TestOrderingTheSameFleetAgainCostsLittle(t *testing.T) {
	fleet := make([]byte, 1250) // as random as 10,000 ships picked from a crowd
	must(rand.NewChaCha8([32]byte{}).Read(fleet))(t)
	p := newPeer(t)
	const orders = 240
	for range orders {
		p.step(lockstep.Entry{Kind: lockstep.Command, Data: fleet}).step().step().step().step()
	}
	var stripped bytes.Buffer
	if err := replays.Strip(t.Context(), &stripped, p.replay(t)); err != nil {
		t.Fatal(err)
	}
	must(replays.Verify(t.Context(), definition, must(read(stripped.Bytes()))(t), replays.VerifyOptions{}))(t)
	if each := stripped.Len() / orders; each > len(fleet)/10 {
		t.Errorf("each order takes %d bytes", each)
	}
}

func TestStrippingAndRebuildingGiveTheSameFile(t *testing.T) {
	file := newPeer(t).play(31).mark(lockstep.MarkFork, 31).reload(36).play(80).bytes(t)
	for _, file := range [][]byte{file, file[:chunkEnds(file)[11]]} {
		var stripped, rebuilt bytes.Buffer
		err := replays.Strip(t.Context(), &stripped, must(read(file))(t))
		r := must(read(stripped.Bytes()))(t)
		if err := errors.Join(err, replays.Rebuild(t.Context(), &rebuilt, definition, r, 25, nil)); err != nil {
			t.Fatal(err)
		}
		if r.Info().SeekSnapshots != 0 || !bytes.Equal(file, rebuilt.Bytes()) {
			t.Errorf("stripped: %+v; %d bytes became %d", r.Info(), len(file), rebuilt.Len())
		}
	}
}

// FuzzRead mends the checksums, so that the fuzzer gets past them.
func FuzzRead(f *testing.F) {
	f.Add(eventful(f).bytes(f))
	f.Add(newPeer(f).play(26).bytes(f))
	f.Fuzz(func(t *testing.T, file []byte) {
		file = bytes.Clone(file)
		start := preambleSize
		for _, end := range chunkEnds(file) {
			for _, part := range [][]byte{file[start : start+headSize], file[start+headSize : end]} {
				binary.LittleEndian.PutUint32(part[len(part)-4:], crc32.ChecksumIEEE(part[:len(part)-4]))
			}
			start = end
		}
		r, err := read(file)
		if err != nil {
			return
		}
		_, _ = replays.Diff(t.Context(), definition, r, eventful(t).replay(t))
		if _, err := replays.Verify(t.Context(), definition, r, replays.VerifyOptions{}); err != nil {
			return
		}
		p := must(replays.NewPlayer(definition, r))(t)
		if last := r.Info().Last; p.Seek(t.Context(), last) != nil || p.Step() != last {
			t.Fatalf("it verifies, but does not play to step %d", last)
		}
	})
}
