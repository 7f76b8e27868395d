package state

import "github.com/cespare/xxhash/v2"

// Cache remembers the hash of a group, for [Visitor.Cached]. The zero Cache is stale.
type Cache struct {
	hash  uint64
	fresh bool
}

// Touch says that the group has changed.
func (c *Cache) Touch() { c.fresh = false }

// Hasher hashes state and, once warm, allocates nothing. The zero Hasher is ready. Each goroutine
// needs its own.
type Hasher struct{ visitor Visitor }

// Sum returns the hash of d, and refreshes the stale caches in it.
func (h *Hasher) Sum(d Describer) uint64 {
	h.visitor.sum, h.visitor.depth = 0, 0
	d.Describe(&h.visitor)
	return h.visitor.sum
}

// Refresh hashes d into c now, so that a later [Hasher.Sum] of the whole state need not. Workers can
// so hash separate groups in parallel, while each is still in the CPU's cache.
func (h *Hasher) Refresh(c *Cache, d Describer) { *c = Cache{hash: h.Sum(d), fresh: true} }

// Outline is [Hasher.Sum], and also appends the groups of the two upper levels to branches, each
// after those within it. It does not look into a cached group. Two peers can find which planets
// differ by comparing outlines.
func (h *Hasher) Outline(d Describer, branches []Branch) (uint64, []Branch) {
	v := &h.visitor
	v.outline, v.branches = true, branches
	hash := h.Sum(d)
	all := v.branches
	v.outline, v.branches = false, nil

	parent := named("")
	for i := len(all) - 1; i >= len(branches); i-- {
		if all[i].upper {
			parent = all[i].segment
		} else {
			all[i].parent = parent.name
		}
	}
	return hash, all
}

// Branch is one group near the root of the state, with its hash.
type Branch struct {
	Hash uint64

	parent  string
	segment segment
	upper   bool
}

// Path names the group as [Diff] would.
func (b Branch) Path() string { return b.segment.under(b.parent) }

// Hash returns the hash of d, and refreshes the stale caches in it.
func Hash(d Describer) uint64 { return new(Hasher).Sum(d) }

// HashAfresh returns the hash of d without using or changing any cache.
func HashAfresh(d Describer) uint64 {
	v := Visitor{task: auditing}
	d.Describe(&v)
	return v.sum
}

func (v *Visitor) add(name string, value uint64) {
	if value != 0 {
		v.sum += term(xxhash.Sum64String(name), value)
	}
}

func (v *Visitor) addGroup(s segment, hash uint64) {
	if s.index >= 0 {
		v.sum += term(uint64(s.index)<<1, hash)
	} else {
		v.add(s.name, hash)
	}
	if v.outline && v.depth < 2 {
		v.branches = append(v.branches, Branch{Hash: hash, segment: s, upper: v.depth == 0})
	}
}

// term is what a field adds to its group's hash. For any key it maps values one to one, and zero to
// zero: so a change to one integer always changes the hash, and an unused field never does.
func term(key, value uint64) uint64 { return mix(mix(value) * (key | 1)) }

// mix is the finalizer of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func hashBytes(b []byte) uint64 { return xxhash.Sum64(b) }

func hashString(s string) uint64 {
	if s == "" {
		return 0
	}
	return xxhash.Sum64String(s)
}
