package netsync

// Place is one seat of a lineup.
type Place struct {
	Closed  bool   // see [Match.CloseSeat]
	Opening []byte // see [Match.SetOpening]; not to be changed
}

// Sit asks to move this peer to a free seat, in the lobby of a match with [HostOptions.Lineup]. Like every change of the
// lineup, it is checked again when the host orders it: of two players who ask for one seat, the first gets it. [Status] has
// the result.
func (m *Match) Sit(seat int) error { return m.request(func() error { return m.node.Sit(seat) }) }

// CloseSeat leaves a free seat to the game for the whole match, or opens it again. It is for the host.
func (m *Match) CloseSeat(seat int, closed bool) error {
	return m.request(func() error { return m.node.CloseSeat(seat, closed) })
}

// SetOpening sets a command of up to 256 bytes with which a seat begins, such as a choice of team. It runs in the first step,
// before the entry that says who has the seat, and so for a vacant one too. A player can set their own, and the host any.
// It stays with the seat, so a game should accept only the few commands that are meant as openings before that entry.
func (m *Match) SetOpening(seat int, command []byte) error {
	return m.request(func() error { return m.node.SetOpening(seat, command) })
}
