package room

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

// Detour turns and shortens a velocity. Its parts are in 256ths.
type Detour struct{ Ahead, Aside fixed.Dist }

// Detours are what a ship tries, in order, when the place that it wants is taken. Ships with odd IDs turn the
// other way.
var Detours = [...]Detour{{250, 46}, {250, -46}, {112, 16}, {24, -88}}

// Dodges is how many of the Detours a ship tries if it is Pushing.
const Dodges = 2

// Batch is ships in consecutive rows, with the flights that they wish for.
type Batch struct {
	motion.Batch
	Offset [motion.Padded]fixed.Dist // of its footprint
	State  [motion.Padded]State
}

// State is how far a ship has got in finding room.
type State uint8

// A ship begins as Standing, UnderWay, Pushing or Granted, and ends as Granted or later.
const (
	Standing State = iota
	UnderWay       // it is counted on to leave its place, if it wishes to
	Pushing        // it gets its wish even if that is taken, unless it can dodge
	holding        // it has claimed its place, and wishes to leave

	// Granted has its wish, and each of the next states has one of the Detours.
	Granted
	Stays    = Granted + State(len(Detours)) + 1
	Homeless = Stays + 1 // it has found no room at all
)

// Options are the flights that a batch's ships can have, and where those end, by State less Granted.
type Options struct {
	VX, VY [8][motion.Padded]fixed.Dist
	Steps  [8][motion.Padded]int32
	cells  [8][motion.Padded]Cell
}

// Ships are the columns of a batch's rows.
type Ships struct {
	X, Y []fixed.Dist
	ID   []combat.ShipID
}

// List fills in the options of a batch. With vector, an AVX2 twin does all but the last few rows.
func (o *Options) List(b *Batch, ships *Ships, shift uint8, vector bool) {
	done := 0
	if vector && len(ships.ID) >= 8 {
		done = len(ships.ID) &^ 7
		listAVX2(o, b, ships, done, uint64(shift))
	}
	for i := done; i < min(len(ships.ID), motion.BatchSize); i++ {
		if b.State[i] > Granted {
			continue
		}
		at, hand := fixed.Pos{X: ships.X[i], Y: ships.Y[i]}, 1-fixed.Dist(ships.ID[i]&1)*2
		f, x, y := motion.Flight{Velocity: fixed.Pos{X: b.VX[i], Y: b.VY[i]}, Steps: b.Steps[i]}, b.OnwardVX[i], b.OnwardVY[i]
		for option := 0; ; option++ {
			o.VX[option][i], o.VY[option][i], o.Steps[option][i], o.cells[option][i] = f.Velocity.X, f.Velocity.Y, f.Steps, Outside
			if to := f.From(at); OnPlanet(to) {
				o.cells[option][i] = cellAt(to, b.Offset[i], shift)
			}
			if option == len(Detours) || option == Dodges && b.State[i] == Pushing {
				break
			}
			ahead, aside := Detours[option].Ahead, Detours[option].Aside*hand
			f = motion.Flight{Velocity: fixed.Pos{X: (x*ahead - y*aside + 128) >> 8, Y: (y*ahead + x*aside + 128) >> 8}, Steps: b.OnwardSteps[i]}
		}
		o.cells[Stays-Granted][i] = cellAt(at, b.Offset[i], shift)
	}
}

// Hold has the ships from first up to end, which have one footprint, claim the places where they are, unless they
// are counted on to leave.
func (m *Map) Hold(b *Batch, ships *Ships, first, end int, f *Footprint) {
	x, y, small := ships.X[:end], ships.Y[:end], len(f.rest) == 0
	for n := first; n < len(x); n++ {
		i := uint8(n)
		if b.State[i] > UnderWay || b.State[i] == UnderWay && b.Steps[i] > 0 {
			continue
		}
		c := f.At(fixed.Pos{X: x[n], Y: y[n]})
		if small {
			left, right := m.load(c)
			words := &f.first.words[c%8]
			if left&words[0]|right&words[1] != 0 {
				continue
			}
			m.store(c, left|words[0], right|words[1])
			m.touch(c)
		} else if !m.Claim(f, c) {
			continue
		}
		b.State[i] = [2]State{Stays, holding}[uint32(-b.Steps[i])>>31]
	}
}

// Fly gives each of the ships from first up to end, which have one footprint, the first of its options that ends in
// a free place, and claims that. With backward the last ship goes first.
func (m *Map) Fly(b *Batch, o *Options, first, end int, f *Footprint, backward bool) {
	i, by := uint8(first), uint8(1)
	if backward {
		i, by = uint8(end-1), ^uint8(0)
	}
	for n := first; n < end; n, i = n+1, i+by {
		state := b.State[i]
		if state >= Granted {
			continue
		}
		option, last, otherwise := State(0), Stays-Granted, Homeless
		switch {
		case state == Pushing:
			last, otherwise = Dodges, Granted
		case state == holding:
			m.release(f, o.cells[last][i])
		case b.Steps[i] == 0:
			option = last
		}
		if len(f.rest) == 0 {
			option = m.firstFree(&f.first, o, i, option, last)
		} else {
			for option <= last && !m.Claim(f, o.cells[option][i]) {
				option++
			}
		}
		if b.State[i] = Granted + option; option > last {
			b.State[i] = otherwise
		}
	}
}

// firstFree claims the first option up to last that is free, and returns it, or else the one after last.
func (m *Map) firstFree(t *tile, o *Options, i uint8, option, last State) State {
	for ; option <= last; option++ {
		c := o.cells[option%8][i]
		left, right := m.load(c)
		if words := &t.words[c%8]; left&words[0]|right&words[1] == 0 {
			m.store(c, left|words[0], right|words[1])
			m.touch(c)
			break
		}
	}
	return option
}
