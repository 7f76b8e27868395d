package economy

import (
	"errors"
	"testing"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
)

func TestAStationsRallyPointComesBeforeThePlanets(t *testing.T) {
	w := onAster(t, workshop+"metal = 400\n")
	station := w.machine(Station).Cell
	own := galaxy.Rally{To: galaxy.RallyPoint{Planet: 1, At: fixed.At(900, 0)}}
	w.give(blue, &galaxy.Rally{To: galaxy.RallyPoint{At: fixed.At(0, 300)}})
	w.give(red, &StationRally{own, station})
	if w.machine(Station).Rallies {
		t.Fatal("another faction set it")
	}
	for _, c := range []struct {
		rally galaxy.Rally
		want  galaxy.RallyPoint
	}{{own, own.To}, {galaxy.Rally{Clear: true}, galaxy.RallyPoint{At: fixed.At(0, 300)}}} {
		w.give(blue, &StationRally{c.rally, station})
		w.give(blue, &Craft{Cell: station, Product: "fighter", Count: 1})
		w.run(600)
		if p := w.Inspect(c.want.Planet); p.Len() != 1 || !p.Ship(0).Pos.Within(c.want.At, fixed.Unit) {
			t.Errorf("no ship is at %+v", c.want)
		}
	}
}

func TestNothingGrowsOrIsBuiltInAnAsteroid(t *testing.T) {
	w := onAster(t, workshop+`wood = 100
[[obstacle]]
planet = "Aster"
at = [300, 0]
radius = 220
[[ore]]
planet = "Aster"
at = [500, 0]
spread = 100
count = 200
`)
	ore := w.ground().deposits[0].field
	for _, node := range ore.All() {
		if node.Pos.Within(fixed.At(300, 0), 220*fixed.Unit) {
			t.Fatalf("a node is at %v", node.Pos)
		}
	}
	err := (&Build{Kind: bases.Foundation, Cell: bases.CellAt(fixed.At(100, 0), 0)}).Check(w.Galaxy, blue)
	if ore.Len() < 40 || !errors.Is(err, bases.ErrOverlap) {
		t.Errorf("%d nodes are left, and building gives %v", ore.Len(), err)
	}
}
