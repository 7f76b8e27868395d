package planet

import (
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2"
	"github.com/starstep-engine/starstep/planet/internal/rules2/terrain"
)

// MaxObstacles is how many obstacles a planet can have.
const MaxObstacles = 256

// Obstacle is a disc that no ship enters. Shots fly over it. Obstacles may overlap each other and the planet's rim.
type Obstacle struct {
	At     fixed.Pos  // at most twice [Radius] from the centre
	Radius fixed.Dist // at most [Radius]
}

// SetObstacles gives a planet its obstacles, before it has any ships. Like systems they are part of the game's setup:
// a snapshot does not hold them. Under rules 1 it does nothing.
func (p *Planet) SetObstacles(obstacles []Obstacle) {
	e, ok := p.edit().(*rules2.Engine)
	if !ok || len(obstacles) == 0 {
		return
	}
	discs := make([]terrain.Disc, len(obstacles))
	for i, o := range obstacles {
		discs[i] = terrain.Disc(o)
	}
	p.obstacles, e.Terrain = slices.Clone(obstacles), terrain.New(discs)
}

// Obstacles returns the planet's obstacles. They are not to be changed.
func (p *Planet) Obstacles() []Obstacle { return p.obstacles }

// InObstacle reports whether a place lies in an obstacle.
func (p *Planet) InObstacle(at fixed.Pos) bool {
	return slices.ContainsFunc(p.obstacles, func(o Obstacle) bool { return at.Within(o.At, o.Radius) })
}

// Connected reports whether both places are clear of obstacles, and ships can fly from one to the other.
func (p *Planet) Connected(from, to fixed.Pos) bool {
	e, ok := p.engine.(*rules2.Engine)
	return !ok || e.Terrain == nil || e.Terrain.Free(from) && new(terrain.Finder).Reaches(e.Terrain, from, to)
}
