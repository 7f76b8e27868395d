package state_test

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/starstep-engine/starstep/state"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// world has a field of every kind.
type world struct {
	Tick    int64
	Tiny    int8
	Seed    uint64
	Paused  bool
	Name    string
	Slots   [3]uint16
	Convoys []convoy
	Ships   ships
	cache   state.Cache
}

type convoy struct {
	Due   int32
	Cargo []int64
}

type ships struct {
	ID   []uint32
	Hull []int16
}

var errRagged = errors.New("the columns are ragged")

func (s *ships) Describe(v *state.Visitor) {
	v.Key("id")
	state.Column(v, "id", &s.ID)
	state.Column(v, "hull", &s.Hull)
	if v.Loading() && len(s.ID) != len(s.Hull) {
		v.Fail(errRagged)
	}
}

func (w *world) Describe(v *state.Visitor) {
	state.Int(v, "tick", &w.Tick)
	state.Int(v, "tiny", &w.Tiny)
	state.Int(v, "seed", &w.Seed)
	v.Bool("paused", &w.Paused)
	v.String("name", &w.Name)
	state.Array(v, "slots", w.Slots[:])
	state.List(v, "convoys", &w.Convoys, func(v *state.Visitor, c *convoy) {
		state.Int(v, "due", &c.Due)
		state.Column(v, "cargo", &c.Cargo)
	})
	v.Section("planets", func(v *state.Visitor) { v.Cached("Aster", &w.cache, &w.Ships) })
}

type describe func(*state.Visitor)

func (d describe) Describe(v *state.Visitor) { d(v) }

func sample() *world {
	return &world{
		Tick: -3, Tiny: -128, Seed: 1 << 63, Paused: true, Name: "Añ", Slots: [3]uint16{0, 258},
		Convoys: []convoy{{}, {Due: 9, Cargo: []int64{-2}}},
		Ships:   ships{ID: []uint32{16, 17}, Hull: []int16{-1, 400}},
	}
}

func drawWorld(t *rapid.T) *world {
	w := rapid.Make[world]().Draw(t, "world")
	rows := min(len(w.Ships.ID), len(w.Ships.Hull))
	w.Ships, w.cache = ships{w.Ships.ID[:rows], w.Ships.Hull[:rows]}, state.Cache{}
	return &w
}

var sameWorld = cmp.Options{cmpopts.IgnoreUnexported(world{}), cmpopts.EquateEmpty()}

// The expected hash is built from docs/replay-format.md alone, and the bytes are spelled out, so
// neither can drift or differ between machines.
func TestHashAndSnapshotFollowTheManual(t *testing.T) {
	mix := func(x uint64) uint64 {
		x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		return x ^ x>>31
	}
	term := func(key, value uint64) uint64 { return mix(mix(value) * (key | 1)) }
	xx := xxhash.Sum64String
	convoy := term(xx("due"), 9) + term(xx("cargo"), xx("\xfe\xff\xff\xff\xff\xff\xff\xff"))
	aster := term(xx("id"), xx("\x10\x00\x00\x00\x11\x00\x00\x00")) + term(xx("hull"), xx("\xff\xff\x90\x01"))
	want := term(xx("tick"), 1<<64-3) + term(xx("tiny"), 1<<64-128) + term(xx("seed"), 1<<63) + term(xx("paused"), 1) +
		term(xx("name"), xx("Añ")) + term(xx("slots"), xx("\x00\x00\x02\x01")) +
		term(xx("convoys"), 2+term(2*1+1, convoy)) + term(xx("planets"), term(xx("Aster"), aster))
	if got := state.Hash(sample()); got != want {
		t.Errorf("the hash is %016x, want %016x", got, want)
	}

	body := func(s string) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(len(s)))) + s }
	snapshot := "\x01" + body("\x02\x04tick\x05"+"\x02\x04tiny\xff\x01"+"\x01\x04seed\x80\x80\x80\x80\x80\x80\x80\x80\x80\x01"+
		"\x01\x06paused\x01"+"\x03\x04name"+body("Añ")+"\x21\x05slots"+body("\x00\x00\x02\x01")+
		"\x05\x07convoys"+body(body("")+body("\x02\x03due\x12"+"\x17\x05cargo"+body("\xfe\xff\xff\xff\xff\xff\xff\xff")))+
		"\x04\x07planets"+body("\x04\x05Aster"+body("\x06\x00"+body("id")+
		"\x12\x02id"+body("\x10\x00\x00\x00\x11\x00\x00\x00")+"\x15\x04hull"+body("\xff\xff\x90\x01"))))
	if diff := cmp.Diff(hex.Dump([]byte(snapshot)), hex.Dump(state.Save(sample()))); diff != "" {
		t.Error(diff)
	}
}

