package state

import (
	"strconv"
	"strings"
)

// Describer is anything that has state.
type Describer interface {
	// Describe lists every field that can affect the future, each under a name that is unique in
	// its group. Unless v is loading, Describe must change nothing.
	Describe(v *Visitor)
}

// Integer is the types that state is made of. It leaves out int, whose width differs between
// machines.
type Integer interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64
}

type task uint8

const (
	hashing  task = iota // with caches
	auditing             // hashing without them
	saving
	loading
	flipping
)

// Visitor is what a [Describer] lists its fields to. It hashes, saves or loads them.
type Visitor struct {
	task task
	path []segment // the open groups; not kept while hashing

	sum       uint64 // hashing, auditing: the terms of the open group so far
	depth     int    // hashing: how many groups are open
	outline   bool   // hashing: whether branches are wanted
	branches  []Branch
	swapped   []byte     // hashing, auditing: a column's bytes on a big-endian CPU
	spreading *spreading // hashing: or nil

	out    []byte           // saving
	unread map[string]field // loading: what is left of the open group
	skip   int              // flipping: the fields to pass before the one to change
	found  string           // auditing, flipping: the path of the answer
}

// segment names a group within its parent: by name, or by index in a list.
type segment struct {
	name  string
	index int // -1 unless an element
}

func named(name string) segment { return segment{name, -1} }

// pathTo returns the path of a field in the open group, or of the group itself for no name.
func (v *Visitor) pathTo(name string) string {
	var path string
	for _, s := range v.path {
		path = s.under(path)
	}
	return strings.TrimSuffix(join(path, name), "/")
}

func (s segment) under(parent string) string {
	if s.index >= 0 {
		return parent + "[" + strconv.Itoa(s.index) + "]"
	}
	return join(parent, s.name)
}

func join(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "/" + name
}

// Int describes one integer.
func Int[T Integer](v *Visitor, name string, p *T) {
	switch v.task {
	case hashing, auditing:
		v.add(name, uint64(*p))
	case saving:
		v.saveInt(name, intTag[T](), uint64(*p))
	case loading:
		value := v.take(name, intTag[T]()).value
		if *p = T(value); uint64(*p) != value {
			v.failAt(name, errRange)
		}
	case flipping:
		if v.chosen(name) {
			*p ^= 1
		}
	}
}

// Bool describes a truth value. It is hashed and saved as the integer 0 or 1.
func (v *Visitor) Bool(name string, p *bool) {
	var n uint8
	if *p {
		n = 1
	}
	Int(v, name, &n)
	if n > 1 {
		v.failAt(name, errRange)
	}
	if *p != (n == 1) {
		*p = n == 1
	}
}

// String describes a string.
func (v *Visitor) String(name string, p *string) {
	switch v.task {
	case hashing, auditing:
		v.add(name, hashString(*p))
	case saving:
		v.saveBytes(name, tagString, []byte(*p))
	case loading:
		*p = string(v.take(name, tagString).body)
	case flipping:
		if *p != "" && v.chosen(name) {
			*p = string([]byte{(*p)[0] ^ 1}) + (*p)[1:]
		}
	}
}

// Column describes a slice of integers whose length is part of the state. It is the fastest way to
// hold many values. Loading reuses the slice's capacity.
//
// Two columns of a group may share a name, if their types differ or the first is never empty alone.
func Column[T Integer](v *Visitor, name string, p *[]T) {
	if v.task != loading {
		visitIntegers(v, name, tagColumn, *p)
		return
	}
	body := v.take(name, tagColumn|layout[T]()).body
	*p = resize(*p, len(body)/width[T]())
	decodeIntegers(*p, body)
}

// Array describes a slice of integers whose length is fixed. Zeros at its end count as unused.
func Array[T Integer](v *Visitor, name string, s []T) {
	switch v.task {
	case loading:
		body := v.take(name, tagArray|layout[T]()).body
		used := len(body) / width[T]()
		if used > len(s) {
			v.failAt(name, errRange)
		}
		decodeIntegers(s[:used], body)
		clear(s[used:])
		return
	case hashing, auditing, saving:
		for len(s) > 0 && s[len(s)-1] == 0 {
			s = s[:len(s)-1]
		}
	case flipping:
	}
	visitIntegers(v, name, tagArray, s)
}

