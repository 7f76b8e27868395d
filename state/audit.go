package state

// Flip changes the lowest bit of the nth field of d, counted from 0, and returns the field's path.
// It returns false if d has no more fields. Of a column it changes the last value; empty columns and
// strings don't count. Flipping the same field again undoes the change.
//
// It is for tests that each field matters, and for rehearsing a desync.
func Flip(d Describer, n int) (path string, ok bool) {
	v := Visitor{task: flipping, skip: n}
	d.Describe(&v)
	return v.found, n >= 0 && v.skip < 0
}

func (v *Visitor) chosen(name string) bool {
	if v.skip--; v.skip != -1 {
		return false
	}
	v.found = v.pathTo(name)
	return true
}

// FindStale returns the path of a group in d that has changed without a [Cache.Touch], and false if
// there is none. It changes no cache.
func FindStale(d Describer) (path string, ok bool) {
	v := Visitor{task: auditing}
	d.Describe(&v)
	return v.found, v.found != ""
}
