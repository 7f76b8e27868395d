package rules2

import (
	"math"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// onPlanet returns the place on the planet that is nearest to p.
func onPlanet(p fixed.Pos) fixed.Pos {
	if p.Within(fixed.Pos{}, planetRadius) && p.X != math.MinInt32 {
		return p
	}
	// Halved first if need be, since the length of the furthest places is no Dist.
	if max(p.X, p.Y) >= 1<<30 || min(p.X, p.Y) <= -1<<30 {
		p = fixed.Pos{X: p.X / 2, Y: p.Y / 2}
	}
	return fixed.Pos{}.Toward(p, planetRadius)
}

// spotNear returns the spot that is nearest to any position.
func spotNear(p fixed.Pos) spatial.Spot {
	return spatial.At(fixed.Pos{X: min(max(p.X, -spatial.Edge), spatial.Edge), Y: min(max(p.Y, -spatial.Edge), spatial.Edge)})
}

// bit returns 1 for true, with no branch.
func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
