package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

const (
	root     = "../.."
	tutorial = "docs/tutorial.md"
)

// page is what the tests need of a Markdown file.
type page struct {
	name    string // its path in the repository
	anchors []string
	links   []string
	spans   []string // of code, within the text
	blocks  []block
}

type block struct{ language, mark, text string }

// code returns the page's spans of code, and the lines of its blocks that hold commands.
func (p page) code() []string {
	code := p.spans
	for _, b := range p.blocks {
		if b.language == "sh" || b.language == "console" || b.language == "yaml" {
			code = append(code, strings.Split(b.text, "\n")...)
		}
	}
	return code
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// eachPage runs a subtest for the README and for each page under docs.
func eachPage(t *testing.T, test func(*testing.T, page)) {
	for _, path := range append(must(filepath.Glob(root+"/docs/*.md")), must(filepath.Glob(root+"/*.md"))...) {
		p := readPage(filepath.ToSlash(must(filepath.Rel(root, path))))
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, p) })
	}
}

// notInAnchor matches what GitHub drops from a heading to make its anchor.
var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

func readPage(name string) page {
	p, source := page{name: name}, must(os.ReadFile(filepath.Join(root, name)))
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // this walker returns no error
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.Heading:
			words := notInAnchor.ReplaceAllString(strings.ToLower(string(n.Lines().Value(source))), "")
			p.anchors = append(p.anchors, strings.ReplaceAll(words, " ", "-"))
		case *ast.Link:
			p.links = append(p.links, string(n.Destination))
		case *ast.Image:
			p.links = append(p.links, string(n.Destination))
		case *ast.CodeSpan:
			var span []byte
			for part := n.FirstChild(); part != nil; part = part.NextSibling() {
				span = append(span, part.(*ast.Text).Value(source)...)
			}
			p.spans = append(p.spans, strings.ReplaceAll(string(span), "\n", " "))
		case *ast.FencedCodeBlock:
			b := block{text: string(n.Lines().Value(source))}
			if n.Info != nil {
				b.language, b.mark, _ = strings.Cut(string(n.Info.Value(source)), " ")
			}
			p.blocks = append(p.blocks, b)
		}
		return ast.WalkContinue, nil
	})
	return p
}
