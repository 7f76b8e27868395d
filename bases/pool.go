package bases

import (
	"cmp"
	"iter"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
)

// Source is a group of packed things that a [Pool] can show, such as a *[Manager] or a *[Field].
// For a kind of your own, embed a *[Store] and add a centre and a radius. A pool tells sources
// apart with ==.
type Source[T any] interface {
	comparable
	Get(i Index) (T, bool)
	Changes(since Mark, announce func(Index)) Mark
	// Centre and Radius give the disc that a viewer must be near.
	Centre() fixed.Pos
	Radius() fixed.Dist
}

// Pool gives one viewer a proxy P, such as a sprite, for each thing T of the sources near them.
// It only reads its sources, so it cannot affect a hash. Use it between steps.
type Pool[S Source[T], T, P any] struct {
	// Range is how near to a source the viewer must be.
	Range fixed.Dist
	// Budget is the most proxies that one Update fills, or 0 for no limit. The nearest sources are
	// served first, and the rest wait for a later Update.
	Budget int

	show   func(*P, S, T)
	hide   func(*P)
	scopes []*scope[S, P] // nearest first
	spare  []*P
	live   int
}

// scope is what a viewer has of one source.
type scope[S, P any] struct {
	source   S
	distance fixed.Dist
	near     bool
	mark     Mark
	slots    []proxySlot[P]
	stale    []Index     // slots that were announced and wait for their turn, oldest first
	announce func(Index) // kept, since making it anew would allocate
}

type proxySlot[P any] struct {
	proxy *P
	stale bool
}

// NewPool returns a pool with no proxies. It calls show to fill a proxy, when a thing comes into
// view and when it changes. It calls hide, unless that is nil, when it takes a proxy back. A proxy
// is zero when new, and is reused as hide left it.
func NewPool[S Source[T], T, P any](show func(proxy *P, from S, thing T), hide func(proxy *P)) *Pool[S, T, P] {
	return &Pool[S, T, P]{show: show, hide: hide}
}

// Update brings the proxies up to date for a viewer at a position, and reports whether any
// changed. Sources that are out of range or no longer listed give their proxies back.
func (p *Pool[S, T, P]) Update(viewer fixed.Pos, sources []S) bool {
	before := p.live
	p.rescope(viewer, sources)
	changed := p.live != before
	filled := 0
	for _, s := range p.scopes {
		s.mark = s.source.Changes(s.mark, s.announce)
		waiting := s.stale[:0]
		for _, i := range s.stale {
			slot := &s.slots[i]
			switch thing, inUse := s.source.Get(i); {
			case !inUse:
				changed = changed || slot.proxy != nil
				p.takeBack(slot)
			case p.Budget > 0 && filled == p.Budget:
				waiting = append(waiting, i)
			default:
				p.fill(slot, s.source, thing)
				filled++
			}
		}
		s.stale = waiting
	}
	return changed || filled > 0
}

func (p *Pool[S, T, P]) rescope(viewer fixed.Pos, sources []S) {
	for _, source := range sources {
		if distance := viewer.Sub(source.Centre()).Len() - source.Radius(); distance <= p.Range {
			s := p.scopeOf(source)
			s.distance, s.near = distance, true
		}
	}
	p.scopes = slices.DeleteFunc(p.scopes, func(s *scope[S, P]) bool {
		if s.near {
			s.near = false
			return false
		}
		for i := range s.slots {
			p.takeBack(&s.slots[i])
		}
		return true
	})
	slices.SortStableFunc(p.scopes, func(a, b *scope[S, P]) int { return cmp.Compare(a.distance, b.distance) })
}

func (p *Pool[S, T, P]) scopeOf(source S) *scope[S, P] {
	for _, s := range p.scopes {
		if s.source == source {
			return s
		}
	}
	s := &scope[S, P]{source: source}
	s.announce = func(i Index) {
		if missing := int(i) + 1 - len(s.slots); missing > 0 {
			s.slots = append(s.slots, make([]proxySlot[P], missing)...)
		}
		if !s.slots[i].stale {
			s.slots[i].stale = true
			s.stale = append(s.stale, i)
		}
	}
	p.scopes = append(p.scopes, s)
	return s
}

func (p *Pool[S, T, P]) fill(slot *proxySlot[P], from S, thing T) {
	if slot.proxy == nil {
		if last := len(p.spare) - 1; last >= 0 {
			slot.proxy, p.spare = p.spare[last], p.spare[:last]
		} else {
			slot.proxy = new(P)
		}
		p.live++
	}
	slot.stale = false
	p.show(slot.proxy, from, thing)
}

func (p *Pool[S, T, P]) takeBack(slot *proxySlot[P]) {
	if slot.proxy != nil {
		if p.hide != nil {
			p.hide(slot.proxy)
		}
		p.spare = append(p.spare, slot.proxy)
		p.live--
	}
	*slot = proxySlot[P]{}
}

// Len returns the number of proxies in use.
func (p *Pool[S, T, P]) Len() int { return p.live }

// All yields the proxies in use, those of the nearest source first.
func (p *Pool[S, T, P]) All() iter.Seq[*P] {
	return func(yield func(*P) bool) {
		for _, s := range p.scopes {
			for _, slot := range s.slots {
				if slot.proxy != nil && !yield(slot.proxy) {
					return
				}
			}
		}
	}
}
