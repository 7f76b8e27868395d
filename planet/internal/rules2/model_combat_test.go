package rules2

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/rng"
)

// The second half of the model: targets, firing, effects, and what mods do.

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

func (t *mark) armour() string {
	if t.ship == nil {
		return ""
	}
	return t.ship.class.Armour
}

func canHurt(c *combat.Class, armour string) bool {
	return slices.ContainsFunc(c.Weapons(), func(w combat.Weapon) bool { return w.Against.Of(armour) > 0 })
}

// rankFor returns a target's rank for a ship. A threat is what can hurt it.
func rankFor(s *ship, t *mark) rank {
	switch {
	case !canHurt(s.class, t.armour()):
		return spared
	case t.ship == nil && t.part.Armed || t.ship != nil && canHurt(t.ship.class, s.class.Armour):
		return threat
	}
	return harmless
}

// parts returns the parts that a ship would shoot and that are worth it: from south to north, from west to east, and at
// one place as the structures list them.
func (m *model) parts(s *ship) (marks []*mark) {
	if m.Structures != nil {
		m.Structures.Around(pos{}, 2*planetRadius, s.team, func(p combat.Part) {
			if m.projected(mark{part: p}) > 0 {
				marks = append(marks, &mark{part: p, at: snap(p.Pos)})
			}
		})
	}
	slices.SortStableFunc(marks, func(a, b *mark) int { return cmp.Or(cmp.Compare(a.at.Y, b.at.Y), cmp.Compare(a.at.X, b.at.X)) })
	return marks
}

// nearest returns the nearest enemy that a ship can see, that is wanted and worth a shot, or nil. On a tie ships come
// first, in their order, and then parts in theirs.
func (m *model) nearest(s *ship, wanted func(*mark) bool) (best *mark) {
	marks := m.parts(s)
	slices.Reverse(marks)
	for _, t := range slices.Backward(m.ships) {
		if t.team != s.team && !t.Hidden {
			marks = append(marks, &mark{ship: t})
		}
	}
	for _, t := range marks {
		if (best == nil || apart(s.Pos, t.pos()) <= apart(s.Pos, best.pos())) && wanted(t) && (t.ship == nil || m.worthShooting(t.ship)) {
			best = t
		}
	}
	return best
}

// noticed returns the nearest enemy of a rank, for a ship that is free to close on enemies. Any other looks no further than its horizon.
func (m *model) noticed(s *ship, r rank) *mark {
	t := m.nearest(s, func(t *mark) bool { return rankFor(s, t) == r })
	pursues := s.class.Speed > 0 && (s.Order.Kind == engine.Idle && s.Stance != engine.Hold || engages(s.Order.Kind))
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
	for _, r := range m.Rules.Research {
		fastest = max(fastest, paceOf(new(m.Rules.Classes[r.Class].Modified(r.Modifier))))
	}
	return m.longestReach(s) + (paceOf(s.class)+fastest)*beatSteps
}

// quarry returns the target of a ship's attack order, unless that has been dealt with.
func (m *model) quarry(s *ship) *mark {
	if s.Order.Kind != engine.Attack {
		return nil
	}
	if t := s.quarry; t != nil && t.team != s.team && !t.Hidden && m.worthShooting(t) {
		return &mark{ship: t}
	}
	if s.Order.Part != 0 && m.Structures != nil {
		if p, stands := m.Structures.Part(s.Order.Part); stands && p.Team != s.team && m.projected(mark{part: p}) > 0 {
			return &mark{part: p, at: snap(p.Pos)}
		}
	}
	return nil
}

// mainWeapon returns the one whose range a ship closes to: the first that can hurt the target.
func mainWeapon(s *ship, t *mark) combat.Weapon {
	weapons := s.class.Weapons()
	return weapons[max(slices.IndexFunc(weapons, func(w combat.Weapon) bool { return w.Against.Of(t.armour()) > 0 }), 0)]
}

// reach is a weapon's range. It always reaches a ship that its own touches.
func (m *model) reach(s *ship, w combat.Weapon, t *mark) dist {
	if t.ship == nil {
		return w.Range
	}
	return max(w.Range, m.touch(s.class, t.ship.class))
}

func (m *model) touch(a, b *combat.Class) dist { return (m.width(a)+m.width(b))*3/4 + m.cell() }

// furthest is a weapon's reach against the widest class.
func (m *model) furthest(s *ship, w combat.Weapon) (reach dist) {
	for i := range m.Rules.Classes {
		reach = max(reach, w.Range, m.touch(s.class, &m.Rules.Classes[i]))
	}
	return reach
}

func (m *model) longestReach(s *ship) dist {
	var longest combat.Weapon
	for _, w := range s.class.Weapons() {
		longest.Range = max(longest.Range, w.Range)
	}
	return m.furthest(s, longest)
}

