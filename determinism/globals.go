package determinism

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

type globalWrite struct {
	by     *node
	global *types.Var
	site   site
}

func (s *scanner) noteGlobals(in scope, n ast.Node) {
	places, _ := targets(s.info, n)
	for _, place := range places {
		if global := globalOf(s.info, place); global != nil && !s.allows(n.Pos()) {
			s.globals = append(s.globals, globalWrite{in.node, global, s.site(n)})
		}
	}
}

// judgeGlobals makes each write a hazard of the code that does it, and of all code that reads the
// variable. A write during initialization is as good as the variable's initial value.
func (s *scanner) judgeGlobals() {
	initializers := s.initializers()
	for _, w := range s.globals {
		if home := s.known[w.global.Pkg().Path()]; home != nil && slices.Contains(home.Allowed, s.id(w.global)) {
			continue
		}
		variable := s.node(s.id(w.global), "")
		if initializers[w.by.ID] {
			variable.Edges = []edge{{To: w.by.ID}}
			continue
		}
		w.by.Hazards = append(w.by.Hazards, hazard{mutableGlobal, w.site})
		if s.summarized(w.global) { // os.Args and its like are set by libraries that no step reaches
			variable.Hazards = []hazard{{mutableGlobal, w.site}}
		}
	}
}

// initializers returns the IDs of the init functions, and of the unexported ones that only they call.
func (s *scanner) initializers() map[string]bool {
	found, callers := map[string]bool{}, map[string][]string{}
	for _, n := range s.own.Nodes {
		found[n.ID] = n.Name == "init"
		for _, e := range n.Edges {
			callers[e.To] = append(callers[e.To], n.ID)
		}
	}
	for more := true; more; {
		more = false
		for _, name := range s.pass.Pkg.Scope().Names() {
			id := s.id(s.pass.Pkg.Scope().Lookup(name))
			if !token.IsExported(name) && !found[id] && len(callers[id]) > 0 && !slices.ContainsFunc(callers[id], func(by string) bool { return !found[by] }) {
				found[id], more = true, true
			}
		}
	}
	return found
}

// globalOf returns the package's variable that e is, or is a part of, or nil.
func globalOf(info *types.Info, e ast.Expr) *types.Var {
	switch e := e.(type) {
	case *ast.Ident:
		if v, ok := info.Uses[e].(*types.Var); ok && v.Kind() == types.PackageVar {
			return v
		}
	case *ast.SelectorExpr:
		if v := globalOf(info, e.Sel); v != nil {
			return v
		}
		return globalOf(info, e.X)
	case *ast.ParenExpr:
		return globalOf(info, e.X)
	case *ast.IndexExpr:
		return globalOf(info, e.X)
	case *ast.SliceExpr:
		return globalOf(info, e.X)
	case *ast.StarExpr:
		return globalOf(info, e.X)
	}
	return nil
}
