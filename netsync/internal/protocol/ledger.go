package protocol

const (
	maxTrail      = 1 << 16 // hashes kept; a peer further behind than this goes unchecked
	hashesAtOnce  = 64
	recheckedOver = 32 // steps compared again with a new host, which may have diverged unnoticed
)

// A trail is the hashes of consecutive steps. A peer's game begins a new life whenever it is loaded
// or found wrong, and hashes from different lives are never joined.
type trail struct {
	life   int
	first  int64
	hashes []uint64
}

func (t *trail) code(c *coder) {
	c.small(&t.life)
	c.count(&t.first)
	list(c, &t.hashes, hashesAtOnce, c.hash)
}

func (t *trail) end() int64 { return t.first + int64(len(t.hashes)) }

func (t *trail) at(step int64) (uint64, bool) {
	if step < t.first || step >= t.end() {
		return 0, false
	}
	return t.hashes[step-t.first], true
}

func (t *trail) add(hashes ...uint64) {
	t.hashes = append(t.hashes, hashes...)
	t.drop(max(0, len(t.hashes)-maxTrail))
}

func (t *trail) drop(n int) { t.first, t.hashes = t.first+int64(n), t.hashes[n:] }

// A ledger compares this peer's hashes with those of the peer at the other end of a link.
type ledger struct {
	sentLife int
	sendFrom int64

	theirs  trail // not yet found equal
	hasGame bool  // their present life has hashes
	judged  bool  // a verdict has dealt with their present life

	ownLife            int
	equalFrom, equalTo int64 // the steps found equal, without the last
}

// tell sends the hashes that the other side has not had. An empty trail says that the game is gone.
func (l *ledger) tell(own *trail, send func(*trail)) {
	if l.sentLife != own.life {
		if l.sentLife != 0 {
			l.sendFrom = 0
		}
		if l.sentLife = own.life; len(own.hashes) == 0 {
			send(&trail{life: own.life})
		}
	}
	for from := max(l.sendFrom, own.first); from < own.end(); from = l.sendFrom {
		l.sendFrom = min(own.end(), from+hashesAtOnce)
		send(&trail{own.life, from, own.hashes[from-own.first : l.sendFrom-own.first]})
	}
}

func (l *ledger) hear(t *trail) {
	if t.life != l.theirs.life || t.first != l.theirs.end() {
		l.judged = l.judged && t.life == l.theirs.life
		l.theirs, l.equalFrom, l.equalTo = trail{life: t.life, first: t.first}, 0, 0
	}
	l.hasGame = len(t.hashes) > 0
	l.theirs.add(t.hashes...)
}

// compare calls equal for each step on which both now have the same hash, up to any that differs.
func (l *ledger) compare(own *trail, equal func(step int64, hash uint64)) {
	if l.ownLife != own.life {
		l.ownLife, l.equalFrom, l.equalTo = own.life, 0, 0
	}
	for len(l.theirs.hashes) > 0 && len(own.hashes) > 0 && l.theirs.first < own.end() {
		step := l.theirs.first
		if hash, ok := own.at(step); ok {
			if hash != l.theirs.hashes[0] {
				return
			}
			if l.equalTo != step {
				l.equalFrom = step
			}
			l.equalTo = step + 1
			equal(step, hash)
		}
		l.theirs.drop(1)
	}
}

// differs returns the first step whose hashes differ, and their hash for it.
func (l *ledger) differs(own *trail) (step int64, theirs uint64, ok bool) {
	if len(l.theirs.hashes) == 0 || l.judged {
		return 0, 0, false
	}
	hash, ok := own.at(l.theirs.first)
	return l.theirs.first, l.theirs.hashes[0], ok && hash != l.theirs.hashes[0]
}
