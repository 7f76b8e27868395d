// Sealed: a planet's cycle is state, so replays depend on every weight and tie in this file, though
// it looks like tuning. Another balance needs a new version of the rules.

package galaxy

import (
	"cmp"
	"slices"
)

// assignCycles gives every planet its cycle anew. No planet may be owed time.
func (g *Galaxy) assignCycles() {
	bundle := g.settings.Bundle
	order := make([]int32, len(g.planets))
	for i := range order {
		order[i], g.cycles[i] = int32(i), uint8(i%bundle)
	}
	if !g.settings.Balance {
		return
	}
	// The costliest first, each to the cycle that has least so far.
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(g.planets[b].load(), g.planets[a].load()) })
	var loads [MaxBundle]int64
	for _, i := range order {
		if g.bundled(g.tiers[i]) {
			cycle := lightest(loads[:bundle])
			g.cycles[i] = uint8(cycle)
			loads[cycle] += g.planets[i].load()
		}
	}
}

// rebalance moves planets off the cycle that has just run, if it is too heavy. Since they are owed
// nothing, any other cycle comes round within a bundle.
func (g *Galaxy) rebalance() {
	if !g.settings.Balance || !g.settings.Coarse {
		return
	}
	var all [MaxBundle]int64
	loads, now := all[:g.settings.Bundle], g.cycle()
	for i, tier := range g.tiers {
		if g.bundled(tier) {
			loads[g.cycles[i]] += g.planets[i].load()
		}
	}
	for _, i := range g.due {
		// A move costs the planet an extra run, so it must gain an eighth.
		load, to := g.planets[i].load(), lightest(loads)
		if g.bundled(g.tiers[i]) && loads[to]+load < loads[now]-loads[now]/8 {
			g.cycles[i] = uint8(to)
			loads[to] += load
			loads[now] -= load
		}
	}
}

// load is a planet's weight in its cycle. Where players' ships are, shots fly and ranges are round,
// which costs a third more.
func (entry *planetEntry) load() int64 {
	if entry.held {
		return entry.cost + entry.cost/3
	}
	return entry.cost
}

func lightest(loads []int64) int { return slices.Index(loads, slices.Min(loads)) }
