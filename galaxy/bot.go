package galaxy

import (
	"reflect"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
)

// Bot plays a seat as a person would: it looks around its planets, views one before it gives orders
// there, and steers its battles. It is no part of the game, which sees only its commands, so how it
// plays can change in any release.
type Bot struct {
	seat    int
	dice    rng.Quality
	plans   conquestV1
	next    int // the planet that it considers next
	glances int // how many more times it acts before it looks elsewhere
	// An order takes some steps to come back in a turn, and is not to be given twice meanwhile.
	orderedAt, quietUntil int64
}

const (
	botGlances      = 8  // how long a bot stays on a planet, on average
	botPlanetsAtAct = 12 // how many of its planets it considers at a time
	botQuietSteps   = 10
)

// NewBot returns a bot for a seat. Bots with equal seeds play alike in equal games.
func NewBot(seat int, seed uint64) *Bot {
	return &Bot{seat: seat, dice: rng.Quality(rng.Seed(seed, uint64(seat))), glances: botGlances}
}

// Act returns the bot's next command, or nil if it has no seat. Call it a few times a second, between
// steps. It only reads the galaxy.
func (b *Bot) Act(g *Galaxy) Command {
	if b.seat < 0 || b.seat >= g.Seats() {
		return nil
	}
	f, here := g.seats[b.seat].Faction, g.seats[b.seat].View
	if !g.standing(f) {
		return &View{b.roll(g.Planets())}
	}
	if g.step >= b.quietUntil || b.orderedAt != int64(here) {
		if command := b.manage(g, f, here); command != nil {
			b.orderedAt, b.quietUntil = int64(here), g.step+botQuietSteps
			return command
		}
	}
	b.glances--
	if at, urgent := b.lookAround(g, f, here); urgent || b.glances < 0 {
		b.glances = b.roll(2 * botGlances)
		return &View{at}
	}
	return b.steer(g, f, here)
}

// manage returns a planner's or a mod's order for the planet in view, or nil.
func (b *Bot) manage(g *Galaxy, f planet.Faction, here int) Command {
	if !b.concerned(g, f, here) {
		return nil
	}
	// Its strategy leaves battles to the ships.
	waits := func(s planet.Ship) bool { return s.Faction == f && s.Stance != planet.Pursue && free(g, s) }
	if g.anyShip(here, waits) && !slices.Contains(g.replaced, reflect.TypeFor[*SetStance]()) {
		return &SetStance{Planet: here, Ships: AllShips(), Stance: planet.Pursue}
	}
	if s, ok := b.plans.decide(g, f, here); ok && len(g.Route(here, s.to)) > 0 {
		return &Travel{Planet: here, Ships: g.Select(here, f, func(ship planet.Ship) bool { return s.takes(g, ship) }), To: s.to}
	}
	return g.advice(f, here, true)
}

func (b *Bot) concerned(g *Galaxy, f planet.Faction, at int) bool {
	owner, owned := g.owner(at)
	return owned && owner == f || g.planets[at].find(f) >= 0
}

// lookAround considers the bot's next few planets. It returns one that needs orders, or else one
// worth a look, battles first.
func (b *Bot) lookAround(g *Galaxy, f planet.Faction, here int) (at int, urgent bool) {
	at = here
	for seen, considered := 0, 0; seen < g.Planets() && considered < botPlanetsAtAct; seen++ {
		i := b.next % g.Planets()
		if b.next = i + 1; i == here || !b.concerned(g, f, i) {
			continue
		}
		considered++
		if _, ok := b.plans.decide(g, f, i); ok {
			return i, true
		}
		if g.planets[i].fighting || (at == here || !g.planets[at].fighting) && b.roll(considered) == 0 {
			at = i
		}
	}
	return at, false
}

// steer sets a few ships on the weakest enemy near them or, at peace, tidies the fleet.
func (b *Bot) steer(g *Galaxy, f planet.Faction, here int) Command {
	const squadRadius, sight = 60 * fixed.Unit, 400 * fixed.Unit
	var leader, prey planet.Ship
	candidates := 0
	for _, ship := range g.Inspect(here).Ships() {
		if ship.Faction == f && free(g, ship) {
			if candidates++; b.roll(candidates) == 0 {
				leader = ship
			}
		}
	}
	if candidates == 0 {
		at, _ := b.lookAround(g, f, here)
		return &View{at}
	}
	for _, ship := range g.Inspect(here).Ships() {
		if g.team(ship.Faction) != g.team(f) && ship.Pos.Within(leader.Pos, sight) && (prey.ID == 0 || ship.Hull < prey.Hull) {
			prey = ship
		}
	}
	squad := g.Select(here, f, func(s planet.Ship) bool { return free(g, s) && s.Pos.Within(leader.Pos, squadRadius) })
	switch {
	case prey.ID != 0:
		return &Attack{Planet: here, Ships: squad, Target: prey.ID}
	case g.enemiesAt(here, f):
		return &Stop{Planet: here, Ships: squad}
	}
	return &Move{Planet: here, Ships: squad, To: leader.Pos.Toward(rng.InDisc(&b.dice, spawnRadius), squadRadius)}
}

func (b *Bot) roll(sides int) int { return int(rng.Below(&b.dice, uint32(sides))) }
