package view

import (
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// pausedDepot is a paused match of depot.toml, in which Blue is alone.
func pausedDepot(t *testing.T) (*netsync.Match, *client) {
	match := fixture.Solo(t, "depot", netsync.HostOptions{Speed: 20, Resume: fixture.Start(t, "depot", "", "Bo")})
	c := dial(t, play(t, match, flagsView))
	c.look(fixture.Aster, 0, 0, 4000)
	c.until(func() bool { return c.status.Step > 0 })
	c.ask(`{"verb":"pause","on":true}`)
	c.until(func() bool { return c.status.Paused })
	return match, c
}

func (c *client) hears(text string) {
	c.t.Helper()
	c.until(func() bool { return slices.ContainsFunc(c.notices, func(n notice) bool { return n.Text == text }) })
}

func TestOrdersArePendingUntilTheirTurnSaysWhatBecameOfThem(t *testing.T) {
	match, c := pausedDepot(t)
	for x := -160; x < 160; x += 20 {
		c.ask(`{"verb":"act","menu":"Build","name":"wall","at":[%d,40],"token":{"text":"wall","planet":0}}`, x)
	}
	c.ask(`{"verb":"order","ships":[4,5],"command":{"travel":{"planet":"Aster","to":"Crux"}},"token":{"text":"travel","kind":"travel"}}`)
	c.ask(`{"verb":"order","ships":[1,3,4],"command":{"travel":{"planet":"Aster","to":"Crux"}},"token":{"kind":"travel"}}`)
	c.ask(`{"verb":"set","text":"coarse=false"}`)
	c.ask(`{"verb":"set","text":"bundle=5"}`)
	c.until(func() bool { return len(c.status.Pending) == 20 })
	if c.status.Settings != (settings{false, 5}) || len(c.notices) > 0 {
		t.Errorf("in the pause the settings are %+v, and the page was told %v", c.status.Settings, c.notices)
	}

	c.ask(`{"verb":"pause"}`)
	c.hears("6 × wall: not enough in stock: it takes 4 wood more.")
	c.hears("Travel: none of those ships can move.")
	c.hears("2 ships set out for Crux.")
	c.hears("Your ships have arrived at Crux.")
	c.hears("Crux is yours.")
	fixture.Await(t, match, "both settings apply", func(g *galaxy.Galaxy) bool { return !g.Settings().Coarse && g.Settings().Bundle == 5 })
	if len(c.status.Pending) > 0 {
		t.Errorf("still pending: %v", c.status.Pending)
	}
}

func TestShipsThatAreThereAlreadyDoNotSetOut(t *testing.T) {
	_, c := pausedDepot(t)
	const trip = `{"verb":"order","ships":%s,"command":{"travel":{"planet":"Aster","to":"Crux"}},"token":{"kind":"travel"}}`
	c.ask(trip, "[1]")
	c.ask(`{"verb":"pause"}`)
	c.hears("Your ships have arrived at Crux.")
	c.notices = nil
	c.ask(trip, "[1,2,3]")
	var said string
	c.until(func() bool {
		for _, n := range c.notices {
			if strings.Contains(n.Text, "set out") {
				said = n.Text
			}
		}
		return said != ""
	})
	if said != "2 ships set out for Crux." {
		t.Errorf("with one of three at Crux, the page was told %q", said)
	}
}

func TestShipsThatLeaveInTheStepOfTheirOrderAreAwaitedToo(t *testing.T) {
	s := newStill(t, "drill")
	p := s.g.Edit(fixture.Aster)
	scout, _ := p.Find(5)
	p.Teleport(scout, s.g.Site(fixture.Aster).Wormholes[0].Mouth)
	s.g.Step([]lockstep.Entry{{Kind: lockstep.Join, Data: []byte("Ada")}}) // Aster then runs in every step
	s.g.WatchCommands(true)
	var l lookout
	s.step(t, 0, &galaxy.Travel{Planet: fixture.Aster, Ships: galaxy.ShipsOf(5), To: fixture.Briar})
	if _, stayed := s.g.Inspect(fixture.Aster).Find(5); stayed {
		t.Fatal("the scout did not leave at once")
	}
	s.stepUntil(t, "its arrival is told", func() bool {
		return slices.ContainsFunc(l.look(s.g, 0), func(n notice) bool { return n.Text == "Your ships have arrived at Briar." })
	})
}

func TestAnOrderThatNeverRunsIsWrittenOff(t *testing.T) {
	match, c := pausedDepot(t)
	c.ask(`{"verb":"command","command":{"resign":true},"token":{"text":"resign"}}`)
	c.until(func() bool { return len(c.status.Pending) == 1 })
	succeed(t, match.Close())
	c.hears("Resign: this peer never saw it run.")
}

func TestAStationThatCanWorkTakesTheOrderAndSaysWhyItStalls(t *testing.T) {
	_, c := pausedDepot(t)
	c.ask(`{"verb":"act","menu":"Craft","name":"fighter","shift":true}`)
	c.ask(`{"verb":"pause"}`)
	c.until(func() bool {
		q := c.status.Menus[1].Queues
		return q[0].Text == "Idle" && strings.HasPrefix(q[1].Text, "Stalled, not enough in stock: it takes 4 metal more")
	})
}

func TestALongLineOfChatIsSaidWhole(t *testing.T) {
	match, c := pausedDepot(t)
	line := strings.Repeat("銀河", 85)
	c.ask(`{"verb":"chat","text":%q}`, line)
	c.until(func() bool {
		var said string
		for _, e := range c.events {
			if e.Kind == "chat" {
				said += e.Text
			}
		}
		return said == line
	})
	succeed(t, (&live{match: match}).chat(strings.Repeat("a", netsync.MaxChat)+" ")) // the space is no line of its own
}
