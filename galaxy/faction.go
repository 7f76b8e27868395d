package galaxy

import (
	"fmt"
	"slices"

	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// Control says who plays a faction.
type Control uint8

// The kinds of control.
const (
	Player Control = iota // whoever has its seat
	AI                    // a [Planner]
	None                  // nobody: its ships fight where they are
)

// Difficulty is how well a planner plays. It gives no handicap.
type Difficulty uint8

// The difficulties.
const (
	Easy Difficulty = iota
	Normal
	Hard
)

// Faction is one side's standing in the war.
type Faction struct {
	Name     string
	Team     planet.Team // factions are enemies unless they share one
	Control  Control
	Neutral  bool // it neither wins nor has to be beaten
	Home     int  // the planet of its view key, or else of its first fleet
	Ships    int  // those in wormholes too
	Planets  int  // that it owns
	Resigned bool
	Standing bool // it has not resigned, and has ships, structures or reinforcements to come

	Difficulty Difficulty    // at which a planner plays it
	Stance     planet.Stance // of its new ships
}

// SeatStatus says whether a seat has a player.
type SeatStatus uint8

// The states of a seat. Only a taken one views a planet and gives commands.
const (
	Taken  SeatStatus = iota
	Left              // its player may come back; nobody plays it meanwhile
	Vacant            // its faction's planner plays it until a player joins
)

// Seat is a player's place in the game.
type Seat struct {
	Faction planet.Faction
	Player  string // the name that last joined
	Status  SeatStatus
	View    int // the planet viewed, while the seat is taken
}

type faction struct {
	name       string
	control    Control
	neutral    bool
	home       int
	seat       int // if a player's
	difficulty Difficulty
	firstTeam  planet.Team   // in the setup
	stance     planet.Stance // of its new ships

	resigned bool
	rallies  []rally // in the order of their planets
	planner  Planner // nil if its control is None

	// Sums over the planets' stats.
	ships, footholds, planets int
}

// Factions returns how many factions there are.
func (g *Galaxy) Factions() int { return len(g.factions) }

// Faction returns a faction's standing.
func (g *Galaxy) Faction(id planet.Faction) Faction {
	f := &g.factions[id]
	return Faction{
		Name: f.name, Team: g.team(id), Control: f.control, Neutral: f.neutral, Home: f.home,
		Ships: f.ships, Planets: f.planets, Resigned: f.resigned, Standing: g.standing(id), Difficulty: f.difficulty, Stance: f.stance,
	}
}

// FindFaction returns the faction of that name.
func (g *Galaxy) FindFaction(name string) (planet.Faction, bool) {
	name = g.defined(name)
	i := slices.IndexFunc(g.factions, func(f faction) bool { return f.name == name })
	return planet.Faction(i), i >= 0
}

// Seats returns how many seats there are: one for each player faction, in the scenario's order.
func (g *Galaxy) Seats() int { return len(g.seats) }

// Seat returns a seat.
func (g *Galaxy) Seat(i int) Seat { return g.seats[i] }

func (g *Galaxy) team(f planet.Faction) planet.Team { return g.rules.Factions[f].Team }

// seatOf returns a faction's seat, or nil if it has none.
func (g *Galaxy) seatOf(id planet.Faction) *Seat {
	if f := &g.factions[id]; f.control == Player {
		return &g.seats[f.seat]
	}
	return nil
}

// plans reports whether a faction's planner is playing it.
func (g *Galaxy) plans(id planet.Faction) bool {
	f := &g.factions[id]
	return !f.resigned && (f.control == AI || f.control == Player && g.seats[f.seat].Status == Vacant)
}

// applyEntry applies one entry of a turn, or drops it if it makes no sense.
func (g *Galaxy) applyEntry(e lockstep.Entry, opening bool) {
	if e.Kind == lockstep.HostCommand {
		if settings, err := g.settings.changedBy(e.Data, g.rules.Version); !g.Refuses(err) {
			g.changeSettings(settings)
		}
		return
	}
	if e.Seat < 0 || e.Seat >= len(g.seats) {
		return
	}
	switch seat := &g.seats[e.Seat]; e.Kind {
	case lockstep.Join:
		seat.Status, seat.Player = Taken, codec.ValidText(e.Data)
	case lockstep.Leave:
		seat.Status = Left
	case lockstep.Vacant:
		seat.Status = Vacant
	case lockstep.Command:
		g.applyCommand(e, seat, opening)
	}
}

func (g *Galaxy) describeFaction(v *state.Visitor, f *faction) {
	v.Bool("resigned", &f.resigned)
	if g.rules.Version >= 2 {
		state.List(v, "rallies", &f.rallies, describeRally)
		if state.Int(v, "difficulty", &f.difficulty); v.Loading() && f.difficulty > Hard {
			v.Fail(fmt.Errorf("difficulty is %d", f.difficulty))
		}
	}
	if f.planner != nil {
		v.Group("plans", f.planner)
	}
	if f.control == Player {
		seat := &g.seats[f.seat]
		v.String("player", &seat.Player)
		state.Int(v, "seat_status", &seat.Status)
		describeIndex(v, "view", &seat.View, 0, len(g.starMap)-1)
		if v.Loading() && seat.Status > Vacant {
			v.Fail(fmt.Errorf("seat_status is %d", seat.Status))
		}
	}
}
