package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

const (
	width, height = 38, 20
	seats         = 4
)

// A heading is also the one byte of the command that turns a cycle that way.
type heading uint8

const (
	up heading = iota
	right
	down
	left
)

// definition is all that matches, replays and the determinism checker need to know of the game. Its
// setup is the score that wins, in decimal.
var definition = lockstep.Definition{
	Name:     "cycles",
	Rules:    2,
	StepTime: time.Second / 30, // rules 1 had the default, and their replays say so
	New: func(rules int, setup []byte) (lockstep.Game, error) {
		goal, err := strconv.ParseInt(string(setup), 10, 32)
		if err != nil || goal < 1 {
			return nil, fmt.Errorf("the winning score must be a whole number above 0, not %q", setup)
		}
		g := &game{goal: int32(goal), stepsPerCell: 3}
		if rules == 1 {
			g.stepsPerCell = 1
		}
		g.newRound()
		return g, nil
	},
}

// game is light cycles: each leaves a wall behind it, and the last one riding wins the round.
type game struct {
	goal, stepsPerCell int32 // from the setup and the rules, so not state

	progress int32 // steps since the cycles entered their cells
	dice     rng.Quality
	walls    [width * height]uint8 // the seat plus 1, or 0
	cycles   [seats]cycle
}

type cycle struct {
	player  string // empty while the game steers
	x, y    int32
	heading heading
	turn    heading // quarter turns to the right, which it makes as it leaves its cell
	crashed bool
	score   int32
}

func (g *game) Seats() int { return seats }

func (g *game) Over() bool {
	return slices.ContainsFunc(g.cycles[:], func(c cycle) bool { return c.score >= g.goal })
}

func (g *game) Describe(v *state.Visitor) {
	state.Int(v, "progress", &g.progress)
	state.Int(v, "dice", &g.dice)
	state.Array(v, "walls", g.walls[:])
	for seat := range g.cycles {
		v.Group("cycle "+strconv.Itoa(seat), &g.cycles[seat])
	}
}

func (c *cycle) Describe(v *state.Visitor) {
	v.String("player", &c.player)
	state.Int(v, "x", &c.x)
	state.Int(v, "y", &c.y)
	state.Int(v, "heading", &c.heading)
	state.Int(v, "turn", &c.turn)
	v.Bool("crashed", &c.crashed)
	state.Int(v, "score", &c.score)
	if v.Loading() && (!inside(c.x, c.y) || c.heading > left) {
		v.Fail(errors.New("the cycle is off the grid"))
	}
}

func (g *game) Step(entries []lockstep.Entry) {
	for _, e := range entries {
		if e.Seat >= seats {
			continue
		}
		switch c := &g.cycles[e.Seat]; e.Kind {
		case lockstep.Join:
			c.player = string(e.Data)
		case lockstep.Leave, lockstep.Vacant:
			c.player = ""
		case lockstep.Command:
			if len(e.Data) == 1 && heading(e.Data[0]) <= left && heading(e.Data[0]) != (c.heading+2)%4 {
				c.turn = (heading(e.Data[0]) + 4 - c.heading) % 4
			}
		}
	}
	if g.progress = (g.progress + 1) % g.stepsPerCell; g.progress != 0 {
		return
	}
	g.ride()

	riding := func(c cycle) bool { return !c.crashed }
	switch first := slices.IndexFunc(g.cycles[:], riding); {
	case first < 0:
		g.newRound()
	case !slices.ContainsFunc(g.cycles[first+1:], riding):
		g.cycles[first].score++
		g.newRound()
	}
}

// ride moves all cycles before it builds their walls, so that no seat gains from being first.
func (g *game) ride() {
	for seat := range g.cycles {
		c := &g.cycles[seat]
		c.heading, c.turn = c.facing(), 0
		if c.player == "" && !c.crashed {
			g.steer(c)
		}
		if c.crashed = c.crashed || g.blocked(*c, c.heading); !c.crashed {
			c.x, c.y = c.ahead(c.heading)
		}
	}
	for seat := range g.cycles {
		if c := &g.cycles[seat]; !c.crashed {
			wall := &g.walls[c.y*width+c.x]
			if *wall != 0 { // two cycles met head on
				c.crashed, g.cycles[*wall-1].crashed = true, true
			}
			*wall = uint8(seat + 1)
		}
	}
}

// steer plays a seat that has no player: it turns at walls, and now and then for no reason.
func (g *game) steer(c *cycle) {
	if !g.blocked(*c, c.heading) && rng.Below(&g.dice, 10) > 0 {
		return
	}
	side := (c.heading + 1 + 2*heading(rng.Below(&g.dice, 2))) % 4
	for _, h := range []heading{side, (side + 2) % 4} {
		if !g.blocked(*c, h) {
			c.heading = h
			return
		}
	}
}

func (g *game) newRound() {
	clear(g.walls[:])
	for seat := range g.cycles {
		c := &g.cycles[seat]
		c.x, c.y = [seats]int32{2, 2, width - 3, width - 3}[seat], [seats]int32{height - 3, 2, 2, height - 3}[seat]
		c.heading, c.crashed = heading(seat), false
		g.walls[c.y*width+c.x] = uint8(seat + 1)
	}
}

func (g *game) blocked(c cycle, h heading) bool {
	x, y := c.ahead(h)
	return !inside(x, y) || g.walls[y*width+x] != 0
}

func (c *cycle) facing() heading { return (c.heading + c.turn) % 4 }

func (c *cycle) ahead(h heading) (x, y int32) {
	return c.x + [4]int32{0, 1, 0, -1}[h], c.y + [4]int32{-1, 0, 1, 0}[h]
}

func inside(x, y int32) bool { return x >= 0 && x < width && y >= 0 && y < height }
