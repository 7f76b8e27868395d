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
	"github.com/starstep-engine/starstep/planet/internal/rules2/terrain"
	"github.com/starstep-engine/starstep/rng"
)

type (
	pos  = fixed.Pos
	dist = fixed.Dist
)

type model struct {
	engine.Planet // its rules, clock, dice, counters and structures
	mode          engine.Mode
	terrain       *terrain.Map // or nil
	ways          terrain.Finder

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

	task     // what it knows of its order
	queue    []task
	fresh    bool // it has yet to start on its order
	goal     pos  // or without an order, its post
	offset   *pos // from its order's goal, which it keeps from the last
	quarry   *ship
	provoked bool // it is a guard that has been fired on
}

// task is an order, with the pace of its formation and the other end of its patrol, once those are known.
type task struct {
	order engine.Order
	pace  dist
	home  *pos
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
			m.follow(s.ID, engine.Order{})
		}
	}
	for _, s := range m.ships {
		switch {
		case s.gone || !s.arriving || s.stop != m.step+1:
		case s.Order.Kind != engine.Travel:
			s.finish()
		case s.Hull == 0 || !s.goal.Within(within(s.Order.To), mouthRadius):
			s.assign()
		default:
			t := engine.Traveller{Ship: s.Ship, Step: m.Clock + 1, Ready: max(s.ready-fixed.Duration(m.step+1+tripSteps)*fixed.Step, 0)}
			for _, queued := range s.queue {
				t.Queue = append(t.Queue, queued.order)
			}
			s.gone, m.departures = true, append(m.departures, t)
			m.follow(s.ID, s.Order)
		}
	}
	m.ships = slices.DeleteFunc(m.ships, func(s *ship) bool { return s.gone })
}

// New ships and orders

func (m *model) add(given engine.Ship, queue []engine.Order) *ship {
	s := &ship{Ship: given, class: &m.Rules.Classes[given.Class], team: m.Rules.Factions[given.Faction].Team, isNew: true}
	if s.Pos = within(s.Pos); m.terrain != nil {
		s.Pos = m.terrain.NearestFree(s.Pos)
	}
	var tasks []task
	for _, o := range append([]engine.Order{given.Order}, queue...) {
		if o.Kind != engine.Idle && s.canObey(o) {
			tasks = append(tasks, task{order: o})
		}
	}
	s.assign(tasks...)
	m.ships = append(m.ships, s)
	return s
}

func (m *model) disembark() {
	m.inbound = slices.DeleteFunc(m.inbound, func(t engine.Traveller) bool {
		due := t.Step+tripSteps <= m.Clock
		if due {
			t.Ship.Pos = t.Ship.Pos.Add(rng.Scatter(rng.Seed(uint64(t.Ship.ID), uint64(t.Step)), landingRadius))
			m.add(t.Ship, t.Queue).ready = fixed.Duration(m.elapsed)*fixed.Step + t.Ready
		}
		return due
	})
}

func (s *ship) canObey(o engine.Order) bool {
	if o.Kind == engine.Attack {
		return s.class.Damage > 0
	}
	return o.Kind == engine.Idle || s.class.Speed > 0 && (o.Kind != engine.Escort || o.Target != s.ID)
}

// order gives ships an order, or with queue adds it to theirs. An Idle order halts them at once.
func (*model) order(ships []*ship, o engine.Order, queue bool) {
	ships = slices.DeleteFunc(ships, func(s *ship) bool { return !s.canObey(o) || queue && o.Kind == engine.Idle })
	t := task{order: o}
	if queue && o.Formation && len(ships) > 0 {
		t.pace = slowest(ships)
	}
	for _, s := range ships {
		switch {
		case o.Kind == engine.Idle:
			s.assign()
			s.velocity, s.stop, s.underWay, s.look = pos{}, 0, false, 0
		case !queue || s.Order.Kind == engine.Idle:
			s.assign(t)
			s.look = 0
		case len(s.queue) < engine.MaxQueue:
			s.queue = append(slices.Clip(s.queue), t)
		}
	}
}

func (m *model) setStance(s *ship, stance engine.Stance) {
	if s.Stance != stance && s.Order.Kind == engine.Idle {
		m.order([]*ship{s}, engine.Order{}, false)
	}
	s.Stance = stance
}

func slowest(ships []*ship) dist {
	return paceOf(slices.MinFunc(ships, func(a, b *ship) int { return cmp.Compare(paceOf(a.class), paceOf(b.class)) }).class)
}

