package galaxy

// WatchAll is [Galaxy.Watch] for every planet. It makes the galaxy a locksteptest.Watchable.
func (g *Galaxy) WatchAll(on bool) {
	for i := range g.planets {
		g.Watch(i, on)
	}
}

// Prolong takes back the end of the war, for a measurement that goes on beyond it. Call it between steps, and never in
// a match, whose other peers would not.
func (g *Galaxy) Prolong() { g.over, g.winner = false, 0 }
