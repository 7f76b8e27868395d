package determinism

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Analyzer is the check. Its flag "whole" lists packages, by import path and with commas between, of
// which all the code must be deterministic, whether or not a step reaches it.
var Analyzer = &analysis.Analyzer{
	Name: "determinism",
	Doc: `find what can make a lockstep game desync

It follows what a step reaches, and reports floats, map iteration, clocks, math/rand,
globals that change, and fields that a step writes and Describe leaves out.
To accept a line, put "//determinism:allow" and the reason on it or above it.`,
	Run:       run,
	FactTypes: []analysis.Fact{new(summaries)},
}

var whole string

func init() {
	Analyzer.Flags.StringVar(&whole, "whole", "", "check all the code of these `packages`, given as import paths with commas between")
}

// summaries is a package's fact. It repeats those of all that the package imports, because go vet
// hands on the package facts of direct imports only.
type summaries struct{ Packages []*summary }

func (*summaries) AFact() {}

func (s *summaries) String() string { return fmt.Sprintf("%d packages", len(s.Packages)) }

func run(pass *analysis.Pass) (any, error) {
	if isStandard(pass) {
		return nil, nil
	}
	known := map[string]*summary{}
	for _, imported := range pass.Pkg.Imports() {
		var fact summaries
		pass.ImportPackageFact(imported, &fact)
		for _, s := range fact.Packages {
			known[s.Path] = s
		}
	}
	own := &summary{Path: pass.Pkg.Path()}
	if pass.Module != nil {
		own.Module = pass.Module.Path
	}
	known[own.Path] = own
	own.Imports = slices.Sorted(maps.Keys(known))
	scan(pass, own, known)

	all := slices.SortedFunc(maps.Values(known), func(a, b *summary) int { return cmp.Compare(a.Path, b.Path) })
	g := newGraph(all, own)
	roots := slices.Concat(stepRoots, setupRoots, []string{describeRoot})
	if slices.Contains(strings.Split(whole, ","), own.Path) {
		for _, n := range own.Nodes {
			roots = append(roots, n.ID)
		}
	}
	report(pass, g, append(g.hazards(roots), g.undescribed()...))
	pass.ExportPackageFact(&summaries{all})
	return nil, nil
}

// isStandard reports whether the package is of the standard library, which is judged by the names of
// its functions and not by their code: fmt formats floats, but not for a caller that has none.
func isStandard(pass *analysis.Pass) bool {
	first, _, _ := strings.Cut(pass.Pkg.Path(), "/")
	inModule := pass.Module != nil && pass.Module.Path != "" && pass.Module.Path != "std"
	return !inModule && !strings.Contains(first, ".") && first != "command-line-arguments"
}

type finding struct {
	id      string    // the same in every package that finds it
	pos     token.Pos // the nearest line in this package, if there is one
	kind    string    // a line gets one finding of each kind
	message string
}

// report leaves out what an imported package has reported, so that each finding appears once.
func report(pass *analysis.Pass, g *graph, findings []finding) {
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(a.pos, b.pos) })
	lines := map[string]bool{}
	for _, f := range findings {
		if g.reported[f.id] {
			continue
		}
		g.reported[f.id] = true
		g.own.Reported = append(g.own.Reported, f.id)
		pos := cmp.Or(f.pos, pass.Files[0].Package)
		at := pass.Fset.Position(pos)
		if line := fmt.Sprint(at.Filename, at.Line, f.kind); !lines[line] {
			lines[line] = true
			pass.Reportf(pos, "%s", f.message)
		}
	}
}
