package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
)

// The base that is measured is a cube of this many cells.
const (
	cubeSide, cubeLevels = 13, 20
	cubeParts            = cubeSide * cubeSide * cubeLevels
)

// BasesResult is the figures of one run. A cost in floors is for one part and one step.
type BasesResult struct {
	Parts   int     `json:"parts"`
	FloorNS float64 `json:"floor_ns"`

	RestFloors     float64 `json:"rest_floors"`     // no part changes, and a furnace keeps the base awake
	FireFloors     float64 `json:"fire_floors"`     // 1% of the parts are hit in every step
	RazeFloors     float64 `json:"raze_floors"`     // and each hit destroys its part
	BaselineFloors float64 `json:"baseline_floors"` // at rest, with one object for each part
	RestRatio      float64 `json:"rest_ratio"`
	BytesPerPart   float64 `json:"bytes_per_part"`

	// GalaxyPercent is what the cubes at rest add to a step of the benchmark galaxy.
	GalaxyPercent float64 `json:"galaxy_percent"`
}

// BasesOptions give the size of a run.
type BasesOptions struct {
	Config galaxy.Config // with the economy
	Rounds int           // of which each figure is the best

	Bases, Planets, Steps int // of the benchmark galaxy
}

// Bases measures what a base costs: to step, to hash and to show.
func Bases(ctx context.Context, o BasesOptions) (BasesResult, error) {
	o.Config.Workers = 1
	r := BasesResult{Parts: cubeParts, FloorNS: floor()}
	setup, err := resolve(o.Config, []byte(lonePlanet+cube("Aster", "Blue", 0, 0)+workshop))
	if err != nil {
		return r, err
	}
	trials := []struct {
		floors *float64
		trial  trial
	}{
		{&r.RestFloors, trial{steps: 2000}},
		{&r.FireFloors, trial{steps: 100, damage: 10 * fixed.Point}},
		{&r.RazeFloors, trial{steps: 10, damage: 1000 * fixed.Point}},
		{&r.BaselineFloors, trial{steps: 50, baseline: true}},
	}
	for round := range o.Rounds {
		for _, t := range trials {
			game, err := o.Config.New(galaxy.Rules, setup)
			if err = errors.Join(err, ctx.Err()); err != nil {
				return r, err
			}
			took, err := t.trial.run(game)
			if err != nil {
				return r, err
			}
			if floors := float64(took) / float64(t.trial.steps) / cubeParts / r.FloorNS; round == 0 || floors < *t.floors {
				*t.floors = floors
			}
		}
	}
	r.RestRatio = r.BaselineFloors / r.RestFloors
	if r.BytesPerPart, err = bytesPerPart(o.Config); err != nil {
		return r, err
	}
	r.GalaxyPercent, err = galaxyPercent(ctx, o)
	return r, err
}

const lonePlanet = `
faction = [{ name = "Blue", control = "player", view = "Aster" }]
planet = [{ name = "Aster" }]
`

// workshop has ore for longer than any trial lasts.
const workshop = "generators = 1\nfurnaces = 1\nstorages = 1\nore = 500\n"

func cube(planet, faction string, x, y int) string {
	return fmt.Sprintf("\n[[base]]\nplanet = %q\nfaction = %q\nat = [%d, %d]\nwidth = %d\ndepth = %[5]d\nlevels = %d\n",
		planet, faction, x, y, cubeSide, cubeLevels)
}

// bytesPerPart weighs the heap, so that it counts every index, cache and header.
func bytesPerPart(config galaxy.Config) (float64, error) {
	const cubes = 25
	var scenario strings.Builder
	scenario.WriteString(lonePlanet)
	for i := range cubes {
		scenario.WriteString(cube("Aster", "Blue", i%5*640-1280, i/5*640-1280) + workshop)
	}
	var weights [2]int64
	for i, text := range []string{lonePlanet + "economy = {}", scenario.String()} {
		game, _, err := load(config, []byte(text))
		if err != nil {
			return 0, err
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the first only moves what a sync.Pool holds aside
		runtime.ReadMemStats(&stats)
		weights[i] = int64(stats.HeapAlloc)
		runtime.KeepAlive(game)
	}
	return float64(weights[1]-weights[0]) / (cubes * cubeParts), nil
}

// galaxyPercent steps the galaxy with and without bases in turn. It takes each step's best time of
// several runs, and the median of their ratios, which leaves out what else the machine was doing.
func galaxyPercent(ctx context.Context, o BasesOptions) (float64, error) {
	war := string(War{Planets: o.Planets, Ships: 2000, Players: 4}.TOML())
	var built strings.Builder
	built.WriteString(war)
	for i := range o.Bases {
		// Near the rim, where no ship comes while it has enemies left. They are no player's, since
		// that would change the planets' tiers.
		sin, cos := math.Sincos(float64(i/o.Planets) * 0.4)
		built.WriteString(cube(fmt.Sprint("P", i%o.Planets), "Allies", int(3600*cos), int(3600*sin)))
	}
	best := [2][]time.Duration{}
	for i := range best {
		best[i] = slices.Repeat([]time.Duration{math.MaxInt64}, o.Steps)
	}
	for range min(o.Rounds, 5) {
		var games [2]*galaxy.Galaxy
		for i, scenario := range []string{war, built.String()} {
			game, _, err := load(o.Config, []byte(scenario))
			if err != nil {
				return 0, err
			}
			game.Hash()
			games[i] = game
		}
		for step := 0; step < o.Steps && ctx.Err() == nil; step++ {
			for turn := range games {
				i := (step + turn) % 2
				best[i][step] = min(best[i][step], timeStep(games[i]))
			}
		}
		for i := range games[1].Planets() {
			if economy.On(games[1].Planet(i)).Totals().Lost > 0 {
				return 0, errors.New("the bases on the benchmark galaxy came under fire")
			}
		}
	}
	ratios := make([]float64, o.Steps)
	for step := range ratios {
		ratios[step] = float64(best[1][step]) / float64(best[0][step])
	}
	slices.Sort(ratios)
	return 100 * (ratios[o.Steps/2] - 1), ctx.Err()
}
