package determinism

import (
	"go/ast"
	"go/types"
	"slices"
)

// declareFields records where a struct's fields are, and which of them an allow comment covers.
func (s *scanner) declareFields(t *types.Struct) {
	for f := range t.Fields() {
		s.own.fields[s.id(f)] = f.Pos()
		if s.allows(f.Pos()) {
			s.own.Allowed = append(s.own.Allowed, s.id(f))
		}
	}
}

// declareState records whether a struct holds state. A Describe that it only inherits, as a helper does
// that embeds the game, counts only if the engine steps it.
func (s *scanner) declareState(o types.Object, t *types.Struct, methods []method) {
	describe, index, _ := types.LookupFieldOrMethod(o.Type(), true, nil, "Describe")
	if !isDescribe(describe) {
		return
	}
	stepped := slices.ContainsFunc(methods, func(m method) bool {
		return slices.Contains([]string{"Step", "Run", "Plan", "Decide"}, m.Name) && m.ID == s.id(o)+"."+m.Name
	})
	if stepped {
		s.own.Stepped = append(s.own.Stepped, s.structID(t))
	}
	if stepped || len(index) == 1 {
		s.own.States = append(s.own.States, s.structID(t))
	}
	if len(index) > 1 { // the embedded field describes itself
		s.node(describeRoot, "").Writes = []write{{Path: []field{s.field(o.Type(), t.Field(index[0]))}, Kind: mentioned}}
	}
}

func isDescribe(o types.Object) bool {
	f, ok := o.(*types.Func)
	return ok && f.Name() == "Describe" && f.Signature().Params().Len() == 1 && isVisitor(f.Signature().Params().At(0).Type())
}

// structID names a struct by its first field, so that "type view game" is the same struct as game.
func (s *scanner) structID(t *types.Struct) string {
	if t.NumFields() == 0 {
		return "empty"
	}
	return s.id(t.Field(0))
}

func (s *scanner) field(of types.Type, f *types.Var) field {
	made := field{ID: s.id(f), Struct: s.structID(pointee(of).Underlying().(*types.Struct)), Owner: typeName(of), Name: f.Name()}
	if held, ok := pointee(element(f.Type())).Underlying().(*types.Struct); ok {
		made.Holds = s.structID(held)
	}
	made.pointer = pointee(f.Type()) != f.Type()
	return made
}

// fieldWrites adds the fields that n changes.
func (s *scanner) fieldWrites(in scope, n ast.Node) {
	if s.own.Path == engine+"state" { // its visitors and caches are not the state that they serve
		return
	}
	add := func(w write, paths ...[]field) {
		for _, w.Path = range paths {
			if len(w.Path) > 0 && (in.listing || !s.allows(n.Pos())) {
				w.Site, w.Listed = s.site(n), in.listing
				in.Writes = append(in.Writes, w)
			}
		}
	}
	switch n := n.(type) {
	case *ast.CompositeLit:
		if len(s.literalFields(n)) > 0 {
			add(write{Kind: inCopy}, s.leaves(nil, s.info.TypeOf(n), n)...)
		}
	case *ast.SelectorExpr:
		if sel := s.info.Selections[n]; in.listing && sel != nil && sel.Kind() == types.FieldVal {
			switch sel.Type().Underlying().(type) {
			case *types.Basic, *types.Struct:
			default:
				paths, _ := s.paths(n)
				add(write{Kind: mentioned}, paths...)
			}
		}
	}

	places, handed := targets(s.info, n)
	for i, place := range places {
		t := s.info.TypeOf(place)
		if t == nil {
			continue
		}
		paths, local := s.paths(place)
		var value ast.Expr
		switch n := n.(type) {
		case *ast.SelectorExpr: // the method may be that of an embedded field
			index := s.info.Selections[n].Index()
			paths, t = s.descend(paths, t, index[:len(index)-1])
			if pointee(t) != t {
				paths = append(paths, nil)
			}
		case *ast.AssignStmt:
			value = n.Rhs[min(i, len(n.Rhs)-1)]
		}
		var w write
		if local && len(paths) == 1 {
			w.Kind = inCopy
		}
		if pointed, ok := pointee(t).Underlying().(*types.Struct); ok && handed {
			w.Through = s.structID(pointed)
		}
		last := paths[len(paths)-1]
		if _, variable := place.(*ast.Ident); handed || variable {
			add(w, last)
		} else {
			add(w, s.leaves(last, t, value)...)
		}
		for _, path := range paths[:len(paths)-1] {
			w.Beyond = len(path) > 0 && path[len(path)-1].pointer
			add(w, path)
		}
	}
}

// paths returns the fields on the way to a place, with a new path after each pointer, slice or map:
// g.units[i].at.X gives game.units and unit.at.X. It also reports whether the way begins at a variable
// that is no pointer.
func (s *scanner) paths(place ast.Expr) (paths [][]field, local bool) {
	var outer ast.Expr
	switch e := ast.Unparen(place).(type) {
	case *ast.Ident:
		return [][]field{nil}, s.info.TypeOf(e) == pointee(s.info.TypeOf(e))
	case *ast.SelectorExpr:
		if sel := s.info.Selections[e]; sel != nil && sel.Kind() == types.FieldVal {
			paths, local = s.paths(e.X)
			paths, _ = s.descend(paths, sel.Recv(), sel.Index())
			return paths, local
		}
	case *ast.IndexExpr:
		outer = e.X
	case *ast.SliceExpr:
		outer = e.X
	case *ast.StarExpr:
		outer = e.X
	}
	if outer != nil {
		paths, _ = s.paths(outer)
	}
	return append(paths, nil), false
}

// descend extends the paths by the fields that a selector picks from t, and returns the last one's type.
func (s *scanner) descend(paths [][]field, t types.Type, indices []int) ([][]field, types.Type) {
	for _, i := range indices {
		of, ok := pointee(t).Underlying().(*types.Struct)
		if !ok {
			break
		}
		if pointee(t) != t {
			paths = append(paths, nil)
		}
		paths[len(paths)-1] = append(paths[len(paths)-1], s.field(t, of.Field(i)))
		t = of.Field(i).Type()
	}
	return paths, t
}

// leaves returns the paths that are written when a value of type t is stored at path: one for each
// field of a struct, or for each that its literal names.
func (s *scanner) leaves(path []field, t types.Type, value ast.Expr) (paths [][]field) {
	of, ok := t.Underlying().(*types.Struct)
	literal, isLiteral := value.(*ast.CompositeLit)
	switch {
	case isLiteral && types.Identical(t, s.info.TypeOf(literal)) && len(s.literalFields(literal)) > 0:
		for i, f := range s.literalFields(literal) {
			paths = append(paths, s.leaves(append(slices.Clip(path), s.field(t, f)), f.Type(), valueOf(literal.Elts[i]))...)
		}
	case ok && !isLiteral:
		for f := range of.Fields() {
			paths = append(paths, s.leaves(append(slices.Clip(path), s.field(t, f)), f.Type(), nil)...)
		}
	default:
		return [][]field{path}
	}
	return paths
}

func valueOf(element ast.Expr) ast.Expr {
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		return pair.Value
	}
	return element
}

// literalFields returns the field that each element of a struct's literal sets, or nothing for another literal.
func (s *scanner) literalFields(literal *ast.CompositeLit) (fields []*types.Var) {
	of, ok := pointee(s.info.TypeOf(literal)).Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	for i, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			fields = append(fields, s.info.Uses[pair.Key.(*ast.Ident)].(*types.Var))
		} else {
			fields = append(fields, of.Field(i))
		}
	}
	return fields
}
