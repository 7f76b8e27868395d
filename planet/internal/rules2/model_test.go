package rules2

// This file is rules 2. It plays one planet, one ship at a time, and is as slow as it is plain. The engine must give
// the same bits. The numbers that the two share are in constants.go.

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/room"
	"github.com/starstep-engine/starstep/rng"
)

type (
	pos  = fixed.Pos
	dist = fixed.Dist
)

type model struct {
	engine.Planet // its rules, clock, dice, counters and structures
	mode          engine.Mode

	step, elapsed       int32 // the step of the beat that is being run, and how many have been
	ships               []*ship
	inFlight            []*blow
	inbound, departures []engine.Traveller
	claimed             map[[2]dist]bool // the cells of the room grid, while ships decide
}

type ship struct {
	engine.Ship
	class *combat.Class
	team  combat.Team
	isNew bool // it has yet to be given room
	gone  bool

	velocity           pos   // in each step
	stop               int32 // the step of the beat at which its flight ends
	underWay, arriving bool

	ready  fixed.Duration // when its gun has reloaded; like all times, from the start of the beat
	look   int32          // the step before which its gun does not look
	fuse   int32          // the step until which it lives, even with no hull
	target *mark

	fresh  bool // it has yet to start on its order
	goal   pos
	quarry *ship
}

// mark is something to shoot at: a ship, or a part at a place.
type mark struct {
	ship *ship
	part combat.Part
	at   pos // of the part
}

// blow is what one shot does to one victim.
type blow struct {
	mark
	kind   hitKind
	seen   bool
	damage fixed.Amount
	lands  fixed.Duration
}

// Time

// run plays 1 to 10 steps. Ships decide once in a beat of ten steps, and a run of a whole second starts a new one.
func (m *model) run(steps int32, mode engine.Mode) {
	if m.mode, m.step = mode, m.elapsed%beatSteps; steps == beatSteps {
		m.step = 0
	}
	m.disembark()
	for range steps {
		if m.step == 0 {
			m.beginBeat()
		}
		changing := slices.DeleteFunc(slices.Clone(m.ships), func(s *ship) bool { return !s.isNew && !s.fresh })
		m.placeNewShips()
		m.alert(changing)
		m.decide()
		for _, s := range m.ships {
			if s.Pos = s.Pos.Add(s.velocity); s.stop == m.step+1 && s.stop < beatSteps {
				s.velocity = pos{} // one that flies to the end of the beat is seen to fly on
			}
		}
		for _, s := range m.inTurn(m.ships) {
			m.fire(s)
		}
		m.endStep()
		m.Clock, m.elapsed, m.step = m.Clock+1, m.step+1, (m.step+1)%beatSteps
		m.disembark()
	}
}

// inTurn returns ships in the order in which they came, or in half of all steps the reverse.
func (m *model) inTurn(ships []*ship) []*ship {
	if ships = slices.Clone(ships); rng.Seed(uint64(m.Clock))&1 == 1 {
		slices.Reverse(ships)
	}
	return ships
}

func (m *model) beginBeat() {
	passed := fixed.Duration(m.elapsed) * fixed.Step
	peace := !slices.ContainsFunc(m.ships, func(s *ship) bool {
		return s.team != m.ships[0].team || s.class.Damage > 0 && m.Structures != nil && m.Structures.Hostile(s.team)
	})
	for _, s := range m.ships {
		s.ready, s.fuse, s.stop = max(s.ready-passed, 0), max(s.fuse-m.elapsed, 0), 0
		if full := s.class.FieldStrength; peace {
			s.Field = min(s.Field+fixed.Amount(m.elapsed)*max(full/rechargeSteps, 1), full)
		}
	}
	for _, b := range m.inFlight {
		b.lands -= passed
	}
}