func TestLoadingReplacesEverything(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		saved, target := drawWorld(t), drawWorld(t)
		state.Hash(target) // warms its cache
		snapshot := state.Save(saved)
		if err := state.Load(target, snapshot); err != nil {
			t.Fatal(err)
		}
		clear(snapshot)
		if diff := cmp.Diff(saved, target, sameWorld); diff != "" {
			t.Fatal(diff)
		}
		if state.Hash(target) != state.HashAfresh(saved) {
			t.Fatal("the hashes differ")
		}
	})
}

func TestHashAndDiffAgreeOnWhatIsEqual(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := drawWorld(t), drawWorld(t)
		differences, err := state.Diff(state.Save(a), state.Save(b), 0)
		equal := cmp.Equal(a, b, sameWorld)
		if err != nil || equal != (len(differences) == 0) || equal != (state.Hash(a) == state.Hash(b)) {
			t.Fatalf("equal: %v, differences: %v, %v", equal, differences, err)
		}
	})
}

func TestChangingAnyOneFieldChangesTheHash(t *testing.T) {
	w := sample()
	hash, snapshot := state.Hash(w), state.Save(w)
	var paths []string
	for n := 0; ; n++ {
		path, ok := state.Flip(w, n)
		if !ok {
			break
		}
		paths = append(paths, path)
		if differences, _ := state.Diff(snapshot, state.Save(w), 0); state.Hash(w) == hash || len(differences) == 0 {
			t.Errorf("a change to %s went unseen", path)
		}
		if state.Flip(w, n); state.Hash(w) != hash {
			t.Errorf("flipping %s again did not undo the change", path)
		}
	}
	want := []string{"tick", "tiny", "seed", "paused", "name", "slots", "convoys[0]/due", "convoys[1]/due",
		"convoys[1]/cargo", "planets/Aster/id", "planets/Aster/hull"}
	if !slices.Equal(paths, want) {
		t.Errorf("got the fields %q", paths)
	}
}

func TestALaterReleaseCanAddAndReorderFields(t *testing.T) {
	var a, b int32 = 1, 2
	old := describe(func(v *state.Visitor) {
		state.Int(v, "a", &a)
		state.Int(v, "b", &b)
	})
	added := sample()
	later := describe(func(v *state.Visitor) {
		state.Int(v, "b", &b)
		v.Group("added", added)
		state.Int(v, "a", &a)
	})
	hash, snapshot := state.Hash(old), state.Save(old)
	a, b = 0, 0
	if err := state.Load(later, snapshot); err != nil || state.Hash(later) != hash {
		t.Errorf("the hash changed, or: %v", err)
	}
	if a, b = b, a; state.Hash(later) == hash {
		t.Error("two fields swapped values, and the hash is the same")
	}
}

