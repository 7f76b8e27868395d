package determinism

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// scanner makes a package's summary from its syntax.
type scanner struct {
	pass    *analysis.Pass
	info    *types.Info
	own     *summary
	known   map[string]*summary // by import path; the standard library has none
	allowed map[int]bool        // lines of the file in hand
	bound   map[ast.Node]bool   // values that have a node of their own
	added   map[string]bool     // interfaces' methods that have a node
	globals []globalWrite
}

// scope is a place in the code.
type scope struct {
	*node
	listing bool // see write.Listed
}

func scan(pass *analysis.Pass, own *summary, known map[string]*summary) {
	s := &scanner{pass: pass, info: pass.TypesInfo, own: own, known: known, bound: map[ast.Node]bool{}, added: map[string]bool{}}
	own.fields = map[string]token.Pos{}
	for _, file := range pass.Files {
		if strings.HasSuffix(pass.Fset.File(file.Pos()).Name(), "_test.go") { // no peer runs these
			continue
		}
		s.allowed = allowedLines(pass, file)
		for _, decl := range file.Decls {
			s.declaration(decl)
		}
	}
	s.judgeGlobals()
}

func (s *scanner) declaration(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		f := s.info.Defs[decl.Name]
		s.code(scope{node: s.node(s.id(f), name(f)), listing: s.takesVisitor(decl.Type)}, decl)
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				s.code(scope{node: s.node(s.id(s.info.Defs[spec.Name]), spec.Name.Name)}, spec)
			case *ast.ValueSpec:
				for i, ident := range spec.Names {
					in := scope{node: s.node(s.id(s.info.Defs[ident]), ident.Name)}
					if s.allows(ident.Pos()) {
						s.own.Allowed = append(s.own.Allowed, in.ID)
					}
					s.code(in, ident)
					if len(spec.Values) > 0 {
						s.code(in, spec.Values[min(i, len(spec.Values)-1)])
					}
				}
			}
		}
	}
}

// code adds what the syntax does to the scope's node.
func (s *scanner) code(in scope, root ast.Node) {
	ast.Inspect(root, func(n ast.Node) bool {
		if n == nil || n != root && s.bound[n] {
			return false
		}
		if m := sortedMap(s.info, n); m != nil {
			s.code(in, m)
			return false
		}
		if inner := s.enter(in, n); inner != in {
			s.code(inner, n)
			return false
		}
		s.hazard(in.node, n, hazardOf(s.info, n))
		s.noteGlobals(in, n)
		s.fieldWrites(in, n)
		s.references(in, n)
		switch n := n.(type) {
		case *ast.TypeSpec:
			s.declareType(s.info.Defs[n.Name])
		case *ast.StructType:
			s.declareFields(s.info.TypeOf(n).(*types.Struct))
		}
		return true
	})
}

// enter returns the scope within n, which differs where a description begins or turns to checking.
func (s *scanner) enter(in scope, n ast.Node) scope {
	switch n := n.(type) {
	case *ast.FuncLit:
		in.listing = in.listing || s.takesVisitor(n.Type)
	case *ast.IfStmt:
		in.listing = in.listing && (n.Else != nil || !s.asksLoading(n.Cond))
	}
	return in
}

func (s *scanner) takesVisitor(f *ast.FuncType) bool {
	return slices.ContainsFunc(f.Params.List, func(p *ast.Field) bool { return isVisitor(s.info.TypeOf(p.Type)) })
}

func isVisitor(t types.Type) bool { return t != nil && t.String() == "*"+engine+"state.Visitor" }

// asksLoading recognizes v.Loading(), alone or before &&.
func (s *scanner) asksLoading(condition ast.Expr) bool {
	switch e := ast.Unparen(condition).(type) {
	case *ast.BinaryExpr:
		return e.Op == token.LAND && s.asksLoading(e.X)
	case *ast.CallExpr:
		called, ok := e.Fun.(*ast.SelectorExpr)
		return ok && called.Sel.Name == "Loading" && isVisitor(s.info.TypeOf(called.X))
	}
	return false
}

func (s *scanner) node(id, name string) *node {
	n := &node{ID: id, Name: name}
	s.own.Nodes = append(s.own.Nodes, n)
	return n
}

func (s *scanner) hazard(in *node, at ast.Node, kind string) {
	if kind != "" && !s.allows(at.Pos()) {
		in.Hazards = append(in.Hazards, hazard{kind, s.site(at)})
	}
}

func (s *scanner) edge(from *node, at ast.Node, to string) {
	e := edge{to, s.allows(at.Pos()), at.Pos()}
	if !slices.ContainsFunc(from.Edges, func(old edge) bool { return old.To == to && old.Allowed == e.Allowed }) {
		from.Edges = append(from.Edges, e)
	}
}

func (s *scanner) allows(pos token.Pos) bool { return s.allowed[s.pass.Fset.Position(pos).Line] }

func (s *scanner) site(n ast.Node) site { return site{s.where(s.pass.Pkg, n.Pos()), n.Pos()} }

func (s *scanner) where(pkg *types.Package, pos token.Pos) string {
	at := s.pass.Fset.Position(pos)
	return fmt.Sprintf("%s/%s:%d", pkg.Path(), filepath.Base(at.Filename), at.Line)
}

// id names an object alike in every package. Where its name is not enough, its line tells it apart.
func (s *scanner) id(o types.Object) string {
	if _, isFunc := o.(*types.Func); (isFunc || o.Parent() == o.Pkg().Scope()) && name(o) != "init" {
		return o.Pkg().Path() + "." + name(o)
	}
	return s.where(o.Pkg(), o.Pos()) + ":" + o.Name()
}

// name returns an object's name, with that of its type if it is a method.
func name(o types.Object) string {
	if f, ok := o.(*types.Func); ok && f.Signature().Recv() != nil {
		return typeName(f.Signature().Recv().Type()) + "." + o.Name()
	}
	return o.Name()
}

func typeName(t types.Type) string {
	if named, ok := types.Unalias(pointee(t)).(*types.Named); ok {
		return named.Obj().Name()
	}
	return "struct"
}

// pointee returns what t points to, or t if it is no pointer.
func pointee(t types.Type) types.Type {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

// summarized reports whether the check follows the code of an object's package.
func (s *scanner) summarized(o types.Object) bool {
	return o != nil && o.Pkg() != nil && s.known[o.Pkg().Path()] != nil
}
