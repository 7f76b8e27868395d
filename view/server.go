package view

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
)

const (
	maxTabs = 16

	// maxRequest leaves room for the most ships that the page lists in an order.
	maxRequest = 1 << 20

	// reloadTime is how long a tab may be gone and still only be reloading.
	reloadTime = 3 * time.Second
)

// Server serves the page of one match or replay. It listens on loopback only, and answers only
// those who have its [Server.URL].
type Server struct {
	extensions extensions
	assets     assets
	door       *door
	fromStart  bool   // the door is a start screen's
	id         string // tells it from the others that the door has had
	closing    context.Context
	close      context.CancelFunc
	running    sync.WaitGroup
	tabsMoved  notifier
	asked      notifier // a tab has asked for something, which may show even in a pause
	shown      chan struct{}
	markShown  func()

	mu     sync.Mutex
	source source
	tabs   int
}

// Play serves the page of a match, whose game must be a galaxy. The page commands this peer's seat,
// if it has one. The match stays the caller's to close.
func Play(match *netsync.Match, extension Extension) (*Server, error) {
	return serve(func(context.Context) source { return newLive(match) }, extension)
}

// Resumer continues a replay's galaxy as a match in which this peer has the given seat. It must
// neither change nor keep the galaxy: see [netsync.Saved].
type Resumer func(g *galaxy.Galaxy, seat int) (*netsync.Match, error)

// Watch serves the page of a replay, whose game must be a galaxy. The player is the server's until
// it is closed. If resume is not nil, the page offers "resume from here", and then shows the match
// that resume returns. That match is the caller's to close.
func Watch(player *replays.Player, resume Resumer, extension Extension) (*Server, error) {
	return serve(func(closing context.Context) source { return newPlayback(closing, player, resume) }, extension)
}

func serve(open func(closing context.Context) source, extension Extension) (*Server, error) {
	s, err := newServer(open, extension)
	if err != nil {
		return nil, err
	}
	routes := s.assets.routes()
	routes.HandleFunc("GET /socket", s.serveTab)
	if s.door, err = openDoor(routes); err != nil {
		s.close()
		s.source.close()
		return nil, err
	}
	return s, nil
}

// newServer returns one that has no door yet.
func newServer(open func(closing context.Context) source, extension Extension) (*Server, error) {
	if n := len(extension.Pictures); n > MaxPictures {
		return nil, fmt.Errorf("an extension can have %d pictures, and this one has %d", MaxPictures, n)
	}
	assets, err := loadAssets(extension.Assets)
	if err != nil {
		return nil, err
	}
	s := &Server{extensions: withEconomy(extension), assets: assets, id: rand.Text(), shown: make(chan struct{})}
	s.closing, s.close = context.WithCancel(context.Background())
	s.markShown = sync.OnceFunc(func() { close(s.shown) })
	s.source = open(s.closing)
	return s, nil
}

// URL returns the page's address. It holds a secret: whoever has it on this machine plays the seat.
func (s *Server) URL() string { return s.door.url() }

// Shown returns a channel that is closed once a tab has loaded the page and looks at a planet. Keep
// a solo match paused until then, and its player misses none of it.
func (s *Server) Shown() <-chan struct{} { return s.shown }

// Linger returns once no tab shows the page, or the context ends. Call it when a match has ended, so
// that the player can look at the result for as long as they like.
func (s *Server) Linger(ctx context.Context) {
	for wait := time.Duration(0); ; wait = reloadTime {
		moved := s.tabsMoved.next()
		var gone <-chan time.Time
		s.mu.Lock()
		if s.tabs == 0 {
			gone = time.After(wait)
		}
		s.mu.Unlock()
		select {
		case <-moved:
		case <-gone:
			return
		case <-ctx.Done():
			return
		}
	}
}

// Close stops serving, and returns when all of the server's goroutines have ended.
func (s *Server) Close() (err error) {
	s.close()   // which also ends a seek
	s.current() // takes the lock, after which no tab is admitted
	if !s.fromStart {
		err = s.door.close()
	}
	s.running.Wait()
	s.current().close()
	return err
}

func (s *Server) current() source {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.source
}

// resume puts a match in the place of the replay, for every tab.
func (s *Server) resume(seat int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	replay, ok := s.source.(*playback)
	if !ok || s.closing.Err() != nil {
		return errors.New("only a replay can be resumed")
	}
	match, err := replay.resumeHere(seat)
	if err != nil {
		return err
	}
	s.source = newLive(match)
	replay.close()
	return nil
}

func (s *Server) serveTab(w http.ResponseWriter, r *http.Request) {
	if !s.admit() {
		http.Error(w, fmt.Sprintf("At most %d tabs can show the page.", maxTabs), http.StatusServiceUnavailable)
		return
	}
	defer s.dismiss()
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxRequest)
	newTab(s, conn).serve(s.closing)
}

func (s *Server) admit() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tabs == maxTabs || s.closing.Err() != nil {
		return false
	}
	s.tabs++
	s.running.Add(1)
	s.tabsMoved.signal()
	return true
}

func (s *Server) dismiss() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tabs--
	s.running.Done()
	s.tabsMoved.signal()
}