func visitIntegers[T Integer](v *Visitor, name string, shape tag, s []T) {
	if len(s) == 0 {
		return
	}
	switch v.task {
	case hashing, auditing:
		v.add(name, hashBytes(littleEndian(s, &v.swapped)))
	case saving:
		v.saveBytes(name, shape|layout[T](), littleEndian(s, &v.swapped))
	case flipping:
		if v.chosen(name) {
			s[len(s)-1] ^= 1
		}
	case loading:
	}
}

// List describes a slice of anything, by calling each for every element. Loading resizes the slice
// first: elements that were there stay, and new ones are zero.
func List[T any](v *Visitor, name string, p *[]T, each func(*Visitor, *T)) {
	if v.task == loading {
		loadList(v, name, p, each)
		return
	}
	if len(*p) == 0 {
		return
	}
	list := v.open(named(name), tagList)
	v.sum = uint64(len(*p))
	for i := range *p {
		element := v.open(segment{index: i}, tagGroup)
		each(v, &(*p)[i])
		v.close(element)
	}
	v.close(list)
}

// Group describes d as a part of the state with a name of its own.
func (v *Visitor) Group(name string, d Describer) {
	group := v.open(named(name), tagGroup)
	d.Describe(v)
	v.close(group)
}

// Section is [Visitor.Group] for fields that have no type of their own.
func (v *Visitor) Section(name string, describe func(*Visitor)) {
	group := v.open(named(name), tagGroup)
	describe(v)
	v.close(group)
}

// Cached is [Visitor.Group], but d is hashed again only after [Cache.Touch]. Hash and snapshot are
// the same as without the cache.
func (v *Visitor) Cached(name string, c *Cache, d Describer) {
	if v.task == hashing && c.fresh {
		v.addGroup(named(name), c.hash)
		return
	}
	group := v.open(named(name), tagGroup)
	outline := v.outline
	v.outline = false // or the branches would depend on which caches are fresh
	d.Describe(v)
	v.outline = outline
	switch v.task {
	case hashing:
		*c = Cache{hash: v.sum, fresh: true}
	case auditing:
		if c.fresh && c.hash != v.sum && v.found == "" {
			v.found = v.pathTo("")
		}
	case loading, flipping:
		c.Touch()
	case saving:
	}
	v.close(group)
}

// Key says that the columns of the open group form rows, which the named column tells apart. [Diff]
// then matches rows by that column, whatever their order. The hash is unaffected.
func (v *Visitor) Key(column string) {
	if v.task == saving {
		v.saveBytes("", tagKey, []byte(column))
	}
}

// Loading reports whether a snapshot is being loaded. After listing its fields, Describe should then
// check them, since a snapshot can come from anyone, and drop what it has cached.
func (v *Visitor) Loading() bool { return v.task == loading }

// frame is what a group's parent needs back when the group closes.
type frame struct {
	segment segment
	sum     uint64
	start   int // saving: where the group's field begins
	body    int // saving: where its contents begin
	unread  map[string]field
}

func (v *Visitor) open(s segment, kind tag) frame {
	f := frame{segment: s, sum: v.sum}
	v.sum = 0
	switch v.task {
	case hashing:
		v.depth++
		return f
	case saving:
		f.start, f.body = len(v.out), v.saveOpen(s, kind)
	case loading:
		return v.loadOpen(s, v.take(s.name, kind).body)
	case auditing, flipping:
	}
	v.path = append(v.path, s)
	return f
}

func (v *Visitor) close(f frame) {
	hash := v.sum
	v.sum = f.sum
	switch v.task {
	case hashing:
		v.depth--
		v.addGroup(f.segment, hash)
		return
	case auditing:
		v.addGroup(f.segment, hash)
	case saving:
		v.saveClose(f)
	case loading:
		v.checkAllRead()
		v.unread = f.unread
	case flipping:
	}
	v.path = v.path[:len(v.path)-1]
}
