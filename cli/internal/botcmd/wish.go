package botcmd

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/internal/typed"
)

// Wish is how often and how much a program observes. A nil field has its default.
type Wish struct {
	Every   *float64 `json:"every"`   // steps, which some languages write as 10.0; 10 by default
	With    []string `json:"with"`    // some of [Topics]; map and ships by default
	Planets []string `json:"planets"` // all by default
}

// Topics returns all that an observation can hold.
func Topics() []string {
	return []string{"map", "ships", "shots", "events", "bases", "parts", "deposits", "markers", "briefing"}
}

func (w Wish) check(g *galaxy.Galaxy) error {
	if w.Every != nil && (*w.Every < 1 || *w.Every != math.Trunc(*w.Every)) {
		return fmt.Errorf("every is %v, and must be a whole number of at least 1", *w.Every)
	}
	for _, topic := range w.With {
		if !slices.Contains(Topics(), topic) {
			return fmt.Errorf("with has %.40q; the topics are %s%s", topic, strings.Join(Topics(), ", "), typed.Hint(topic, Topics()))
		}
	}
	for _, name := range w.Planets {
		if _, ok := g.FindPlanet(name); !ok {
			var names []string
			for at := range g.Planets() {
				names = append(names, g.Site(at).Name)
			}
			return fmt.Errorf("there is no planet %.40q%s", name, typed.Hint(name, names))
		}
	}
	return nil
}

// Grant replaces the observer's wish.
func (o *Observer) Grant(g *galaxy.Galaxy, w Wish) {
	if o.every = 10; w.Every != nil {
		o.every = int64(min(*w.Every, math.MaxInt32))
	}
	o.with = map[string]bool{"map": w.With == nil, "ships": w.With == nil}
	for _, topic := range w.With {
		o.with[topic] = true
	}
	for at := range o.planets {
		o.planets[at].chosen = w.Planets == nil
	}
	for _, name := range w.Planets {
		if at, ok := g.FindPlanet(name); ok {
			o.planets[at].chosen = true
		}
	}
}
