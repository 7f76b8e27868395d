package netsync

import (
	"net/netip"
	"testing"

	"github.com/starstep-engine/starstep/internal/frozen"
	"github.com/starstep-engine/starstep/netsync/internal/link"
)

func TestFrozenInvite(t *testing.T) {
	addrs := []netip.AddrPort{netip.MustParseAddrPort("203.0.113.5:4700"), netip.MustParseAddrPort("[2001:db8::5]:4701")}
	word := invite{secret{1, 2, 3}, link.Contact{ID: link.ID{4, 5, 6}, Addrs: addrs}}.String()
	if read, err := parseInvite(word); err != nil || read.String() != word {
		t.Errorf("%s reads back as %v: %v", word, read, err)
	}
	frozen.Keep(t, "invite.txt", []string{word})
}
