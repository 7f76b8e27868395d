package bases

import (
	"errors"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/starstep-engine/starstep/state"
)

// Index names a slot of a [Store]: its array's number times the slots in an array, plus its place
// there. A thing keeps its index for life, and a later one may get the same.
type Index int32

// Columns holds the slots of one array, best as one slice for each field of T. Its Describe lists
// those slices with [state.Array].
type Columns[T any] interface {
	state.Describer
	// Get returns what was last set in a slot. It must change nothing.
	Get(slot int) T
	// Set fills a slot. A slot that empties is set to the zero T.
	Set(slot int, thing T)
}

// Layout says how things of one kind are packed.
type Layout[T any] struct {
	// Slots is how many things an array holds. It must be positive.
	Slots int
	// New returns the columns of an empty array, whose slot 0 has the index first.
	New func(first Index, slots int) Columns[T]
}

// Store keeps things in fixed arrays. It opens an array when the others are full, reuses free slots
// and drops empty arrays.
type Store[T any] struct {
	layout  Layout[T]
	arrays  []array[T] // the last is never a dropped one
	count   int
	journal journal
}

// array is one entity to the hash and the snapshot. A dropped one is all zero, and holds its place
// so that the indexes after it stay the same.
type array[T any] struct {
	used    []uint64 // a bit for each slot
	columns Columns[T]
	count   int
	hash    state.Cache
}

// NewStore returns an empty store.
func NewStore[T any](layout Layout[T]) *Store[T] { return &Store[T]{layout: layout} }

// Len returns the number of things.
func (s *Store[T]) Len() int { return s.count }

// Arrays returns the number of arrays.
func (s *Store[T]) Arrays() int {
	open := 0
	for i := range s.arrays {
		open += min(s.arrays[i].count, 1)
	}
	return open
}

// Add puts a thing in the first free slot, and returns its index.
func (s *Store[T]) Add(thing T) Index {
	number := s.arrayWithRoom()
	a := &s.arrays[number]
	word := slices.IndexFunc(a.used, func(w uint64) bool { return w != math.MaxUint64 })
	slot := word*64 + bits.TrailingZeros64(^a.used[word])
	a.used[word] |= 1 << (slot % 64)
	a.count++
	s.count++
	i := s.first(number) + Index(slot)
	a.columns.Set(slot, thing)
	s.changed(i)
	return i
}

// arrayWithRoom returns the number of an array with a free slot, and opens one only if it must.
func (s *Store[T]) arrayWithRoom() int {
	number := len(s.arrays)
	for n := range s.arrays {
		switch count := s.arrays[n].count; {
		case count == 0:
			number = min(number, n)
		case count < s.layout.Slots:
			return n
		}
	}
	if number == len(s.arrays) {
		s.arrays = append(s.arrays, array[T]{})
	}
	s.arrays[number] = array[T]{used: make([]uint64, s.words()), columns: s.layout.New(s.first(number), s.layout.Slots)}
	return number
}

// Get returns the thing at i, and false if the slot is not in use.
func (s *Store[T]) Get(i Index) (thing T, ok bool) {
	a, slot := s.find(i)
	if a == nil {
		return thing, false
	}
	return a.columns.Get(slot), true
}

// Set replaces the thing at i. It does nothing if the slot is not in use.
func (s *Store[T]) Set(i Index, thing T) {
	if a, slot := s.find(i); a != nil {
		a.columns.Set(slot, thing)
		s.changed(i)
	}
}

// Remove frees the slot i, if it is in use.
func (s *Store[T]) Remove(i Index) {
	a, slot := s.find(i)
	if a == nil {
		return
	}
	var nothing T
	a.columns.Set(slot, nothing)
	s.changed(i)
	a.used[slot/64] &^= 1 << (slot % 64)
	s.count--
	if a.count--; a.count == 0 {
		*a = array[T]{}
	}
	for len(s.arrays) > 0 && s.arrays[len(s.arrays)-1].count == 0 {
		s.arrays = s.arrays[:len(s.arrays)-1]
	}
}

// All yields every thing in order of index. The loop may set and remove things.
func (s *Store[T]) All() iter.Seq2[Index, T] {
	return func(yield func(Index, T) bool) {
		for i := Index(0); i < s.end(); i++ {
			if thing, ok := s.Get(i); ok && !yield(i, thing) {
				return
			}
		}
	}
}

// Changes announces the index of each slot that was filled, altered or emptied since a mark, and
// returns the mark to pass next time. It may also announce slots that are the same as before: all
// of them, for the zero mark or one that is far behind. It changes nothing.
func (s *Store[T]) Changes(since Mark, announce func(Index)) Mark {
	return s.journal.replay(since, announce)
}

func (s *Store[T]) changed(i Index) {
	s.arrays[int(i)/s.layout.Slots].hash.Touch()
	s.journal.note(i)
}

// find returns a nil array unless the slot is in use.
func (s *Store[T]) find(i Index) (*array[T], int) {
	if i < 0 || i >= s.end() {
		return nil, 0
	}
	slots := uint32(s.layout.Slots)
	a, slot := &s.arrays[uint32(i)/slots], uint32(i)%slots
	if a.count == 0 || a.used[slot/64]>>(slot%64)&1 == 0 {
		return nil, 0
	}
	return a, int(slot)
}

func (s *Store[T]) first(array int) Index { return Index(array * s.layout.Slots) }

func (s *Store[T]) end() Index { return s.first(len(s.arrays)) }

func (s *Store[T]) words() int { return (s.layout.Slots + 63) / 64 }

var errArray = errors.New("the slots in use do not fit the arrays")

// Describe lists the arrays. On loading it checks them, but not the things in them.
func (s *Store[T]) Describe(v *state.Visitor) {
	if v.Loading() {
		s.load(v)
		return
	}
	state.List(v, "arrays", &s.arrays, func(v *state.Visitor, a *array[T]) { v.Cached("slots", &a.hash, a) })
}

func (a *array[T]) Describe(v *state.Visitor) {
	state.Column(v, "used", &a.used)
	if a.columns != nil {
		v.Group("columns", a.columns)
	}
}

func (s *Store[T]) load(v *state.Visitor) {
	s.arrays, s.count = nil, 0
	number := -1
	state.List(v, "arrays", &s.arrays, func(v *state.Visitor, a *array[T]) {
		number++
		v.Section("slots", func(v *state.Visitor) {
			if state.Column(v, "used", &a.used); len(a.used) == 0 {
				return
			}
			for _, word := range a.used {
				a.count += bits.OnesCount64(word)
			}
			last := s.words() - 1
			if a.count == 0 || len(a.used) != last+1 || last*64+bits.Len64(a.used[last]) > s.layout.Slots ||
				number >= math.MaxInt32/s.layout.Slots {
				v.Fail(errArray)
			}
			a.columns = s.layout.New(s.first(number), s.layout.Slots)
			v.Group("columns", a.columns)
			s.count += a.count
		})
	})
	if len(s.arrays) > 0 && s.arrays[len(s.arrays)-1].count == 0 {
		v.Fail(errArray)
	}
	s.journal.forget(s.end())
}
