package rules2

import "github.com/starstep-engine/starstep/internal/pool"

// removal takes rows out of some columns, and keeps the order of the rest.
type removal struct {
	columns []anyColumn
	rows    []int32
	// Where the rows are scattered, moving those after the first one by one is quicker than copying the gaps.
	scattered bool
	kept      []int32

	// Made once, so that a run allocates nothing.
	add func(anyColumn)
	job func(worker, job int)
}

func (r *removal) init() {
	r.add = func(c anyColumn) { r.columns = append(r.columns, c) }
	r.job = func(_, job int) { r.columns[job].remove(r) }
}

// remove takes rows, which are in order and at least one, out of the columns that were added.
func (r *removal) remove(rows []int32, workers *pool.Pool) {
	const shortGap = 10
	n := int32(r.columns[0].length())
	if r.rows, r.scattered = rows, n-rows[0] < shortGap*int32(len(rows)); r.scattered {
		r.kept = resize(r.kept, n)
		clear(r.kept)
		for _, row := range rows {
			r.kept[row] = 1
		}
		kept := int32(0)
		for row := rows[0]; row < n; row++ {
			gone := r.kept[row]
			r.kept[kept], kept = row, kept+1-gone
		}
		r.kept = r.kept[:kept]
	}
	workers.Each(len(r.columns), r.job)
	clear(r.columns)
	r.columns = r.columns[:0]
}
