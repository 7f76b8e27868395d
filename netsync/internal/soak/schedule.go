package soak

import (
	"fmt"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

const (
	maxPlayers = 6
	stormTime  = 20 * time.Second
	calmTime   = 3 * time.Second // without a fault, after which the voters are surely committed
)

// A schedule is one seeded match: a lobby, a storm of faults, and the calm after it.
type schedule struct {
	*World
	Outcome
	first *Peer // whose invite everyone uses

	lastFault time.Duration
	// reckless says that a peer was lost while another fault was in force. The match may then
	// really lack a majority, and need a fork.
	reckless    bool
	corruptions int
	restarted   bool
	hasLiar     bool
	lyingPlayer bool
	playing     bool // the players give commands
	rivalSince  time.Duration
	failure     error
}

func (s *schedule) begin() error {
	players := 2 + s.below(maxPlayers-1)
	s.Weather = s.fairWeather()
	if s.chance(10) {
		s.Ballast = 5 * protocol.MaxPiece / 2
	}
	var err error
	version := func(c *protocol.Config) {
		if s.chance(10) && s.StepTime == 0 { // protocol 1 has no other
			c.Version = 1
		}
	}
	s.first, err = s.Host("p0", players+1, protocol.Plan{Players: players, Dedicated: s.chance(15)}, version)
	if err != nil {
		return err
	}
	for i := 1; i < players || i == players && s.first.Node.Status().Seat == protocol.NoSeat; i++ {
		s.Join(fmt.Sprint("p", i), s.first, false, version)
	}
	if s.chance(30) {
		s.Join("watcher", s.first, true)
	}
	if s.hasLiar = s.chance(25); s.hasLiar {
		s.lyingPlayer = s.chance(20)
		s.lie(s.Join(liarName, s.first, !s.lyingPlayer))
	}
	s.playing = true
	s.play()
	s.watchHosts()
	return nil
}

func (s *schedule) fairWeather() Weather {
	return Weather{Delay: s.upTo(80 * time.Millisecond), Jitter: s.upTo(20 * time.Millisecond), Loss: s.below(6)}
}

// alive returns the honest peers that are running.
func (s *schedule) alive() []*Peer {
	return slices.DeleteFunc(slices.Clone(s.Peers), func(p *Peer) bool { return !p.Alive || p.dishonest })
}

// pick returns a living peer, and a host more often than its share.
func (s *schedule) pick() *Peer {
	alive := s.alive()
	if i := slices.IndexFunc(alive, func(p *Peer) bool { return p.Node.Status().Hosting }); i >= 0 && s.chance(35) {
		return alive[i]
	}
	return alive[s.below(len(alive))]
}

// play has some player give a command every few dozen milliseconds, now and then a long one.
func (s *schedule) play() {
	if !s.playing {
		return
	}
	if p := s.Peers[s.below(len(s.Peers))]; p.Alive {
		size := 8 + s.below(24)
		if s.chance(2) {
			size += s.below(4000)
		}
		_ = p.Command(size) // one that is refused is not counted as given
	}
	s.After(s.upTo(120*time.Millisecond), s.play)
}

func (s *schedule) storm() {
	faults := []func(){
		s.foulWeather, s.split, s.split, s.cutOneWay, s.mend, s.mend, s.slowMachine, s.pause, s.joinLate,
	}
	if s.chance(60) {
		faults = append(faults, s.crash, s.crash, s.quit, s.restart, s.restart)
	}
	if s.chance(50) {
		faults = append(faults, s.corrupt)
	}
	gap := time.Second + s.upTo(6*time.Second)
	for s.Run(time.Second + s.upTo(2*time.Second)); s.Now < stormTime && len(s.alive()) > 0; s.Run(s.upTo(gap)) {
		faults[s.below(len(faults))]()
		s.Faults++
		s.lastFault = s.Now
	}
}

func (s *schedule) foulWeather() {
	s.Weather = Weather{s.upTo(150 * time.Millisecond), s.upTo(200 * time.Millisecond), s.below(40), s.below(20)}
	s.logf("fault: weather %+v", s.Weather)
}

func (s *schedule) split() {
	side := []*Peer{s.pick()}
	for s.chance(45) {
		side = append(side, s.pick())
	}
	s.Split(side...)
	for _, p := range side {
		s.logf("fault: %s is split off", p.Name)
	}
}

func (s *schedule) cutOneWay() {
	from, to := s.pick(), s.pick()
	s.Cut(from, to)
	s.logf("fault: nothing gets from %s to %s", from.Name, to.Name)
}

func (s *schedule) mend() {
	s.Mend()
	s.Weather = s.fairWeather()
	s.logf("the network is mended")
}

func (s *schedule) slowMachine() {
	p := s.pick()
	p.JobTime, p.Download = s.upTo(300*time.Millisecond), 100+s.below(1000)
	s.logf("fault: %s takes %v a step", p.Name, p.JobTime)
}

func (s *schedule) pause() { _ = s.pick().Node.Pause(s.chance(60)) } // a spectator is refused

func (s *schedule) joinLate() {
	if !slices.ContainsFunc(s.Peers, func(p *Peer) bool { return p.Name == "late" }) {
		s.Join("late", s.pick(), s.chance(40))
	}
}

func (s *schedule) lose() *Peer {
	calm := len(s.cuts) == 0 && s.Loss < 6 && s.Now-s.lastFault > calmTime
	s.reckless = s.reckless || !calm || slices.ContainsFunc(s.alive(), func(p *Peer) bool {
		return p.Node.Status().Phase != protocol.Playing
	})
	return s.pick()
}

func (s *schedule) crash() {
	p := s.lose()
	p.Crash()
	s.logf("fault: %s crashes", p.Name)
	s.lost(p)
}

func (s *schedule) quit() {
	p := s.lose()
	p.do(p.Node.Quit)
	s.logf("fault: %s quits", p.Name)
	s.lost(p)
}

// lost keeps account of a loss that the others may not have dealt with when the next fault comes.
func (s *schedule) lost(p *Peer) {
	p.stopped = s.Now
	faults := s.Faults + 1
	s.After(2*calmTime, func() { s.reckless = s.reckless || s.Faults > faults })
}

// restart runs a peer again, once nothing from its last run can still be on the way.
func (s *schedule) restart() {
	for _, p := range s.Peers {
		if s.running[p.key] == p && !p.Alive && !p.dishonest && s.Now-p.stopped > time.Second {
			s.logf("%s runs again", p.Name)
			s.Join(p.Name, s.first, p.spectator)
			s.restarted = true
			return
		}
	}
}

func (s *schedule) corrupt() {
	if p := s.pick(); p.Game() != nil {
		s.corruptions++
		p.Game().planets[s.below(2)].hulls[s.below(2)] += int32(1 + s.below(1000))
		s.logf("fault: the state of %s is corrupted", p.Name)
	}
}
