package view

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
)

// How long a start screen waits for its first tab, and once its last has closed. With no terminal, nothing else would end it.
const (
	unseenTime   = 10 * time.Minute
	desertedTime = time.Minute
)

// Launcher is what a start screen offers, and how it starts that.
type Launcher struct {
	Scenarios   []string // the built-in ones; the first is the default
	ScenarioDir string   // its .toml files are offered too
	ReplayDir   string   // its .replay files can be watched, resumed and deleted

	// Run carries out a choice, and shows it with the screen's Play or Watch. It returns once it has closed that server. The
	// context ends when the player leaves. An error is shown on the start screen.
	Run func(ctx context.Context, screen *StartScreen, c Choice) error
}

// Choice is what a player has asked a start screen for.
type Choice struct {
	Kind       string `json:"kind"`     // "play", "host", "join" or "watch"
	Scenario   string `json:"scenario"` // a built-in one's name or a file's path, unless there is a Replay
	Replay     string `json:"replay"`   // the path of one to watch, or to resume alone or as the host
	Seed       string `json:"seed"`     // as typed; empty for the scenario's own
	Difficulty string `json:"difficulty"`
	Name       string `json:"name"`
	Invite     string `json:"invite"`
	Spectate   bool   `json:"spectate"`
	Relay      string `json:"relay"`
	MapPort    bool   `json:"mapPort"`
}

// StartScreen serves a page on which a person chooses what to play or watch, and then that, one at a time and at the same
// address. It is guarded as a [Server] is.
type StartScreen struct {
	launcher  Launcher
	extension Extension
	door      *door
	moved     notifier
	closing   context.Context
	quit      context.CancelFunc

	mu      sync.Mutex
	current *launch // or nil
	failure string  // of the last launch, until a tab has been told
	tabs    int     // that show the start screen, or what runs in its place
	seen    bool    // one has
}

// launch is one choice, from when it is made until [Launcher.Run] returns.
type launch struct {
	leave  context.CancelFunc
	server *Server // nil until it is shown
	shown  chan struct{}
	done   chan struct{}
}

// ServeStart serves a start screen.
func ServeStart(launcher Launcher, extension Extension) (*StartScreen, error) {
	assets, err := loadAssets(extension.Assets)
	if err != nil {
		return nil, err
	}
	s := &StartScreen{launcher: launcher, extension: extension}
	s.closing, s.quit = context.WithCancel(context.Background())
	routes := assets.routes()
	routes.HandleFunc("GET /{$}", s.servePage)
	routes.HandleFunc("GET /socket", s.serveTab)
	routes.Handle("GET /offer", answering(s.offer))
	routes.Handle("GET /launched", answering(s.awaitLaunch))
	routes.Handle("GET /replays/{name}", answering(s.describeReplay))
	routes.Handle("DELETE /replays/{name}", answering(s.deleteReplay))
	routes.Handle("POST /launch", answering(s.launch))
	routes.Handle("POST /leave", answering(func(*http.Request) (any, error) { s.leave(); return nil, nil }))
	routes.HandleFunc("POST /quit", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNoContent)
		_ = http.NewResponseController(w).Flush() // or the server may close first
		s.quit()
	})
	if s.door, err = openDoor(routes); err != nil {
		return nil, err
	}
	return s, nil
}

// URL returns the page's address, which holds a secret as [Server.URL] does.
func (s *StartScreen) URL() string { return s.door.url() }

// Play is [Play], in the place of the start screen until the server is closed. It is for [Launcher.Run].
func (s *StartScreen) Play(match *netsync.Match) (*Server, error) {
	return s.show(func(context.Context) source { return newLive(match) })
}

// Watch is [Watch], in the place of the start screen until the server is closed. It is for [Launcher.Run].
func (s *StartScreen) Watch(player *replays.Player, resume Resumer) (*Server, error) {
	return s.show(func(closing context.Context) source { return newPlayback(closing, player, resume) })
}

func (s *StartScreen) show(open func(context.Context) source) (*Server, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == nil || s.current.server != nil {
		return nil, errors.New("a start screen shows one thing for each choice")
	}
	server, err := newServer(open, s.extension)
	if err == nil {
		server.door, server.fromStart, s.current.server = s.door, true, server
		close(s.current.shown)
		s.moved.signal()
	}
	return server, err
}

// Wait returns when the context ends, the player quits, or no tab has shown the page for a minute.
// It waits ten minutes for the first tab to open.
func (s *StartScreen) Wait(ctx context.Context) {
	for {
		moved := s.moved.next()
		var deserted <-chan time.Time
		s.mu.Lock()
		if !s.seen {
			deserted = time.After(unseenTime)
		} else if s.tabs == 0 {
			deserted = time.After(desertedTime)
		}
		s.mu.Unlock()
		select {
		case <-moved:
			continue
		case <-deserted:
		case <-s.closing.Done():
		case <-ctx.Done():
		}
		return
	}
}

// Close leaves what is running, and stops serving.
func (s *StartScreen) Close() error {
	s.quit()
	s.leave()
	return s.door.close()
}

func (s *StartScreen) leave() {
	s.mu.Lock()
	l := s.current
	s.mu.Unlock()
	if l != nil {
		l.leave()
		<-l.done
	}
}