// assign has a ship start on some tasks in the next step. With none it is idle, and takes its place for its post.
func (s *ship) assign(tasks ...task) {
	s.task, s.queue, s.fresh = task{}, nil, len(tasks) > 0
	if s.fresh {
		s.task, s.queue = tasks[0], tasks[1:]
	}
	s.Order, s.goal, s.offset, s.quarry, s.arriving, s.provoked = s.order, snap(s.Pos), nil, nil, false, false
}

// finish moves a ship on to its next order, or turns its patrol round. From one goal to another it keeps its place.
func (s *ship) finish() {
	done, goal, next := s.task, s.goal, s.queue
	if done.order.Kind == engine.Patrol && len(next) == 0 {
		next = []task{done}
		next[0].order.To = *done.home
	}
	if s.assign(next...); gathers(done.order.Kind) && gathers(s.Order.Kind) {
		s.offset, s.home = new(snap(goal.Sub(within(done.order.To)))), &done.order.To
	}
}

// follow has the escorts of a ship that has gone travel after it, or else give up.
func (m *model) follow(escorted combat.ShipID, travel engine.Order) {
	travel.Target = escorted
	for _, s := range m.ships {
		if s.Order.Kind != engine.Escort || s.Order.Target != escorted {
			continue
		} else if travel.Kind == engine.Travel {
			s.assign(append([]task{{order: travel}, s.task}, s.queue...)...)
		} else {
			s.finish()
		}
	}
}

func (m *model) find(id combat.ShipID) *ship {
	if i := slices.IndexFunc(m.ships, func(s *ship) bool { return s.ID == id }); i >= 0 {
		return m.ships[i]
	}
	return nil
}

// start gives a ship its goal. Its fleet is those of its faction that start on the same order. A fleet keeps its shape,
// shrunk to the room that it needs unless it is a formation.
func (m *model) start(s *ship, starting []*ship) {
	fleet := slices.DeleteFunc(slices.Clone(starting), func(t *ship) bool { return t.Faction != s.Faction || t.Order != s.Order })
	if s.underWay, s.provoked, s.quarry = true, false, m.find(s.Order.Target); s.Order.Formation {
		s.pace = min(cmp.Or(s.pace, slowest(fleet)), slowest(fleet))
	}
	if s.goal = within(s.Order.To); m.terrain != nil {
		s.goal = m.ways.NearestReachable(m.terrain, s.Pos, s.goal)
	}
	if !gathers(s.Order.Kind) {
		s.goal = snap(s.goal)
		return
	}
	offset := s.offset
	if offset == nil {
		fleet = slices.DeleteFunc(fleet, func(t *ship) bool { return t.offset != nil })
		var x, y, area, spread int64
		for _, t := range fleet {
			x, y, area = x+int64(t.Pos.X), y+int64(t.Pos.Y), area+int64(m.width(t.class))*int64(m.width(t.class))
		}
		centre := pos{X: dist(x / int64(len(fleet))), Y: dist(y / int64(len(fleet)))}
		for _, t := range fleet {
			spread += int64(t.Pos.Sub(centre).Len())
		}
		radius, needed := dist(spread*3/2/int64(len(fleet))), min(dist(fixed.Sqrt(uint64(area*4/5))), planetRadius)
		if offset, s.home = new(s.Pos.Sub(centre)), &centre; !s.Order.Formation {
			*offset = scaled(*offset, needed, max(needed, radius, offset.Len()))
		}
	}
	place := within(s.goal.Add(*offset))
	if m.terrain != nil {
		place = m.ways.Beside(m.terrain, s.goal, place)
	}
	s.goal = snap(place)
}

// Decisions

type flight struct {
	velocity pos
	steps    int32
}

// plan is how a ship would fly if it were alone, and how far on if that place is taken.
type plan struct {
	heading      heading
	wish, onward flight
	reaches      bool // the wish ends at what it is heading for
	nearObstacle bool
	keeps        bool // it has claimed the place where it is
}

