package determinism

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

const (
	float         = "a float"
	mapOrder      = "map iteration"
	clock         = "a clock"
	randomness    = "randomness from outside the state"
	mutableGlobal = "a global that changes"
)

var randomPackages = []string{"math/rand", "math/rand/v2", "crypto/rand", "hash/maphash"}

var bannedFuncs = map[string]string{
	"time.Now": clock, "time.Since": clock, "time.Until": clock, "time.Sleep": clock, "time.After": clock,
	"time.AfterFunc": clock, "time.Tick": clock, "time.NewTimer": clock, "time.NewTicker": clock,
	"context.WithTimeout": clock, "context.WithDeadline": clock,
	"context.WithTimeoutCause": clock, "context.WithDeadlineCause": clock,
	"maps.All": mapOrder, "maps.Keys": mapOrder, "maps.Values": mapOrder, "maps.DeleteFunc": mapOrder,
	"(reflect.Value).MapKeys": mapOrder, "(reflect.Value).MapRange": mapOrder, "(*sync.Map).Range": mapOrder,
}

// These change their first argument.
var mutators = []string{
	"clear", "copy", "delete", "maps.Copy", "maps.Insert",
	"slices.Sort", "slices.SortFunc", "slices.SortStableFunc", "slices.Reverse",
	"sort.Sort", "sort.Stable", "sort.Slice", "sort.SliceStable", "sort.Ints", "sort.Strings",
}

// These have pointer methods that change nothing.
var immutable = []string{"*regexp.Regexp", "*strings.Replacer", "*hash/crc32.Table"}

// hazardOf returns the kind of hazard that n itself is, if any, apart from a write to a global.
func hazardOf(info *types.Info, n ast.Node) string {
	if e, ok := n.(ast.Expr); ok && info.TypeOf(e) != nil {
		// Untyped constants are exact, so the compiler's 1e6 is no float.
		basic, ok := info.TypeOf(e).Underlying().(*types.Basic)
		if ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0 && basic.Info()&types.IsUntyped == 0 {
			return float
		}
	}
	switch n := n.(type) {
	case *ast.Ident:
		used := info.Uses[n]
		if used != nil && used.Pkg() != nil && slices.Contains(randomPackages, used.Pkg().Path()) {
			return randomness
		}
		if f, ok := used.(*types.Func); ok {
			return bannedFuncs[f.FullName()]
		}
	case *ast.RangeStmt:
		if isMap(info.TypeOf(n.X)) {
			return mapOrder
		}
	}
	return ""
}

// sortedMap returns the m of slices.Sorted(maps.Keys(m)), which has one order, or nil.
func sortedMap(info *types.Info, n ast.Node) ast.Node {
	argument := func(n ast.Node, of string) ast.Node {
		if call, ok := n.(*ast.CallExpr); ok && calleeName(info, call) == of {
			return call.Args[0]
		}
		return nil
	}
	return argument(argument(n, "slices.Sorted"), "maps.Keys")
}

// calleeName returns a name such as "copy" or "slices.Sort", or nothing for a call of a function value.
func calleeName(info *types.Info, call *ast.CallExpr) string {
	switch f := typeutil.Callee(info, call).(type) {
	case *types.Builtin:
		return f.Name()
	case *types.Func:
		return f.FullName()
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

// targets returns what n writes to. If handed is true, n only makes it writable, by taking its address.
func targets(info *types.Info, n ast.Node) (places []ast.Expr, handed bool) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs, false
	case *ast.RangeStmt:
		return []ast.Expr{n.Key, n.Value}, false
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}, false
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return []ast.Expr{n.X}, true
		}
	case *ast.CallExpr:
		if slices.Contains(mutators, calleeName(info, n)) {
			return n.Args[:1], false
		}
	case *ast.SelectorExpr:
		if s := info.Selections[n]; s != nil && s.Kind() == types.MethodVal && !slices.Contains(immutable, s.Recv().String()) {
			if _, pointer := s.Obj().(*types.Func).Signature().Recv().Type().(*types.Pointer); pointer {
				return []ast.Expr{n.X}, true
			}
		}
	}
	return nil, false
}
