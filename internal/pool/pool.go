// Package pool shares numbered jobs among workers. It keeps no goroutine between calls and, once
// warm, allocates nothing.
package pool

import (
	"sync"
	"sync/atomic"
)

// Pool runs jobs on a fixed number of workers. One call of Each may be under way at a time.
type Pool struct {
	helpers []func()
	done    sync.WaitGroup
	next    atomic.Int64
	jobs    int64
	do      func(worker, job int)
}

// New returns a pool of that many workers, the caller of Each included.
func New(workers int) *Pool {
	p := &Pool{}
	for worker := 1; worker < workers; worker++ {
		p.helpers = append(p.helpers, func() {
			p.work(worker)
			p.done.Done()
		})
	}
	return p
}

// Workers returns how many jobs can run at once.
func (p *Pool) Workers() int { return len(p.helpers) + 1 }

// Each calls do for every job from 0 to jobs-1, and returns when all are done. Which worker gets
// which job is a matter of chance, so worker may only choose scratch space.
func (p *Pool) Each(jobs int, do func(worker, job int)) {
	p.jobs, p.do = int64(jobs), do
	p.next.Store(0)
	for _, helper := range p.helpers[:max(0, min(len(p.helpers), jobs-1))] {
		p.done.Add(1)
		go helper()
	}
	p.work(0)
	p.done.Wait()
}

func (p *Pool) work(worker int) {
	for job := p.next.Add(1) - 1; job < p.jobs; job = p.next.Add(1) - 1 {
		p.do(worker, int(job))
	}
}
