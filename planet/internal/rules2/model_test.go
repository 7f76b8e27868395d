package rules2

// This file and model_combat_test.go are rules 2. They play one planet, one ship at a time, and are as slow as they are
// plain. The engine must give the same bits. The numbers that the two share are in constants.go.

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
	inFlight, strikes   []*blow
	upset               bool // a mod has moved ships or changed their sides
	inbound, departures []traveller
	claimed             map[[2]dist]bool // the cells of the room grid, while ships decide
}

type ship struct {
	engine.Ship
	class *combat.Class // with its faction's research
	team  combat.Team
	isNew bool // it has yet to be given room
	gone  bool

	velocity           pos   // in each step
	stop               int32 // the step of the beat at which its flight ends
	underWay, arriving bool

	guns   [combat.MaxWeapons]gunState
	fuse   int32 // the step until which it lives, even with no hull
	target *mark

	effects    [combat.EffectKinds]effect
	shieldWait int64 // the clock at which its shield begins to fill
	withdrawn  bool
	killer     combat.Party

	task     // what it knows of its order
	queue    []task
	fresh    bool // it has yet to start on its order
	goal     pos  // or without an order, its post
	place    pos  // in its fleet
	keeps    bool // that place, from its last order
	quarry   *ship
	provoked bool // it is a guard that has been fired on, or has seen another be
	provokes bool // it has fired on an idle guard since it set out
}

// traveller is a ship in a wormhole. Its guns' times count from when it comes out.
type traveller struct {
	ship
	entered int64
}

type gunState struct {
	ready fixed.Duration // when it has reloaded; like all times in a beat, from the start of that
	look  int32          // the step before which it does not look
}

// effect lasts until the planet's clock is at a step.
type effect struct {
	until    int64
	strength fixed.Fraction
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
	effect combat.Effect
	by     combat.Party
	weapon int
}

// Time

// run plays 1 to 10 steps. Ships decide once in a beat of ten steps, and a run of a whole second starts a new one.
func (m *model) run(steps int32, mode engine.Mode) {
	if m.mode, m.step = mode, m.elapsed%beatSteps; steps == beatSteps {
		m.step = 0
	}
	m.disembark()
	for range steps {
		if m.upset {
			for _, s := range m.ships {
				s.target = nil
				s.lookAt(0)
			}
		}
		if m.upset = false; m.step == 0 {
			m.beginBeat()
		}
		changing := slices.DeleteFunc(slices.Clone(m.ships), func(s *ship) bool { return !s.isNew && !s.fresh })
		if m.placeNewShips(); m.step == 0 {
			m.radiate()
		}
		m.alert(changing)
		m.decide()
		for _, s := range m.ships {
			if s.Pos = s.Pos.Add(s.velocity); s.stop == m.step+1 && s.stop < beatSteps {
				s.velocity = pos{} // one that flies to the end of the beat is seen to fly on
			}
		}
		m.settleStrikes()
		for slot := range combat.MaxWeapons {
			for _, s := range m.inTurn(m.ships) {
				m.fire(s, slot)
			}
		}
		m.endStep()
		m.Clock, m.elapsed, m.step = m.Clock+1, m.step+1, (m.step+1)%beatSteps
		m.disembark()
	}
}

// inTurn returns ships in their order, or in half of all steps the reverse.
func (m *model) inTurn(ships []*ship) []*ship {
	if ships = slices.Clone(ships); rng.Seed(uint64(m.Clock))&1 == 1 {
		slices.Reverse(ships)
	}
	return ships
}

func (m *model) beginBeat() {
	passed := fixed.Duration(m.elapsed) * fixed.Step
	for _, s := range m.ships {
		s.fuse, s.stop = max(s.fuse-m.elapsed, 0), 0
		for i := range s.guns {
			s.guns[i].ready = max(s.guns[i].ready-passed, 0)
		}
		if full := s.class.FieldStrength; m.atPeace() {
			s.Field = min(s.Field+fixed.Amount(m.elapsed)*max(full/rechargeSteps, 1), full)
		}
		if m.worthShooting(s) {
			rested := min(max(m.Clock-s.shieldWait, 0), int64(m.elapsed))
			s.Hull = min(s.Hull+s.class.Regen*fixed.Amount(m.elapsed)/beatSteps, s.class.Hull)
			s.Shield = min(s.Shield+s.class.ShieldRegen*fixed.Amount(rested)/beatSteps, s.class.Shield)
		}
	}
	for _, b := range m.inFlight {
		b.lands -= passed
	}
}

func (m *model) atPeace() bool {
	return !slices.ContainsFunc(m.ships, func(s *ship) bool {
		return s.team != m.ships[0].team || s.class.Damage > 0 && m.Structures != nil && m.Structures.Hostile(s.team)
	})
}

func (m *model) report(r combat.Report, s *ship) {
	if r.Ship, r.Pos = s.party(), s.Pos; m.Rules.Listened&r.Kind != 0 {
		m.Reports = append(m.Reports, r)
	}
}