func (m *model) inRange(s *ship, w combat.Weapon, t *mark) bool {
	return t != nil && near(s.Pos, t.pos(), m.reach(s, w, t))
}

// stepInRange returns the step, from first on, in which a target comes in range if it keeps closing as fast as now.
func (m *model) stepInRange(s *ship, w combat.Weapon, t *mark, first int32) int32 {
	if t == nil {
		return beatSteps
	}
	way := t.pos().Sub(s.Pos)
	gap, closing := int64(way.Len()-m.furthest(s, w))*int64(way.Len()), dotted(s.velocity.Sub(t.velocity()), way) // both times the distance
	return int32(min(int64(first)+max(gap-1, 0)/max(closing, 1), beatSteps))
}

// planLooks has each gun wait until the ship's target, or the nearest of a rank within its horizon, is likely to be in range.
func (m *model) planLooks(s *ship) {
	s.lookAt(beatSteps)
	for slot, w := range s.class.Weapons() {
		look := &s.guns[slot].look
		*look = m.stepInRange(s, w, s.target, 0)
		for r := range ranks {
			if t := m.noticed(s, r); t != nil && !s.holdsFire(slot) && near(s.Pos, t.pos(), m.horizon(s)) {
				*look = min(*look, m.stepInRange(s, w, t, 0))
			}
		}
	}
}

// holdsFire reports whether a gun waits for the target of an attack.
func (s *ship) holdsFire(slot int) bool {
	return s.Order.Kind == engine.Attack && slot == 0 && s.class.Speed > 0
}

func (s *ship) lookAt(step int32) {
	for i := range s.guns {
		s.guns[i].look = step
	}
}

// alert has some ships' guns look at once, and those of their enemies near the box that holds them.
func (m *model) alert(changing []*ship) {
	if len(changing) == 0 {
		return
	}
	lo, hi := changing[0].Pos, changing[0].Pos
	for _, s := range changing {
		s.lookAt(0)
		lo, hi = pos{X: min(lo.X, s.Pos.X), Y: min(lo.Y, s.Pos.Y)}, pos{X: max(hi.X, s.Pos.X), Y: max(hi.Y, s.Pos.Y)}
	}
	for _, s := range m.ships {
		if slices.ContainsFunc(changing, func(t *ship) bool { return t.team != s.team }) &&
			near(s.Pos, pos{X: min(max(s.Pos.X, lo.X), hi.X), Y: min(max(s.Pos.Y, lo.Y), hi.Y)}, m.horizon(s)) {
			s.lookAt(0)
		}
	}
}

// Firing

// fire fires one of a ship's guns as often as this step has time for.
func (m *model) fire(s *ship, slot int) {
	g := &s.guns[slot]
	for now := fixed.Duration(m.step) * fixed.Step; g.look <= m.step && g.ready < now+fixed.Step; {
		weapons := s.class.Weapons()
		if slot >= len(weapons) || s.Hull == 0 && s.fuse <= m.step {
			g.look = beatSteps
		} else if w := weapons[slot]; m.under(s, combat.Stun) {
			return
		} else if t := m.aim(s, slot, w); t != nil {
			m.shoot(s, slot, w, t, max(g.ready, now))
			g.ready = max(g.ready, now) + max(w.Reload, combat.MinReload)
		} else if t = s.target; t != nil && (t.ship == nil || m.worthShooting(t.ship)) && !m.inRange(s, w, t) {
			g.look = min(m.step+lookSteps, m.stepInRange(s, w, t, m.step+1))
		} else {
			g.look = min(m.step+lookSteps, beatSteps)
		}
	}
}

// aim returns what a gun fires at now. An attack order comes first, then any threat in range, and then anything else.
// Within a rank it prefers the armour that it is best against. Among equals it stays on the ship's target, or else takes
// the nearest.
func (m *model) aim(s *ship, slot int, w combat.Weapon) *mark {
	if t := m.quarry(s); t != nil && w.Against.Of(t.armour()) > 0 && m.inRange(s, w, t) {
		return t
	} else if t != nil && w.Against.Of(t.armour()) > 0 && s.holdsFire(slot) {
		return nil
	}
	factors := []fixed.Fraction{fixed.Whole}
	if w.Against != nil {
		factors = slices.Compact(slices.Sorted(slices.Values(append(factors, w.Against.Factors...))))
	}
	for r := range ranks {
		for _, factor := range slices.Backward(factors) {
			wanted := func(t *mark) bool { return factor > 0 && w.Against.Of(t.armour()) == factor && rankFor(s, t) == r }
			if t := s.target; m.inRange(s, w, t) && t.ship != nil && m.worthShooting(t.ship) && wanted(t) {
				return t
			}
			if t := m.nearest(s, wanted); m.inRange(s, w, t) {
				if slot == 0 {
					s.target = t
				}
				return t
			}
		}
	}
	return nil
}