// endStep lands shots, removes the dead, and ends the orders that are done.
func (m *model) endStep() {
	m.inFlight = slices.DeleteFunc(m.inFlight, func(b *blow) bool { return b.lands.Steps() <= m.step && m.strike(b) })
	for _, s := range m.ships {
		if s.gone = s.Hull == 0 && s.fuse <= m.step+1; s.gone {
			m.Counters.Deaths++
		} else if s.arriving && s.stop == m.step+1 {
			if s.gone = s.Order.Kind == engine.Travel && s.Hull > 0; s.gone {
				ready := max(s.ready-fixed.Duration(m.step+1+tripSteps)*fixed.Step, 0)
				m.departures = append(m.departures, engine.Traveller{Ship: s.Ship, Step: m.Clock + 1, Ready: ready})
			}
			s.Order, s.arriving = engine.Order{}, false
		}
	}
	m.ships = slices.DeleteFunc(m.ships, func(s *ship) bool { return s.gone })
}

// New ships and orders

func (m *model) add(given engine.Ship) *ship {
	s := &ship{Ship: given, class: &m.Rules.Classes[given.Class], team: m.Rules.Factions[given.Faction].Team, isNew: true}
	s.Pos, s.Order = pos{}.Toward(s.Pos, planetRadius), engine.Order{}
	m.order(s, given.Order)
	m.ships = append(m.ships, s)
	return s
}

func (m *model) disembark() {
	m.inbound = slices.DeleteFunc(m.inbound, func(t engine.Traveller) bool {
		due := t.Step+tripSteps <= m.Clock
		if due {
			t.Ship.Pos = t.Ship.Pos.Add(rng.Scatter(rng.Seed(uint64(t.Ship.ID), uint64(t.Step)), landingRadius))
			m.add(t.Ship).ready = fixed.Duration(m.elapsed)*fixed.Step + t.Ready
		}
		return due
	})
}

// order gives a ship an order, if it can obey that. It starts in the next step, or with an Idle order stops at once.
func (m *model) order(s *ship, o engine.Order) {
	if o.Kind == engine.Attack && s.class.Damage == 0 || s.hasGoal(o) && s.class.Speed == 0 {
		return
	}
	if s.Order, s.fresh = o, o.Kind != engine.Idle; !s.fresh {
		s.Order, s.velocity, s.stop = engine.Order{}, pos{}, 0
	}
	s.underWay, s.arriving, s.look = false, false, 0
}

func (*ship) hasGoal(o engine.Order) bool { return o.Kind == engine.Move || o.Kind == engine.Travel }

// start gives a ship its goal. A fleet that moves keeps its shape, shrunk to the room that it needs.
func (m *model) start(s *ship, starting []*ship) {
	s.underWay, s.goal, s.quarry = true, pos{}.Toward(s.Order.To, planetRadius), nil
	if i := slices.IndexFunc(m.ships, func(t *ship) bool { return t.ID == s.Order.Target }); i >= 0 {
		s.quarry = m.ships[i]
	}
	if s.Order.Kind == engine.Move {
		fleet := slices.DeleteFunc(slices.Clone(starting), func(t *ship) bool { return t.Faction != s.Faction || t.Order != s.Order })
		var x, y, area, spread int64
		for _, t := range fleet {
			x, y, area = x+int64(t.Pos.X), y+int64(t.Pos.Y), area+int64(m.width(t.class))*int64(m.width(t.class))
		}
		centre := pos{X: dist(x / int64(len(fleet))), Y: dist(y / int64(len(fleet)))}
		for _, t := range fleet {
			spread += int64(t.Pos.Sub(centre).Len())
		}
		radius, needed, offset := dist(spread*3/2/int64(len(fleet))), min(dist(fixed.Sqrt(uint64(area*4/5))), planetRadius), s.Pos.Sub(centre)
		s.goal = pos{}.Toward(s.goal.Add(scaled(offset, needed, max(needed, radius, offset.Len()))), planetRadius)
	}
	s.goal = snap(s.goal)
}

// Decisions

type flight struct {
	velocity pos
	steps    int32
}

// plan is how a ship would fly if it were alone, and how far on if that place is taken.
type plan struct {
	wish, onward flight
	reaches      bool // the wish ends at its goal, or in range of its target
	keeps        bool // it has claimed the place where it is
}

