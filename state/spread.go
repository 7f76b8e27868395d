package state

// spreadBytes is how long a column must be for another worker to be worth its while.
const spreadBytes = 16 << 10

// spreading is the long columns of a [Visitor.Together], which are hashed side by side when it ends.
type spreading struct {
	each    func(jobs int, do func(worker, job int))
	open    bool
	depth   int // of the group that they are in
	columns []longColumn
	hash    func(worker, job int) // made once, since making it allocates
}

type longColumn struct {
	name  string
	bytes []byte
	hash  uint64
}

// Spread has the hasher share the long columns of a [Visitor.Together] among workers, which changes no hash. The
// function each must call do for every job from 0 to jobs-1, and return when all are done.
func (h *Hasher) Spread(each func(jobs int, do func(worker, job int))) {
	s := &spreading{each: each}
	s.hash = func(_, job int) { s.columns[job].hash = hashBytes(s.columns[job].bytes) }
	h.visitor.spreading = s
}

// Together calls describe, which adds to the open group, and says that each [LongColumn] stays as it is until that returns.
// A [Hasher] that has been told to spread can then hash several at once.
func (v *Visitor) Together(describe func()) {
	s := v.spreading
	if s == nil || s.open || bigEndianCPU() {
		describe()
		return
	}
	s.open, s.depth = true, v.depth
	describe()
	if len(s.columns) > 0 {
		s.each(len(s.columns), s.hash)
	}
	for _, c := range s.columns {
		v.add(c.name, c.hash)
	}
	clear(s.columns)
	s.open, s.columns = false, s.columns[:0]
}

// LongColumn is [Column], with the same hash and snapshot. Within a [Visitor.Together] its hashing may wait for the end of that.
func LongColumn[T Integer](v *Visitor, name string, p *[]T) {
	if s := v.spreading; s != nil && s.open && s.depth == v.depth && len(*p)*width[T]() >= spreadBytes {
		s.columns = append(s.columns, longColumn{name: name, bytes: memory(*p)})
	} else {
		Column(v, name, p)
	}
}
