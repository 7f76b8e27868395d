package view

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// The economy's scenery.
const (
	nodesTable = sceneryTable + iota
	partsTable
)

func (s still) offered() *status { return newFramer(s, withEconomy(Extension{})).frame(look{}).status }

func TestTheEconomysPageNeedsOnlyThePublicAPI(t *testing.T) {
	dir, moved := t.TempDir(), map[string]string{}
	write := func(name string, text []byte) string {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o666); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	for _, name := range fixture.Must(filepath.Glob("economy*.go"))(t) {
		const clause = `package outside; import . "github.com/starstep-engine/starstep/view"`
		text := strings.Replace(string(fixture.Must(os.ReadFile(name))(t)), "package view", clause, 1)
		moved[filepath.Join("outside", name)] = write(name, []byte(text))
	}
	overlay := write("overlay.json", fixture.Must(json.Marshal(map[string]any{"Replace": moved}))(t))
	if out, err := exec.Command("go", "build", "-overlay", overlay, "./outside").CombinedOutput(); err != nil {
		t.Errorf("as a package of its own it does not build: %v\n%s", err, out)
	}
}

func TestAPartGoesOnTopOrLevelWithItsNeighbour(t *testing.T) {
	s := newStill(t, "outpost")
	const use = `{"verb":"act","menu":"Build","name":%q,"at":[40,%d]}`
	succeed(t, s.try(use, "pillar", -440), s.try(use, "floor", -440), s.try(use, "floor", -420))
	on := economy.At(s.g, fixture.Aster)
	if top, _ := on.Top(2, -21); top != (bases.Cell{X: 2, Y: -21, Z: 2}) {
		t.Errorf("the second floor is in %v", top)
	}
	succeed(t, s.try(use, "demolish", -440))
	if top, _ := on.Top(2, -22); top.Z != 1 {
		t.Errorf("demolishing left %v on top", top)
	}
}

func TestCraftingFillsAQueueThatCanBeCleared(t *testing.T) {
	s := newStill(t, "outpost")
	succeed(t, s.try(`{"verb":"act","menu":"Craft","name":"fighter","shift":true}`), s.try(`{"verb":"act","menu":"Craft","name":"wall kit"}`))
	s.g.Step(nil)
	if craft := s.offered().Menus[1]; craft.Queues[0].Text != "5 fighter, 1 wall" || craft.Queues[0].Progress == 0 || !craft.Clearable {
		t.Errorf("the menu is %+v", craft)
	}
	succeed(t, s.try(`{"verb":"clear","menu":"Craft"}`))
	if craft := s.offered().Menus[1]; !slices.Equal(craft.Queues, []queue{{Text: "Idle"}}) || craft.Clearable {
		t.Errorf("the cleared menu is %+v", craft)
	}
}

func TestTheEconomySaysWhatIsLacking(t *testing.T) {
	status := newStill(t, "story").offered()
	if got := status.Menus[0].Actions[0].Disabled; !strings.HasPrefix(got, "Not enough in stock") {
		t.Errorf("with no stock, a foundation is disabled by %q", got)
	}
	if got := status.Menus[1].Actions[0].Disabled; !strings.Contains(got, "no station") {
		t.Errorf("with no station, a recipe is disabled by %q", got)
	}
}

func TestOnlyTheYardsThatWorkAreOffered(t *testing.T) {
	for rules, want := range map[int]string{1: "[]", galaxy.Rules: `["" "station 1"]`} {
		id := fixture.IdentityUnder(t, "outpost", rules)
		var names []string
		for _, y := range (still{g: fixture.Must(fixture.Config.New(rules, id.Setup))(t)}).offered().Yards {
			names = append(names, y.Name)
		}
		if got := fmt.Sprintf("%q", names); got != want {
			t.Errorf("rules %d have the yards %s, want %s", rules, got, want)
		}
	}
}