// decide gives new flights to all ships at the start of a beat, and otherwise to those with fresh orders.
func (m *model) decide() {
	deciding := slices.DeleteFunc(slices.Clone(m.ships), func(s *ship) bool { return !s.fresh })
	for _, s := range deciding {
		m.start(s, deciding)
		s.fresh = false
	}
	if m.step == 0 {
		deciding = slices.Clone(m.ships)
	}
	deciding = slices.DeleteFunc(deciding, func(s *ship) bool {
		dealtWith := s.Order.Kind == engine.Attack && m.quarry(s) == nil
		if dealtWith {
			s.Order = engine.Order{}
		}
		return dealtWith && m.step > 0
	})
	plans := map[*ship]*plan{}
	for _, s := range deciding {
		if s.target = m.quarry(s); s.target == nil && m.step == 0 && s.class.Damage > 0 {
			s.target = cmp.Or(m.noticed(s, threat), m.noticed(s, harmless))
		}
		plans[s] = m.plan(s)
	}
	m.findRoom(deciding, plans)
	for _, s := range m.ships {
		if m.step > 0 {
			break
		}
		// A gun waits until its target, or the nearest of a rank that it may fire at, is likely to be in range.
		s.look = m.stepInRange(s, s.target, 0)
		if s.class.Damage > 0 && (s.Order.Kind != engine.Attack || s.class.Speed == 0) {
			s.look = min(s.look, m.stepInRange(s, m.noticed(s, threat), 0), m.stepInRange(s, m.noticed(s, harmless), 0))
		}
	}
}

// plan flies a ship to its goal, into the wormhole there, or into range of its target.
func (m *model) plan(s *ship) *plan {
	var to, velocity pos
	var reach, margin dist
	switch {
	case s.Order.Kind == engine.Move:
		to = s.goal
	case s.Order.Kind == engine.Travel:
		to, reach = s.goal, mouthRadius
	case s.target != nil:
		to, velocity, reach, margin = s.target.pos(), s.target.velocity(), max(m.reach(s, s.target)-rangeMargin, 0), overshoot
	default:
		return &plan{}
	}
	way, pace, left := to.Sub(s.Pos), m.paceInGravity(s), beatSteps-m.step
	distance := max(way.Len(), 1)
	// A target that flies away must be followed, and one that comes nearer closes its share of the gap.
	away := dist(dotted(velocity, way) / int64(distance))
	gap := distance - reach + max(away, 0)*dist(left)
	if pace == 0 || gap <= 0 && margin > 0 {
		return &plan{}
	}
	gap = dist(int64(max(gap, 0))*int64(pace)/int64(pace-min(away, 0))) + margin
	needed := stepsAt(gap, pace)
	p := &plan{reaches: needed <= left}
	p.wish = flight{scaled(way, min(gap/dist(min(needed, left)), pace), distance), min(needed, left)}
	if p.onward = (flight{scaled(way, pace, distance), min(int32((gap+reach/2)/pace), left)}); p.onward.steps < p.wish.steps {
		p.onward = p.wish
	}
	return p
}

// paceInGravity slows a ship by the strongest class of enemy well. One that could jump over a well feels it at several
// points along the way that it is going.
func (m *model) paceInGravity(s *ship) dist {
	pace := paceOf(s.class)
	for i := range m.Rules.Classes {
		source := &m.Rules.Classes[i]
		if source.Gravity == 0 {
			continue
		}
		samples, inside, at := int64(min(stepsAt(paceOf(s.class)*beatSteps, source.Gravity), beatSteps)), int64(0), s.Pos
		for range samples {
			if slices.ContainsFunc(m.ships, func(w *ship) bool {
				return w.class == source && w.team != s.team && inArea(at, w.Pos, source.Gravity, m.mode.Tier == engine.Remote)
			}) {
				inside++
			}
			at = at.Add(pos{X: s.velocity.X * beatSteps / dist(samples), Y: s.velocity.Y * beatSteps / dist(samples)})
		}
		if kept := int64(fixed.Whole - source.GravitySlow); inside > 0 {
			pace = min(pace, dist(int64(paceOf(s.class))*kept*samples/(kept*(samples-inside)+int64(fixed.Whole)*inside)))
		}
	}
	return pace
}

