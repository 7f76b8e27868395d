package determinism

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

const (
	float         = "a float"
	mapOrder      = "map iteration"
	clock         = "a clock"
	randomness    = "randomness from outside the state"
	mutableGlobal = "a global that changes"
)

var bannedImports = map[string]string{
	`"math/rand"`: randomness, `"math/rand/v2"`: randomness, `"crypto/rand"`: randomness, `"hash/maphash"`: randomness,
}

var bannedFuncs = map[string]string{
	"time.Now": clock, "time.Since": clock, "time.Until": clock, "time.Sleep": clock, "time.After": clock,
	"time.AfterFunc": clock, "time.Tick": clock, "time.NewTimer": clock, "time.NewTicker": clock,
	"context.WithTimeout": clock, "context.WithDeadline": clock,
	"maps.All": mapOrder, "maps.Keys": mapOrder, "maps.Values": mapOrder, "maps.DeleteFunc": mapOrder,
	"(reflect.Value).MapKeys": mapOrder, "(reflect.Value).MapRange": mapOrder, "(*sync.Map).Range": mapOrder,
}

// These change their first argument.
var mutators = []string{"clear", "copy", "delete", "Sort", "SortFunc", "SortStableFunc", "Reverse"}

// These have pointer methods that change nothing.
var immutable = []string{"*regexp.Regexp", "*strings.Replacer", "*hash/crc32.Table"}

type violation struct {
	file string
	line int
	rule string
}

func violations(p *packages.Package) (found []violation) {
	for _, file := range p.Syntax {
		allowed := allowedLines(p.Fset, file)
		ast.Inspect(file, func(n ast.Node) bool {
			if sortsKeys(p.TypesInfo, n) {
				return false
			}
			if rule := violatedRule(p.TypesInfo, n); rule != "" {
				at := p.Fset.Position(n.Pos())
				if b := (violation{at.Filename, at.Line, rule}); !allowed[at.Line] && !slices.Contains(found, b) {
					found = append(found, b)
				}
			}
			return true
		})
	}
	return found
}

func allowedLines(fset *token.FileSet, file *ast.File) map[int]bool {
	allowed := map[int]bool{}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if strings.HasPrefix(comment.Text, "//determinism:allow ") {
				line := fset.Position(comment.Pos()).Line
				allowed[line], allowed[line+1] = true, true
			}
		}
	}
	return allowed
}

// sortsKeys recognizes slices.Sorted(maps.Keys(m)), which has one order.
func sortsKeys(info *types.Info, n ast.Node) bool {
	argument := func(n ast.Node, of string) ast.Node {
		if call, ok := n.(*ast.CallExpr); ok {
			if f := typeutil.StaticCallee(info, call); f != nil && f.FullName() == of {
				return call.Args[0]
			}
		}
		return nil
	}
	return argument(argument(n, "slices.Sorted"), "maps.Keys") != nil
}

// violatedRule returns the rule that n itself breaks, if any.
func violatedRule(info *types.Info, n ast.Node) string {
	if e, ok := n.(ast.Expr); ok && info.TypeOf(e) != nil {
		// Untyped constants are exact, so the compiler's 1e6 is no float.
		basic, ok := info.TypeOf(e).Underlying().(*types.Basic)
		if ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0 && basic.Info()&types.IsUntyped == 0 {
			return float
		}
	}
	switch n := n.(type) {
	case *ast.ImportSpec:
		return bannedImports[n.Path.Value]
	case *ast.Ident:
		if f, ok := info.Uses[n].(*types.Func); ok {
			return bannedFuncs[f.FullName()]
		}
	case *ast.RangeStmt:
		if isMap(info.TypeOf(n.X)) {
			return mapOrder
		}
	}
	if slices.ContainsFunc(changed(info, n), func(e ast.Expr) bool { return isGlobal(info, e) }) {
		return mutableGlobal
	}
	return ""
}

// isMap sees through a type parameter such as M ~map[K]V.
func isMap(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Map:
		return true
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), isMap)
	case *types.Union:
		return isMap(t.Term(0).Type())
	}
	return false
}

// changed returns what n writes to, or makes writable by taking its address.
func changed(info *types.Info, n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return []ast.Expr{n.X}
		}
	case *ast.CallExpr:
		if f := typeutil.Callee(info, n); f != nil && slices.Contains(mutators, f.Name()) {
			return n.Args[:min(1, len(n.Args))]
		}
	case *ast.SelectorExpr:
		if s := info.Selections[n]; s != nil && s.Kind() == types.MethodVal && !slices.Contains(immutable, s.Recv().String()) {
			if _, pointer := s.Obj().(*types.Func).Signature().Recv().Type().(*types.Pointer); pointer {
				return []ast.Expr{n.X}
			}
		}
	}
	return nil
}

// isGlobal reports whether e is a package's variable, or a part of one.
func isGlobal(info *types.Info, e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, ok := info.Uses[e].(*types.Var)
		return ok && v.Kind() == types.PackageVar
	case *ast.SelectorExpr:
		return isGlobal(info, e.Sel) || isGlobal(info, e.X)
	case *ast.IndexExpr:
		return isGlobal(info, e.X)
	case *ast.SliceExpr:
		return isGlobal(info, e.X)
	case *ast.StarExpr:
		return isGlobal(info, e.X)
	}
	return false
}
