package bench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

const (
	replayPlayers = 4
	orderEvery    = 5   // steps between a player's orders
	selectEvery   = 100 // steps between a player's box selections
	seeks         = 15
)

// ReplayResult is what [Replay] found.
type ReplayResult struct {
	Steps        int64 `json:"steps"`
	Ships        int64 `json:"ships"` // alive at the end
	Orders       int64 `json:"orders"`
	ShipsInOrder int64 `json:"ships_per_order"` // the mean

	Bytes         int64 `json:"bytes"`
	StrippedBytes int64 `json:"stripped_bytes"`

	Open    time.Duration `json:"open_ns"`
	SeekP50 time.Duration `json:"seek_p50_ns"`
	SeekMax time.Duration `json:"seek_max_ns"`
}

// Replay records a match of four players in a temporary file, and seeks in it. Every ship is on a
// viewed planet, in a battle that none dies in, so that no step is cheap. It calls progress after
// each step.
func Replay(ctx context.Context, config galaxy.Config, ships, steps int64, progress func()) (res ReplayResult, err error) {
	file, err := os.CreateTemp("", "bench-*.replay")
	if err != nil {
		return res, err
	}
	defer os.Remove(file.Name())
	res, err = recordReplay(ctx, file, config, ships, steps, progress)
	if err := errors.Join(err, file.Close()); err != nil {
		return res, err
	}

	began := time.Now()
	r, err := replays.Open(file.Name())
	if err != nil {
		return res, err
	}
	defer r.Close()
	player, err := replays.NewPlayer(config.Definition(), r)
	if err != nil {
		return res, err
	}
	res.Open, res.Bytes = time.Since(began), r.Info().Size

	// Backward, and each time to the step that is farthest from the snapshot before it.
	var took []time.Duration
	for i := range int64(seeks) {
		step := (steps-1)*(seeks-i)/seeks/lockstep.SeekInterval*lockstep.SeekInterval + lockstep.SeekInterval - 1
		if err := player.Seek(ctx, 0); err != nil {
			return res, err
		}
		began := time.Now()
		if err := player.Seek(ctx, min(step, steps)); err != nil {
			return res, err
		}
		took = append(took, time.Since(began))
	}
	res.SeekP50, res.SeekMax = percentile(took, 50), percentile(took, 100)

	err = replays.Strip(ctx, (*byteCounter)(&res.StrippedBytes), r)
	return res, err
}

type byteCounter int64

func (c *byteCounter) Write(b []byte) (int, error) {
	*c += byteCounter(len(b))
	return len(b), nil
}

func recordReplay(ctx context.Context, file *os.File, config galaxy.Config, ships, steps int64, progress func()) (ReplayResult, error) {
	res := ReplayResult{Steps: steps}
	g, setup, err := load(config, replayScenario(ships))
	if err != nil {
		return res, err
	}
	w, err := replays.NewWriter(file, config.Definition().Identity(setup))
	if err != nil {
		return res, err
	}

	dice := rand.New(rand.NewPCG(1, 2))
	var selected [replayPlayers]selection
	for step := int64(1); step <= steps && ctx.Err() == nil; step++ {
		var entries []lockstep.Entry
		if seat := int(step % orderEvery); seat < replayPlayers {
			if step%selectEvery < orderEvery || step < orderEvery {
				selected[seat] = boxSelect(g, seat, dice)
			}
			to := fixed.Pos{X: fixed.Dist(dice.Int32N(1<<19) - 1<<18), Y: fixed.Dist(dice.Int32N(1<<19) - 1<<18)}
			data, err := g.Encode(&galaxy.Move{Planet: seat, Ships: selected[seat].ships, To: to})
			if err != nil {
				return res, err
			}
			entries = append(entries, lockstep.Entry{Kind: lockstep.Command, Seat: seat, Data: data})
			res.Orders++
			res.ShipsInOrder += selected[seat].count
		}
		g.Step(entries)
		if w.Step(step, entries, g.Hash()); step%lockstep.SeekInterval == 0 {
			w.SeekPoint(step, state.Save(g))
		}
		progress()
	}
	res.Ships, res.ShipsInOrder = g.Totals().Ships, res.ShipsInOrder/max(res.Orders, 1)
	return res, errors.Join(ctx.Err(), w.Close())
}

type selection struct {
	ships galaxy.ShipSet
	count int64
}

// boxSelect takes a seat's ships on one side of one of them. Their ids have no pattern, which is the
// largest kind of order to encode.
func boxSelect(g *galaxy.Galaxy, seat int, dice *rand.Rand) selection {
	p := g.Planet(seat)
	edge, side := p.Ship(dice.IntN(p.Len())).Pos.X, dice.IntN(2) == 0
	var ids []planet.ShipID
	for _, ship := range p.Ships() {
		if ship.Faction == g.Seat(seat).Faction && ship.Pos.X < edge == side {
			ids = append(ids, ship.ID)
		}
	}
	return selection{galaxy.ShipsOf(ids...), int64(len(ids))}
}

// replayScenario gives each player a planet, with four of their ships to each raider.
func replayScenario(ships int64) []byte {
	text := []byte(`
[class.hulk]
hull = 10000000
speed = 60
radius = 3
range = 200
damage = 1
reload = 1.5
shot_speed = 600
accuracy = 0.8

[[faction]]
name = "Raiders"
control = "none"
`)
	raiders := ships / replayPlayers / 5
	for i := range replayPlayers {
		text = fmt.Appendf(text, `
[[faction]]
name = "Player %[1]d"
control = "player"
view = "Planet %[1]d"

[[planet]]
name = "Planet %[1]d"

[[fleet]]
planet = "Planet %[1]d"
faction = "Player %[1]d"
class = "hulk"
count = %[2]d
spread = 800

[[fleet]]
planet = "Planet %[1]d"
faction = "Raiders"
class = "hulk"
count = %[3]d
spread = 800
`, i, ships/replayPlayers-raiders, raiders)
	}
	return text
}
