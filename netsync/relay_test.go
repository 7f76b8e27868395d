package netsync

import (
	"strings"
	"testing"
)

func TestARelayServesHostsUpToItsLimit(t *testing.T) {
	relay, err := ListenRelay(t.Context(), RelayOptions{Listen: "127.0.0.1:0", Limits: RelayLimits{Matches: 1}})
	if err != nil {
		t.Fatal(err)
	}
	defer relay.Close()
	host := func() (*Match, error) {
		opts := HostOptions{Options: Options{Listen: "127.0.0.1:0", Dir: t.TempDir()}, Relay: relay.Word()}
		return Host(t.Context(), diaryGame, diaryGame.Identity([]byte{2, 0}), opts)
	}
	m, err := host()
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	word, invite := relay.Word(), m.Status().Invite
	if !IsRelayWord(word) || !IsInvite(invite) || IsRelayWord(invite) || IsInvite(word) || IsInvite(invite[:len(invite)-2]) {
		t.Errorf("%s and %s are not told apart", word, invite)
	}
	if _, err := host(); err == nil || !strings.Contains(err.Error(), "limit of 1 matches") {
		t.Errorf("a second match gave %v", err)
	}
	_, err = ListenRelay(t.Context(), RelayOptions{Listen: "127.0.0.1:0", Limits: RelayLimits{Rate: -1}})
	wantError(t, err, ErrInvalid)
}

func TestARelayThatIsDownIsUnreachable(t *testing.T) {
	relay, err := ListenRelay(t.Context(), RelayOptions{Listen: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	opts := HostOptions{Relay: relay.Word()}
	relay.Close()
	play(t, 1, func(t *table) {
		t.seat(hostName, &opts.Options)
		_, err := Host(t.Context(), diaryGame, diaryGame.Identity([]byte{2, 0}), opts)
		wantError(t.T, err, ErrUnreachable, "the relay")
	})
}
