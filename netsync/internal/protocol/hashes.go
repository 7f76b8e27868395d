package protocol

const (
	maxHashes     = 1 << 16 // kept; a peer further behind than this goes unchecked
	hashesAtOnce  = 64
	recheckedOver = 32 // steps compared again with a new host, which may have diverged unnoticed
)

// A hashRun is the hashes of consecutive steps. A peer's game begins a new generation whenever it is
// loaded or found wrong, and hashes from different generations are never joined.
type hashRun struct {
	generation int
	first      int64
	hashes     []uint64
}

func (r *hashRun) code(c *coder) {
	c.small(&r.generation)
	c.count(&r.first)
	list(c, &r.hashes, hashesAtOnce, c.hash)
}

func (r *hashRun) end() int64 { return r.first + int64(len(r.hashes)) }

func (r *hashRun) at(step int64) (uint64, bool) {
	if step < r.first || step >= r.end() {
		return 0, false
	}
	return r.hashes[step-r.first], true
}

func (r *hashRun) add(hashes ...uint64) {
	r.hashes = append(r.hashes, hashes...)
	r.drop(max(0, len(r.hashes)-maxHashes))
}

func (r *hashRun) drop(n int) { r.first, r.hashes = r.first+int64(n), r.hashes[n:] }

// ownHashes are this peer's hashes, and the last step at which another peer's was the same.
type ownHashes struct {
	hashRun
	checkedStep int64
	checkedHash uint64
	checks      int64 // how many steps were found the same
}

func (o *ownHashes) confirm(step int64, hash uint64) {
	if step > o.checkedStep {
		o.checkedStep, o.checkedHash = step, hash
		o.checks++
	}
}

// A hashChecker compares this peer's hashes with those of the peer at the other end of a link.
type hashChecker struct {
	sentGeneration int
	sendFrom       int64

	theirs  hashRun // not yet found equal
	hasGame bool    // their present generation has hashes
	judged  bool    // a verdict has dealt with their present generation

	ownGeneration      int
	equalFrom, equalTo int64 // the steps found equal, without the last
}

// unsent returns the next hashes that the other side has not had, or nil. An empty run says that the
// game is gone.
func (c *hashChecker) unsent(own *ownHashes) *hashRun {
	if c.sentGeneration != own.generation {
		if c.sentGeneration != 0 {
			c.sendFrom = 0
		}
		if c.sentGeneration = own.generation; len(own.hashes) == 0 {
			return &hashRun{generation: own.generation}
		}
	}
	from := max(c.sendFrom, own.first)
	if from >= own.end() {
		return nil
	}
	c.sendFrom = min(own.end(), from+hashesAtOnce)
	return &hashRun{own.generation, from, own.hashes[from-own.first : c.sendFrom-own.first]}
}

func (c *hashChecker) receive(r *hashRun) {
	if r.generation != c.theirs.generation || r.first != c.theirs.end() {
		c.judged = c.judged && r.generation == c.theirs.generation
		c.theirs, c.equalFrom, c.equalTo = hashRun{generation: r.generation, first: r.first}, 0, 0
	}
	c.hasGame = len(r.hashes) > 0
	c.theirs.add(r.hashes...)
}

// compare confirms each step on which both now have the same hash, up to any that differs.
func (c *hashChecker) compare(own *ownHashes) {
	if c.ownGeneration != own.generation {
		c.ownGeneration, c.equalFrom, c.equalTo = own.generation, 0, 0
	}
	for len(c.theirs.hashes) > 0 && len(own.hashes) > 0 && c.theirs.first < own.end() {
		step := c.theirs.first
		if hash, ok := own.at(step); ok {
			if hash != c.theirs.hashes[0] {
				return
			}
			if c.equalTo != step {
				c.equalFrom = step
			}
			c.equalTo = step + 1
			own.confirm(step, hash)
		}
		c.theirs.drop(1)
	}
}

// differs returns the first step whose hashes differ, and their hash for it.
func (c *hashChecker) differs(own *ownHashes) (step int64, theirs uint64, ok bool) {
	if len(c.theirs.hashes) == 0 || c.judged {
		return 0, 0, false
	}
	hash, ok := own.at(c.theirs.first)
	return c.theirs.first, c.theirs.hashes[0], ok && hash != c.theirs.hashes[0]
}
