package view

import (
	"crypto/subtle"
	"net/http"
	"strings"
)

// gate keeps out other users of the machine, who lack the token, and other sites in the player's
// browser, whose requests name another host or origin.
//
// The token is in the path and not in a cookie, which every port of 127.0.0.1 would be sent.
type gate struct {
	host  string
	token string
}

func (g gate) guard(next http.Handler) http.Handler {
	next = http.StripPrefix("/"+g.token, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")

		token, _, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		origin := r.Header.Get("Origin")
		switch {
		case r.Host != g.host:
			http.Error(w, "Use the address that was printed, with "+g.host+" as its host.", http.StatusForbidden)
		case origin != "" && origin != "http://"+g.host:
			http.Error(w, "Another site may not use this page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(g.token)) != 1:
			http.Error(w, "Use the whole address that was printed: it ends in a token.", http.StatusForbidden)
		case !slash:
			http.Redirect(w, r, "/"+g.token+"/", http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
