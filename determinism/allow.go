package determinism

import (
	"go/ast"
	"go/token"
	"strings"

	"golang.org/x/tools/go/analysis"
)

const directive = "//determinism:allow"

// allowedLines returns the lines of a file that allow comments cover, and reports comments with no reason.
func allowedLines(pass *analysis.Pass, file *ast.File) map[int]bool {
	line := func(pos token.Pos) int { return pass.Fset.Position(pos).Line }
	allowed, code := map[int]bool{}, map[int]bool{}
	cover := func(from, to token.Pos) {
		for l := line(from); l <= line(to); l++ {
			allowed[l] = true
		}
	}
	allows := func(doc *ast.CommentGroup) (found bool) {
		if doc != nil {
			for _, c := range doc.List {
				found = found || reason(c) != ""
			}
		}
		return found
	}
	ast.Inspect(file, func(n ast.Node) bool {
		var doc *ast.CommentGroup
		switch n := n.(type) {
		case nil, *ast.CommentGroup:
			return false
		case *ast.FuncDecl:
			doc = n.Doc
		case *ast.GenDecl:
			doc = n.Doc
		case *ast.TypeSpec:
			doc = n.Doc
		case *ast.ValueSpec:
			doc = n.Doc
		case *ast.StructType:
			covered, end := false, 0
			for _, f := range n.Fields.List {
				start := f.Pos()
				if f.Doc != nil {
					start = f.Doc.Pos()
				}
				if covered = allows(f.Doc) || covered && line(start) <= end+1; covered {
					cover(f.Pos(), f.End())
				}
				end = line(f.End())
			}
		}
		if allows(doc) {
			cover(n.Pos(), n.End())
		}
		code[line(n.Pos())], code[line(n.End())] = true, true
		return true
	})
	for _, group := range file.Comments {
		for _, c := range group.List {
			switch {
			case strings.TrimSpace(c.Text) == directive:
				pass.Reportf(c.Pos(), "%s needs a reason", directive)
			case reason(c) == "":
			case code[line(c.Pos())]:
				allowed[line(c.Pos())] = true
			default:
				allowed[line(group.End())+1] = true
			}
		}
	}
	return allowed
}

// reason returns that of an allow comment, and nothing for any other comment.
func reason(c *ast.Comment) string {
	if text, ok := strings.CutPrefix(c.Text, directive+" "); ok {
		return strings.TrimSpace(text)
	}
	return ""
}
