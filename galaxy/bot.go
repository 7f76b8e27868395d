package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
)

// Bot plays a seat as a person would: it knows only what its team sees, looks at its battles, and gives a few commands
// a second. It is no part of the game, which sees only its commands, so how it plays can change in any release.
type Bot struct {
	seat  int
	dice  rng.Quality
	*mind // a pointer, so that bots can be compared
}

// mind is what a bot remembers.
type mind struct {
	brain   Brain
	next    int           // the planet that it considers next
	began   int64         // the step at which it last began on the first
	pending []Command     // for the planet before next
	ordered map[int]int64 // by planet: the step at which it last gave one of those
	glances int           // how many more times it acts before it looks elsewhere
	worth   int           // the planet that it would look at then
}

func newMind(brain Brain) *mind {
	return &mind{brain: brain, ordered: map[int]int64{}, glances: botGlances, worth: -1}
}

const (
	botGlances      = 8  // how long a bot stays on a planet, on average
	botPlanetsAtAct = 12 // how many of its planets it considers at a time
	// botQuietSteps is how long it leaves a planet alone after an order. That takes some steps to come back in a turn, and
	// is not to be repeated or overruled meanwhile.
	botQuietSteps = 15
	// shipsThatFit is how many ships fit in a command, however scattered their ids are.
	shipsThatFit = lockstep.MaxCommandSize / 8
)

// NewBot returns a bot for a seat, with the built-in brain. Bots with equal seeds play alike in equal games.
func NewBot(seat int, seed uint64) *Bot { return NewBotWith(seat, seed, new(conquest)) }

// NewBotWith is [NewBot] with another brain.
func NewBotWith(seat int, seed uint64, brain Brain) *Bot {
	return &Bot{seat: seat, dice: rng.Quality(rng.Seed(seed, uint64(seat))), mind: newMind(brain)}
}

// Act returns the bot's next command, or nil if it has no seat. Call it a few times a second, between
// steps. It only reads the galaxy.
func (b *Bot) Act(g *Galaxy) Command {
	if b.seat < 0 || b.seat >= g.Seats() {
		return nil
	}
	if b.mind == nil {
		b.mind = newMind(new(conquest))
	}
	f, here := g.seats[b.seat].Faction, g.seats[b.seat].View
	if !g.standing(f) {
		return &View{b.roll(g.Planets())}
	}
	if len(b.pending) == 0 {
		b.think(g, f)
	}
	if b.glances--; b.glances < 0 && b.worth >= 0 && b.worth != here && (len(b.pending) == 0 || b.glances < -botGlances) {
		b.glances, here, b.worth = b.roll(2*botGlances), b.worth, -1
		return &View{here}
	}
	if len(b.pending) == 0 {
		return b.steer(g, f, here)
	}
	command := b.pending[0]
	b.pending, b.ordered[b.next-1] = b.pending[1:], g.step
	return command
}

// awaits reports whether the bot's last order for a planet may have yet to come back.
func (b *Bot) awaits(g *Galaxy, at int) bool {
	step, ok := b.ordered[at]
	return ok && step <= g.step && g.step < step+botQuietSteps
}

// think considers the bot's next few planets, until one needs commands, and notes one that is worth a look.
func (b *Bot) think(g *Galaxy, f planet.Faction) {
	s := g.Sight(f)
	if b.next >= g.Planets() && (g.step-b.began >= secondSteps*g.factions[f].difficulty.pause() || g.step < b.began) {
		b.next, b.began = 0, g.step
	}
	for considered := 0; b.next < g.Planets() && considered < botPlanetsAtAct && len(b.pending) == 0; b.next++ {
		at := b.next
		if !s.Sees(at) || !g.concerns(f, at) || b.awaits(g, at) {
			continue
		}
		if considered++; len(s.Enemies(s.Planet(at))) > 0 || b.worth < 0 && b.roll(4) == 0 {
			b.worth = at
		}
		for _, c := range b.brain.Decide(s, at) {
			b.enqueue(g, f, at, c)
		}
		if advice := g.advice(f, at, true); advice != nil {
			b.enqueue(g, f, at, advice)
		}
	}
}

// enqueue adds a command to those pending. An order to so many scattered ships that it is too long to send goes in halves.
// A command that the match lacks is dropped.
func (b *Bot) enqueue(g *Galaxy, f planet.Faction, at int, c Command) {
	if _, err := g.Encode(c); err == nil {
		b.pending = append(b.pending, c)
		return
	}
	_, ships := copyOrder(c)
	if ships == nil {
		return
	}
	var ids []planet.ShipID
	for _, id := range g.planets[at].planet.OfFaction(f) {
		if ships.Has(id) {
			ids = append(ids, id)
		}
	}
	if len(ids) <= shipsThatFit {
		return
	}
	slices.Sort(ids)
	for half := range slices.Chunk(ids, (len(ids)+1)/2) {
		order, ships := copyOrder(c)
		*ships = ShipsOf(half...)
		b.enqueue(g, f, at, order)
	}
}

// copyOrder returns a copy of an order that the built-in brain gives, and the copy's ships. Any other command gives nil.
func copyOrder(c Command) (Command, *ShipSet) {
	switch c := c.(type) {
	case *Move:
		c = new(*c)
		return c, &c.Ships
	case *AttackMove:
		c = new(*c)
		return c, &c.Ships
	case *Stop:
		c = new(*c)
		return c, &c.Ships
	case *Travel:
		c = new(*c)
		return c, &c.Ships
	case *SetStance:
		c = new(*c)
		return c, &c.Ships
	}
	return nil, nil
}

// concerns reports whether a faction owns a planet or is on it.
func (g *Galaxy) concerns(f planet.Faction, at int) bool {
	owner, owned := g.owner(at)
	return owned && owner == f || g.planets[at].find(f) >= 0
}

// steer sets a few ships on the weakest enemy in their range or, at peace, tidies the fleet.
func (b *Bot) steer(g *Galaxy, f planet.Faction, here int) Command {
	const squadRadius = 60 * fixed.Unit
	if b.awaits(g, here) {
		return &View{here}
	}
	var leader, prey planet.Ship
	candidates, s, peace := 0, g.Sight(f), true
	for ship := range s.Ships(here) {
		if ship.Faction == f && free(g, ship) {
			if candidates++; b.roll(candidates) == 0 {
				leader = ship
			}
		}
	}
	for ship := range s.Ships(here) {
		if candidates > 0 && !s.Allied(ship.Faction) {
			near := ship.Pos.Within(leader.Pos, g.Classes()[leader.Class].Range) && g.matchups().Hurts(leader.Class, ship.Class)
			if peace = false; near && (prey.ID == 0 || ship.Hull < prey.Hull) {
				prey = ship
			}
		}
	}
	squad := func() ShipSet {
		return g.Select(here, f, func(s planet.Ship) bool {
			return free(g, s) && s.Class == leader.Class && s.Pos.Within(leader.Pos, squadRadius)
		})
	}
	switch {
	case prey.ID != 0:
		return &Attack{Planet: here, Ships: squad(), Target: prey.ID}
	case candidates > 0 && peace:
		return &Move{Planet: here, Ships: squad(), To: leader.Pos.Toward(rng.InDisc(&b.dice, spawnRadius), squadRadius/4)}
	}
	return &View{here}
}

func (b *Bot) roll(sides int) int { return int(rng.Below(&b.dice, uint32(sides))) }
