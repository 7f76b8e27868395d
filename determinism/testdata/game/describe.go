package game

import (
	"errors"
	"slices"

	"example.com/game/physics"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

type storm struct {
	age     int32
	left    int32          // want: Describe leaves out storm.left, which a step writes at example.com/game/describe.go:…
	checked int32          // want: Describe leaves out storm.checked
	seen    []int32        // want: Describe leaves out storm.seen
	marks   map[int32]bool // want: Describe leaves out storm.marks
	at      fixed.Pos      // want: Describe leaves out storm.at.Y
	dice    rng.Fast       // want: Describe leaves out storm.dice
	eye     *eye           // want: Describe leaves out storm.eye
	gusts   [2]gust        // want: Describe leaves out storm.gusts
	body    physics.Body
	called  int32 // want: Describe leaves out storm.called
	bolts   []bolt
	counts  []int32
	narrow  int
	inner   cloud

	// From the setup, or for a renderer.
	kinds  []kind
	planet *planet.Planet
	drawn  int32

	// Caches that need no comment.
	total int32
	hash  state.Cache

	//determinism:allow scratch space
	near []int32
	far  []int32 // also covered

	sorted []int32 //determinism:allow scratch space
	after  int32   // want: Describe leaves out storm.after
}

type bolt struct {
	power int32
	owner int32  // want: Describe leaves out bolt.owner
	storm *storm //determinism:allow set again on loading
}

type cloud struct {
	size  int32
	rain  int32 // want: Describe leaves out cloud.rain
	storm *storm
}

type (
	eye  struct{ width int32 }
	gust struct{ speed int32 }
	kind struct{ power int32 }
)

func (k *kind) strong() bool { return k.power > 9 }

func (c *cloud) Describe(v *state.Visitor) { state.Int(v, "size", &c.size) }

func (s *storm) Describe(v *state.Visitor) {
	state.Int(v, "age", &s.age)
	state.Int(v, "x", &s.at.X)
	state.Int(v, "speed", &s.body.Speed)
	state.Array(v, "counts", s.counts)
	state.List(v, "bolts", &s.bolts, func(v *state.Visitor, b *bolt) { state.Int(v, "power", &b.power) })
	v.Group("inner", &s.inner)
	narrow := int32(s.narrow)
	if state.Int(v, "narrow", &narrow); v.Loading() {
		s.narrow = int(narrow)
		s.recount()
	}
	if v.Loading() && (s.checked < 0 || slices.Contains(s.seen, 0)) {
		v.Fail(errors.New("reading a field does not describe it"))
	}
}

func (s *storm) recount() { s.total = int32(len(s.bolts)) }

func (s *storm) Run(p *planet.Planet) {
	s.age, s.left, s.checked, s.narrow, s.total, s.after = 1, 1, 1, 1, 1, 1
	s.seen = append(s.seen, 1)
	delete(s.marks, 1)
	s.at = s.at.Add(s.at)
	rng.Below(&s.dice, 6)
	s.eye.width++
	gust := &s.gusts[0]
	gust.speed++
	s.body.Push() // want: Describe leaves out …Spin, which a step writes at example.com/game/physics/physics.go
	s.bolts = append(s.bolts, bolt{1, 1, s})
	s.counts[0]++
	s.inner.size, s.inner.rain = 1, 1
	s.inner.storm.age++
	s.near, s.far, s.sorted = nil, nil, nil
	s.hash.Touch()
	if k := &s.kinds[0]; k.strong() {
		s.planet.Hurt(0, 1)
	}
	p.Within(s.at, 0, planet.Query{})
}

func (s *storm) draw() { s.drawn++ }

var storms = galaxy.Mod{Start: func(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) {
	s := &storm{kinds: make([]kind, 1)}
	s.planet, s.kinds[0].power = g.Edit(0), 1
}}

type call struct{ at int }

func (*call) Name() string { return "call" }

func (c *call) Fields(f *galaxy.Fields) { f.Planet("at", &c.at) }

func (c *call) Apply(g *galaxy.Galaxy, _ planet.Faction) {
	g.Edit(c.at).System("storm").(*storm).called++
}

// hail inherits a description that knows nothing of its own field.
type hail struct {
	cloud
	stones int32 // want: Describe leaves out hail.stones
}

func (h *hail) Run(*planet.Planet) { h.size, h.stones = 1, 1 }
