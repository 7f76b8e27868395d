package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

const ctrlC = 3

// play is the frame loop. It runs at its own rate and never waits for the network: the match steps
// the game on another goroutine. It returns when the match ends or the player quits.
func play(m *netsync.Match, keys <-chan byte, screen io.Writer) error {
	var news netsync.Event
	fmt.Fprint(screen, "\x1b[2J")
	for frames := time.Tick(time.Second / 60); ; {
		select {
		case key := <-keys:
			if key == 'q' || key == ctrlC {
				return m.Close()
			}
			if h := strings.IndexByte("wdsa", key); h >= 0 {
				if err := m.Send([]byte{byte(h)}); err != nil {
					news.Text = err.Error()
				}
			}
		case <-frames:
			for _, event := range m.Events(news.Number) {
				news = event
			}
			var picture string
			m.Read(func(g lockstep.Game, _ int64) { picture = g.(*game).draw() })
			status := m.Status()
			fmt.Fprintf(screen, "\x1b[H%sYou are %d (%s). WASD steers, Q quits. %v\x1b[K\r\nInvite: %s\x1b[J\r\n",
				picture, status.Seat+1, status.Phase, news, status.Invite)
			if status.Phase == netsync.Ended {
				return m.Close()
			}
		}
	}
}

// draw only reads the game. An arrow shows a turn in the step that brings it, before the cycle moves.
func (g *game) draw() string {
	var b strings.Builder
	for i, wall := range g.walls {
		if wall == 0 {
			b.WriteString(" .")
		} else {
			arrow := byte(' ')
			if c := g.cycles[(wall-1)%seats]; int(c.y*width+c.x) == i {
				arrow = "^>v<"[c.facing()]
			}
			fmt.Fprintf(&b, "\x1b[30;%dm%c%d\x1b[m", 42+wall, arrow, wall)
		}
		if i%width == width-1 {
			b.WriteString("\r\n")
		}
	}
	for seat, c := range g.cycles {
		fmt.Fprintf(&b, "%d %q: %d   ", seat+1, cmp.Or(c.player, "AI"), c.score) // %q keeps a name from steering the terminal
	}
	return b.String() + "\x1b[K\r\n"
}
