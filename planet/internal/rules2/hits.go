package rules2

import (
	"iter"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
	"github.com/starstep-engine/starstep/state"
)

// hit is what one shot does to one victim. All damage takes this form, and strike applies it.
type hit struct {
	kind     hitKind
	seen     bool          // its shot flies
	waits    bool          // until it lands, even if it is not seen; only for send
	target   int32         // a ship's row, or noRow
	part     combat.PartID // or 0
	damage   fixed.Amount  // what forcefields and shields let through
	lands    fixed.Duration
	flight   fixed.Duration
	from, to spatial.Spot // where the gun and its target were
	by       combat.Party
	weapon   uint8 // of that ship, or noWeapon
}

// noWeapon deals a mod's strikes.
const noWeapon = combat.MaxWeapons

type hitKind uint8

const (
	miss hitKind = iota
	direct
	splash // of a blast, on a victim beside the target
)

// shots are the hits that have yet to land.
type shots struct {
	kind          column[hitKind]
	seen          column[uint8]
	target        column[int32]
	part          column[combat.PartID]
	damage        column[fixed.Amount]
	lands, flight column[fixed.Duration]
	from, to      column[spatial.Spot]
	class         column[combat.ClassID]
	faction       column[combat.Faction]
	shooter       column[combat.ShipID]
	weapon        column[uint8]
}

func (s *shots) columns() [13]namedColumn {
	return [...]namedColumn{
		{"kind", &s.kind}, {"seen", &s.seen}, {"target", &s.target}, {"part", &s.part}, {"damage", &s.damage}, {"lands", &s.lands},
		{"flight", &s.flight}, {"from", &s.from}, {"to", &s.to}, {"class", &s.class}, {"faction", &s.faction},
		{"shooter", &s.shooter}, {"weapon", &s.weapon},
	}
}

func (s *shots) len() int32 { return int32(len(s.kind)) }

func (s *shots) at(i int32) (h hit) {
	s.read(i, &h)
	return h
}

// read is at for a hot loop, where copying a hit that was just written field by field would stall the CPU.
func (s *shots) read(i int32, h *hit) {
	h.kind, h.seen, h.waits, h.target, h.part, h.damage = s.kind[i], s.seen[i] != 0, true, s.target[i], s.part[i], s.damage[i]
	h.lands, h.flight, h.from, h.to, h.weapon = s.lands[i], s.flight[i], s.from[i], s.to[i], s.weapon[i]
	h.by.ID, h.by.Faction, h.by.Class = s.shooter[i], s.faction[i], s.class[i]
}

func (s *shots) add(h *hit) {
	if len(s.lands) == cap(s.lands) {
		for _, c := range s.columns() {
			c.column.reserve(len(s.lands) + 1) // append grows a long column by a quarter, which would copy a salvo many times
		}
	}
	s.kind, s.seen, s.target, s.part = append(s.kind, h.kind), append(s.seen, bit(h.seen)), append(s.target, h.target), append(s.part, h.part)
	s.damage, s.lands, s.flight = append(s.damage, h.damage), append(s.lands, h.lands), append(s.flight, h.flight)
	s.from, s.to, s.class, s.faction = append(s.from, h.from), append(s.to, h.to), append(s.class, h.by.Class), append(s.faction, h.by.Faction)
	s.shooter, s.weapon = append(s.shooter, h.by.ID), append(s.weapon, h.weapon)
}

func (s *shots) Describe(v *state.Visitor) {
	all := s.columns()
	describeColumns(v, all[:])
}

// Shots yields the shots in flight, as a renderer sees them.
func (e *Engine) Shots() iter.Seq[combat.Shot] {
	return func(yield func(combat.Shot) bool) {
		for i := range e.shots.len() {
			h := e.shots.at(i)
			if !h.seen || h.kind == splash {
				continue
			}
			shot := combat.Shot{To: h.to.Pos(), Left: h.lands - fixed.Duration(e.elapsed)*fixed.Step, Faction: h.by.Faction, Class: h.by.Class, Weapon: h.weapon}
			if h.target != noRow {
				shot.To, shot.Target = e.ships.pos(h.target), e.ships.id[h.target]
			}
			shot.Pos = shot.To.Add(motion.Scale(h.from.Pos().Sub(shot.To), fixed.Dist(shot.Left), fixed.Dist(max(h.flight, 1))))
			if !yield(shot) {
				return
			}
		}
	}
}