// Room

// findRoom gives each ship the first flight like its wish that ends in a free place.
func (m *model) findRoom(deciding []*ship, plans map[*ship]*plan) {
	m.claimed = map[[2]dist]bool{}
	for _, s := range m.ships {
		if plans[s] == nil || s.class.Speed == 0 {
			m.take(s, flight{s.velocity, max(s.stop-m.step, 0)}.end(s), true)
		}
	}
	// A ship that is far from its goal pushes on, and there is always room in a wormhole.
	pushes := func(s *ship) bool { return s.hasGoal(s.Order) && plans[s].wish.steps > 0 && !plans[s].reaches }
	enters := func(s *ship) bool { return s.Order.Kind == engine.Travel && plans[s].reaches }
	// Those, and ships that are under way and mean to go on, are counted on to leave. The others hold their places.
	for _, s := range deciding {
		if p := plans[s]; !pushes(s) && !enters(s) && (!s.underWay || p.wish.steps == 0) {
			p.keeps = s.class.Speed == 0 || m.claim(s, s.Pos)
		}
	}
	var homeless []*ship
	for _, s := range m.inTurn(deciding) {
		p, options := plans[s], []flight(nil)
		if p.wish.steps > 0 {
			options = append(options, p.wish)
			for _, d := range room.Detours {
				v, aside := p.onward.velocity, d.Aside*(1-dist(s.ID%2)*2)
				options = append(options, flight{pos{X: (v.X*d.Ahead - v.Y*aside + 128) >> 8, Y: (v.Y*d.Ahead + v.X*aside + 128) >> 8}, p.onward.steps})
			}
			if p.keeps {
				m.take(s, s.Pos, false)
			}
		}
		free, choice := func(f flight) bool { return room.OnPlanet(f.end(s)) && m.claim(s, f.end(s)) }, 0
		if pushes(s) {
			choice = max(slices.IndexFunc(options[:1+room.Dodges], free), 0)
		} else if !enters(s) {
			choice = slices.IndexFunc(options, free)
		}
		s.arriving = s.hasGoal(s.Order) && p.reaches
		if choice >= 0 {
			m.setOut(s, options[choice])
			s.underWay = choice == 0 && s.stop == beatSteps
			s.arriving = s.arriving && (choice == 0 || options[choice].end(s).Within(s.goal, nearEnough*m.width(s.class)))
			continue
		}
		if m.setOut(s, flight{}); s.arriving {
			s.Order, s.arriving = engine.Order{}, false // it has come as near as it can
		}
		if stayed := p.keeps && p.wish.steps == 0; !stayed && !m.claim(s, s.Pos) {
			homeless = append(homeless, s)
		}
	}
	for _, s := range m.ships {
		if slices.Contains(homeless, s) {
			m.setOut(s, m.scatter(s, beatSteps-m.step, pushTries))
		}
	}
}

func (m *model) setOut(s *ship, f flight) {
	s.velocity, s.stop, s.underWay = f.velocity, m.step+f.steps, false
}

// placeNewShips moves each new ship whose place is taken. A turret is moved only if it would be wholly hidden.
func (m *model) placeNewShips() {
	m.claimed = map[[2]dist]bool{}
	var turrets, others []*ship
	for _, s := range m.ships {
		switch {
		case !s.isNew:
			m.take(s, flight{s.velocity, max(s.stop-m.step, 0)}.end(s), true)
		case s.class.Speed == 0:
			turrets = append(turrets, s)
		default:
			others = append(others, s)
		}
	}
	for _, s := range append(turrets, others...) {
		if s.class.Speed == 0 && slices.ContainsFunc(m.cells(s, s.Pos), func(c [2]dist) bool { return !m.claimed[c] }) {
			m.take(s, s.Pos, true)
		} else if !m.claim(s, s.Pos) {
			s.Pos = m.scatter(s, 1, placeTries).end(s)
		}
		s.isNew = false
	}
}

