package view

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

const maxQueues = 4

// menu is a [Menu] as the page gets it.
type menu struct {
	Name      string   `json:"name"`
	Key       string   `json:"key"`
	Hint      string   `json:"hint"`
	Actions   []action `json:"actions"`
	Queues    []queue  `json:"queues"`
	Clearable bool     `json:"clearable"`
}

type action struct {
	Name     string  `json:"name"`
	Hint     string  `json:"hint"`
	Key      string  `json:"key"`
	Cost     string  `json:"cost"`
	Class    string  `json:"class"`
	Shape    Shape   `json:"shape"`
	Colour   Colour  `json:"colour"`
	Aimed    bool    `json:"aimed"`
	Grid     float64 `json:"grid"`
	Preview  float64 `json:"preview"`
	Disabled string  `json:"disabled"` // the reason
}

type queue struct {
	Text     string  `json:"text"`
	Progress float64 `json:"progress"`
}

// menus returns a faction's menus on a planet, with the page's numbers for their shapes.
func (all extensions) menus(g *galaxy.Galaxy, f planet.Faction, at int) (menus []Menu) {
	for _, e := range all {
		var own []Menu
		if e.Menus != nil {
			own = e.Menus(g, f, at)
		}
		if len(e.Actions) > 0 {
			own = append(slices.Clip(own), Menu{Name: "Actions", Actions: e.Actions})
		}
		for _, m := range own {
			i := slices.IndexFunc(menus, func(earlier Menu) bool { return earlier.Name == m.Name })
			if i < 0 {
				i, menus = len(menus), append(menus, Menu{Name: m.Name, Key: m.Key, Hint: m.Hint})
			}
			for _, a := range m.Actions {
				a.Shape = e.onPage(a.Shape)
				menus[i].Actions = append(menus[i].Actions, a)
			}
			menus[i].Queues = append(menus[i].Queues, m.Queues...)
		}
	}
	return menus
}

func describeMenu(g *galaxy.Galaxy, m Menu, use Use) menu {
	out := menu{Name: m.Name, Key: strings.ToLower(m.Key), Hint: m.Hint, Actions: []action{}, Queues: []queue{}}
	for _, a := range m.Actions {
		var disabled string
		if err := ready(g, a, use); err != nil {
			disabled = sentence(err)
		}
		out.Actions = append(out.Actions, action{
			Name: a.Name, Hint: a.Hint, Key: strings.ToLower(a.Key), Cost: a.Cost, Class: a.Class, Shape: a.Shape, Colour: a.Colour,
			Aimed: a.Aimed, Grid: units(max(a.Grid, 0)), Preview: units(max(a.Preview, 0)), Disabled: disabled,
		})
	}
	for i, q := range m.Queues {
		if out.Clearable = out.Clearable || q.Clear != nil; i < maxQueues {
			out.Queues = append(out.Queues, queue{q.Text, share(q.Progress)})
		}
	}
	return out
}

func share(f fixed.Fraction) float64 { return float64(f) / float64(fixed.Whole) }

func ready(g *galaxy.Galaxy, a Action, use Use) error {
	if a.Ready == nil {
		return nil
	}
	return a.Ready(g, use)
}

// menuFor returns the menu that a request names, which is empty if it has gone.
func (all extensions) menuFor(r request, g *galaxy.Galaxy, by planet.Faction) Menu {
	for _, m := range all.menus(g, by, r.Planet) {
		if m.Name == r.Menu {
			return m
		}
	}
	return Menu{}
}

func (all extensions) act(r request) order {
	return func(g *galaxy.Galaxy, by planet.Faction) ([]galaxy.Command, error) {
		actions := all.menuFor(r, g, by).Actions
		i := slices.IndexFunc(actions, func(a Action) bool { return a.Name == r.Name })
		if i < 0 {
			return nil, fmt.Errorf("there is no action %q here", r.Name)
		}
		named := galaxy.ShipsOf(r.Ships...)
		ships := g.Select(r.Planet, by, func(s planet.Ship) bool { return named.Has(s.ID) })
		use := Use{Faction: by, Planet: r.Planet, Pos: r.At.pos(), Ships: ships, Target: r.Target, Turns: r.Turns % 4, Shift: r.Shift}
		if err := ready(g, actions[i], use); err != nil {
			return nil, err
		}
		if warn := actions[i].Warn; warn != nil && !r.Sure {
			if text := warn(g, use); text != "" {
				return nil, warning(text)
			}
		}
		command, err := actions[i].Command(g, use)
		return []galaxy.Command{command}, err
	}
}

func (all extensions) clearQueues(r request) order {
	return func(g *galaxy.Galaxy, by planet.Faction) (commands []galaxy.Command, err error) {
		for _, q := range all.menuFor(r, g, by).Queues {
			if q.Clear != nil {
				commands = append(commands, q.Clear)
			}
		}
		if commands == nil {
			return nil, errors.New("the queues are empty")
		}
		return commands, nil
	}
}
