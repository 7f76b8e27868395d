package soak

import (
	"encoding/binary"
	"errors"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

// Definition is the definition of [Game]. The first byte of its setup is the number of seats.
func Definition() lockstep.Definition {
	return lockstep.Definition{Name: "soak", Rules: 1, New: func(_ int, setup []byte) (lockstep.Game, error) {
		if len(setup) == 0 {
			return nil, errors.New("the setup is empty")
		}
		g := &Game{seats: int(setup[0])}
		for i := range g.planets {
			g.planets[i] = planet{ids: []uint32{uint32(2*i + 1), uint32(2*i + 2)}, hulls: []int32{400, 400}}
		}
		return g, nil
	}}
}

// Game is a game that is cheap to run and remembers all that it was told. Any host command ends it.
type Game struct {
	seats   int
	steps   int64
	over    bool
	planets [2]planet

	// A row for each entry.
	atSteps      []int64
	kinds, whose []uint8
	tags         []uint64
}

type planet struct {
	ids   []uint32
	hulls []int32
}

// Told is an entry as a [Game] remembers it.
type Told struct {
	Step int64
	Kind lockstep.EntryKind
	Seat int
	Tag  uint64 // the first eight bytes of a command
}

// Journal returns every entry since the first step.
func (g *Game) Journal() []Told {
	journal := make([]Told, len(g.tags))
	for i := range journal {
		journal[i] = Told{g.atSteps[i], lockstep.EntryKind(g.kinds[i]), int(g.whose[i]), g.tags[i]}
	}
	return journal
}

// Seats implements [lockstep.Game].
func (g *Game) Seats() int { return g.seats }

// Over implements [lockstep.Ender].
func (g *Game) Over() bool { return g.over }

// PlantDesync implements [lockstep.DesyncPlanter]. It changes ship 4, on the planet Birch.
func (g *Game) PlantDesync() { g.planets[1].hulls[1]-- }

// Step implements [lockstep.Game].
func (g *Game) Step(entries []lockstep.Entry) {
	g.steps++
	for _, e := range entries {
		var tag uint64
		if e.Kind == lockstep.Command && len(e.Data) >= 8 {
			tag = binary.LittleEndian.Uint64(e.Data)
		}
		g.atSteps, g.tags = append(g.atSteps, g.steps), append(g.tags, tag)
		g.kinds, g.whose = append(g.kinds, uint8(e.Kind)), append(g.whose, uint8(e.Seat))
		g.over = g.over || e.Kind == lockstep.HostCommand
	}
}

// Describe implements [lockstep.Game].
func (g *Game) Describe(v *state.Visitor) {
	state.Int(v, "steps", &g.steps)
	v.Bool("over", &g.over)
	state.Column(v, "at", &g.atSteps)
	state.Column(v, "kind", &g.kinds)
	state.Column(v, "seat", &g.whose)
	state.Column(v, "tag", &g.tags)
	v.Section("planets", func(v *state.Visitor) {
		v.Group("Aster", &g.planets[0])
		v.Group("Birch", &g.planets[1])
	})
}

func (p *planet) Describe(v *state.Visitor) {
	v.Section("ships", func(v *state.Visitor) {
		v.Key("id")
		state.Column(v, "id", &p.ids)
		state.Column(v, "hull", &p.hulls)
	})
}
