package pool

import (
	"strings"
	"sync"
	"testing"
)

func TestEachJobRunsOnceOnAWorkerOfItsOwn(t *testing.T) {
	for _, workers := range []int{1, 2, 8} {
		p := New(workers)
		for _, jobs := range []int{0, 1, 3, 1000, -1, 0, 1, 3, 1000, 1000} {
			if jobs < 0 {
				p.Hold()
				continue
			}
			runs, byWorker := make([]int, jobs), make([]int, p.Workers())
			p.Each(jobs, func(worker, job int) { runs[job]++; byWorker[worker]++ })
			for job, n := range runs {
				if n != 1 {
					t.Fatalf("%d workers ran job %d of %d %d times", workers, job, jobs, n)
				}
			}
		}
		p.Release()
	}
}

func TestAPanicOnAnotherWorkerReachesTheCaller(t *testing.T) {
	for _, held := range []bool{false, true} {
		func() {
			p, begun := New(2), make(chan struct{})
			if held {
				p.Hold()
				defer p.Release()
			}
			defer func() {
				if text, _ := recover().(string); !strings.HasPrefix(text, "bug") || !strings.Contains(text, "pool_test.go") {
					t.Errorf("held %v: the caller got %q", held, text)
				}
			}()
			fail := sync.OnceFunc(func() { close(begun) })
			p.Each(2, func(worker, _ int) {
				if worker != 0 {
					fail()
					panic("bug")
				}
				<-begun
			})
		}()
	}
}
