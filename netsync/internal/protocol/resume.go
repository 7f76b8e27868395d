package protocol

import (
	"cmp"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/starstep-engine/starstep/lockstep"
)

// A peer has a new key for each match. To get its seat back in a resumed match, it signs its new key
// with the one that the replay names for that seat.

const maxProofs = 8

// FormerKey is a key that this machine has had in some match.
type FormerKey struct {
	Key  Key
	Name string
	Seed []byte
}

// A proof is a former public key, and its signature of the present key.
type proof struct{ public, signature []byte }

func (p *proof) code(c *coder) {
	c.bytes(&p.public, ed25519.PublicKeySize)
	c.bytes(&p.signature, ed25519.SignatureSize)
	c.require(len(p.public) == ed25519.PublicKeySize)
}

// statement is what a former key signs.
func statement(present Key) []byte {
	return append([]byte("starstep: my seat goes to "), present[:]...)
}

// prove answers for those of the seats' former keys that this peer holds, the likeliest first. If its
// machine played several seats, the name decides among them.
func (s *local) prove(former []Key) (proofs []proof) {
	held := slices.DeleteFunc(slices.Clone(s.former), func(k FormerKey) bool { return !slices.Contains(former, k.Key) })
	for _, suits := range []func(FormerKey) bool{
		func(k FormerKey) bool { return k.Name == s.name },
		func(k FormerKey) bool {
			return k.Name != s.name && (len(held) == 1 || isDefaultName(k.Name) && isDefaultName(s.name))
		},
	} {
		for _, k := range held {
			if suits(k) && len(proofs) < maxProofs && len(k.Seed) == ed25519.SeedSize {
				key := ed25519.NewKeyFromSeed(k.Seed)
				proofs = append(proofs, proof{key[ed25519.SeedSize:], ed25519.Sign(key, statement(s.Key))})
			}
		}
	}
	return proofs
}

// formerKeys lists the keys that played the seats in the match that this one resumes.
func (t *table) formerKeys() (keys []Key) {
	for _, m := range t.members[:t.seats] {
		if m.former != (Key{}) {
			keys = append(keys, m.former)
		}
	}
	return keys
}

// provenSeat returns the first seat that the proofs give to a key and that is open, or [NoSeat].
func (t *table) provenSeat(key Key, proofs []proof, open func(seat int) bool) int {
	for _, p := range proofs {
		sum := sha256.Sum256(p.public)
		seat := slices.IndexFunc(t.members[:t.seats], func(m member) bool { return m.former == Key(sum[:]) })
		if seat >= 0 && open(seat) && ed25519.Verify(p.public, statement(key), p.signature) {
			return seat
		}
	}
	return NoSeat
}

// resumedName returns the name for a player who has proved a seat: its old one, unless it gives another.
func (m *member) resumedName(given string) string {
	if isDefaultName(given) && m.key == (Key{}) {
		return m.name
	}
	return given
}

// seatOwners returns the key that each seat is kept for.
func (t *table) seatOwners() []Key {
	keys := make([]Key, t.seats)
	for seat := range keys {
		keys[seat] = cmp.Or(t.playerOf(seat).key, t.playerOf(seat).former)
	}
	return keys
}

// markOwners records each seat whose owner the record does not yet have.
func (s *Sim) markOwners(owners []Key) {
	for seat, key := range owners {
		if key != (Key{}) && (seat >= len(s.owners) || key != s.owners[seat]) {
			s.mark(lockstep.MarkSeat, s.step, fmt.Sprintf("%d %x", seat, key[:]))
		}
	}
	s.owners = owners
}

// readOwners gives the seats of a resumed match the keys that the marks name for them.
func (t *table) readOwners(marks []lockstep.Mark) {
	for _, mark := range marks {
		var seat int
		var text string
		if _, err := fmt.Sscan(mark.Note, &seat, &text); err != nil || mark.Kind != lockstep.MarkSeat || mark.Step > t.step {
			continue
		}
		if key, _ := hex.DecodeString(text); len(key) == len(Key{}) && t.seat(seat) != NoSeat && t.members[seat].resumed {
			t.members[seat].former = Key(key)
		}
	}
}