// scatter tries random places ever further off. It returns a flight to the first that is free, or else to the last.
func (m *model) scatter(s *ship, steps int32, tries int) (f flight) {
	dice, radius := rng.Quality(uint64(s.ID)<<32^uint64(m.Clock)), m.width(s.class)
	for range tries {
		radius = min(radius+radius/4, 2*planetRadius)
		if try := (flight{rng.Scatter(dice.Uint64(), radius/dist(steps)), steps}); room.OnPlanet(try.end(s)) {
			if f = try; m.claim(s, try.end(s)) {
				break
			}
		}
	}
	return f
}

func (m *model) claim(s *ship, at pos) bool {
	free := !slices.ContainsFunc(m.cells(s, at), func(c [2]dist) bool { return m.claimed[c] })
	if free {
		m.take(s, at, true)
	}
	return free
}

func (m *model) take(s *ship, at pos, taken bool) {
	for _, c := range m.cells(s, at) {
		m.claimed[c] = taken
	}
}

// cell returns the side of the room grid's cells: the greatest power of two within the least radius, or 4 units.
func (m *model) cell() dist {
	least := slices.MinFunc(m.Rules.Classes, func(a, b combat.Class) int { return cmp.Compare(a.Radius, b.Radius) }).Radius
	return 1 << max(room.SmallestCell, bits.Len32(uint32(least))-1)
}

// width is that of the room which a ship takes: two and a half radii, in whole cells, and one more.
func (m *model) width(c *combat.Class) dist {
	return ((5*c.Radius/2+m.cell()-1)/m.cell() + 1) * m.cell()
}

// cells returns a ship's room: a square if that is small or on tier 3, and otherwise a disc of about that area.
func (m *model) cells(s *ship, at pos) (cells [][2]dist) {
	cell := m.cell()
	side, shift := m.width(s.class)/cell, bits.TrailingZeros32(uint32(cell))
	left, top := (at.X-(side-1)*cell/2)>>shift, (at.Y-(side-1)*cell/2)>>shift
	for x := -side / 4; x < side+side/4; x++ {
		for y := -side / 4; y < side+side/4; y++ {
			dx, dy := 2*x+1-side, 2*y+1-side // from the centre, in half cells
			if square := m.mode.Tier == engine.Remote || side <= smallFootprint; square && max(dx, -dx, dy, -dy) < side || !square && 25*(dx*dx+dy*dy) <= 32*side*side {
				cells = append(cells, [2]dist{left + x, top + y})
			}
		}
	}
	return cells
}

// Targets

// projected returns the hull or health that a target will have when every shot in flight has landed.
func (m *model) projected(t mark) fixed.Amount {
	left := t.part.Health
	if t.ship != nil {
		left = t.ship.Hull
	}
	for _, b := range m.inFlight {
		if b.ship == t.ship && b.part.ID == t.part.ID {
			left -= b.damage
		}
	}
	return max(left, 0)
}

func (m *model) worthShooting(t *ship) bool { return !t.gone && m.projected(mark{ship: t}) > 0 }

// A threat is what can hurt.
func rankFor(armed bool) rank {
	if armed {
		return threat
	}
	return harmless
}

// nearest returns the nearest enemy of a rank that is worth a shot, or nil. On a tie ships come first, in their order,
// and then places from south to north and west to east. A place stands for the part that the structures offer there.
func (m *model) nearest(s *ship, r rank) (best *mark) {
	var marks []*mark
	if m.Structures != nil {
		m.Structures.Around(pos{}, 2*planetRadius, s.team, func(top combat.Part) {
			fits := func(p combat.Part) bool {
				return rankFor(p.Armed) == r && snap(p.Pos) == snap(top.Pos) && m.projected(mark{part: p}) > 0
			}
			if part, ok := m.Structures.Nearest(snap(top.Pos), quarter, s.team, fits); ok {
				marks = append(marks, &mark{part: part, at: snap(top.Pos)})
			}
		})
	}
	slices.SortFunc(marks, func(a, b *mark) int { return cmp.Or(cmp.Compare(b.at.Y, a.at.Y), cmp.Compare(b.at.X, a.at.X)) })
	for _, t := range slices.Backward(m.ships) {
		if t.team != s.team && rankFor(t.class.Damage > 0) == r && m.worthShooting(t) {
			marks = append(marks, &mark{ship: t})
		}
	}
	for _, t := range marks {
		if best == nil || apart(s.Pos, t.pos()) <= apart(s.Pos, best.pos()) {
			best = t
		}
	}
	return best
}

