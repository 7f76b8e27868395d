// Package reason holds the phrases that one peer sends to another. Protocol 1 gives the reason for
// a refusal, a removal or a closed link as text, which the receiver shows as it is. No peer acts on
// the words.
package reason

// Why a host refuses a peer.
const (
	OtherGame        = "the host plays %q, and the guest %q"
	OtherRules       = "the match plays rules %d, and the guest's newest are rules %d"
	OtherStepTime    = "the match has steps of %v, and the guest steps of %v"
	NameHasSeat      = "this name has a seat in the match: to spectate, use another"
	NameIsSpectators = "this name is a spectator's: to play, use another"
	NoFreeSeat       = "every seat is taken, but there is room to spectate"
	NeedsLineup      = "the players of this match choose their seats, which takes a newer release"
	NeedsStepTime    = "the match has steps of %v, which takes a newer release"
	TooManyPeers     = "the match has reached its limit of %d peers"
)

// Why a member leaves.
const (
	Quit           = "quit"
	Goodbye        = "goodbye"
	ConnectionLost = "connection lost"
	Kicked         = "kicked by the host"
	JoinedAgain    = "the same player joined again from elsewhere"
	KeptDiverging  = "its state differed from the others' %d times"
)

// How a peer broke the protocol or passed a limit.
const (
	Malformed    = "it sent a malformed message"
	DatagramRate = "it sent over %d datagrams a second"
	RequestRate  = "it sent over %d requests a second"
	LongMessage  = "it sent a message of over %d bytes"
	LongCommand  = "it sent a command of over %d bytes"
	TooFarAhead  = "it sent over %d bytes of commands ahead of the match"
	SlowLink     = "its link is too slow for the match"
)

// Why a host steps down.
const (
	HostQuit     = "the host quit"
	ElectionHeld = "an election has been held"
	AnotherHost  = "the match has another host"
	NoGame       = "it does not have the game"
)

// Why a link is closed.
const (
	Silent       = "silent"
	Replaced     = "replaced"
	TooManyLinks = "no more connections are taken"
	NoWelcome    = "no welcome came"
	LateWelcome  = "the welcome came too late"
	Downloaded   = "the download is complete"
	HostResigned = "the host resigned"
	MatchEnded   = "the match has ended"
)
