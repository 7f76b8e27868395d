// Package bots puts the galaxy's bot in the seats of running matches.
package bots

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

// A bot acts after a pause in this range of game time. The pause is random so that its commands fall
// anywhere within a turn, and meet the same delay as a person's.
const (
	shortestPause = 150 * time.Millisecond
	longestPause  = 500 * time.Millisecond
)

// Play plays the seat of m, if it has one, until the match has ended. The game must be a galaxy.
func Play(m *netsync.Match) error {
	var bot *galaxy.Bot
	var actedAt int64
	for {
		status := m.Status()
		pause := shortestPause + rand.N(longestPause-shortestPause)
		if status.Speed > 0 {
			pause = time.Duration(float64(pause) / status.Speed)
		}
		select {
		case <-m.Done():
			return nil
		case <-time.After(pause):
		}
		if status = m.Status(); status.Seat == netsync.NoSeat || status.Step == actedAt || status.Phase != netsync.Playing {
			continue
		}
		if bot == nil {
			bot = galaxy.NewBot(status.Seat, rand.Uint64())
		}
		actedAt = status.Step
		if err := act(m, bot); err != nil {
			return err
		}
	}
}

func act(m *netsync.Match, bot *galaxy.Bot) (err error) {
	var encoded []byte
	m.Read(func(game lockstep.Game, _ int64) {
		g := game.(*galaxy.Galaxy)
		if command := bot.Act(g); command != nil {
			encoded, err = g.Encode(command)
		}
	})
	if encoded != nil {
		err = m.Send(encoded)
	}
	if errors.Is(err, netsync.ErrBacklog) || errors.Is(err, netsync.ErrEnded) {
		return nil // the command is dropped, and the bot acts again after its next pause
	}
	return err
}
