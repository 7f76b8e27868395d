package fairness

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
)

// The planets beside the battles'. Each is the home of one side's factions, and seats look away to the first.
const away, enemyHome = "fairness: away", "fairness: enemy home"

// batchSize is how many battles one galaxy holds. Each needs two factions, so that no planner or research is shared, and
// a third with a seat to be viewed from.
func (s *stage) batchSize() int { return min(50, (combat.MaxFactions-len(s.factions))/3) }

// batch is battles between two kinds of fleet, each on a planet of its own that no wormhole leads to.
type batch struct {
	*stage
	match
	seed                       int64
	places                     []fixed.Pos // of each battle's first fleet
	planets, fleets, obstacles []any
}

// newBatch returns battles between fleets of about equal strength.
func newBatch(s *stage, m match, battles int, dice *rand.Rand) *batch {
	b := emptyBatch(s, m, dice)
	for i := range battles {
		worth := between(dice, 25, 70) * typicalStrength(s.classes)
		b.addBattle(dice)
		for side, f := range m.sides {
			share := worth * between(dice, 0.8, 1.25) / float64(len(f.classes))
			for _, c := range f.classes {
				b.addShips(i, side, c, c.count(share, m.sides[1-side].classes))
			}
		}
	}
	return b
}

func emptyBatch(s *stage, m match, dice *rand.Rand) *batch {
	return &batch{stage: s, match: m, seed: dice.Int64N(1 << 62)}
}

func between(dice *rand.Rand, lo, hi float64) float64 { return lo + dice.Float64()*(hi-lo) }

func battleName(battle int) string { return fmt.Sprint("fairness: battle ", battle) }

// addBattle adds a planet, with places for the fleets and with a drill's obstacles.
func (b *batch) addBattle(dice *rand.Rand) {
	whole := func(lo, hi float64) int32 { return int32(math.Round(between(dice, lo, hi))) }
	name := battleName(len(b.places))
	b.planets, b.places = append(b.planets, table{"name": name}), append(b.places, fixed.At(whole(250, 500), whole(-400, 400)))
	for rock := 0; rock < 3 && b.drill.name != "" && b.hasObstacles(); rock++ {
		b.obstacles = append(b.obstacles, table{"planet": name, "at": []int32{whole(-100, 100), whole(-400, 400)}, "radius": whole(40, 130)})
	}
}

func (b *batch) addShips(battle, side int, c class, count int) {
	at := [...]fixed.Pos{b.places[battle], fixed.Pos{}.Sub(b.places[battle])}[side]
	ships := table{
		"planet": battleName(battle), "faction": b.faction(battle, side), "class": c.Name,
		"count": count, "at": []int32{int32(at.X / fixed.Unit), int32(at.Y / fixed.Unit)}, "spread": 120,
	}
	if b.rules >= 2 {
		ships["stance"] = "pursue" // whatever a faction of the scenario has
	}
	b.fleets = append(b.fleets, ships)
}

// faction names the owner of one side of a battle.
func (b *batch) faction(battle, side int) string {
	return cmp.Or([...]string{"", b.owner.Name}[side], fmt.Sprintf("fairness: %c%d", 'A'+side, battle))
}

// viewMode is how the battles are viewed, which decides their tier.
type viewMode struct {
	name   string
	player bool // a player has the first fleet, and not an AI
	viewed bool
	flip   int // the view comes and goes, every so many steps
}

// fight returns each battle's margin after some steps, with the dice of the batch's seed plus reroll.
func (b *batch) fight(ctx context.Context, steps int, mode viewMode, reroll int64) ([]float64, error) {
	g, err := b.galaxy(mode.player, b.seed+reroll)
	if err != nil {
		return nil, err
	}
	before := b.hulls(g)
	for step := range steps {
		if err := b.step(ctx, g, mode, step); err != nil {
			return nil, err
		}
	}
	margins := make([]float64, len(b.places))
	for i, left := range b.hulls(g) {
		margins[i] = 100 * (left[0]/max(before[i][0], 1) - left[1]/max(before[i][1], 1))
	}
	return margins, nil
}

func (b *batch) step(ctx context.Context, g *galaxy.Galaxy, mode viewMode, step int) error {
	entries, err := b.views(g, mode, step)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	g.Step(entries)
	g.Prolong() // since a mod may rest once the war is over
	return nil
}

func (b *batch) galaxy(player bool, seed int64) (*galaxy.Galaxy, error) {
	planners := b.planners()
	if len(planners) == 0 {
		// This one gives no orders on a planet with no wormhole, so an AI's fleet fights as a silent player's does.
		planners = []galaxy.PlannerKind{{Name: "conquest", Version: 1}}
	}
	var factions []any
	add := func(name, control string, side, battle int) {
		f := table{"name": name, "control": control, "team": math.MinInt32 + side, "view": [...]string{away, enemyHome}[side]}
		f["planner"], f["planner_version"] = planners[battle%len(planners)].Name, planners[battle%len(planners)].Version
		factions = append(factions, f)
	}
	for i := range b.places {
		if player {
			add(b.faction(i, 0), "player", 0, i)
		} else {
			add(b.faction(i, 0), "ai", 0, i)
			add(fmt.Sprint("fairness: viewer ", i), "player", 0, i)
		}
		if b.owner.Name == "" {
			add(b.faction(i, 1), "ai", 1, i)
		}
	}
	planets := slices.Concat(b.planets, []any{table{"name": away}, table{"name": enemyHome}})
	more := table{"planet": planets, "faction": factions, "fleet": b.fleets}
	if b.obstacles != nil {
		more["obstacle"] = b.obstacles
	}
	return b.open(more, seed, galaxy.Mod{Name: "fairness drill", Start: b.startDrill})
}

// sides returns the planet and the two factions of a battle.
func (b *batch) sides(g *galaxy.Galaxy, battle int) (at int, factions [2]planet.Faction) {
	for side := range factions {
		factions[side], _ = g.FindFaction(b.faction(battle, side))
	}
	return b.stage.planets + battle, factions
}

// views returns the commands of the seats whose view changes in a step. Each battle has a seat, and the scenario's own
// seats join some of those. Flips are out of phase with one another, so that every phase is tried.
func (b *batch) views(g *galaxy.Galaxy, mode viewMode, step int) (entries []lockstep.Entry, err error) {
	battles := len(b.places)
	for seat := 0; seat < g.Seats() && (step == 0 || mode.flip > 0); seat++ {
		battle := battles - 1 - (g.Seats()-1-seat)%battles
		view := galaxy.View{Planet: b.stage.planets + battles}
		if mode.viewed || mode.flip > 0 && (step+battle)/mode.flip%2 == 0 {
			view.Planet = b.stage.planets + battle
		}
		if view.Planet == g.Seat(seat).View {
			continue
		}
		data, err := g.Encode(&view)
		if err != nil {
			return nil, err
		}
		entries = append(entries, lockstep.Entry{Kind: lockstep.Command, Seat: seat, Data: data})
	}
	return entries, nil
}

// hulls returns the hull that the two sides of each battle have, once its planet has run the time that it is owed.
func (b *batch) hulls(g *galaxy.Galaxy) [][2]float64 {
	hulls := make([][2]float64, len(b.places))
	for i := range hulls {
		at, factions := b.sides(g, i)
		if g.Steps() > 0 {
			g.Edit(at)
		}
		for _, p := range g.Inspect(at).Census() {
			for side, f := range factions {
				if p.Faction == f {
					hulls[i][side] = float64(p.Hull)
				}
			}
		}
	}
	return hulls
}
