package bench

import (
	"testing"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
)

func config() galaxy.Config { return galaxy.Config{Mods: []galaxy.Mod{economy.Mod()}} }

func TestAPartTakesAtMost24Bytes(t *testing.T) {
	if got, err := bytesPerPart(config()); err != nil || got < 16 || got > 24 {
		t.Errorf("%.1f bytes a part; error: %v", got, err)
	}
}

func TestTheBaselineDoesItsWork(t *testing.T) {
	game, _, err := load(config(), []byte(lonePlanet+cube("Aster", "Blue", 0, 0)))
	if err != nil {
		t.Fatal(err)
	}
	o := newObjects(economy.On(game.Planet(0)).Bases()[0])
	hash, top := o.hash, o.all[cubeParts-1]
	if len(o.all) != 3380 || top.proxy == nil {
		t.Fatalf("%d objects, and the last has the proxy %v", len(o.all), top.proxy)
	}
	top.support.Health = 0
	if o.step(); o.hash == hash || top.proxy != nil {
		t.Error("a part lost its support, and the hash or its proxy stayed")
	}
}
