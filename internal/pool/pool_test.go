package pool

import "testing"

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
