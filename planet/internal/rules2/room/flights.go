package room

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

// Detour turns and shortens a velocity. Its parts are in 256ths.
type Detour struct{ Ahead, Aside fixed.Dist }

// Detours are what a ship tries, in order, when the place that it wants is taken. Ships with odd IDs turn the
// other way. The last backs off a little, which frees a ship that lies flush against another.
var Detours = [...]Detour{{250, 46}, {250, -46}, {112, -24}, {-32, -112}}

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
	keeping        // it has claimed its place, and wishes to leave

	// Granted has its wish, and each of the next states has one of the Detours.
	Granted
	Stays    = Granted + State(len(Detours)) + 1
	Homeless = Stays + 1 // it has found no room at all
)

// Options are the flights that a batch's ships can have, by State less Granted. Those that stay are zero.
type Options [8]Option

// Option is one flight for each ship of a batch, and where it ends.
type Option struct {
	VX, VY [motion.Padded]fixed.Dist
	Steps  [motion.Padded]int32
	cells  [motion.Padded]Cell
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
			o[option].VX[i], o[option].VY[i], o[option].Steps[i], o[option].cells[i] = f.Velocity.X, f.Velocity.Y, f.Steps, Outside
			if to := f.From(at); OnPlanet(to) {
				o[option].cells[i] = cellAt(to, b.Offset[i], shift)
			}
			if option == len(Detours) || option == Dodges && b.State[i] == Pushing {
				break
			}
			ahead, aside := Detours[option].Ahead, Detours[option].Aside*hand
			f = motion.Flight{Velocity: fixed.Pos{X: (x*ahead - y*aside + 128) >> 8, Y: (y*ahead + x*aside + 128) >> 8}, Steps: b.OnwardSteps[i]}
		}
		o[Stays-Granted].cells[i] = cellAt(at, b.Offset[i], shift)
	}
}

// Forbid rules out some of the flights that a ship will try.
func (o *Options) Forbid(b *Batch, i int, forbidden func(motion.Flight) bool) {
	last := len(Detours)
	if b.State[i] == Pushing {
		last = Dodges
	}
	for option := range o[:last+1] {
		if o := &o[option]; forbidden(motion.Flight{Velocity: fixed.Pos{X: o.VX[i], Y: o.VY[i]}, Steps: o.Steps[i]}) {
			o.cells[i] = Outside
		}
	}
}

// Keep has the ships from first up to end, which have one footprint, claim the places where they are, unless they
// are counted on to leave.
func (m *Map) Keep(b *Batch, ships *Ships, first, end int, f *Footprint) {
	if m.vector && len(f.rest) == 0 {
		keepAVX2(m, b, ships, first, end, f)
		return
	}
	for i := first; i < end; i++ {
		if (b.State[i] == Standing || b.State[i] == UnderWay && b.Steps[i] == 0) && m.Claim(f, f.At(fixed.Pos{X: ships.X[i], Y: ships.Y[i]})) {
			if b.State[i] = Stays; b.Steps[i] > 0 {
				b.State[i] = keeping
			}
		}
	}
}

// Assign gives each of the ships from first up to end, which have one footprint, the first of its options that ends in
// a free place, and claims that. With backward the last ship goes first. It reports whether any had to look for room.
func (m *Map) Assign(b *Batch, o *Options, first, end int, f *Footprint, backward bool) (looked bool) {
	by := 1
	if backward {
		first, end, by = end-1, first-1, -1
	}
	if m.vector && len(f.rest) == 0 {
		return assignAVX2(m, b, o, first, end, by, f)
	}
	for i := first; i != end; i += by {
		if b.State[i] >= Granted {
			continue
		}
		option, last, otherwise := Granted, Stays, Homeless
		switch {
		case b.State[i] == Pushing:
			last, otherwise = Granted+Dodges, Granted
		case b.State[i] == keeping:
			m.release(f, o[Stays-Granted].cells[i])
		case b.Steps[i] == 0:
			option = Stays
		}
		for option <= last && !m.Claim(f, o[(option-Granted)%8].cells[i]) {
			option++
		}
		if b.State[i], looked = option, true; option > last {
			b.State[i] = otherwise
		}
	}
	return looked
}

// Flights are the columns that say how a batch's ships fly.
type Flights struct {
	VX, VY []fixed.Dist
	Stop   []uint8 // the step at which the flight ends
}

// Take copies the flights that the ships from first up to end have got, which start at a step.
func (o *Options) Take(b *Batch, to *Flights, first, end int, step int32, vector bool) {
	vx, vy, stop := to.VX[:end], to.VY[:end], to.Stop[:end]
	if n := (end - first) &^ 7; vector && n > 0 {
		takeAVX2(o, b, to, first, first+n, step)
		first += n
	}
	for i := first; i < end; i++ {
		got := &o[(b.State[i]-Granted)%8]
		vx[i], vy[i], stop[i] = got.VX[i], got.VY[i], uint8(step+got.Steps[i])
	}
}
