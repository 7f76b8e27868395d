package determinism

import (
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

func isAbstract(f *types.Func) bool {
	return f.Signature().Recv() != nil && types.IsInterface(f.Signature().Recv().Type())
}

// abstract returns the ID of the node for calling an interface's method on a value of type t.
func (s *scanner) abstract(t types.Type, f *types.Func) string {
	if isDescribe(f) && s.own.Path != engine+"state" {
		return describeRoot
	}
	if param, ok := t.(*types.TypeParam); ok {
		t = param.Constraint()
	} else if !types.IsInterface(t) { // a struct that embeds one
		t = f.Signature().Recv().Type()
	}
	id := types.Unalias(t).String() + "." + f.Name()
	home := s.own.Path
	if named, ok := types.Unalias(t).(*types.Named); ok {
		if !s.summarized(named.Obj()) { // such as error or io.Writer, which a renderer's types implement too
			return id
		}
		home = named.Obj().Pkg().Path()
	}
	if !s.added[id] {
		s.added[id] = true
		n := s.node(id, "")
		n.Method, n.Package, n.Interface = f.Name(), home, s.methods(t)
	}
	return id
}

// methods returns the method set of t, or of a pointer to it.
func (s *scanner) methods(t types.Type) (methods []method) {
	for _, sel := range typeutil.IntuitiveMethodSet(t, nil) {
		f := sel.Obj().(*types.Func)
		m := method{Name: f.Name(), Signature: signature(f.Signature())}
		if s.summarized(f) && !isAbstract(f) {
			m.ID = s.id(f)
		}
		methods = append(methods, m)
	}
	return methods
}

// declareType records how a type takes part in dispatch, and names its hooks as the roots do.
func (s *scanner) declareType(o types.Object) {
	t := o.Type()
	if declared, ok := t.Underlying().(*types.Interface); ok {
		for m := range declared.Methods() {
			s.abstract(t, m)
		}
		return
	}
	methods := s.methods(t)
	if len(methods) > 0 {
		s.own.Types = append(s.own.Types, methods)
	}
	declared, ok := t.Underlying().(*types.Struct)
	if !ok {
		return
	}
	for f := range declared.Fields() {
		if holdsFuncs(f.Type()) {
			s.node(s.id(o)+"."+f.Name(), "").Edges = []edge{{To: s.id(f)}}
		}
	}
	s.declareState(o, declared, methods)
}

// signature spells a function's types without their names, or returns nothing if one is a type parameter.
func signature(f *types.Signature) (text string) {
	for _, list := range []*types.Tuple{f.Params(), f.Results()} {
		for v := range list.Variables() {
			part := spell(v.Type())
			if part == "" {
				return ""
			}
			text += part + ","
		}
		text += ";"
	}
	return text
}

// spell names a type so that identical ones are alike, whatever their aliases and the names of their parameters.
func spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return ""
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // byte is uint8
	case *types.Named:
		return types.TypeString(t.Origin().Obj().Type(), nil)
	case *types.Signature:
		return signature(t)
	case interface{ Elem() types.Type }:
		if elem := spell(t.Elem()); elem != "" {
			return "*" + elem
		}
		return ""
	}
	return "unnamed"
}
