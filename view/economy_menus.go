package view

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

func economyMenus(g *galaxy.Galaxy, f planet.Faction, at int) []Menu {
	on := economy.At(g, at)
	if on == nil {
		return nil
	}
	stock := on.Stock(f)
	return []Menu{buildMenu(on, stock), craftMenu(on, stock, at, slices.Collect(stations(on, f)))}
}

// priced gives an action its cost, and has it wait for what the stock lacks.
func priced(a Action, cost, stock economy.Items) Action {
	a.Cost = cost.String()
	a.Ready = func(*galaxy.Galaxy, Use) error { return afford(cost, stock) }
	return a
}

func afford(cost, stock economy.Items) error {
	var short economy.Items
	for item := range cost {
		short[item] = max(cost[item]-stock[item], 0)
	}
	if short != (economy.Items{}) {
		return fmt.Errorf("%w: it takes %v more", economy.ErrCost, short)
	}
	return nil
}

func buildMenu(on *economy.Ground, stock economy.Items) Menu {
	menu := Menu{Name: "Build", Key: "b", Hint: "Foundations go on the ground, and the rest on top."}
	for _, b := range on.Blueprints() {
		a := priced(Action{
			Name: b.Name, Shape: shapeOf(b.Kind), Aimed: true, Grid: bases.CellSize, Preview: partRadius,
			Command: func(g *galaxy.Galaxy, use Use) (galaxy.Command, error) {
				build := &economy.Build{Planet: use.Planet, Kind: b.Kind, Cell: cellFor(on, b.Kind, use.Pos), Rotation: use.Turns}
				return build, build.Check(g, use.Faction) // which has words for a cell that is out of range
			},
		}, b.Cost, stock)
		if stock[economy.Kit(b.Kind)] > 0 {
			a.Ready = nil
		}
		if b.Power > 0 {
			a.Hint = fmt.Sprintf("Gives %d power.", b.Power)
		} else if b.Power < 0 {
			a.Hint = fmt.Sprintf("Uses %d power.", -b.Power)
		}
		menu.Actions = append(menu.Actions, a)
	}
	repair := upkeep(on, "repair", wrench, 0xdbe4f2, func(at int, c bases.Cell) galaxy.Command { return &economy.Repair{Planet: at, Cell: c} })
	demolish := upkeep(on, "demolish", cross, 0xff6a4d, func(at int, c bases.Cell) galaxy.Command { return &economy.Demolish{Planet: at, Cell: c} })
	demolish.Warn = warnOfSpill
	menu.Actions = append(menu.Actions, repair, demolish)
	return menu
}

// warnOfSpill warns even if there is room for it all, since the same drag may take the other storages down.
func warnOfSpill(g *galaxy.Galaxy, use Use) string {
	c := bases.CellAt(use.Pos, 0)
	top, _ := economy.At(g, use.Planet).Top(c.X, c.Y)
	switch held, lost := (&economy.Demolish{Planet: use.Planet, Cell: top}).Spills(g, use.Faction); {
	case lost != (economy.Items{}):
		return fmt.Sprintf("This takes a storage down, and you will lose %v.", lost)
	case held != (economy.Items{}):
		return fmt.Sprintf("This takes a storage down. Its %v will move to the base's other storages, or be lost if you demolish those too.", held)
	}
	return ""
}

// cellFor puts a part on top of what is there, or else level with a neighbour that could hold it.
func cellFor(on *economy.Ground, kind economy.Kind, at fixed.Pos) bases.Cell {
	c := bases.CellAt(at, 0)
	if kind == bases.Foundation {
		return c
	}
	if top, ok := on.Top(c.X, c.Y); ok {
		top.Z++
		return top
	}
	for _, way := range [][2]int16{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		top, _ := on.Top(c.X+way[0], c.Y+way[1])
		c.Z = max(c.Z, top.Z)
	}
	return c
}

// upkeep is an action on the highest part of a cell.
func upkeep(on *economy.Ground, name string, shape Shape, colour Colour, command func(at int, c bases.Cell) galaxy.Command) Action {
	return Action{
		Name: name, Hint: "Takes the highest part of yours in a cell.", Shape: shape, Colour: colour, Aimed: true, Grid: bases.CellSize,
		Command: func(_ *galaxy.Galaxy, use Use) (galaxy.Command, error) {
			c := bases.CellAt(use.Pos, 0)
			if top, ok := on.Top(c.X, c.Y); ok {
				return command(use.Planet, top), nil
			}
			return nil, fmt.Errorf("there is nothing to %s there", name)
		},
	}
}

func craftMenu(on *economy.Ground, stock economy.Items, at int, stations []station) Menu {
	menu := Menu{Name: "Craft", Key: "c", Hint: "Click for one, Shift-click for five."}
	for _, r := range on.Recipes() {
		able := slices.DeleteFunc(slices.Clone(stations), func(s station) bool { return afford(r.Cost, s.base.Stock()) != nil })
		a := priced(Action{
			Name: r.Name, Class: r.Name, Hint: fmt.Sprintf("Takes %v s.", r.Time),
			Command: func(_ *galaxy.Galaxy, use Use) (galaxy.Command, error) {
				craft := &economy.Craft{Planet: at, Cell: slices.MinFunc(able, byBacklog).Cell, Product: r.Name, Count: 1}
				if use.Shift {
					craft.Count = 5
				}
				return craft, nil
			},
		}, r.Cost, stock)
		if kind := slices.IndexFunc(on.Blueprints(), func(b economy.Blueprint) bool { return b.Name == r.Name }); kind >= 0 {
			a.Name, a.Shape = r.Name+" kit", shapeOf(economy.Kind(kind))
		}
		if len(stations) == 0 {
			menu.Hint = "Build a station on this planet to craft."
			a.Ready = func(*galaxy.Galaxy, Use) error { return errors.New("you have no station on this planet") }
		} else if len(able) == 0 && afford(r.Cost, stock) == nil {
			a.Ready = func(*galaxy.Galaxy, Use) error {
				return fmt.Errorf("a station crafts from the storages of its own base, and none of those has %v", r.Cost)
			}
		}
		menu.Actions = append(menu.Actions, a)
	}
	for _, m := range stations {
		menu.Queues = append(menu.Queues, queueOf(m, on.Recipes(), at))
	}
	return menu
}

// byBacklog puts first the stations that have power, and of those the one with least to do.
func byBacklog(a, b station) int {
	backlog := func(s station) int {
		if s.Powered {
			return len(s.Queue)
		}
		return len(s.Queue) + math.MaxInt16
	}
	return cmp.Compare(backlog(a), backlog(b))
}

func queueOf(m station, recipes []economy.Recipe, at int) Queue {
	if len(m.Queue) == 0 {
		return Queue{Text: "Idle"}
	}
	var runs []string
	for first, i := 0, 1; i <= len(m.Queue); i++ {
		if i == len(m.Queue) || m.Queue[i] != m.Queue[first] {
			runs, first = append(runs, fmt.Sprint(i-first, " ", recipes[m.Queue[first]].Name)), i
		}
	}
	q := Queue{
		Text:     strings.Join(runs, ", "),
		Progress: fixed.Fraction(int64(m.Progress) * int64(fixed.Whole) / int64(max(recipes[m.Queue[0]].Time, 1))),
		Clear:    &economy.Craft{Planet: at, Cell: m.Cell},
	}
	if err := m.base.Stall(m.Machine); err != nil {
		q.Text = fmt.Sprintf("Stalled, %v · %s", err, q.Text)
	}
	return q
}
