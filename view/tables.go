package view

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// table numbers a kind of row. page/js/wire.js names the columns of each.
type table int32

const (
	planetTable table = iota
	shipsTable
	shotsTable
	eventsTable
	beamsTable
	markersTable
	sitesTable
	obstaclesTable
	fleetsTable
	sceneryTable // the first of any number
)

// nobody stands in a table where a faction would.
const nobody int32 = -1

// tables is the binary part of a frame. Filling it only copies numbers, since the game waits for
// that. Sorting and encoding come afterward.
type tables struct {
	begun []bool // by table
	words [][]int32
	ships []shipRow
	bytes []byte
}

// shipRow is packed, since the time that a frame takes follows its size.
type shipRow [8]int32

// hiddenFlag lies between a ship's effects and its order, in its last column.
const hiddenFlag = 1 << 8

func newTables(layers int) tables {
	n := int(sceneryTable) + layers
	return tables{begun: make([]bool, n), words: make([][]int32, n)}
}

func (t *tables) reset() {
	clear(t.begun)
	t.ships = t.ships[:0]
	for i := range t.words {
		t.words[i] = t.words[i][:0]
	}
}

// begin has tables sent even if they get no rows, which tells the page that they are empty now.
func (t *tables) begin(which ...table) {
	for _, w := range which {
		t.begun[w] = true
	}
}

func (t *tables) add(to table, row ...int32) { t.words[to] = append(t.words[to], row...) }

// encode writes each table as its number, its length in words and its rows, all as little-endian
// int32. Ships go in order of id, which lets the page pair them with the last frame's in one pass.
func (t *tables) encode() []byte {
	slices.SortFunc(t.ships, func(a, b shipRow) int { return cmp.Compare(a[0], b[0]) })
	for i := range t.ships {
		t.add(shipsTable, t.ships[i][:]...)
	}
	b := t.bytes[:0]
	for which, words := range t.words {
		if !t.begun[which] {
			continue
		}
		b = binary.LittleEndian.AppendUint32(b, uint32(which))
		b = binary.LittleEndian.AppendUint32(b, uint32(len(words)))
		for _, word := range words {
			b = binary.LittleEndian.AppendUint32(b, uint32(word))
		}
	}
	t.bytes = b
	return b
}

func (t *tables) addPlanet(g *galaxy.Galaxy, l look, v *viewer) {
	var clock, delta, flying int32
	if p := g.Inspect(l.Planet); v.Sees(l.Planet) {
		clock, delta, flying = int32(p.Clock()), p.LocalDeltaTime().Steps(), flag(shotsFly(p))
	}
	t.begin(planetTable)
	t.add(planetTable, l.Visit, clock, delta, v.tier(g, l.Planet), ownerOf(v.Planet(l.Planet)), flying)
}

func (t *tables) addObstacles(p planet.Reader) {
	t.begin(obstaclesTable)
	for _, o := range p.Obstacles() {
		t.add(obstaclesTable, int32(o.At.X), int32(o.At.Y), int32(o.Radius))
	}
}

// shotsFly reports whether all shots of the latest run flew. Otherwise the page draws them from events.
func shotsFly(p planet.Reader) bool { return p.Tier() == planet.Viewed }

// addBattle is for a planet that is in sight. It leaves out the shots that home on a hidden ship and the strikes that come
// from one, which would give its place away.
func (t *tables) addBattle(g *galaxy.Galaxy, at int, v *viewer, hidden map[planet.ShipID]bool) {
	p, classes := g.Inspect(at), g.Classes()
	t.begin(shipsTable, shotsTable, eventsTable)
	for s := range v.Ships(at) {
		class := &classes[s.Class]
		t.ships = append(t.ships, shipRow{
			int32(s.ID), int32(s.Pos.X), int32(s.Pos.Y), int32(s.Faction), int32(s.Class),
			thousandths(s.Hull, class.Hull), thousandths(s.Field, class.FieldStrength)<<16 | thousandths(s.Shield, class.Shield),
			int32(s.Order.Kind)<<16 | hiddenFlag*flag(s.Hidden) | int32(s.Effects),
		})
	}
	if shotsFly(p) {
		for s := range p.Shots() {
			if hidden[s.Target] {
				continue
			}
			t.add(shotsTable, int32(s.Pos.X), int32(s.Pos.Y), int32(s.To.X), int32(s.To.Y), int32(s.Faction), int32(s.Class),
				int32(s.Weapon), int32(s.Left))
		}
	}
	for _, e := range p.Events() {
		if e.Kind == combat.EventArrival && v.mayHide(e.Faction, e.Class) || e.Kind == combat.EventStrike && hidden[e.Ship] {
			continue
		}
		t.add(eventsTable, int32(e.Kind), int32(e.Pos.X), int32(e.Pos.Y), int32(e.To.X), int32(e.To.Y),
			int32(e.Faction), int32(e.Class), int32(e.Weapon), int32(e.Ship), int32(e.Step))
	}
}

func thousandths(part, whole fixed.Amount) int32 {
	if whole <= 0 {
		return 0
	}
	return int32(1000 * int64(part) / int64(whole))
}

func flag(on bool) int32 {
	if on {
		return 1
	}
	return 0
}