func (s *ship) party() combat.Party {
	return combat.Party{ID: s.ID, Faction: s.Faction, Class: s.Class}
}

// endStep lands shots, removes the dead, and ends the orders that are done.
func (m *model) endStep() {
	m.inFlight = slices.DeleteFunc(m.inFlight, func(b *blow) bool { return b.lands.Steps() <= m.step && m.strike(b) })
	for _, s := range m.ships {
		if s.gone = s.Hull == 0 && s.fuse <= m.step+1; s.gone {
			if !s.withdrawn {
				m.Counters.Deaths++
				m.report(combat.Report{Kind: combat.ReportDeath, Step: m.Clock + 1, By: s.killer}, s)
			}
		}
	}
	for _, s := range m.ships {
		if escorted := m.find(s.Order.Target); s.Order.Kind == engine.Escort && escorted != nil && escorted.gone {
			s.finish()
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
			t := traveller{*s, m.Clock + 1}
			for i := range t.guns {
				t.guns[i].ready = max(t.guns[i].ready-fixed.Duration(m.step+1+tripSteps)*fixed.Step, 0)
			}
			s.gone, m.departures = true, append(m.departures, t)
			m.report(combat.Report{Kind: combat.ReportDeparture, Step: m.Clock + 1}, s)
			m.follow(s.ID, s.Order)
		}
	}
	m.ships = slices.DeleteFunc(m.ships, func(s *ship) bool { return s.gone })
}

// New ships and orders

func (m *model) add(given engine.Ship, queue []engine.Order) *ship {
	s := &ship{Ship: given, isNew: true}
	m.classify(s)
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

// classify gives a ship its team and class, from the rules as they are now.
func (m *model) classify(s *ship) {
	s.class, s.team = new(m.Rules.Classes[s.Class].Modified(m.modifier(s.Faction, s.Class))), m.Rules.Factions[s.Faction].Team
}

func (m *model) modifier(f combat.Faction, c combat.ClassID) combat.Modifier {
	if i := slices.IndexFunc(m.Rules.Research, func(r combat.Research) bool { return r.Faction == f && r.Class == c }); i >= 0 {
		return m.Rules.Research[i].Modifier
	}
	return combat.Modifier{}
}

func (m *model) disembark() {
	m.inbound = slices.DeleteFunc(m.inbound, func(t traveller) bool {
		if t.entered+tripSteps > m.Clock {
			return false
		}
		t.Pos = t.Pos.Add(rng.Scatter(rng.Seed(uint64(t.ID), uint64(t.entered)), landingRadius))
		s := m.add(t.Ship, t.queued())
		s.effects, s.shieldWait, s.killer, s.place, s.keeps = t.effects, t.shieldWait, t.killer, t.place, s.Order.Kind != engine.Patrol
		for i := range max(len(s.class.Weapons()), 1) {
			s.guns[i].ready = fixed.Duration(m.elapsed)*fixed.Step + t.guns[i].ready
		}
		m.report(combat.Report{Kind: combat.ReportArrival, Step: m.Clock}, s)
		return true
	})
}

func (s *ship) queued() (orders []engine.Order) {
	for _, t := range s.queue {
		orders = append(orders, t.order)
	}
	return orders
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
			s.halt()
			s.lookAt(0)
		case !queue || s.Order.Kind == engine.Idle:
			s.assign(t)
			s.lookAt(0)
		case len(s.queue) < engine.MaxQueue:
			s.queue = append(slices.Clip(s.queue), t)
		}
	}
}

func (s *ship) halt() {
	s.velocity, s.stop, s.underWay, s.arriving, s.provokes = pos{}, 0, false, false, false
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
	s.Order, s.goal, s.keeps, s.quarry, s.arriving, s.provoked = s.order, snap(s.Pos), false, nil, false, false
}

// finish moves a ship on to its next order, or turns its patrol round. From one goal to another it keeps its place.
func (s *ship) finish() {
	done, next := s.task, s.queue
	if done.order.Kind == engine.Patrol && len(next) == 0 {
		next = []task{done}
		next[0].order.To = *done.home
	}
	if s.assign(next...); gathers(done.order.Kind) && hasPlaces(s.Order.Kind) {
		s.keeps, s.home = true, &done.order.To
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
	if s.underWay, s.provoked, s.provokes, s.quarry = true, false, false, m.find(s.Order.Target); s.Order.Formation {
		s.pace = min(cmp.Or(s.pace, slowest(fleet)), slowest(fleet))
	}
	if s.goal = within(s.Order.To); m.terrain != nil {
		s.goal = m.ways.NearestReachable(m.terrain, s.Pos, s.goal)
	}
	if !s.keeps {
		fleet = slices.DeleteFunc(fleet, func(t *ship) bool { return t.keeps })
		var x, y, area, spread int64
		for _, t := range fleet {
			x, y, area = x+int64(t.Pos.X), y+int64(t.Pos.Y), area+int64(m.width(t.class))*int64(m.width(t.class))
		}
		centre := pos{X: dist(x / int64(len(fleet))), Y: dist(y / int64(len(fleet)))}
		for _, t := range fleet {
			spread += int64(t.Pos.Sub(centre).Len())
		}
		radius, needed := dist(spread*3/2/int64(len(fleet))), min(dist(fixed.Sqrt(uint64(area*4/5))), planetRadius)
		if s.place, s.home = s.Pos.Sub(centre), &centre; !s.Order.Formation {
			s.place = scaled(s.place, needed, max(needed, radius, s.place.Len()))
		}
	}
	if s.place = snap(s.place); !gathers(s.Order.Kind) {
		s.goal = snap(s.goal)
		return
	}
	place := within(s.goal.Add(s.place))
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
			s.fresh, s.keeps = false, false
			escorted := m.find(s.Order.Target)
			if s.Order.Kind == engine.Attack && m.quarry(s) == nil || s.Order.Kind == engine.Escort && escorted != nil && escorted.team != s.team {
				s.finish()
			}
			again = again || s.fresh
		}
	}
	if m.step == 0 {
		m.regroup()
		deciding = m.ships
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
		if m.step == 0 {
			m.planLooks(s)
		}
	}
}

