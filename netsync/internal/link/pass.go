package link

import (
	"crypto/hmac"
	"crypto/rand"
	"fmt"
)

const (
	secretSize = 16
	roomSize   = 8
	ticketSize = roomSize + 16
)

// A pass lets the peers of one match use a relay. It goes into invites in place
// of the relay's word, so a guest cannot open matches of its own.
type pass struct {
	relay  Contact
	ticket ticket
}

// A ticket is the number of a match's room on a relay, then proof that a holder
// of the relay's word chose that number. The relay needs no memory to check one,
// so tickets outlive its restart.
type ticket [ticketSize]byte

func newTicket(secret, room []byte) (t ticket) {
	proof := derive(secret, string(room))
	copy(t[copy(t[:], room):], proof[:])
	return t
}

func (t ticket) valid(secret []byte) bool {
	want := newTicket(secret, t[:roomSize])
	return hmac.Equal(t[:], want[:])
}

func relayWord(relay Contact, secret []byte) string {
	return EncodeWord(RelayKind, append(relay.appendDirect(nil), secret...))
}

// newPass makes the pass for a new match from a relay's word.
func newPass(word string) (*pass, error) {
	payload, err := DecodeWord(RelayKind, word)
	if err != nil {
		return nil, fmt.Errorf("the relay's word is %w", err)
	}
	relay, secret, ok := readDirect(payload)
	if !ok || len(secret) != secretSize {
		return nil, fmt.Errorf("the relay's word is %w: it may be from another release", ErrBadWord)
	}
	room := make([]byte, roomSize)
	rand.Read(room)
	return &pass{relay, newTicket(secret, room)}, nil
}