// showing returns the server of what is shown, or nil.
func (s *StartScreen) showing() *Server {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == nil || s.current.server == nil || s.current.server.closing.Err() != nil {
		return nil
	}
	return s.current.server
}

func (s *StartScreen) servePage(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if s.showing() == nil {
		r.URL.Path = "/start.html"
	}
	pageFiles().ServeHTTP(w, r)
}

func (s *StartScreen) serveTab(w http.ResponseWriter, r *http.Request) {
	if server := s.showing(); server != nil {
		s.countTabs(+1)
		defer s.countTabs(-1)
		server.serveTab(w, r)
	} else {
		http.Error(w, "Nothing is being played.", http.StatusNotFound)
	}
}

// answering serves a function's result as JSON, or its error as a sentence.
func answering(handle func(*http.Request) (any, error)) http.Handler {
	return http.MaxBytesHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var answer struct {
			Result  any    `json:"result"`
			Refused string `json:"refused,omitempty"`
		}
		var err error
		if answer.Result, err = handle(r); err != nil {
			answer.Refused = sentence(err)
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		_ = json.NewEncoder(w).Encode(answer) // the tab may have gone
	}), maxRequest)
}

// offer is all that the start screen lists.
type offer struct {
	Scenarios   []string     `json:"scenarios"`
	ScenarioDir string       `json:"scenarioDir"`
	Replays     []replayFile `json:"replays"`
	ReplayDir   string       `json:"replayDir"`
	Failure     string       `json:"failure"`
}

func (s *StartScreen) offer(*http.Request) (any, error) {
	o := offer{Scenarios: slices.Clone(s.launcher.Scenarios), ScenarioDir: s.launcher.ScenarioDir, ReplayDir: s.launcher.ReplayDir}
	scenarios, err := filesIn(o.ScenarioDir, scenarioSuffix)
	for _, file := range scenarios {
		o.Scenarios = append(o.Scenarios, file.Name())
	}
	var replaysErr error
	o.Replays, replaysErr = listReplays(o.ReplayDir)
	if err := errors.Join(err, replaysErr); err != nil {
		o.Failure = sentence(err)
	} else {
		o.Failure = s.takeFailure()
	}
	return o, nil
}

func (s *StartScreen) takeFailure() (failure string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	failure, s.failure = s.failure, ""
	return failure
}

func (s *StartScreen) countTabs(more int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tabs, s.seen = s.tabs+more, true
	s.moved.signal()
	return s.tabs
}

// awaitLaunch returns when something is shown. Each tab of the start screen keeps one such request open.
func (s *StartScreen) awaitLaunch(r *http.Request) (any, error) {
	defer s.countTabs(-1)
	if s.countTabs(+1) > maxTabs {
		return nil, fmt.Errorf("at most %d tabs can show the page", maxTabs)
	}
	for moved := s.moved.next(); s.showing() == nil; moved = s.moved.next() {
		select {
		case <-moved:
		case <-r.Context().Done():
			return nil, context.Cause(r.Context())
		}
	}
	return nil, nil
}

// launch returns once the choice is shown, or has failed. If the tab gives up first, so does the launch.
func (s *StartScreen) launch(r *http.Request) (any, error) {
	c, err := s.readChoice(r)
	if err != nil {
		return nil, err
	}
	ctx, leave := context.WithCancel(s.closing)
	l := &launch{leave: leave, shown: make(chan struct{}), done: make(chan struct{})}
	s.mu.Lock()
	busy := s.current != nil || ctx.Err() != nil
	if !busy {
		s.current = l
	}
	s.mu.Unlock()
	if busy {
		leave()
		return nil, errors.New("something else is running")
	}
	go s.run(ctx, l, c)
	select {
	case <-l.shown:
		return nil, nil
	case <-l.done:
		if failure := s.takeFailure(); failure != "" {
			return nil, errors.New(failure)
		}
		return nil, nil
	case <-r.Context().Done():
		if s.showing() == nil {
			leave()
		}
		return nil, context.Cause(r.Context())
	}
}

func (s *StartScreen) run(ctx context.Context, l *launch, c Choice) {
	defer close(l.done)
	defer l.leave()
	err := s.launcher.Run(ctx, s, c)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current, s.failure = nil, ""; err != nil && ctx.Err() == nil {
		s.failure = sentence(err)
	}
	s.moved.signal()
}

// readChoice turns the names in a request into paths. Only what the screen lists can be named.
func (s *StartScreen) readChoice(r *http.Request) (c Choice, err error) {
	switch err := json.NewDecoder(r.Body).Decode(&c); {
	case err != nil:
		return c, fmt.Errorf("a request from the page is malformed: %w", err)
	case !slices.Contains([]string{"play", "host", "join", "watch"}, c.Kind):
		return c, fmt.Errorf("a start screen cannot %q", c.Kind)
	case c.Kind == "join":
		c.Scenario, c.Replay = "", ""
	case c.Kind == "watch" || c.Replay != "":
		c.Scenario = ""
		c.Replay, err = findFile(s.launcher.ReplayDir, replaySuffix, c.Replay)
		return c, err
	case !slices.Contains(s.launcher.Scenarios, c.Scenario):
		c.Scenario, err = findFile(s.launcher.ScenarioDir, scenarioSuffix, c.Scenario)
		return c, err
	}
	return c, nil
}