// shoot settles all that a shot will do: whether it hits, when it lands, and whom its blast catches.
func (m *model) shoot(s *ship, slot int, w combat.Weapon, t *mark, at fixed.Duration) {
	b, tier := blow{lands: at, effect: w.Effect, by: s.party(), weapon: slot}, m.mode.Tier
	if s.class.Cloaked {
		s.affect(combat.Effect{Kind: combat.Reveal, Time: revealTime}, m.Clock+1)
	}
	send := func(victim mark) {
		m.send(b, victim, m.changed(combat.Scale(w.Damage, w.Against.Of(victim.armour())), s, combat.Boost, combat.Weaken))
	}
	if speed := int64(w.ShotSpeed); speed > 0 {
		quarters, slowness := int64(fixed.Sqrt(uint64(apart(s.Pos, t.pos())))), int64(quarter)*int64(fixed.Second)<<16/speed
		b.lands += fixed.Duration(min(quarters*slowness>>16, int64(longestFlight)))
	}
	fromPlayer, atPlayer := m.Rules.Factions[s.Faction].Player, slices.Contains(m.Rules.Factions, combat.Side{Team: t.part.Team, Player: true})
	if t.ship != nil {
		atPlayer, s.provokes = m.Rules.Factions[t.ship.Faction].Player, t.ship.provoke() || s.provokes
	}
	if b.seen = tier == engine.Viewed || tier == engine.Held && (atPlayer || fromPlayer && m.mode.PlayersShotsFly); b.seen {
		m.Counters.ShotsSpawned++
	}
	dice := rng.Source(&m.Fast)
	if tier == engine.Viewed || tier == engine.Held && fromPlayer {
		dice = &m.Quality
	}
	if rng.Chance(dice, w.Accuracy) {
		b.kind = direct
	}
	if send(*t); b.kind == miss || w.Blast == 0 {
		return
	}
	b.kind = splash
	square := tier == engine.Remote && t.ship != nil && w.Blast >= squareBlast*m.width(t.ship.class)
	for _, v := range m.ships {
		if v != t.ship && v.team != s.team && w.Against.Of(v.class.Armour) > 0 && m.worthShooting(v) && inArea(v.Pos, t.pos(), w.Blast, square) {
			send(mark{ship: v})
		}
	}
	for _, v := range m.parts(s) {
		if v.part.ID != t.part.ID && inArea(v.at, t.pos(), w.Blast, square) {
			send(*v)
		}
	}
}

// provoke tells a ship that it is fired on, and reports whether it is an idle guard, which cares.
func (s *ship) provoke() bool {
	cares := s.Stance == engine.Guard && s.Order.Kind == engine.Idle
	s.provoked = s.provoked || cares
	return cares
}

