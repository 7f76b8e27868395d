package determinism

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

// references adds an edge to whatever n may run or read.
func (s *scanner) references(in scope, n ast.Node) {
	switch n := n.(type) {
	case *ast.Ident:
		if used := s.info.Uses[n]; s.summarized(used) && hasNode(used) {
			s.edge(in.node, n, s.id(used))
		}
	case *ast.SelectorExpr:
		if sel := s.info.Selections[n]; sel != nil && sel.Kind() != types.FieldVal {
			if f := sel.Obj().(*types.Func); isAbstract(f) {
				s.edge(in.node, n, s.abstract(sel.Recv(), f))
			}
		}
	case *ast.CallExpr:
		s.callbacks(in, n)
	case *ast.AssignStmt:
		for i, place := range n.Lhs {
			if selector, ok := place.(*ast.SelectorExpr); ok {
				place = selector.Sel
			}
			if ident, ok := place.(*ast.Ident); ok && len(n.Lhs) == len(n.Rhs) {
				s.bind(in, s.info.ObjectOf(ident), ident, n.Rhs[i])
			}
		}
	case *ast.ValueSpec:
		for i := range n.Values {
			s.bind(in, s.info.Defs[n.Names[i]], n.Names[i], n.Values[i])
		}
	case *ast.CompositeLit:
		for i, f := range s.literalFields(n) {
			if pair, ok := n.Elts[i].(*ast.KeyValueExpr); ok {
				s.bind(in, f, pair.Key, pair.Value)
			} else {
				s.bind(in, f, nil, n.Elts[i])
			}
		}
	}
}

func hasNode(o types.Object) bool {
	switch o := o.(type) {
	case *types.Func:
		return !isAbstract(o)
	case *types.Var:
		return o.Kind() == types.PackageVar || holdsFuncs(o.Type())
	}
	return false
}

func holdsFuncs(t types.Type) bool {
	_, ok := element(t).Underlying().(*types.Signature)
	return ok
}

// element returns what a slice, array, map, channel or pointer holds, or else t.
func element(t types.Type) types.Type {
	if list, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return list.Elem()
	}
	return t
}

// bind gives a function to the field or variable that it is stored in, so that it is reached by the
// code that uses it, and not by the code that stores it. That is how a Mod's Start differs from its Brief.
func (s *scanner) bind(in scope, to types.Object, name, value ast.Expr) {
	// A bare return hands on a result without naming it.
	if v, ok := to.(*types.Var); !ok || v.Kind() == types.ResultVar || !s.summarized(to) || !holdsFuncs(to.Type()) {
		return
	}
	// Apart from its hooks, the engine's fields are arguments, such as a query's filter, that steps and renderers both give.
	if path := to.Pkg().Path(); isEngine(path) && path != s.own.Path && path != engine+"galaxy" && path != engine+"lockstep" {
		return
	}
	s.bound[name], s.bound[value] = true, true
	held := in
	held.node = s.node(s.id(to), "")
	switch value.(type) {
	case *ast.Ident, *ast.SelectorExpr:
	case *ast.FuncLit, *ast.CompositeLit:
		held.Name = to.Name() + " in " + in.Name
	default: // what makes the function runs here
		held.Name = to.Name() + " in " + in.Name
		s.code(in, value)
	}
	s.code(held, value)
}

// callbacks adds the methods that the standard library calls on an argument, as sort.Sort does.
func (s *scanner) callbacks(in scope, call *ast.CallExpr) {
	f := typeutil.StaticCallee(s.info, call)
	if f == nil || s.summarized(f) {
		return
	}
	params := f.Signature().Params()
	for i, arg := range call.Args[:min(len(call.Args), params.Len())] {
		if wanted, ok := params.At(i).Type().Underlying().(*types.Interface); ok {
			for m := range wanted.Methods() {
				if found, _, _ := types.LookupFieldOrMethod(s.info.TypeOf(arg), true, m.Pkg(), m.Name()); s.summarized(found) {
					s.edge(in.node, arg, s.id(found))
				}
			}
		}
	}
}
