package economy

import (
	"errors"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/locksteptest"
	"github.com/starstep-engine/starstep/state"
)

const raid = `
[[fleet]]
planet = "Aster"
faction = "Red"
class = "bomber"
count = 6
at = [0, 900]
spread = 50
`

// busy returns a game in which something of every kind is under way.
func busy(t testing.TB) world {
	t.Helper()
	w := onAster(t, mine+twoMiners+raid)
	w.give(blue, &Craft{Cell: w.machine(Station).Cell, Product: "miner", Count: 4})
	w.run(150)
	return w
}

func TestDeterminism(t *testing.T) {
	w := onAster(t, mine+twoMiners+raid)
	parts := bases.NewPool(func(p *bases.Part, _ *Base, part bases.Part) { *p = part }, nil)
	nodes := bases.NewPool(func(p *bases.Node, _ *Deposit, node bases.Node) { *p = node }, nil)
	parts.Range, nodes.Range = 1000*fixed.Unit, 1000*fixed.Unit
	locksteptest.Run(t, locksteptest.Match{
		Definition: config().Definition(), Setup: w.setup, Steps: 500,
		Entries: func(step int64, game lockstep.Game) []lockstep.Entry {
			if step%23 == 0 {
				return []lockstep.Entry{w.entry(blue, &galaxy.View{Planet: int(step % 2)})}
			}
			if c := adviseAI(game.(*galaxy.Galaxy), blue, 0); c != nil && step%7 == 0 {
				return []lockstep.Entry{w.entry(blue, c)}
			}
			return nil
		},
		Read: func(game lockstep.Game) {
			g := On(game.(*galaxy.Galaxy).Planet(0))
			parts.Update(fixed.Pos{}, g.Bases())
			nodes.Update(fixed.Pos{}, g.Deposits())
			g.Miners()
			report(game.(*galaxy.Galaxy))
		},
	})
}

func TestEveryFieldCountsAndNoneCanCrashALoadedGame(t *testing.T) {
	w := busy(t)
	hash, fields := w.Hash(), 0
	for n := 0; ; n++ {
		path, ok := state.Flip(w, n)
		if !ok {
			break
		}
		if strings.Contains(path, modName) {
			fields++
			if w.Hash() == hash {
				t.Errorf("%s is not in the hash", path)
			}
			if loaded := w.fresh(); state.Load(loaded, state.Save(w)) == nil {
				loaded.run(20)
			}
		}
		state.Flip(w, n)
	}
	if fields < 100 {
		t.Errorf("only %d fields were changed", fields)
	}
}

func TestADamagedSnapshotIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(world, *Ground){
		"owner":           func(_ world, g *Ground) { g.bases[0].owner = 9 },
		"base twice":      func(_ world, g *Ground) { g.bases = append(g.bases, g.bases[0]) },
		"deposit missing": func(_ world, g *Ground) { g.deposits = g.deposits[:1] },
		"deposit twice":   func(_ world, g *Ground) { g.deposits = append(g.deposits, g.deposits[0]) },
		"machine kind":    func(w world, _ *Ground) { w.machine(Furnace).Kind = kindCount },
		"machine in air":  func(w world, _ *Ground) { w.machine(Furnace).Cell.Z++ },
		"debt":            func(w world, _ *Ground) { w.machine(Storage).Items[Ore] = -1 },
		"product":         func(w world, _ *Ground) { w.machine(Station).Queue = []Product{999} },
		"miner class":     func(_ world, g *Ground) { g.miners[0].class = 200 },
		"miner's deposit": func(_ world, g *Ground) { g.miners[0].working, g.miners[0].node.deposit = true, 2 },
	} {
		w := busy(t)
		spoil(w, w.ground())
		if err := state.Load(w.fresh(), state.Save(w)); !errors.Is(err, state.ErrBadSnapshot) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzSnapshot(f *testing.F) {
	seed := busy(f)
	f.Add(state.Save((*system)(seed.ground())))
	whole := state.Save(seed)
	f.Fuzz(func(t *testing.T, snapshot []byte) {
		w := world{t: t, setup: seed.setup}.fresh()
		if err := state.Load(w, whole); err != nil {
			t.Fatal(err)
		}
		if state.Load((*system)(On(w.Edit(0))), snapshot) != nil {
			return
		}
		w.run(15)
		w.ground().Miners()
		if c := adviseAI(w.Galaxy, blue, 0); c != nil {
			c.Apply(w.Galaxy, blue)
		}
	})
}
