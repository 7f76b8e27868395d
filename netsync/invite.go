package netsync

import (
	"crypto/rand"
	"fmt"

	"github.com/starstep-engine/starstep/netsync/internal/link"
)

const inviteFormat = 1 // the first byte of an invite

// secret is what a peer shows to get into a match. It outlives every host, and forks too.
type secret [16]byte

func newSecret() (s secret) {
	rand.Read(s[:])
	return s
}

// invite is all that it takes to join a match.
type invite struct {
	secret secret
	host   link.Contact
}

func (i invite) String() string {
	return link.EncodeWord(link.InviteKind, i.host.Append(append([]byte{inviteFormat}, i.secret[:]...)))
}

func parseInvite(word string) (invite, error) {
	b, err := link.DecodeWord(link.InviteKind, word)
	if err != nil {
		return invite{}, fmt.Errorf("%w: %w", ErrBadInvite, err)
	}
	if len(b) > 0 && b[0] != inviteFormat {
		return invite{}, fmt.Errorf("%w: it has format %d, and this program reads format %d", ErrBadInvite, b[0], inviteFormat)
	}
	const contactAt = 1 + len(secret{})
	host, rest, err := link.ReadContact(b[min(contactAt, len(b)):])
	if err != nil || len(rest) > 0 {
		return invite{}, fmt.Errorf("%w: the host's addresses are malformed", ErrBadInvite)
	}
	return invite{secret(b[1:]), host}, nil
}

// IsInvite reports whether text is a whole [Status.Invite], of any release.
func IsInvite(text string) bool {
	_, err := link.DecodeWord(link.InviteKind, text)
	return err == nil
}