// regroup sorts the ships, if they have mingled, so that those which decide alike take their turns together.
func (m *model) regroup() {
	key, descents := func(s *ship) uint64 { return sortKey(s.Faction, s.Class, s.Stance, &s.Order) }, 0
	for i := 1; i < len(m.ships); i++ {
		descents += int(bit(key(m.ships[i]) < key(m.ships[i-1])))
	}
	if descents > fewMingled+len(m.ships)/mingledShare {
		slices.SortStableFunc(m.ships, func(a, b *ship) int { return cmp.Compare(key(a), key(b)) })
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
		centre, radius = escorted.Pos, cmp.Or(escorted.class.Hangar.Range, radius)
	case kind == engine.AttackMove || kind == engine.Patrol:
		if centre, radius = s.Pos, m.longestReach(s); s.Stance != engine.Hold {
			radius += engageMargin
		}
	default:
		return nil
	}
	inReach := func(t *mark, radius dist) bool {
		return t != nil && near(centre, t.pos(), radius) && (m.terrain == nil ||
			m.terrain.ClearToRange(snap(centre), snap(t.pos()), s.class.Range) || m.ways.Within(m.terrain, snap(centre), snap(t.pos()), radius))
	}
	t := m.noticed(s, threat)
	s.provoked = s.provoked || s.Order.Kind == engine.Idle && t != nil && t.ship != nil && t.ship.provokes
	if s.provoked && inReach(t, leash+s.class.Range) || inReach(t, radius) {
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
		s.target, p.heading, to, velocity, reach = t, toTarget, t.pos(), t.velocity(), max(m.reach(s, mainWeapon(s, t), t)-rangeMargin, 0)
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
	if pace = pace.Times(fixed.Whole - m.strength(s, combat.Slow)); m.under(s, combat.Stun) {
		pace = 0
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
				return w.Class == combat.ClassID(i) && w.team != s.team && inArea(at, w.Pos, source.Gravity, m.mode.Tier == engine.Remote)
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
			push, _ := m.scatter(s, beatSteps-m.step, m.width(s.class), pushTries)
			m.setOut(s, push)
		}
	}
}

func (s *ship) goesOn() bool {
	return len(s.queue) > 0 || s.Order.Kind == engine.Patrol || s.Order.Kind == engine.Travel
}

func (m *model) setOut(s *ship, f flight) {
	s.velocity, s.stop, s.underWay, s.arriving, s.provokes = f.velocity, m.step+f.steps, false, false, false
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
	var lastFrom pos    // where the last ship looked for room,
	var lastRadius dist // and how far
	for _, s := range append(turrets, others...) {
		if s.class.Speed == 0 && slices.ContainsFunc(m.cells(s, s.Pos), func(c [2]dist) bool { return !m.claimed[c] }) {
			m.take(s, s.Pos, true)
		} else if !m.claim(s, s.Pos) {
			radius := m.width(s.class)
			if s.Pos.Within(lastFrom, lastRadius) {
				radius = max(radius, lastRadius/crowdedMiddle)
			}
			f, reached := m.scatter(s, 1, radius, placeTries)
			if lastFrom, lastRadius, s.Pos = s.Pos, reached, f.end(s); s.Order.Kind == engine.Idle {
				s.assign()
			}
		}
		s.isNew = false
	}
}

// scatter tries random places ever further off. It returns a flight to the first that is free, or else to the last.
func (m *model) scatter(s *ship, steps int32, radius dist, tries int) (f flight, reached dist) {
	dice := rng.Quality(uint64(s.ID)<<32 ^ uint64(m.Clock))
	for range tries {
		radius = min(radius+radius/4, 2*planetRadius)
		if try := (flight{rng.Scatter(dice.Uint64(), radius/dist(steps)), steps}); room.OnPlanet(try.end(s)) && m.clear(s, try.end(s)) {
			if f = try; m.claim(s, try.end(s)) {
				break
			}
		}
	}
	return f, radius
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