// decide gives new flights to all ships at the start of a beat, and otherwise to those with fresh orders.
func (m *model) decide() {
	deciding := slices.DeleteFunc(slices.Clone(m.ships), func(s *ship) bool { return !s.fresh && m.step > 0 })
	for again := true; again; {
		starting := slices.DeleteFunc(slices.Clone(deciding), func(s *ship) bool { return !s.fresh })
		for _, s := range starting {
			m.start(s, starting)
		}
		again = false
		for _, s := range deciding {
			s.fresh, s.offset = false, nil
			escorted := m.find(s.Order.Target)
			if s.Order.Kind == engine.Attack && m.quarry(s) == nil || s.Order.Kind == engine.Escort && escorted != nil && escorted.team != s.team {
				s.finish()
			}
			again = again || s.fresh
		}
	}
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

// engaged returns the enemy that a ship closes on, or nil.
func (m *model) engaged(s *ship) *mark {
	// It fights what is within a radius of a centre, by the way that has to be flown.
	centre, radius := s.goal, guardRadius
	switch kind, escorted := s.Order.Kind, m.find(s.Order.Target); {
	case kind == engine.Attack || kind == engine.Idle && s.Stance == engine.Pursue:
		return s.target
	case m.step > 0 || s.class.Damage == 0:
		return nil
	case kind == engine.Idle && s.Stance == engine.Guard:
	case kind == engine.Escort && escorted != nil:
		centre = escorted.Pos
	case kind == engine.AttackMove || kind == engine.Patrol:
		if centre, radius = s.Pos, m.furthest(s); s.Stance != engine.Hold {
			radius += engageMargin
		}
	default:
		return nil
	}
	inReach := func(t *mark, radius dist) bool {
		return t != nil && near(centre, t.pos(), radius) && (m.terrain == nil ||
			m.terrain.ClearToRange(snap(centre), snap(t.pos()), s.class.Range) || m.ways.Within(m.terrain, snap(centre), snap(t.pos()), radius))
	}
	if t := m.noticed(s, threat); s.provoked && s.Order.Kind == engine.Idle && inReach(t, leash+s.class.Range) || inReach(t, radius) {
		return t
	}
	s.provoked = false
	if t := m.noticed(s, harmless); inReach(t, radius) {
		return t
	}
	return nil
}

// plan flies a ship into range of its target, or to its goal, its post or the ship that it escorts.
func (m *model) plan(s *ship) *plan {
	if s.class.Speed == 0 {
		return &plan{}
	}
	p, to, pace, left := &plan{heading: toGoal}, s.goal, m.paceInGravity(s), beatSteps-m.step
	var velocity pos
	var reach dist
	switch t, kind, escorted := m.engaged(s), s.Order.Kind, m.find(s.Order.Target); {
	case t != nil:
		s.target, p.heading, to, velocity, reach = t, toTarget, t.pos(), t.velocity(), max(m.reach(s, t)-rangeMargin, 0)
	case kind == engine.Escort && escorted != nil:
		p.heading, to, velocity, reach = toTarget, escorted.Pos, escorted.velocity, m.touch(s.class, escorted.class)+escortGap
	case kind == engine.Idle && s.Stance == engine.Guard && !s.Pos.Within(s.goal, m.width(s.class)):
		p.heading = toPost
	case kind == engine.Travel:
		reach = mouthRadius
	case !gathers(kind):
		return &plan{}
	}
	if p.heading == toGoal && s.pace > 0 {
		pace = min(pace, s.pace)
	}
	if m.terrain != nil && pace > 0 {
		course := terrain.Course{From: s.Pos, To: to, Reach: reach, Flight: pace * dist(left), Lane: laneOf(s.ID)}
		crowd := slices.DeleteFunc(slices.Clone(m.ships), func(t *ship) bool { return t.Order != s.Order || t.Stance != s.Stance })
		if p.nearObstacle = m.terrain.Near(s.Pos, pace*beatSteps+fixed.Unit); !s.Order.Formation {
			course.Breadth = m.width(s.class) * dist(fixed.Sqrt(uint64(len(crowd)))-1)
		}
		if aim, turn := m.ways.Steer(m.terrain, course); turn != terrain.Straight {
			if to, velocity, reach = aim, (pos{}), 0; turn == terrain.Round {
				p.heading = toCorner
			}
		}
	}
	way, margin := to.Sub(s.Pos), dist(0)
	distance := max(way.Len(), 1)
	if p.heading == toTarget {
		margin = overshoot
	}
	// A target that flies away must be followed, and one that comes nearer closes its share of the gap.
	away := dist(dotted(velocity, way) / int64(distance))
	gap := distance - reach + max(away, 0)*dist(left)
	if pace == 0 || gap <= 0 && margin > 0 {
		return &plan{}
	}
	gap = dist(int64(max(gap, 0))*int64(pace)/int64(pace-min(away, 0))) + margin
	needed := stepsAt(gap, pace)
	p.reaches = needed <= left
	p.wish = flight{scaled(way, min(gap/dist(min(needed, left)), pace), distance), min(needed, left)}
	if p.onward = (flight{scaled(way, pace, distance), min(int32((gap+reach/2)/pace), left)}); p.onward.steps < p.wish.steps {
		p.onward = p.wish
	}
	return p
}

func (m *model) clear(s *ship, to pos) bool { return m.terrain == nil || m.terrain.Clear(s.Pos, to) }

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
	// A ship needs no room in formation, or at a goal where it won't stay. Otherwise one that is far from its goal or
	// post pushes on, though among obstacles only now and then.
	bound := func(s *ship) bool {
		p := plans[s]
		return p.heading != toTarget && p.wish.steps > 0 && s.Order.Kind != engine.Attack && s.Order.Kind != engine.Escort &&
			(s.Order.Kind != engine.Idle || s.Stance == engine.Guard) && m.clear(s, p.wish.end(s))
	}
	passes := func(s *ship) bool {
		p := plans[s]
		return bound(s) && p.heading == toGoal && (p.reaches && s.goesOn() || !p.reaches && s.Order.Formation)
	}
	pushes := func(s *ship) bool {
		p := plans[s]
		return bound(s) && !passes(s) && (!p.reaches || p.heading == toCorner) &&
			(!p.nearObstacle && p.heading != toCorner || rng.Seed(uint64(s.ID), uint64(m.Clock))%squeezeBeats == 0)
	}
	// Those, and ships that are under way and mean to go on, are counted on to leave. The others hold their places.
	for _, s := range deciding {
		if p := plans[s]; !pushes(s) && !passes(s) && (!s.underWay || p.wish.steps == 0) {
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
		free, choice := func(f flight) bool { return room.OnPlanet(f.end(s)) && m.clear(s, f.end(s)) && m.claim(s, f.end(s)) }, 0
		if pushes(s) {
			choice = max(slices.IndexFunc(options[:1+room.Dodges], free), 0)
		} else if !passes(s) {
			choice = slices.IndexFunc(options, free)
		}
		if m.setOut(s, flight{}); choice >= 0 {
			m.setOut(s, options[choice])
			s.underWay = choice == 0 && s.stop == beatSteps
		} else if stayed := p.keeps && p.wish.steps == 0; !stayed && !m.claim(s, s.Pos) {
			homeless = append(homeless, s)
		}
		// A ship whose goal or post is taken has come as near as it can when it is beside that, or finds no way on.
		// Near an obstacle, backing off is none.
		switch end := (flight{s.velocity, s.stop - m.step}).end(s); {
		case !p.reaches || p.heading != toGoal && p.heading != toPost:
		case choice > 0 && !(choice == len(room.Detours) && p.nearObstacle) && !end.Within(s.goal, nearEnough*m.width(s.class)):
		case p.heading == toPost:
			s.goal = snap(end)
		case choice >= 0:
			s.arriving = true
		case !s.goesOn():
			s.assign()
		}
	}
	for _, s := range m.ships {
		if slices.Contains(homeless, s) {
			m.setOut(s, m.scatter(s, beatSteps-m.step, pushTries))
		}
	}
}

func (s *ship) goesOn() bool {
	return len(s.queue) > 0 || s.Order.Kind == engine.Patrol || s.Order.Kind == engine.Travel
}

func (m *model) setOut(s *ship, f flight) {
	s.velocity, s.stop, s.underWay, s.arriving = f.velocity, m.step+f.steps, false, false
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
			if s.Pos = m.scatter(s, 1, placeTries).end(s); s.Order.Kind == engine.Idle {
				s.assign()
			}
		}
		s.isNew = false
	}
}