// project takes the damage in flight off the projected hulls, and counts that owed to parts.
func (w *worker) project() {
	g := &w.gunnery
	if g.debts = g.debts[:0]; len(g.debtOf) > 0 {
		clear(g.debtOf)
	}
	for i, row := range w.shots.target {
		if row != noRow {
			w.projected[row] = max(w.projected[row]-w.shots.damage[i], 0)
		} else if part := w.shots.part[i]; part != 0 {
			debt := g.debtFor(part)
			g.debts[debt].owed += w.shots.damage[i]
		}
	}
}

// send puts a hit in flight, or strikes with it at once.
func (w *worker) send(h *hit) {
	switch {
	case h.kind == miss && !h.seen, h.kind == splash && h.damage == 0 && !h.waits:
	case !h.seen && !h.waits:
		w.strike(h)
	case h.kind == splash:
		w.sendSplash(h, nil)
	default:
		w.shots.add(h)
	}
}

// landShots strikes with the hits that land in this step.
func (w *worker) landShots() {
	landed, n, end := resize(w.gunnery.landed, w.shots.len()), 0, fixed.Duration(w.step+1)*fixed.Step
	for i, lands := range w.shots.lands {
		landed[n], n = int32(i), n+int(bit(lands < end))
	}
	var h hit
	for _, i := range landed[:n] {
		w.shots.read(i, &h)
		w.strike(&h)
	}
	if w.gunnery.landed = landed; n > 0 {
		for _, c := range w.shots.columns() {
			w.removal.add(c.column)
		}
		w.removal.remove(landed[:n], w.pool)
	}
}

// strike applies a hit. A ship that it leaves with no hull lives until the step in which it lands.
func (w *worker) strike(h *hit) {
	s, row, found := &w.ships, h.target, false
	switch {
	case h.kind == miss:
		return
	case row != noRow && !w.gone(row):
		if found = true; h.damage > 0 && s.hull[row] > 0 {
			damage := min(h.damage, s.hull[row])
			s.hull[row], s.fuse[row] = s.hull[row]-damage, max(s.fuse[row], uint16(h.lands.Steps()+1))
			if w.lost[s.faction[row]] += int64(damage); s.hull[row] == 0 {
				w.dying = append(w.dying, row)
			}
		}
		if h.waits && w.anyEffect {
			if effect := w.weaponOf(h).Effect; effect.Time > 0 {
				w.affect(row, effect, w.Clock+1)
			}
		}
		if h.waits && w.Rules.Listened&combat.ReportHit != 0 {
			w.report(combat.Report{Kind: combat.ReportHit, Step: w.Clock + 1, By: h.by, Value: int64(h.damage)}, row)
		}
	case h.part != 0 && w.Structures != nil:
		w.gunnery.debts[w.gunnery.debtOf[h.part]].owed -= h.damage
		var part combat.Part
		if h.kind == direct || w.Rules.Listened&combat.ReportHit != 0 {
			part, found = w.Structures.Part(h.part)
		}
		if h.damage > 0 {
			w.Structures.Damage(h.part, h.damage)
		}
		if found && w.Rules.Listened&combat.ReportHit != 0 {
			w.Reports = append(w.Reports, combat.Report{Kind: combat.ReportHit, Step: w.Clock + 1, Part: h.part, Pos: part.Pos, By: h.by, Value: int64(h.damage)})
		}
	}
	if h.kind == splash {
		return
	}
	if w.Counters.ShotsHit += int64(bit(found)); !w.Watched {
		return
	}
	e := combat.Event{Kind: combat.EventHit, Step: w.Clock + 1, Pos: h.to.Pos(), Faction: h.by.Faction, Class: h.by.Class, Weapon: h.weapon % noWeapon}
	if found && row != noRow {
		e.Pos = s.pos(row)
	}
	if w.weaponOf(h).Blast > 0 {
		e.Kind = combat.EventBlast
	}
	if found || e.Kind == combat.EventBlast {
		w.Events = append(w.Events, e)
	}
}

// weaponOf returns what fired a shot, or for a strike no weapon.
func (w *worker) weaponOf(h *hit) *combat.Weapon {
	if guns := w.classes[h.by.Faction][h.by.Class].guns; int(h.weapon) < len(guns) {
		return &guns[h.weapon].Weapon
	}
	return &w.gunnery.none
}