// noticed is nearest for a ship that is free to pursue. Any other looks no further than its horizon.
func (m *model) noticed(s *ship, r rank) *mark {
	t, pursues := m.nearest(s, r), s.Order.Kind == engine.Idle && s.class.Speed > 0
	if t != nil && !pursues && !near(s.Pos, t.pos(), m.horizon(s)) {
		return nil
	}
	return t
}

// horizon is the furthest that anything can be and yet come in range within a beat.
func (m *model) horizon(s *ship) dist {
	var fastest dist
	for i := range m.Rules.Classes {
		fastest = max(fastest, paceOf(&m.Rules.Classes[i]))
	}
	return m.furthest(s) + (paceOf(s.class)+fastest)*beatSteps
}

// quarry returns the target of a ship's attack order, unless that has been dealt with.
func (m *model) quarry(s *ship) *mark {
	if s.Order.Kind != engine.Attack {
		return nil
	}
	if t := s.quarry; t != nil && t.team != s.team && m.worthShooting(t) {
		return &mark{ship: t}
	}
	if s.Order.Part != 0 && m.Structures != nil {
		if p, stands := m.Structures.Part(s.Order.Part); stands && p.Team != s.team && m.projected(mark{part: p}) > 0 {
			return &mark{part: p, at: snap(p.Pos)}
		}
	}
	return nil
}

// reach is a gun's range. It always reaches a ship that its own touches.
func (m *model) reach(s *ship, t *mark) dist {
	if t.ship == nil {
		return s.class.Range
	}
	return m.reachAt(s, t.ship.class)
}

func (m *model) reachAt(s *ship, c *combat.Class) dist {
	return max(s.class.Range, (m.width(s.class)+m.width(c))*3/4+m.cell())
}

func (m *model) furthest(s *ship) (reach dist) {
	for i := range m.Rules.Classes {
		reach = max(reach, m.reachAt(s, &m.Rules.Classes[i]))
	}
	return reach
}

func (m *model) inRange(s *ship, t *mark) bool {
	return t != nil && near(s.Pos, t.pos(), m.reach(s, t))
}

// stepInRange returns the step, from first on, in which a target comes in range if it keeps closing as fast as now.
func (m *model) stepInRange(s *ship, t *mark, first int32) int32 {
	if t == nil {
		return beatSteps
	}
	way := t.pos().Sub(s.Pos)
	gap, closing := int64(way.Len()-m.furthest(s))*int64(way.Len()), dotted(s.velocity.Sub(t.velocity()), way) // both times the distance
	return int32(min(int64(first)+max(gap-1, 0)/max(closing, 1), beatSteps))
}

// alert has the guns near the box that holds some ships look at once.
func (m *model) alert(changing []*ship) {
	if len(changing) == 0 || !slices.ContainsFunc(m.ships, func(s *ship) bool { return s.team != changing[0].team }) {
		return
	}
	lo, hi := changing[0].Pos, changing[0].Pos
	for _, s := range changing {
		lo, hi = pos{X: min(lo.X, s.Pos.X), Y: min(lo.Y, s.Pos.Y)}, pos{X: max(hi.X, s.Pos.X), Y: max(hi.Y, s.Pos.Y)}
	}
	for _, s := range m.ships {
		if near(s.Pos, pos{X: min(max(s.Pos.X, lo.X), hi.X), Y: min(max(s.Pos.Y, lo.Y), hi.Y)}, m.horizon(s)) {
			s.look = 0
		}
	}
}

// Firing

