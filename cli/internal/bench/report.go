package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// Report is the figures of [Galaxy], and how they were taken.
type Report struct {
	Kernel string
	Floor  float64 // in nanoseconds
	Figures
}

// Figures are measured values, in the order in which they were taken.
type Figures []Figure

func (fs *Figures) add(key string, value float64, unit string, goal Goal, format string, args ...any) {
	*fs = append(*fs, Figure{key, fmt.Sprintf(format, args...), value, unit, goal})
}

// Object returns the figures as a flat object for JSON, with each under its key beside the hardware.
func (fs Figures) Object() map[string]any {
	object := map[string]any{"hardware": Hardware()}
	for _, f := range fs {
		object[f.Key] = f.Value
	}
	return object
}

// Figure is one measured value.
type Figure struct {
	Key   string // in JSON
	What  string
	Value float64
	Unit  string
	Goal  Goal
}

// Goal is the bound that a figure should keep. The zero Goal is none.
type Goal struct{ Least, Most float64 }

// Cells returns the figure as a row of a table: what was measured, the value, and the goal.
func (f Figure) Cells() (what, value, goal string) {
	switch {
	case f.Goal.Most > 0:
		goal = fmt.Sprintf("at most %g", f.Goal.Most)
	case f.Goal.Least > 0:
		goal = fmt.Sprintf("at least %g", f.Goal.Least)
	}
	if f.Value < f.Goal.Least || f.Goal.Most > 0 && f.Value > f.Goal.Most {
		goal += ": missed"
	}
	return f.What, fmt.Sprintf("%.2f %s", f.Value, f.Unit), goal
}

// Heading says in one line how the figures were taken.
func (r Report) Heading() string {
	return fmt.Sprintf("%s, %s kernels. The floor is %.2f ns.", Hardware(), r.Kernel, r.Floor)
}

// MarshalJSON writes one flat object, with each figure under its key.
func (r Report) MarshalJSON() ([]byte, error) {
	object := r.Object()
	object["kernel"], object["floor_ns"] = r.Kernel, r.Floor
	return json.Marshal(object)
}

const tableBegins, tableEnds = "<!-- bench -->", "<!-- /bench -->"

// Into returns a Markdown page with the report in place of what stood between its two markers.
func (r Report) Into(page []byte) ([]byte, error) {
	before, rest, begins := bytes.Cut(page, []byte(tableBegins))
	_, after, ends := bytes.Cut(rest, []byte(tableEnds))
	if !begins || !ends {
		return nil, fmt.Errorf("the page needs the line %s and, later, %s", tableBegins, tableEnds)
	}
	table := fmt.Appendf(nil, "%s\n%s\n\n| measure | figure | goal |\n| --- | --- | --- |\n", tableBegins, r.Heading())
	for _, f := range r.Figures {
		what, value, goal := f.Cells()
		table = fmt.Appendf(table, "| %s | %s | %s |\n", what, value, goal)
	}
	return slices.Concat(before, table, []byte(tableEnds), after), nil
}
