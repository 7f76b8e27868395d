package portmap

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/huin/goupnp/soap"
)

// fakeService is an old UPnP router. No test here sends a packet.
type fakeService struct {
	mu            sync.Mutex
	ip            string
	down          bool
	onlyPermanent bool
	taken         uint16 // another machine's port
	expires       map[uint16]time.Time
}

func fault(code int) error {
	f := &soap.SOAPFaultError{}
	f.Detail.UPnPError.Errorcode = code
	return f
}

func (s *fakeService) AddPortMappingCtx(_ context.Context, _ string, outside uint16, _ string, _ uint16, _ string, _ bool, _ string, seconds uint32) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.down:
		return errors.New("no answer")
	case outside == s.taken:
		return fault(portTaken)
	case s.onlyPermanent && seconds != 0:
		return fault(onlyPermanent)
	case seconds == 0:
		seconds = 1 << 30
	}
	s.expires[outside] = time.Now().Add(time.Duration(seconds) * time.Second)
	return nil
}

func (s *fakeService) DeletePortMappingCtx(_ context.Context, _ string, outside uint16, _ string) error {
	s.change(func() { delete(s.expires, outside) })
	return nil
}

func (s *fakeService) GetExternalIPAddressCtx(context.Context) (ip string, _ error) {
	s.change(func() { ip = s.ip })
	return ip, nil
}

func (s *fakeService) change(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

func (s *fakeService) forwards(port uint16) (open bool) {
	s.change(func() { open = time.Now().Before(s.expires[port]) })
	return open
}

func (s *fakeService) lease(t *testing.T) (*Lease, error) {
	s.expires = map[uint16]time.Time{}
	return open(t.Context(), func(context.Context) (router, error) { return upnpRouter{service: s}, nil }, 4000)
}

func TestALeaseIsRenewedAndGivenBack(t *testing.T) {
	for name, s := range map[string]*fakeService{
		"plain":                 {ip: "203.0.113.1"},
		"the port is taken":     {ip: "203.0.113.1", taken: 4000},
		"permanent leases only": {ip: "203.0.113.1", onlyPermanent: true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				lease, err := s.lease(t)
				if err != nil {
					t.Fatal(err)
				}
				port := lease.Addr().Port()
				ctx, stop := context.WithCancel(t.Context())
				go lease.Hold(ctx, slog.New(slog.DiscardHandler))

				for minute := range 60 {
					// The router misses the first renewal, and later gets a new address.
					s.change(func() {
						if s.down = minute >= 4 && minute < 9; minute == 30 {
							s.ip = "203.0.113.2"
						}
					})
					time.Sleep(time.Minute)
					if !s.forwards(port) {
						t.Fatalf("port %d is closed after %d minutes", port, minute+1)
					}
				}
				if want := netip.AddrPortFrom(netip.MustParseAddr("203.0.113.2"), port); lease.Addr() != want {
					t.Errorf("the address is %v, want %v", lease.Addr(), want)
				}
				stop()
				synctest.Wait()
				if s.forwards(port) {
					t.Error("the port was not given back")
				}
			})
		})
	}
}

func TestARouterThatIsNotOnTheInternet(t *testing.T) {
	for ip, public := range map[string]bool{"203.0.113.1": true, "192.168.0.7": false, "100.70.1.1": false, "192.0.0.2": false} {
		if lease, err := (&fakeService{ip: ip}).lease(t); err != nil || lease.Public() != public {
			t.Errorf("%s: want public %v; error %v", ip, public, err)
		}
	}
	offline := &fakeService{ip: "0.0.0.0"}
	if _, err := offline.lease(t); err == nil || offline.forwards(4000) {
		t.Errorf("an offline router gave error %v, and holds %v", err, offline.expires)
	}
}
