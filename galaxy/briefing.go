package galaxy

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/planet"
)

// Briefing is what a game has to tell one faction's player. It is worked out from the state and is no part of it, so it
// is right after a join or a seek, and its words can change without breaking a replay.
type Briefing struct {
	Messages   []Message   `json:"messages"` // all so far, or the latest, oldest first
	Objectives []Objective `json:"objectives"`
	Figures    []Figure    `json:"figures"`
}

// Message is a line of a game's story.
type Message struct {
	Step int64  `json:"step"` // at which it was sent
	From string `json:"from"` // may be empty
	Text string `json:"text"`
}

// Objective is something that the player is to do.
type Objective struct {
	Text   string `json:"text"`
	Done   bool   `json:"done"`
	Failed bool   `json:"failed"`
}

// Figure is a value that the player keeps an eye on, such as credits.
type Figure struct {
	Name  string `json:"name"`
	Value int64  `json:"value"`
	Of    int64  `json:"of"` // the most that it can be, or 0
}

// Briefing returns what the mods have to tell a faction's player.
func (g *Galaxy) Briefing(f planet.Faction) (all Briefing) {
	for i := range g.mods {
		if brief := g.mods[i].Brief; brief != nil {
			b := brief(g, f)
			all.Messages, all.Objectives = append(all.Messages, b.Messages...), append(all.Objectives, b.Objectives...)
			all.Figures = append(all.Figures, b.Figures...)
		}
	}
	slices.SortStableFunc(all.Messages, func(a, b Message) int { return cmp.Compare(a.Step, b.Step) })
	return all
}
