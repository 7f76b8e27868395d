package rules2

import "github.com/starstep-engine/starstep/combat"

// splashes chains, for each victim, the blasts' hits that are in flight to it. Those of one kind of gun that land in the
// same step are kept as one, which bounds the memory of wide blasts. The chains are made when first needed in a step.
type splashes struct {
	made    bool
	serial  uint64       // of the making
	ofShip  []splashHead // by row
	earlier []int32      // for each shot that is a splash, the one before it on its victim, or noRow
}

// splashHead is a victim's latest splash, if the serial is that of the chains.
type splashHead struct {
	serial uint64
	shot   int32
}

func (s *splashes) latest(head *splashHead) int32 {
	if head.serial != s.serial {
		return noRow
	}
	return head.shot
}

func (s *splashes) link(head *splashHead, shot int32) {
	for int(shot) >= len(s.earlier) {
		s.earlier = push(s.earlier, noRow)
	}
	s.earlier[shot], *head = s.latest(head), splashHead{s.serial, shot}
}

func (w *worker) chainSplashes() {
	g, s := &w.gunnery, &w.shots
	g.splashes.made, g.splashes.serial, g.splashes.ofShip = true, g.splashes.serial+1, resize(g.splashes.ofShip, w.ships.len())
	for i, kind := range s.kind {
		switch {
		case kind != splash:
		case s.target[i] != noRow:
			g.splashes.link(&g.splashes.ofShip[s.target[i]], int32(i))
		case s.part[i] != 0:
			debt := g.debtFor(s.part[i])
			g.splashes.link(&g.debts[debt].splash, int32(i))
		}
	}
}

// sendSplash puts a blast's hit in flight, to a part or else to its ship. Mods that listen hear of each hit on its own.
func (w *worker) sendSplash(h *hit, part *target) {
	g, s := &w.gunnery, &w.shots
	if w.Rules.Listened&combat.ReportHit != 0 {
		s.add(h)
		return
	} else if !g.splashes.made {
		w.chainSplashes()
	}
	var head *splashHead
	if part != nil {
		head = &g.debts[part.debt].splash
	} else {
		head = &g.splashes.ofShip[h.target]
	}
	for i, step := g.splashes.latest(head), h.lands.Steps(); i != noRow; i = g.splashes.earlier[i] {
		if s.lands[i].Steps() == step && s.class[i] == h.by.Class && s.faction[i] == h.by.Faction && s.weapon[i] == h.weapon {
			s.damage[i] += h.damage
			return
		}
	}
	g.splashes.link(head, s.len())
	s.add(h)
}
