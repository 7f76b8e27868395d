package stats

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// CSV writes the rows of one match as a table in which a spreadsheet takes every name for text.
type CSV struct {
	out      *csv.Writer
	factions map[string]string // the cell for each name
}

// NewCSV writes the header. Names first pass through printable, since the table may go to a terminal.
func NewCSV(w io.Writer, g *galaxy.Galaxy, printable func(string) string) (*CSV, error) {
	c := &CSV{csv.NewWriter(w), map[string]string{}}
	header := []string{"step", "seconds", "faction", "ships", "hull", "kills", "losses", "planets", "ore", "wood", "metal", "kits"}
	var names string
	for _, class := range g.Classes() {
		for _, figure := range []string{"ships", "hull", "kills", "losses"} {
			header = append(header, figure+":"+guardSemicolons(printable(class.Name)))
		}
		names += class.Name
	}
	for f := range g.Factions() {
		name := g.Faction(planet.Faction(f)).Name
		c.factions[name] = textCell(printable(name))
		names += name
	}
	// Without a byte order mark Excel reads UTF-8 as the local code page. Scripts trip over one, so ASCII gets none.
	if strings.ContainsFunc(names, func(r rune) bool { return r > unicode.MaxASCII }) {
		if _, err := io.WriteString(w, "\ufeff"); err != nil {
			return nil, err
		}
	}
	return c, c.out.WriteAll([][]string{header})
}

// Write writes rows through to the output.
func (c *CSV) Write(rows []Row) error {
	var records [][]string
	for _, r := range rows {
		record := append([]string{fmt.Sprint(r.Step), r.Seconds.String(), c.factions[r.Faction]}, r.cells()...)
		for _, n := range []int64{int64(r.Planets), r.Stock.Ore, r.Stock.Wood, r.Stock.Metal, r.Stock.Kits} {
			record = append(record, fmt.Sprint(n))
		}
		for _, class := range r.Classes {
			record = append(record, class.cells()...)
		}
		records = append(records, record)
	}
	return c.out.WriteAll(records)
}

func (f Force) cells() []string {
	if f.Kills == nil {
		return []string{strconv.Itoa(f.Ships), f.Hull.String(), "", ""}
	}
	return []string{strconv.Itoa(f.Ships), f.Hull.String(), strconv.Itoa(*f.Kills), strconv.Itoa(*f.Losses)}
}

// truths are the words that spreadsheets in widely used languages take for true and false.
var truths = strings.Fields("true false wahr falsch vrai faux verdadero verdadeiro vero falso waar onwaar prawda fałsz истина ложь")

// textCell puts an apostrophe before a name that a spreadsheet might not keep as it is. Quotes would not stop that.
// Formulas and errors begin with a sign, and numbers, dates and sums of money have a digit in every locale.
func textCell(name string) string {
	name = guardSemicolons(name)
	if strings.IndexFunc(name, unicode.IsLetter) != 0 || strings.ContainsFunc(name, unicode.IsDigit) ||
		slices.Contains(truths, strings.ToLower(strings.TrimSpace(name))) {
		return "'" + name
	}
	return name
}

var formulaAfterSemicolon = regexp.MustCompile(`;([\s"]*[-=+@])`)

// guardSemicolons keeps a formula from beginning within a name, where a spreadsheet splits cells at semicolons.
func guardSemicolons(name string) string { return formulaAfterSemicolon.ReplaceAllString(name, ";'$1") }