func TestACacheHoldsUntilItIsTouched(t *testing.T) {
	w := sample()
	before := state.Hash(w)
	w.Ships.Hull[0]++
	if path, _ := state.FindStale(w); state.HashAfresh(w) == before || state.Hash(w) != before || path != "planets/Aster" {
		t.Errorf("the cache was not used, or was not found stale: %q", path)
	}
	new(state.Hasher).Refresh(&w.cache, &w.Ships)
	if _, stale := state.FindStale(w); stale || state.Hash(w) != state.HashAfresh(w) {
		t.Error("the cache was not refreshed")
	}
	w.Ships.Hull[0]--
	if w.cache.Touch(); state.Hash(w) != before {
		t.Error("the cache was used after a touch")
	}
}

func TestOutlineListsTheUpperGroups(t *testing.T) {
	w := sample()
	var h state.Hasher
	for range 2 { // with a stale cache, then a fresh one
		hash, branches := h.Outline(w, nil)
		var paths []string
		for _, b := range branches {
			paths = append(paths, b.Path())
		}
		if want := []string{"convoys[0]", "convoys[1]", "convoys", "planets/Aster", "planets"}; !slices.Equal(paths, want) {
			t.Fatalf("got %q", paths)
		}
		if hash != state.HashAfresh(w) || branches[3].Hash != state.Hash(&w.Ships) {
			t.Error("a hash is wrong")
		}
	}
}

