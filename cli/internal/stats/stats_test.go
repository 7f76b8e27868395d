package stats

import (
	"testing"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

func TestRowsAgreeWithTheGalaxy(t *testing.T) {
	config := galaxy.Config{Mods: []galaxy.Mod{economy.Mod()}, Workers: 1}
	setup, err := config.Load("duel", galaxy.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	g, err := config.New(galaxy.Rules, setup)
	if err != nil {
		t.Fatal(err)
	}
	g.Send(0, 0, func(s planet.Ship) bool { return s.ID%2 == 0 }, 2)
	var travelling, lost int
	for range 1500 {
		g.Step(nil)
		lost = 0
		for f, row := range Take(g) {
			if lost += *row.Losses; row.Ships != g.Faction(planet.Faction(f)).Ships {
				t.Fatalf("%+v, and the galaxy has %+v", row, g.Faction(planet.Faction(f)))
			}
		}
		if deaths := g.Totals().Deaths; int64(lost) != deaths {
			t.Fatalf("step %d: %d losses, and %d deaths", g.Steps(), lost, deaths)
		}
		for at := range g.Planets() {
			for traveller := range g.Inspect(at).Inbound() {
				if travelling++; traveller.Ship.Hull == 0 {
					t.Fatalf("%+v adds no hull", traveller)
				}
			}
		}
	}
	if travelling == 0 || lost == 0 {
		t.Errorf("the game had %d travellers and %d losses, so it proves too little", travelling, lost)
	}
}

func TestANameStaysText(t *testing.T) {
	for _, name := range []string{
		"=1+1", "+1", "-1", "@SUM(A1)", " =A1", "＝1+1", "007", "1e5", "50%", "(5)", "$5", "USD 5", "1/2", "12:30",
		"MARCH1", "Sept 2", "三月１日", "TRUE", "false ", "Wahr", "#N/A", "'quoted",
	} {
		if got := textCell(name); got != "'"+name {
			t.Errorf("%q gives %q", name, got)
		}
	}
	for name, want := range map[string]string{
		"Blue": "Blue", "Синие": "Синие", "青": "青", "Red-Gold, Inc.": "Red-Gold, Inc.", "a; b": "a; b", `a;=b; "@c`: `a;'=b;' "@c`,
	} {
		if got := textCell(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
