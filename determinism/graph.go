package determinism

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
)

// graph is a package's summary joined to those of all that it imports.
type graph struct {
	own        *summary
	all        []*summary
	nodes      map[string][]*node
	local      map[*node]bool
	dispatched map[*node][]edge
	reported   map[string]bool
}

func newGraph(all []*summary, own *summary) *graph {
	g := &graph{own, all, map[string][]*node{}, map[*node]bool{}, map[*node][]edge{}, map[string]bool{}}
	for _, s := range all {
		for _, n := range s.Nodes {
			g.nodes[n.ID], g.local[n] = append(g.nodes[n.ID], n), s == own
		}
		for _, id := range s.Reported {
			g.reported[id] = true
		}
	}
	return g
}

// visit is a node, and how it was reached.
type visit struct {
	*node
	entry string    // the first function on the way
	call  token.Pos // where the way last left this package
}

// reach returns the nodes that the roots lead to, the nearest first, over the edges that follow accepts.
func (g *graph) reach(roots []string, follow func(edge) bool) (visits []visit) {
	seen := map[string]bool{}
	add := func(id, entry string, call token.Pos) {
		if !seen[id] {
			seen[id] = true
			for _, n := range g.nodes[id] {
				visits = append(visits, visit{n, cmp.Or(entry, n.Name), call})
			}
		}
	}
	for _, id := range roots {
		add(id, "", token.NoPos)
	}
	for i := 0; i < len(visits); i++ {
		v := visits[i]
		for _, e := range slices.Concat(v.Edges, g.dispatch(v.node)) {
			if follow(e) {
				add(e.To, v.entry, cmp.Or(g.here(v, e.pos), v.call))
			}
		}
	}
	return visits
}

// here returns a position within v, if v is in the package that is being checked.
func (g *graph) here(v visit, pos token.Pos) token.Pos {
	if g.local[v.node] {
		return pos
	}
	return token.NoPos
}

// dispatch returns an edge from an interface's method to each of its implementations. A library's type
// that fits an interface of which it has never heard is taken for a coincidence.
func (g *graph) dispatch(n *node) []edge {
	edges, done := g.dispatched[n]
	if done || n.Method == "" {
		return edges
	}
	for _, s := range g.all {
		if s.Module != g.own.Module && !slices.Contains(s.Imports, n.Package) {
			continue
		}
		for _, methods := range s.Types {
			if i := slices.IndexFunc(methods, func(m method) bool { return m.Name == n.Method }); i >= 0 && implements(methods, n.Interface) {
				edges = append(edges, edge{To: methods[i].ID})
			}
		}
	}
	g.dispatched[n] = edges
	return edges
}

func implements(methods, wanted []method) bool {
	return !slices.ContainsFunc(wanted, func(want method) bool {
		return !slices.ContainsFunc(methods, func(m method) bool {
			return m.Name == want.Name && (m.Signature == want.Signature || m.Signature == "" || want.Signature == "")
		})
	})
}

// hazards finds those that the roots reach. One in another package is reported at the call that leads there.
func (g *graph) hazards(roots []string) (found []finding) {
	for _, v := range g.reach(roots, func(e edge) bool { return !e.Allowed }) {
		for _, h := range v.Hazards {
			pos, what := h.Site.pos, h.Kind
			if !g.local[v.node] {
				pos, what = v.call, h.Kind+" at "+h.Site.Where
			}
			found = append(found, finding{h.Site.Where + h.Kind, pos, h.Kind, fmt.Sprintf("%s, reached from %s", what, v.entry)})
		}
	}
	return found
}
