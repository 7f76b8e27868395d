package fairness

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/starstep-engine/starstep/galaxy"
)

// leastBattles is the fewest from which a margin of error can be told.
const leastBattles = 4

// MatchupOptions say what to fight. Flips and MaxBias play no part.
type MatchupOptions struct {
	Options
	Ships int            // of the dearer class, in each battle
	Costs map[string]int // by class, in place of the scenario's
}

// MatchupReport is which class beats which.
type MatchupReport struct {
	Staging
	Battles  int       `json:"battles"` // of each pairing
	Classes  []Price   `json:"classes"`
	Pairings []Matchup `json:"pairings"` // each two classes once, in the order of Classes
}

// Matchup is the battles between two classes at equal cost, as A sees them.
type Matchup struct {
	A         string  `json:"a"`
	B         string  `json:"b"`
	ShipsA    float64 `json:"ships_a"` // on average
	ShipsB    float64 `json:"ships_b"`
	Margin    float64 `json:"margin"`           // on average
	Error     float64 `json:"error"`            // half the width of the margin's 95% confidence interval
	Winner    string  `json:"winner,omitempty"` // if the margin is larger than its error
	Wins      int     `json:"wins"`             // battles that only A survived
	Losses    int     `json:"losses"`
	Draws     int     `json:"draws"`     // that neither did
	Undecided int     `json:"undecided"` // that both did, until time ran out
}

// contender is a class with its cost.
type contender struct {
	class
	cost int
}

// Matchups fights each class against each other.
func Matchups(ctx context.Context, o MatchupOptions) (MatchupReport, error) {
	switch {
	case o.Battles < leastBattles || o.Battles > MaxBattles:
		return MatchupReport{}, fmt.Errorf("a pairing needs %d to %d battles", leastBattles, MaxBattles)
	case o.Steps < 1:
		return MatchupReport{}, errors.New("a battle needs at least 1 step")
	case o.Ships < 1 || o.Ships > largestFleet:
		return MatchupReport{}, fmt.Errorf("a fleet needs 1 to %d ships", largestFleet)
	}
	s, err := newStage(o.Options)
	if err != nil {
		return MatchupReport{}, err
	}
	prices, err := s.prices(o.Costs)
	if err != nil {
		return MatchupReport{}, err
	}
	report := MatchupReport{Battles: o.Battles}
	var all []contender
	for i, c := range s.classes {
		switch {
		case !c.armed() && !c.modded && !slices.Contains(o.Classes, c.Name):
			s.leaveOut("the class %s, which only supports others", c.Name)
		case prices[i].Cost == 0:
			s.leaveOut("the class %s, which is free: price it with --cost", c.Name)
		default:
			all, report.Classes = append(all, contender{c, prices[i].Cost}), append(report.Classes, prices[i])
		}
	}
	if report.Staging = s.staging(); len(all) < 2 {
		return report, fmt.Errorf("a matchup needs two classes that fight and cost something, and there are %d", len(all))
	}
	done, total := 0, len(all)*(len(all)-1)/2*o.Battles
	for i, a := range all {
		for _, b := range all[i+1:] {
			m, err := s.matchup(ctx, o, [2]contender{a, b}, func(battles int) {
				if done += battles; o.Progress != nil {
					o.Progress(done, total)
				}
			})
			if err != nil {
				return report, err
			}
			report.Pairings = append(report.Pairings, m)
		}
	}
	return report, nil
}

// matchup gives each class the first side in half of the battles, so that neither gains from it.
func (s *stage) matchup(ctx context.Context, o MatchupOptions, pair [2]contender, fought func(battles int)) (Matchup, error) {
	dice := rand.New(rand.NewPCG(s.seed, 0)) // afresh, so that a pairing is the same whichever others are fought
	var (
		ships [2]int
		ends  [][2]float64
	)
	for sideOfA, battles := range []int{o.Battles - o.Battles/2, o.Battles / 2} {
		sides := [2]contender{pair[sideOfA], pair[1-sideOfA]}
		for ; battles > 0; battles -= s.batchSize() {
			b := emptyBatch(s, match{}, dice)
			for i := range min(battles, s.batchSize()) {
				b.addBattle(dice)
				for side, count := range equalCost(sides, o.Ships, dice) {
					b.addShips(i, side, sides[side].class, count)
					ships[side^sideOfA] += count
				}
			}
			shares, err := b.fightOut(ctx, o.Steps, sides)
			if err != nil {
				return Matchup{}, err
			}
			for _, left := range shares {
				ends = append(ends, [2]float64{left[sideOfA], left[1-sideOfA]})
			}
			fought(len(shares))
		}
	}
	m := judge(pair[0].Name, pair[1].Name, ends)
	m.ShipsA, m.ShipsB = float64(ships[0])/float64(o.Battles), float64(ships[1])/float64(o.Battles)
	return m, nil
}