func TestAWarmHasherAllocatesNothing(t *testing.T) {
	w := sample()
	var h state.Hasher
	var branches []state.Branch
	if n := testing.AllocsPerRun(10, func() {
		w.cache.Touch()
		_, branches = h.Outline(w, branches[:0])
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestDiffNamesTheField(t *testing.T) {
	for want, change := range map[string]func(*world){
		"tick: -3 != 0":                           func(w *world) { w.Tick = 0 },
		"seed: 9223372036854775808 != 1":          func(w *world) { w.Seed = 1 },
		`name: "Añ" != "\x1b"`:                    func(w *world) { w.Name = "\x1b" },
		"slots[2]: 0 != 7":                        func(w *world) { w.Slots[2] = 7 },
		"convoys[1]: present != absent":           func(w *world) { w.Convoys = w.Convoys[:1] },
		"convoys[0]/cargo[0]: absent != 0":        func(w *world) { w.Convoys[0].Cargo = []int64{0} },
		"planets/Aster[id=16]/hull: -1 != 5":      func(w *world) { w.Ships = ships{[]uint32{17, 16}, []int16{400, 5}} },
		"planets/Aster[id=16]: present != absent": func(w *world) { w.Ships = ships{[]uint32{17}, []int16{400}} },
		"planets/Aster[id=3]: absent != present":  func(w *world) { w.Ships = ships{[]uint32{3, 16, 17}, []int16{0, -1, 400}} },
		"planets/Aster/id[0]: 16 != 17":           func(w *world) { w.Ships = ships{[]uint32{17, 16}, []int16{400, -1}} },
	} {
		w := sample()
		change(w)
		if got, err := state.Diff(state.Save(sample()), state.Save(w), 1); err != nil || len(got) != 1 || got[0].String() != want {
			t.Errorf("got %v, %v; want %s", got, err, want)
		}
	}
}

func TestABadSnapshotIsRefusedWithItsCause(t *testing.T) {
	wide, two, long := int32(300), uint8(2), []uint16{1, 2, 3, 4}
	ragged := sample()
	ragged.Ships.ID = nil
	for want, snapshot := range map[string][]byte{
		"it is empty":                      nil,
		"it has format 2":                  {2},
		"its length is wrong":              state.Save(sample())[:40],
		"planets/Aster: the columns are":   state.Save(ragged),
		"tiny: the value is out of range":  state.Save(describe(func(v *state.Visitor) { state.Int(v, "tiny", &wide) })),
		"paused: the value is out of":      state.Save(describe(func(v *state.Visitor) { state.Int(v, "paused", &two) })),
		"slots: the value is out of range": state.Save(describe(func(v *state.Visitor) { state.Array(v, "slots", long) })),
		"name: the field has another type": state.Save(describe(func(v *state.Visitor) { state.Int(v, "name", &wide) })),
		`knows no field "mines"`:           state.Save(describe(func(v *state.Visitor) { state.Int(v, "mines", &wide) })),
		`two fields are named "tick"`: state.Save(describe(func(v *state.Visitor) {
			state.Int(v, "tick", &wide)
			state.Int(v, "tick", &wide)
		})),
	} {
		if err := state.Load(new(world), snapshot); !errors.Is(err, state.ErrBadSnapshot) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := state.Load(new(world), state.Save(ragged)); !errors.Is(err, errRagged) {
		t.Errorf("the cause was lost: %v", err)
	}
}

func TestAnEmptyColumnDoesNotTakeOneThatIsNamedAsItsSecond(t *testing.T) {
	columns := func(first, other *[]int32) state.Describer {
		return describe(func(v *state.Visitor) {
			state.Column(v, "Ada", first)
			state.Column(v, "Ada (2)", other)
		})
	}
	var first, other []int32
	err := state.Load(columns(&first, &other), state.Save(columns(new([]int32), &[]int32{7})))
	if err != nil || len(first) != 0 || !slices.Equal(other, []int32{7}) {
		t.Errorf("loaded %v and %v, with the error %v", first, other, err)
	}
}

type tree struct{ branches []tree }

func (t *tree) Describe(v *state.Visitor) {
	state.List(v, "branches", &t.branches, func(v *state.Visitor, t *tree) { t.Describe(v) })
}

func TestNestingIsLimited(t *testing.T) {
	nested := func(depth int) []byte {
		var deep tree
		for range depth {
			deep = tree{[]tree{deep}}
		}
		return state.Save(&deep)
	}
	_, err := state.Diff(nested(100), nested(101), 0)
	if !errors.Is(err, state.ErrBadSnapshot) || !errors.Is(state.Load(new(tree), nested(100)), state.ErrBadSnapshot) {
		t.Error("100 levels were accepted")
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(state.Save(sample()))
	f.Fuzz(func(t *testing.T, snapshot []byte) {
		if _, err := state.Diff(state.Save(sample()), snapshot, 0); err != nil && !errors.Is(err, state.ErrBadSnapshot) {
			t.Fatal(err)
		}
		var w, again world
		if state.Load(&w, snapshot) != nil {
			return
		}
		if err := state.Load(&again, state.Save(&w)); err != nil || state.Hash(&w) != state.Hash(&again) {
			t.Fatalf("what loaded does not survive saving: %v", err)
		}
	})
}

func BenchmarkCachedGroup(b *testing.B) {
	w := sample()
	var h state.Hasher
	d := describe(func(v *state.Visitor) {
		for range b.N {
			v.Cached("Aster", &w.cache, &w.Ships)
		}
	})
	h.Sum(d)
}

type longColumns struct{ a, b, short, nested []int32 }

func (c *longColumns) Describe(v *state.Visitor) {
	v.Together(func() {
		state.LongColumn(v, "a", &c.a)
		v.Section("inner", func(v *state.Visitor) { v.Together(func() { state.LongColumn(v, "nested", &c.nested) }) })
		state.LongColumn(v, "short", &c.short)
		state.LongColumn(v, "b", &c.b)
	})
}

func TestSpreadingColumnsChangesNoHash(t *testing.T) {
	long := func(value int32) []int32 { return slices.Repeat([]int32{value}, 10_000) }
	columns, spread := &longColumns{long(1), long(2), []int32{3}, long(4)}, 0
	var h state.Hasher
	h.Spread(func(jobs int, do func(worker, job int)) {
		for spread += jobs; jobs > 0; jobs-- {
			do(0, jobs-1)
		}
	})
	for range 2 {
		if got, want := h.Sum(columns), state.Hash(columns); got != want {
			t.Errorf("got %x, want %x", got, want)
		}
		columns.b[9]++
	}
	if littleEndian := binary.NativeEndian.Uint16([]byte{1, 0}) == 1; littleEndian && spread != 4 {
		t.Errorf("%d columns were spread, want 4", spread)
	}
}
