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

// workerPool runs planets in parallel. Nothing that it decides can reach the state.
type workerPool struct {
	galaxy  *Galaxy
	threads *pool.Pool
	workers []worker // one for each thread
	spread  worker   // has the whole pool, for a huge planet

	ran, queue []int32
	runQueued  func(thread, job int) // made once, since making it allocates
}

// worker is one thread's scratch space.
type worker struct {
	scratch *planet.Worker
	hasher  *state.Hasher
}

func (p *workerPool) start(g *Galaxy, config Config) {
	workers := config.Workers
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	*p = workerPool{galaxy: g, threads: pool.New(workers)}
	for range workers {
		p.workers = append(p.workers, worker{planet.NewWorker(config.Portable, 1), new(state.Hasher)})
	}
	p.spread = worker{planet.NewWorker(config.Portable, workers), new(state.Hasher)}
	p.spread.hasher.Spread(p.threads.Each)
	p.runQueued = func(thread, job int) { p.runOne(p.workers[thread], p.queue[job]) }
}

// Workers returns how many planets can run at once.
func (g *Galaxy) Workers() int { return g.pool.threads.Workers() }

// Kernel returns the name of the kernels in use, such as "avx2" or "portable".
func (g *Galaxy) Kernel() string { return g.pool.spread.scratch.Kernel() }

// run runs and hashes those of the planets that are owed time, and returns them in the same order.
func (p *workerPool) run(planets []int32) []int32 {
	g := p.galaxy
	var total int64
	var ships int
	p.ran = p.ran[:0]
	for _, i := range planets {
		if g.owed(int(i)) > 0 {
			p.ran = append(p.ran, i)
			total += g.planets[i].load()
			ships += g.planets[i].planet.Len() + 1
		}
	}
	workers := int64(p.threads.Workers())
	if workers == 1 || ships < smallStep {
		for _, i := range p.ran {
			p.runOne(p.workers[0], i)
		}
		return p.ran
	}
	// The costliest first, so that the workers finish together.
	p.queue = append(p.queue[:0], p.ran...)
	slices.SortFunc(p.queue, func(a, b int32) int { return cmp.Compare(g.planets[b].load(), g.planets[a].load()) })
	for len(p.queue) > 0 {
		// A planet gets all the workers if it is a third more than one worker's share of what is left.
		entry := &g.planets[p.queue[0]]
		if entry.planet.Len() < hugePlanet || 3*entry.load()*workers <= 4*total {
			break
		}
		total -= entry.load()
		p.runOne(p.spread, p.queue[0])
		p.queue = slices.Delete(p.queue, 0, 1)
	}
	p.threads.Each(len(p.queue), p.runQueued)
	return p.ran
}

func (p *workerPool) runOne(w worker, i int32) {
	g, entry := p.galaxy, &p.galaxy.planets[i]
	entry.planet.Run(fixed.Duration(g.owed(int(i)))*fixed.Step, g.mode(int(i)), w.scratch)
	entry.departures, entry.launches = entry.planet.TakeDepartures(), entry.planet.TakeLaunches()
	entry.reports = entry.planet.TakeReports()
	w.hasher.Refresh(entry.planet.HashCache(), entry.planet)
}