// scatter tries random places ever further off. It returns a flight to the first that is free, or else to the last.
func (m *model) scatter(s *ship, steps int32, tries int) (f flight) {
	dice, radius := rng.Quality(uint64(s.ID)<<32^uint64(m.Clock)), m.width(s.class)
	for range tries {
		radius = min(radius+radius/4, 2*planetRadius)
		if try := (flight{rng.Scatter(dice.Uint64(), radius/dist(steps)), steps}); room.OnPlanet(try.end(s)) && m.clear(s, try.end(s)) {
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

// noticed is nearest for a ship that is free to close on enemies. Any other looks no further than its horizon.
func (m *model) noticed(s *ship, r rank) *mark {
	t, pursues := m.nearest(s, r), s.class.Speed > 0 && (s.Order.Kind == engine.Idle && s.Stance != engine.Hold || engages(s.Order.Kind))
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
	return max(s.class.Range, m.touch(s.class, t.ship.class))
}

func (m *model) touch(a, b *combat.Class) dist { return (m.width(a)+m.width(b))*3/4 + m.cell() }

func (m *model) furthest(s *ship) (reach dist) {
	for i := range m.Rules.Classes {
		reach = max(reach, s.class.Range, m.touch(s.class, &m.Rules.Classes[i]))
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
		atPlayer, t.ship.provoked = m.Rules.Factions[t.ship.Faction].Player, t.ship.provoked || t.ship.Stance == engine.Guard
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

// within returns the place on the planet that is nearest to p.
func within(p pos) pos { return pos{}.Toward(p, planetRadius) }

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
