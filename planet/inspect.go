package planet

// Part returns one of the planet's parts, if it still stands.
func (r Reader) Part(id PartID) (Part, bool) {
	if parts := r.p.Structures(); parts != nil {
		return parts.Part(id)
	}
	return Part{}, false
}

// Launched reports whether it is a new ship that is about to appear, and not one in a wormhole.
func (t Traveller) Launched() bool { return t.rest.Launched }
