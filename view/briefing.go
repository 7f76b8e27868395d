package view

import (
	"slices"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// The most of a mod's words that a frame holds.
const (
	maxMessages   = 100 // the latest
	maxObjectives = 16
	maxFigures    = 16
	maxText       = 1000 // characters
	maxName       = 40
)

type figure struct {
	Name    string `json:"name"`
	Value   int64  `json:"value"`
	Of      int64  `json:"of"`
	Warning bool   `json:"warning"`
}

// brief adds a faction's briefing to a status. It leaves out the messages if the tab has them.
func (f *framer) brief(g *galaxy.Galaxy, faction planet.Faction, to *status) {
	b := g.Briefing(faction)
	messages := []galaxy.Message{}
	for _, m := range b.Messages[max(len(b.Messages)-maxMessages, 0):] {
		messages = append(messages, galaxy.Message{Step: m.Step, From: clip(m.From, maxName), Text: clip(m.Text, maxText)})
	}
	if f.messages == nil || !slices.Equal(messages, f.messages) {
		f.messages, to.Messages = messages, messages
	}
	for _, o := range b.Objectives[:min(len(b.Objectives), maxObjectives)] {
		o.Text = clip(o.Text, maxText)
		to.Objectives = append(to.Objectives, o)
	}
	for _, n := range b.Figures {
		to.Figures = addFigure(to.Figures, Figure{Name: n.Name, Value: n.Value, Of: n.Of})
	}
}

func addFigure(to []figure, n Figure) []figure {
	if len(to) == maxFigures {
		return to
	}
	n.Name = clip(n.Name, maxName)
	return append(to, figure(n))
}

func clip(text string, most int) string {
	for at := range text {
		if most--; most < 0 {
			return text[:at] + "…"
		}
	}
	return text
}