// send takes damage through a victim's forcefields and shield. Where the shot is not seen a ship loses its hull at once,
// unless the time of the hit matters.
func (m *model) send(b blow, victim mark, damage fixed.Amount) {
	b.mark = victim
	team, waits := victim.part.Team, true
	if v := victim.ship; v != nil {
		team, waits = v.team, b.seen || b.effect.Time > 0 || v.class.Regen > 0 || m.Rules.Listened&combat.ReportHit != 0
		damage = m.changed(combat.Scale(damage, combat.Factor(m.modifier(v.Faction, v.Class).Taken)), v, combat.Expose, combat.Protect)
		leaves := v.stop <= b.lands.Steps()
		if pace := v.velocity.Len(); !v.arriving {
			leaves = pace > 0 && m.step+stepsAt(v.goal.Sub(v.Pos).Len()-mouthRadius, pace) < b.lands.Steps()
		}
		if !waits && v.Order.Kind == engine.Travel && leaves {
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
		if v := victim.ship; v != nil && v.class.Shield > 0 && damage > 0 {
			v.Shield, damage = max(v.Shield-damage, 0), max(damage-v.Shield, 0)
			v.shieldWait = max(v.shieldWait, m.Clock+int64(b.lands.Steps()-m.step+1+stepsIn(v.class.ShieldDelay)))
		}
		if b.damage = min(damage, m.projected(victim)); victim.ship != nil && b.damage > 0 && b.damage == m.projected(victim) {
			victim.ship.killer = b.by
		}
	}
	// Blasts of one kind of gun that reach a victim in the same step land as one, unless a mod listens for hits.
	same := func(c *blow) bool {
		return c.kind == splash && c.ship == b.ship && c.part.ID == b.part.ID && c.lands.Steps() == b.lands.Steps() &&
			c.by.Faction == b.by.Faction && c.by.Class == b.by.Class && c.weapon == b.weapon
	}
	if i := slices.IndexFunc(m.inFlight, same); b.kind == splash && waits && i >= 0 && m.Rules.Listened&combat.ReportHit == 0 {
		m.inFlight[i].damage += b.damage
	} else if waits {
		m.inFlight = append(m.inFlight, &b)
	} else {
		m.strike(&b)
	}
}

// strike applies a blow, and is the only way in which a shot does harm.
func (m *model) strike(b *blow) (spent bool) {
	hit, found := combat.Report{Kind: combat.ReportHit, Step: m.Clock + 1, By: b.by, Value: int64(b.damage)}, false
	if s := b.ship; b.kind != miss && s != nil && !s.gone {
		if found = true; b.damage > 0 && s.Hull > 0 {
			s.Hull, s.fuse = max(s.Hull-b.damage, 0), max(s.fuse, b.lands.Steps()+1)
		}
		s.affect(b.effect, m.Clock+1)
		m.report(hit, s)
	} else if b.kind != miss && b.part.ID != 0 {
		if _, found = m.Structures.Part(b.part.ID); found && b.damage > 0 {
			m.Structures.Damage(b.part.ID, b.damage)
		}
		if hit.Part, hit.Pos = b.part.ID, b.part.Pos; found && m.Rules.Listened&hit.Kind != 0 {
			m.Reports = append(m.Reports, hit)
		}
	}
	if found && b.kind == direct {
		m.Counters.ShotsHit++
	}
	return true
}

// Effects

// affect puts an effect on a ship, unless a stronger one of its kind lasts.
func (s *ship) affect(given combat.Effect, from int64) {
	now, next := &s.effects[given.Kind], effect{from + int64(stepsIn(given.Time)), given.Strength}
	if given.Time == 0 || now.until > from && now.strength > next.strength {
		return
	} else if now.strength == next.strength {
		next.until = max(next.until, now.until)
	}
	if *now = next; given.Kind == combat.Stun {
		s.halt()
	}
}

func (m *model) under(s *ship, k combat.EffectKind) bool { return s.effects[k].until > m.Clock }

func (m *model) strength(s *ship, k combat.EffectKind) fixed.Fraction {
	return s.effects[k].strength * fixed.Fraction(bit(m.under(s, k)))
}

func (m *model) changed(damage fixed.Amount, s *ship, more, less combat.EffectKind) fixed.Amount {
	return combat.Scale(combat.Scale(damage, fixed.Whole+m.strength(s, more)), fixed.Whole-m.strength(s, less))
}

// radiate spreads auras and detection, class by class. A cloak then holds for the beat, unless its ship is revealed.
func (m *model) radiate() {
	for class := range m.Rules.Classes {
		for _, a := range aurasOf(&m.Rules.Classes[class]) {
			for _, s := range m.ships {
				if !m.atPeace() && (a.Effect.Kind != combat.Reveal || s.class.Cloaked) && slices.ContainsFunc(m.ships, func(source *ship) bool {
					return int(source.Class) == class && (source.team == s.team) == a.Allies && near(source.Pos, s.Pos, a.Radius)
				}) {
					s.affect(a.Effect, m.Clock)
				}
			}
		}
	}
	for _, s := range m.ships {
		s.Hidden = s.class.Cloaked && !m.under(s, combat.Reveal)
	}
}

// What mods do

// settleStrikes sends the damage that mods have dealt since the last step, as shots that hit at once.
func (m *model) settleStrikes() {
	for _, b := range m.strikes {
		if b.ship != nil {
			b.ship.provoke()
		} else if part, stands := m.Structures.Part(b.part.ID); stands {
			b.mark = mark{part: part, at: snap(part.Pos)}
		} else {
			continue
		}
		m.send(blow{kind: direct, lands: fixed.Duration(m.step) * fixed.Step, by: b.by}, b.mark, b.damage)
	}
	m.strikes = nil
}

func (m *model) teleport(s *ship, to pos) {
	if s.Pos = within(to); m.terrain != nil {
		s.Pos = m.terrain.NearestFree(s.Pos)
	}
	if s.halt(); s.Order.Kind == engine.Idle {
		s.assign()
	}
	m.upset = true
}

func (m *model) convert(s *ship, f combat.Faction, c combat.ClassID) {
	old, was := s.class, s.Ship
	if !m.worthShooting(s) {
		c = was.Class
	}
	s.Faction, s.Class, m.upset = f, c, true
	if m.classify(s); c != was.Class {
		s.Hull = fixed.Amount((int64(s.Hull)*int64(s.class.Hull) + int64(old.Hull) - 1) / int64(old.Hull))
		s.Field, s.Shield, s.Hidden = s.class.FieldStrength, s.class.Shield, s.class.Cloaked
		s.halt()
	}
	if f != was.Faction || slices.ContainsFunc(append(s.queued(), s.Order), func(o engine.Order) bool { return !s.canObey(o) }) {
		m.order([]*ship{s}, engine.Order{}, false)
	}
}