// fire fires a ship's gun as often as this step has time for.
func (m *model) fire(s *ship) {
	for now := fixed.Duration(m.step) * fixed.Step; s.look <= m.step && s.ready < now+fixed.Step; {
		if s.class.Damage == 0 || s.Hull == 0 && s.fuse <= m.step {
			s.look = beatSteps
		} else if t := m.aim(s); t != nil {
			m.shoot(s, t, max(s.ready, now))
			s.ready = max(s.ready, now) + max(s.class.Reload, combat.MinReload)
		} else if t = s.target; t != nil && (t.ship == nil || m.worthShooting(t.ship)) && !m.inRange(s, t) {
			s.look = min(m.step+lookSteps, m.stepInRange(s, t, m.step+1))
		} else {
			s.look = min(m.step+lookSteps, beatSteps)
		}
	}
}

// aim returns what a gun fires at now. An attack order comes first, then any threat in range, and then anything else.
// Within a rank, the gun stays on the ship that it last chose, or else takes the nearest.
func (m *model) aim(s *ship) *mark {
	if t := m.quarry(s); m.inRange(s, t) {
		return t
	} else if t != nil && s.class.Speed > 0 {
		return nil
	}
	for r := range ranks {
		if t := s.target; m.inRange(s, t) && t.ship != nil && m.worthShooting(t.ship) && rankFor(t.ship.class.Damage > 0) == r {
			return t
		}
		if t := m.nearest(s, r); m.inRange(s, t) {
			s.target = t
			return t
		}
	}
	return nil
}

// shoot settles all that a shot will do: whether it hits, when it lands, and whom its blast catches.
func (m *model) shoot(s *ship, t *mark, at fixed.Duration) {
	b, tier := blow{lands: at}, m.mode.Tier
	if speed := int64(s.class.ShotSpeed); speed > 0 {
		quarters, slowness := int64(fixed.Sqrt(uint64(apart(s.Pos, t.pos())))), int64(quarter)*int64(fixed.Second)<<16/speed
		b.lands += fixed.Duration(min(quarters*slowness>>16, int64(longestFlight)))
	}
	fromPlayer, atPlayer := m.Rules.Factions[s.Faction].Player, slices.Contains(m.Rules.Factions, combat.Side{Team: t.part.Team, Player: true})
	if t.ship != nil {
		atPlayer = m.Rules.Factions[t.ship.Faction].Player
	}
	if b.seen = tier == engine.Viewed || tier == engine.Held && (atPlayer || fromPlayer && m.mode.PlayersShotsFly); b.seen {
		m.Counters.ShotsSpawned++
	}
	dice := rng.Source(&m.Fast)
	if tier == engine.Viewed || tier == engine.Held && fromPlayer {
		dice = &m.Quality
	}
	if rng.Chance(dice, s.class.Accuracy) {
		b.kind = direct
	}
	if m.send(b, *t, s.class.Damage); b.kind == miss || s.class.Blast == 0 {
		return
	}
	b.kind = splash
	square := tier == engine.Remote && t.ship != nil && s.class.Blast >= squareBlast*m.width(t.ship.class)
	for _, v := range m.ships {
		if v != t.ship && v.team != s.team && m.worthShooting(v) && inArea(v.Pos, t.pos(), s.class.Blast, square) {
			m.send(b, mark{ship: v}, s.class.Damage)
		}
	}
	if m.Structures != nil {
		m.Structures.Around(snap(t.pos()), s.class.Blast+2*quarter, s.team, func(p combat.Part) {
			if p.ID != t.part.ID && inArea(p.Pos, t.pos(), s.class.Blast, square) && m.projected(mark{part: p}) > 0 {
				m.send(b, mark{part: p, at: snap(p.Pos)}, s.class.Damage)
			}
		})
	}
}

