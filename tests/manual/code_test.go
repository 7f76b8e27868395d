package manual

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// library holds the repository's packages, and those that they import, by path.
type library map[string]*types.Package

const module = "github.com/starstep-engine/starstep/"

func load(t *testing.T) library {
	loaded := must(packages.Load(&packages.Config{Dir: root, Mode: packages.NeedName | packages.NeedTypes}, module+"...", "context", "fmt", "testing"))
	if packages.PrintErrors(loaded) > 0 {
		t.FailNow()
	}
	l := library{}
	for _, p := range loaded {
		l[p.PkgPath] = p.Types
	}
	return l
}

func (l library) Import(path string) (*types.Package, error) {
	if l[path] == nil {
		return nil, os.ErrNotExist
	}
	return l[path], nil
}

// compile returns the errors in a block of declarations or statements. Unused names are none.
func (l library) compile(code string) (errs []error) {
	source, files := string(must(os.ReadFile("testdata/prelude.go"))), token.NewFileSet()
	file, err := parser.ParseFile(files, "block", source+code, 0)
	if err != nil {
		if file, err = parser.ParseFile(files, "block", source+"func _() {\n"+code+"}", 0); err != nil {
			return []error{err}
		}
	}
	config := types.Config{Importer: l, Error: func(err error) {
		if !strings.Contains(err.Error(), " and not used") {
			errs = append(errs, err)
		}
	}}
	_, _ = config.Check("block", files, []*ast.File{file}, nil) // Error has had them all
	return errs
}

// has reports whether a name such as galaxy.Mod.Start or Mod.Start exists, if it begins with one of
// the repository's packages or with a capital.
func (l library) has(name []string) bool {
	ours := token.IsExported(name[0])
	for path, p := range l {
		rest := name
		if !strings.HasPrefix(path, module) {
			continue
		} else if p.Name() == name[0] {
			ours, rest = true, name[1:]
		}
		found := p.Scope().Lookup(rest[0])
		if found != nil && len(rest) > 1 {
			found, _, _ = types.LookupFieldOrMethod(found.Type(), true, p, rest[1])
		}
		if found != nil {
			return true
		}
	}
	return !ours
}

var goName = regexp.MustCompile(`^\w+(\.[A-Z]\w*)+`)

func TestGoCodeCompiles(t *testing.T) {
	l := load(t)
	if len(l.compile("g.NoSuchMethod()\n")) == 0 || l.has([]string{"galaxy", "Mod", "NoSuchField"}) {
		t.Fatal("a mistake passes")
	}
	var examples []string // CI builds these
	for _, path := range must(filepath.Glob(root + "/examples/*/*.go")) {
		examples = append(examples, string(must(os.ReadFile(path))))
	}
	eachPage(t, func(t *testing.T, p page) {
		for _, b := range p.blocks {
			quoted := slices.ContainsFunc(examples, func(source string) bool { return strings.Contains(source, b.text) })
			if b.language == "go" && !quoted && p.name != tutorial {
				if errs := l.compile(b.text); len(errs) > 0 {
					t.Errorf("%s%v", b.text, errs)
				}
			}
		}
		for _, span := range p.spans {
			if name := goName.FindString(span); name != "" && !l.has(strings.Split(name, ".")) {
				t.Errorf("there is no %s", name)
			}
		}
	})
}
