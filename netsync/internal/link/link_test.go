package link

import (
	"bytes"
	"context"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/starstep-engine/starstep/internal/linktest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// onNetwork runs a test on virtual time, over a network with a 100 ms round trip.
func onNetwork(t *testing.T, test func(*testing.T, *linktest.Network)) {
	synctest.Test(t, func(t *testing.T) {
		n := linktest.New(1)
		n.Set(linktest.Conditions{Delay: 50 * time.Millisecond})
		test(t, n)
	})
}

func listen(t *testing.T, config Config) *Endpoint {
	t.Helper()
	e, err := Listen(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := e.Close(); err != nil {
			t.Error(err)
		}
	})
	return e
}

// connect has guest dial host, and returns both ends.
func connect(t *testing.T, guest, host *Endpoint) (dialled, accepted *Conn) {
	t.Helper()
	return connectAt(t, guest, host, host.Contact())
}

func connectAt(t *testing.T, guest, host *Endpoint, contact Contact) (dialled, accepted *Conn) {
	t.Helper()
	dialled, err := guest.Dial(t.Context(), contact)
	if err != nil {
		t.Fatal(err)
	}
	if accepted, err = host.Accept(t.Context()); err != nil {
		t.Fatal(err)
	}
	accepted.Admit()
	if dialled.Peer() != host.ID() || accepted.Peer() != guest.ID() {
		t.Fatalf("the ends see %v and %v, want %v and %v", dialled.Peer(), accepted.Peer(), host.ID(), guest.ID())
	}
	return dialled, accepted
}

// talk checks that a datagram of the largest size gets through each way,
// sending it again every step as a match would.
func talk(t *testing.T, a, b *Conn) {
	t.Helper()
	want := bytes.Repeat([]byte{7}, MaxDatagram)
	passes := func(from, to *Conn) bool {
		for range 100 {
			from.Send(want)
			ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
			got, _ := to.Receive(ctx)
			cancel()
			if bytes.Equal(got, want) {
				return true
			}
		}
		return false
	}
	if !passes(a, b) || !passes(b, a) {
		t.Fatal("no datagram got through")
	}
}

// transfer streams size bytes and returns how long that took.
func transfer(t *testing.T, from, to *Conn, size int) time.Duration {
	t.Helper()
	began, want := time.Now(), bytes.Repeat([]byte("snapshot"), size/8)
	out, err := from.OpenStream(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		_, _ = out.Write(want) // the reader notices a failure
		_ = out.Close()
	}()
	in, err := to.AcceptStream(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(in); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("got %d of %d bytes: %v", len(got), len(want), err)
	}
	return time.Since(began)
}