// send takes damage through the forcefields over a victim. Where the shot is not seen, a ship loses its hull at once.
func (m *model) send(b blow, victim mark, damage fixed.Amount) {
	b.mark = victim
	team := victim.part.Team
	if v := victim.ship; v != nil {
		team = v.team
		leaves := v.stop <= b.lands.Steps()
		if pace := v.velocity.Len(); !v.arriving {
			leaves = pace > 0 && m.step+stepsAt(v.goal.Sub(v.Pos).Len()-mouthRadius, pace) < b.lands.Steps()
		}
		if !b.seen && v.Order.Kind == engine.Travel && leaves {
			b.mark, damage = mark{}, 0 // a shot that flew would not have caught it before the wormhole
		}
	}
	if b.kind != miss && damage > 0 {
		// Class by class, the nearest field that covers the victim absorbs first.
		sources := slices.DeleteFunc(slices.Clone(m.ships), func(f *ship) bool {
			return f.team != team || f.class.Field == 0 || !near(f.Pos, victim.pos(), f.class.Field)
		})
		slices.SortStableFunc(sources, func(a, b *ship) int {
			return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(apart(a.Pos, victim.pos()), apart(b.Pos, victim.pos())))
		})
		for _, f := range sources {
			taken := min(damage, f.Field)
			f.Field, damage = f.Field-taken, damage-taken
		}
		b.damage = min(damage, m.projected(victim))
	}
	if b.seen || b.part.ID != 0 {
		m.inFlight = append(m.inFlight, &b)
	} else {
		m.strike(&b)
	}
}

// strike applies a blow, and is the only way in which a shot does harm.
func (m *model) strike(b *blow) (spent bool) {
	found := b.ship != nil && !b.ship.gone
	if found && b.damage > 0 && b.ship.Hull > 0 {
		b.ship.Hull, b.ship.fuse = max(b.ship.Hull-b.damage, 0), max(b.ship.fuse, b.lands.Steps()+1)
	} else if b.part.ID != 0 {
		if _, found = m.Structures.Part(b.part.ID); found && b.damage > 0 {
			m.Structures.Damage(b.part.ID, b.damage)
		}
	}
	if found && b.kind == direct {
		m.Counters.ShotsHit++
	}
	return true
}

// Geometry. Ranges and nearness are measured in quarters of a unit.

const quarter = fixed.Unit / 4

func (t *mark) pos() pos {
	if t.ship != nil {
		return t.ship.Pos
	}
	return t.at
}

func (t *mark) velocity() pos {
	if t.ship != nil {
		return t.ship.velocity
	}
	return pos{}
}

func (f flight) end(s *ship) pos {
	return s.Pos.Add(pos{X: f.velocity.X * dist(f.steps), Y: f.velocity.Y * dist(f.steps)})
}

func paceOf(c *combat.Class) dist { return max(c.Speed.Over(fixed.Step), min(c.Speed, 1)) }

func stepsAt(distance, pace dist) int32 { return max(int32((distance+pace-1)/pace), 1) }

func dotted(p, q pos) int64 { return int64(p.X)*int64(q.X) + int64(p.Y)*int64(q.Y) }

// scaled returns p times part over whole, with the ratio rounded down to 24 binary places.
func scaled(p pos, part, whole dist) pos {
	ratio := int64(part) << 24 / int64(whole)
	return pos{X: dist((int64(p.X)*ratio + 1<<23) >> 24), Y: dist((int64(p.Y)*ratio + 1<<23) >> 24)}
}

func snap(p pos) pos {
	round := func(d dist) dist {
		return (min(max(d, -4095*fixed.Unit), 4095*fixed.Unit) + quarter/2) &^ (quarter - 1)
	}
	return pos{X: round(p.X), Y: round(p.Y)}
}

// apart returns the square of a distance.
func apart(p, q pos) int64 { return snap(p).Sub(snap(q)).LenSq() / int64(quarter*quarter) }

func quarters(d dist) int64 { return int64((d + quarter/2) / quarter) }

func near(p, q pos, reach dist) bool { return apart(p, q) <= quarters(reach)*quarters(reach) }

// inArea is near, or with square the same for an upright square as large as the circle.
func inArea(p, centre pos, radius dist, square bool) bool {
	if way := snap(p).Sub(snap(centre)); square {
		return quarters(max(way.X, -way.X, way.Y, -way.Y)) <= (min(quarters(radius), 46338)*907+512)>>10
	}
	return near(p, centre, radius)
}