// equalCost sizes two fleets. Where the dearer one's cost buys 30.25 of the other's ships, one battle in four gets 31.
func equalCost(sides [2]contender, ships int, dice *rand.Rand) (counts [2]int) {
	cheap, dear := min(sides[0].cost, sides[1].cost), max(sides[0].cost, sides[1].cost)
	budget, luck := min(ships, largestFleet*cheap/dear)*dear, dice.Float64()
	for side, c := range sides {
		counts[side] = (budget + int(luck*float64(c.cost))) / c.cost
	}
	return counts
}

// fightOut returns the share of its hull that each side has left. It takes that as each battle ends, before the winner
// can mend. Both sides are AIs, which follow the mods' advice alike, and a third faction views them.
func (b *batch) fightOut(ctx context.Context, steps int, sides [2]contender) ([][2]float64, error) {
	g, err := b.galaxy(false, b.seed)
	if err != nil {
		return nil, err
	}
	before, left := make([][2]float64, len(b.places)), make([][2]float64, len(b.places))
	var going []int
	for i := range before {
		before[i], going = b.hullsWithoutDrones(g, i, sides), append(going, i)
	}
	for step := 0; len(going) > 0; step++ {
		if err := b.step(ctx, g, viewMode{viewed: true}, step); err != nil {
			return nil, err
		}
		going = slices.DeleteFunc(going, func(i int) bool {
			if step+1 < steps && goesOn(g, b.stage.planets+i) {
				return false
			}
			for side, hull := range b.hullsWithoutDrones(g, i, sides) {
				left[i][side] = min(hull/max(before[i][side], 1), 1) // a mod may have added ships
			}
			return true
		})
	}
	return left, nil
}

func goesOn(g *galaxy.Galaxy, at int) bool {
	for range g.Inspect(at).Shots() {
		return true
	}
	return g.Site(at).Fighting
}

// hullsWithoutDrones leaves out what is not there at the start, and was not paid for.
func (b *batch) hullsWithoutDrones(g *galaxy.Galaxy, battle int, sides [2]contender) (hulls [2]float64) {
	at, factions := b.sides(g, battle)
	for _, ship := range g.Inspect(at).Ships() {
		if side := slices.Index(factions[:], ship.Faction); side >= 0 && (sides[side].Hangar.Drones == 0 || ship.Class != sides[side].Hangar.Class) {
			hulls[side] += float64(ship.Hull)
		}
	}
	return hulls
}

// judge sums up battles from the shares of hull that a and b had left.
func judge(a, b string, ends [][2]float64) Matchup {
	m, n := Matchup{A: a, B: b}, float64(len(ends))
	var sum, squares float64
	for _, left := range ends {
		margin := 100 * (left[0] - left[1])
		sum, squares = sum+margin, squares+margin*margin
		switch {
		case left[0] > 0 && left[1] > 0:
			m.Undecided++
		case left[0] > 0:
			m.Wins++
		case left[1] > 0:
			m.Losses++
		default:
			m.Draws++
		}
	}
	m.Margin, m.Error = sum/n, student95(n-1)*math.Sqrt(max(0, squares-sum*sum/n)/(n-1)/n)
	if m.Margin > m.Error {
		m.Winner = a
	} else if -m.Margin > m.Error {
		m.Winner = b
	}
	return m
}

// student95 is how many standard errors hold 95% of Student's t. The series is within 1% from 3 degrees of freedom on.
func student95(degrees float64) float64 {
	return 1.96 + (2.372+(2.823+2.556/degrees)/degrees)/degrees
}
