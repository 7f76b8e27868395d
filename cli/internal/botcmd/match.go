package botcmd

import (
	"errors"
	"sync"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

var errNoSeat = errors.New("a spectator gives no commands")

// Follow plays the seat of a match of the galaxy, in place of [Player.Turn] and [Player.Finish]. Call finish when the match
// has ended.
//
// The match never waits. The program has one question at a time, so a slow one gets fewer observations and none that is stale.
func (p *Player) Follow(m *netsync.Match) (finish func() Report) {
	questions, answers := make(chan question, 1), make(chan answer, 1)
	var asking sync.WaitGroup
	asking.Go(func() {
		for q := range questions {
			a := p.ask(q, func(command []byte) error {
				if p.report.Seat == nil {
					return errNoSeat
				}
				if err := m.Send(command); !errors.Is(err, netsync.ErrEnded) {
					return err
				}
				return nil // it is no mistake of the program's
			})
			if p.report.Error != "" {
				close(answers)
				return
			}
			answers <- a
		}
	})

	idle, failed := false, false
	stop := m.Watch(func(game lockstep.Game, step int64) {
		g := game.(*galaxy.Galaxy)
		if p.observer == nil {
			if status := m.Status(); status.Phase == netsync.Playing { // until then seats can change
				questions <- p.hello(g, status.Seat, false)
			}
			return
		}
		select {
		case a, ok := <-answers:
			p.heed(g, a)
			idle, failed = ok, !ok
		default:
		}
		if failed {
			return
		}
		if p.observer.Gather(g); idle && p.observer.due(step) && !g.Over() {
			idle = false
			questions <- p.observation(g)
		}
		p.observer.Listen(g)
	})

	return func() Report {
		stop()
		close(questions)
		asking.Wait()
		var end []byte
		if p.observer != nil {
			m.Read(func(game lockstep.Game, _ int64) { end = p.observer.Append(nil, game.(*galaxy.Galaxy), "end") })
		}
		return p.finish(end)
	}
}
