package galaxy

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/pool"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

const (
	// hugePlanet is how many ships make it worth spreading one planet over all the workers.
	hugePlanet = 8000
	// smallStep is how few ships take less time to run than another worker takes to wake.
	smallStep = 200
)

// crew runs planets in parallel. Nothing that it decides can reach the state.
type crew struct {
	galaxy *Galaxy
	pool   *pool.Pool
	hands  []hand // one for each worker
	spread hand   // has the whole pool, for a huge planet

	ran, queue []int32
	runQueued  func(worker, job int) // made once, since making it allocates
}

// hand is one worker's scratch space.
type hand struct {
	worker *planet.Worker
	hasher *state.Hasher
}

func (c *crew) hire(g *Galaxy, config Config) {
	workers := config.Workers
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	*c = crew{galaxy: g, pool: pool.New(workers)}
	for range workers {
		c.hands = append(c.hands, hand{planet.NewWorker(config.Portable, 1), new(state.Hasher)})
	}
	c.spread = hand{planet.NewWorker(config.Portable, workers), c.hands[0].hasher}
	c.runQueued = func(worker, job int) { c.runOne(c.hands[worker], c.queue[job]) }
}

// Workers returns how many planets can run at once.
func (g *Galaxy) Workers() int { return g.crew.pool.Workers() }

// Kernel returns the name of the kernels in use, such as "avx2" or "portable".
func (g *Galaxy) Kernel() string { return g.crew.spread.worker.Kernel() }

// run runs and hashes those of the planets that are owed time, and returns them in the same order.
func (c *crew) run(planets []int32) []int32 {
	g := c.galaxy
	var total int64
	var ships int
	c.ran = c.ran[:0]
	for _, i := range planets {
		if g.owed(int(i)) > 0 {
			c.ran = append(c.ran, i)
			total += g.worlds[i].load()
			ships += g.worlds[i].planet.Len() + 1
		}
	}
	workers := int64(c.pool.Workers())
	if workers == 1 || ships < smallStep {
		for _, i := range c.ran {
			c.runOne(c.hands[0], i)
		}
		return c.ran
	}
	// The dearest first, so that the workers finish together.
	c.queue = append(c.queue[:0], c.ran...)
	slices.SortFunc(c.queue, func(a, b int32) int { return cmp.Compare(g.worlds[b].load(), g.worlds[a].load()) })
	for len(c.queue) > 0 {
		// A planet gets all the workers if it is a third more than one worker's share of what is left.
		w := &g.worlds[c.queue[0]]
		if w.planet.Len() < hugePlanet || 3*w.load()*workers <= 4*total {
			break
		}
		total -= w.load()
		c.runOne(c.spread, c.queue[0])
		c.queue = slices.Delete(c.queue, 0, 1)
	}
	c.pool.Each(len(c.queue), c.runQueued)
	return c.ran
}

func (c *crew) runOne(h hand, i int32) {
	g, w := c.galaxy, &c.galaxy.worlds[i]
	w.planet.Run(fixed.Duration(g.owed(int(i)))*fixed.Step, g.mode(int(i)), h.worker)
	w.departures, w.launches = w.planet.TakeDepartures(), w.planet.TakeLaunches()
	h.hasher.Refresh(w.planet.HashCache(), w.planet)
}
