package portmap

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
)

// serveRouter describes, on loopback, a router that has a service for each outside address.
func serveRouter(t *testing.T, urn string, outside []string) *url.URL {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if ip, asked := strings.CutPrefix(r.URL.Path, "/control/"); asked {
			fmt.Fprintf(w, `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>
				<Response><NewExternalIPAddress>%s</NewExternalIPAddress></Response></s:Body></s:Envelope>`, ip)
			return
		}
		fmt.Fprint(w, `<root xmlns="urn:schemas-upnp-org:device-1-0"><device><serviceList>`)
		for _, ip := range outside {
			fmt.Fprintf(w, `<service><serviceType>%s</serviceType><controlURL>/control/%s</controlURL></service>`, urn, ip)
		}
		fmt.Fprint(w, `</serviceList></device></root>`)
	}))
	t.Cleanup(server.Close)
	return &url.URL{Scheme: "http", Host: server.Listener.Addr().String()}
}

func TestTheLiveServiceIsChosen(t *testing.T) {
	for want, outside := range map[string][]string{
		"203.0.113.1": {"0.0.0.0", "", "203.0.113.1", "203.0.113.9"},
		"203.0.113.2": {"10.0.0.1", "203.0.113.2"},
		"192.0.0.2":   {"0.0.0.0", "192.0.0.2"},
		"no router with an outside address answered": {"0.0.0.0"},
	} {
		for _, kind := range serviceTypes {
			routers := kind.routersAt(t.Context(), []*url.URL{serveRouter(t, kind.urn, outside)}, netip.MustParseAddr("127.0.0.1"))
			r, err := firstOnline(t.Context(), routers)
			got := fmt.Sprint(err)
			if err == nil {
				g, err := r.forward(t.Context(), 4000, 4000)
				if got = g.outside.Addr().String(); err != nil {
					t.Error(err)
				}
			}
			if got != want {
				t.Errorf("of %q as %s: got %s, want %s", outside, kind.urn, got, want)
			}
		}
	}
}
