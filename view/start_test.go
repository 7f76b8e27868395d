package view

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// startScreen offers a folder with a damaged replay, beside which lies another file.
func startScreen(t *testing.T) (s *StartScreen, outside string) {
	dir := t.TempDir()
	outside = filepath.Join(dir, "outside.replay")
	inside := filepath.Join(dir, "replays")
	succeed(t, os.Mkdir(inside, 0o700), os.WriteFile(outside, nil, 0o600),
		os.WriteFile(filepath.Join(inside, "a <b>.replay"), []byte("junk"), 0o600), os.WriteFile(filepath.Join(inside, "notes.txt"), nil, 0o600))
	run := func(ctx context.Context, s *StartScreen, c Choice) error {
		if c.Seed != "" {
			return errors.New("no such seed")
		}
		server, err := s.Play(fixture.Solo(t, c.Scenario, netsync.HostOptions{}))
		if err != nil {
			return err
		}
		<-ctx.Done()
		return server.Close()
	}
	return fixture.Closing(t, fixture.Must(ServeStart(Launcher{Scenarios: []string{"drill"}, ReplayDir: inside, Run: run}, Extension{}))(t)), outside
}

// call takes a route as "METHOD path body".
func call(t *testing.T, base, route string, change func(*http.Request)) (code int, body string) {
	t.Helper()
	parts := append(strings.SplitN(route, " ", 3), "")
	r := fixture.Must(http.NewRequestWithContext(t.Context(), parts[0], base+parts[1], strings.NewReader(parts[2])))(t)
	r.Close = true
	change(r)
	answer, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	return answer.StatusCode, string(fixture.Must(io.ReadAll(answer.Body))(t))
}

func TestEveryRouteOfTheStartScreenIsGuarded(t *testing.T) {
	s, _ := startScreen(t)
	for _, route := range []string{
		"GET ", "GET start.html", "GET assets.json", "GET socket", "GET offer", "GET launched", "GET replays/a%20%3Cb%3E.replay", "DELETE replays/a%20%3Cb%3E.replay",
		`POST launch {"kind":"play","scenario":"drill"}`, "POST leave", "POST quit",
	} {
		for name, change := range map[string]func(*http.Request){
			"no token":     func(r *http.Request) { r.URL.Path = strings.TrimPrefix(r.URL.Path, "/"+s.door.gate.token) },
			"another site": func(r *http.Request) { r.Header.Set("Origin", "http://other.example") },
			"another host": func(r *http.Request) { r.Host = "other.example" },
		} {
			if code, _ := call(t, s.URL(), route, change); code != http.StatusForbidden {
				t.Errorf("%s with %s got %d", route, name, code)
			}
		}
	}
}

func TestAStartScreenRunsOneThingAtATimeAndOnlyWhatItLists(t *testing.T) {
	s, outside := startScreen(t)
	const done = `{"result":null}`
	for _, c := range [][2]string{
		{"GET ", "js/start.js"},
		{"GET offer", `"replays":[{"name":"a \u003cb\u003e.replay"`},
		{"GET replays/a%20%3Cb%3E.replay", "Not a replay"},
		{"DELETE replays/..%2Foutside.replay", "There is no file"},
		{"DELETE replays/notes.txt", "There is no file"},
		{`POST launch {"kind":"watch","replay":"../outside.replay"}`, "There is no file"},
		{`POST launch {"kind":"play","scenario":"` + filepath.ToSlash(outside) + `"}`, "There is no file"},
		{`POST launch {"kind":"dance"}`, "cannot"},
		{`POST launch {"kind":"play","scenario":"drill","seed":"x"}`, "No such seed."},
		{`POST launch {"kind":"play","scenario":"drill"}`, done},
		{"GET launched", done},
		{"GET ", "js/main.js"},
		{`POST launch {"kind":"play","scenario":"drill"}`, "Something else is running."},
		{"DELETE replays/a%20%3Cb%3E.replay", "Leave the match first"},
		{"POST leave", done},
		{"GET ", "js/start.js"},
		{"DELETE replays/a%20%3Cb%3E.replay", done},
		{"GET offer", `"replays":[]`},
		{"POST quit", ""},
	} {
		if _, body := call(t, s.URL(), c[0], func(*http.Request) {}); !strings.Contains(body, c[1]) {
			t.Errorf("%.80s got %.200s, which lacks %s", c[0], body, c[1])
		}
	}
	s.Wait(t.Context())
	huge := httptest.NewRecorder() // a real connection would linger after this
	answering(s.launch).ServeHTTP(huge, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(`{"name":"`+strings.Repeat("a", maxRequest))))
	if !strings.Contains(huge.Body.String(), "too large") {
		t.Errorf("a huge request got %s", huge.Body)
	}
	fixture.Must(os.Stat(outside))(t)
}

func TestAStartScreenEndsOnceNobodyLooks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := &StartScreen{closing: context.Background()}, time.Now()
		if s.Wait(t.Context()); time.Since(start) != unseenTime {
			t.Errorf("it waited %v for its first tab", time.Since(start))
		}
		s.countTabs(+1)
		time.AfterFunc(time.Hour, func() { s.countTabs(-1) })
		if s.Wait(t.Context()); time.Since(start) != unseenTime+time.Hour+desertedTime {
			t.Errorf("it ended after %v", time.Since(start))
		}
	})
}
