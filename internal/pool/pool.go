// Package pool shares numbered jobs among workers. It keeps no goroutine between calls and, once
// warm, allocates nothing.
package pool

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Pool runs jobs on a fixed number of workers, for one caller at a time.
type Pool struct {
	others  []func() // the loop of each worker but the caller
	running sync.WaitGroup
	held    atomic.Bool

	do     func(worker, job int)
	shares []share // one for each worker
	left   atomic.Int64
	failed atomic.Pointer[string] // the first panic of another worker, with its stack
}

// A share is a run of jobs: the next in its low 32 bits, and the one after its last in the high.
type share struct {
	atomic.Int64
	_ [56]byte // a cache line of its own
}

// New returns a pool of that many workers, the caller of Each included.
func New(workers int) *Pool {
	p := &Pool{shares: make([]share, max(workers, 1))}
	for worker := 1; worker < workers; worker++ {
		p.others = append(p.others, func() {
			for p.workAside(worker); p.held.Load(); p.workAside(worker) {
				runtime.Gosched()
			}
			p.running.Done()
		})
	}
	return p
}

// Workers returns how many jobs can run at once.
func (p *Pool) Workers() int { return len(p.shares) }

// Hold keeps the workers awake until Release, for a series of calls to Each that are too short to
// wake them for. Each worker then begins with the same jobs every time, whose data is in its cache.
func (p *Pool) Hold() {
	p.held.Store(true)
	p.start(len(p.others))
}

// Release ends a Hold.
func (p *Pool) Release() {
	p.held.Store(false)
	p.running.Wait()
}

// Each calls do for every job from 0 to jobs-1, and returns when all are done. Outside a Hold they
// begin in order. Which worker gets which job is a matter of chance, so worker may only choose
// scratch space. A panic in any job reaches the caller.
func (p *Pool) Each(jobs int, do func(worker, job int)) {
	p.do = do
	p.left.Store(int64(jobs))
	if !p.held.Load() {
		p.shares[0].Store(int64(jobs) << 32)
		p.start(jobs - 1)
		p.work(0)
		p.running.Wait()
		p.repanic()
		return
	}
	for i, n := 0, len(p.shares); i < n; i++ {
		p.shares[i].Store(int64(jobs*(i+1)/n)<<32 | int64(jobs*i/n))
	}
	p.work(0)
	// Yielding at once could move this goroutine away from its cache, for a wait that is nearly over.
	for spins := 0; p.left.Load() > 0; spins++ {
		if spins > 1<<16 {
			runtime.Gosched()
		}
	}
	p.repanic()
}

// workAside is work for a goroutine of the pool. A panic there would end the program at once, so it is
// kept for the caller, who may have a replay to finish.
func (p *Pool) workAside(worker int) {
	defer func() {
		if r := recover(); r != nil {
			p.failed.CompareAndSwap(nil, new(fmt.Sprintf("%v\n\n%s", r, debug.Stack())))
			p.left.Add(-1)
		}
	}()
	p.work(worker)
}

func (p *Pool) repanic() {
	if p.failed.Load() != nil {
		panic(*p.failed.Swap(nil))
	}
}

func (p *Pool) start(workers int) {
	for _, loop := range p.others[:max(0, min(len(p.others), workers))] {
		p.running.Add(1)
		go loop()
	}
}

// work does a worker's own share, and then what is left of the others'.
func (p *Pool) work(worker int) {
	for i := range p.shares {
		s := &p.shares[(worker+i)%len(p.shares)]
		for run := s.Load(); int32(run) < int32(run>>32); run = s.Load() {
			if s.CompareAndSwap(run, run+1) {
				p.do(worker, int(int32(run)))
				p.left.Add(-1)
			}
		}
	}
}
