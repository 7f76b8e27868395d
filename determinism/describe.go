package determinism

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// description is what the Describe methods restore when they load a snapshot. To restore a field,
// code must write to it or hand it on, so one that Describe only reads is left out, and a cache that
// it rebuilds is not.
type description struct {
	states map[string]bool // the structs that hold state
	held   map[string]bool // those that the engine or a described field leads to
	whole  map[string]bool // paths that are described
	partly map[string]bool // those, and their beginnings
}

func pathID(path []field) string {
	var id strings.Builder
	for _, f := range path {
		id.WriteString(f.ID + " ")
	}
	return id.String()
}

// writes yields those of the visited code. A pointer to a struct that is handed on, as in
// rule := &g.rules[i], is left out if that code never changes such a struct.
func writes(visits []visit) iter.Seq2[visit, write] {
	changed := map[string]bool{"": true}
	for _, v := range visits {
		for _, w := range v.Writes {
			if w.Kind == inPlace && w.Through == "" {
				changed[w.Path[0].Struct] = true
			}
		}
	}
	return func(yield func(visit, write) bool) {
		for _, v := range visits {
			for _, w := range v.Writes {
				if (w.Listed || changed[w.Through]) && !yield(v, w) {
					return
				}
			}
		}
	}
}

func (g *graph) description() description {
	d := description{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, s := range g.all {
		for _, id := range s.States {
			d.states[id] = true
		}
		for _, id := range s.Stepped {
			d.held[id] = true
		}
	}
	for _, w := range writes(g.reach([]string{describeRoot}, func(e edge) bool { return !slices.Contains(stepRoots, e.To) })) {
		if w.Listed {
			d.held[w.Path[len(w.Path)-1].Holds] = true
		}
		for from, f := range w.Path {
			d.states[f.Struct] = d.states[f.Struct] || w.Listed && w.Kind == inPlace
			d.whole[pathID(w.Path[from:])] = true
			for to := from; to < len(w.Path); to++ {
				d.partly[pathID(w.Path[from:to+1])] = true
			}
		}
	}
	return d
}

// omits returns the part of the path that ends in a field which is left out, or nil.
func (d description) omits(path []field) []field {
	if len(path) == 0 {
		return nil
	}
	if !d.states[path[0].Struct] {
		return d.omits(path[1:])
	}
	if d.whole[pathID(path)] {
		return nil
	}
	for n := 1; n <= len(path); n++ {
		if id := pathID(path[:n]); d.whole[id] { // the struct there has a description of its own
			return d.omits(path[n:])
		} else if !d.partly[id] {
			return path[:n]
		}
	}
	return nil
}

// undescribed finds the fields that a step writes and Describe leaves out. Each is reported where it
// is declared, or if that is in another package, on the way to the write.
func (g *graph) undescribed() (found []finding) {
	allowed := map[string]bool{}
	for _, s := range g.all {
		for _, id := range s.Allowed {
			allowed[id] = true
		}
	}
	d := g.description()
	// A step may hash, but what Describe writes on loading is no work of the step's.
	for v, w := range writes(g.reach(stepRoots, func(e edge) bool { return !e.Allowed && e.To != describeRoot })) {
		pointsToState := w.Beyond && d.held[w.Path[len(w.Path)-1].Holds] // as a unit's pointer to its game does
		if w.Kind == mentioned || pointsToState || slices.ContainsFunc(w.Path, func(f field) bool { return allowed[f.ID] }) {
			continue
		}
		path := d.omits(w.Path)
		// A game cannot mend the engine, and nobody can add a comment to sealed rules.
		if path == nil || isEngine(path[0].ID) && !isEngine(g.own.Path) || strings.HasPrefix(path[0].ID, sealed) {
			continue
		}
		name := path[0].Owner
		for _, f := range path {
			name += "." + f.Name
		}
		pos := cmp.Or(g.own.fields[path[0].ID], g.here(v, w.Site.pos), v.call)
		found = append(found, finding{pathID(path), pos, name, fmt.Sprintf("Describe leaves out %s, which a step writes at %s", name, w.Site.Where)})
	}
	return found
}
