package view

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

func TestOnlyThePrintedAddressIsServed(t *testing.T) {
	s := watch(t, nil)
	address := fixture.Must(url.Parse(s.URL()))(t)
	if address.Hostname() != "127.0.0.1" {
		t.Fatalf("the server is at %s", address.Host)
	}
	root := "http://" + address.Host
	upgrade := http.Header{"Connection": {"Upgrade"}, "Upgrade": {"websocket"}, "Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="}}
	web := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	for _, c := range []struct {
		name, url, host, origin string
		want                    int
	}{
		{name: "the page", url: s.URL(), want: http.StatusOK},
		{name: "without its last slash", url: strings.TrimSuffix(s.URL(), "/"), want: http.StatusOK},
		{name: "a script", url: s.URL() + "js/main.js", origin: root, want: http.StatusOK},
		{name: "the socket", url: s.URL() + "socket", origin: root, want: http.StatusSwitchingProtocols},
		{name: "the page's tools", url: s.URL() + "package.json", want: http.StatusNotFound},
		{name: "no token", url: root + "/", want: http.StatusForbidden},
		{name: "a token cut short", url: s.URL()[:len(s.URL())-2] + "/", want: http.StatusForbidden},
		{name: "a token too long", url: strings.TrimSuffix(s.URL(), "/") + "A/", want: http.StatusForbidden},
		{name: "the socket with no token", url: root + "/socket", origin: root, want: http.StatusForbidden},
		{name: "another host's name", url: s.URL(), host: "other.example:" + address.Port(), want: http.StatusForbidden},
		{name: "the socket from another site", url: s.URL() + "socket", origin: "http://other.example", want: http.StatusForbidden},
		{name: "the socket from another port", url: s.URL() + "socket", origin: "http://127.0.0.1:1", want: http.StatusForbidden},
		{name: "the socket from a file", url: s.URL() + "socket", origin: "null", want: http.StatusForbidden},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := fixture.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, c.url, nil))(t)
			if strings.HasSuffix(c.url, "socket") {
				r.Header = upgrade.Clone()
			}
			if r.Host = c.host; c.origin != "" {
				r.Header.Set("Origin", c.origin)
			}
			answer, err := web.Do(r)
			if err != nil {
				t.Fatal(err)
			}
			defer answer.Body.Close()
			if answer.StatusCode != c.want {
				t.Fatalf("got %s, want %d", answer.Status, c.want)
			}
			if c.want == http.StatusForbidden && strings.Contains(string(fixture.Must(io.ReadAll(answer.Body))(t)), s.door.gate.token) {
				t.Error("the refusal gives the token away")
			}
		})
	}
}

func TestTabsAreLimited(t *testing.T) {
	s := watch(t, nil)
	for range maxTabs {
		dial(t, s)
	}
	_, answer, err := websocket.Dial(t.Context(), s.URL()+"socket", nil) //nolint:bodyclose // the library closes it
	if err == nil || answer.StatusCode != http.StatusServiceUnavailable {
		t.Fatalf("one tab too many got %v", err)
	}
}

func TestAnOversizedRequestEndsOnlyItsTab(t *testing.T) {
	s := watch(t, nil)
	big, other := dial(t, s), dial(t, s)
	_ = big.conn.Write(big.ctx, websocket.MessageText, make([]byte, maxRequest+1)) // the server may hang up first
	if _, _, err := big.conn.Read(big.ctx); err == nil || big.ctx.Err() != nil {
		t.Fatalf("the tab was not cut off: %v", err)
	}
	other.until(func() bool { return other.world != nil })
}

func TestLingerOutlastsAReload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &Server{closing: context.Background()}
		start := time.Now()
		if s.Linger(t.Context()); time.Since(start) != 0 {
			t.Error("it waited with no tab open")
		}
		s.admit()
		time.AfterFunc(time.Minute, s.dismiss)
		time.AfterFunc(time.Minute+time.Second, func() { s.admit() })
		time.AfterFunc(time.Hour, s.dismiss)
		if s.Linger(t.Context()); time.Since(start) != time.Hour+reloadTime {
			t.Errorf("it waited %v for a tab that was reloaded, and closed after an hour", time.Since(start))
		}
	})
}
