package galaxy_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

const shipyard = `
planet = [{ name = "Aster" }]
faction = [{ name = "Blue", control = "player" }]
fleet = [{ planet = "Aster", faction = "Blue", class = "fighter", count = 1 }]
[class]
"Mk. 2=" = { hull = 1, speed = 1, radius = 1 }
"копьё" = { hull = 2, speed = 2, radius = 2, range = 9, damage = 9, reload = 9, shot_speed = 9 }
twin = { hull = 3, speed = 3, radius = 3, regen = 3, weapon = [
  { range = 4, damage = 4, reload = 4, shot_speed = 4 },
  { range = 5, damage = 5, reload = 5, shot_speed = 5, against = { light = 5 } },
] }
`

// bounties is a mod that only a key of a class brings in.
func bounties() galaxy.Config {
	return galaxy.Config{Mods: []galaxy.Mod{{
		Name: "bounties", Keys: []string{"sheriff"}, ClassKeys: []string{"bounty"},
		Start: func(_ *galaxy.Galaxy, _ int, f *galaxy.Fields) {
			f.Classes(func(f *galaxy.Fields, _ planet.ClassID) { galaxy.Int(f, "bounty", new(0), 0, 99) })
		},
	}}}
}

func TestSettingAClassKeyIsEditingTheFile(t *testing.T) {
	const gun = "{ range = 6, damage = 6, reload = 6, shot_speed = 6 }"
	for _, c := range []struct{ set, from, to string }{
		{"class.twin.hull=2.5", "hull = 3", "hull = 2.5"},
		{" class.twin.armour = light ", "hull = 3", `hull = 3, armour = "light"`},
		{"class.twin.regen=", "regen = 3,", ""},
		{`class."Mk. 2=".cloaked=true`, "hull = 1", "hull = 1, cloaked = true"},
		{"class.копьё.against.heavy=2", "hull = 2", "hull = 2, against = { heavy = 2 }"},
		{"class.копьё.weapon=[" + gun + "]", "range = 9, damage = 9, reload = 9, shot_speed = 9", "weapon = [" + gun + "]"},
		{"class.twin.weapon[2].against.light=7", "light = 5", "light = 7"},
		{"class.twin.weapon.1.damage=7", "damage = 4", "damage = 7"},
		{"class.twin.weapon[3]=" + gun, "] }", gun + "] }"},
		{"class.twin.weapon[1]=", "{ range = 4, damage = 4, reload = 4, shot_speed = 4 },", ""},
		{`class.twin.drones={ class = "bomber", count = 1, range = 9, rebuild = 1 }`, "hull = 3", `hull = 3, drones = { class = "bomber", count = 1, range = 9, rebuild = 1 }`},
		{"class.twin.bounty=7", "hull = 3", "hull = 3, bounty = 7"},
	} {
		want, err := bounties().Resolve("", []byte(strings.Replace(shipyard, c.from, c.to, 1)), galaxy.Overrides{})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := bounties().Resolve("", []byte(shipyard), galaxy.Overrides{Set: []string{c.set}}); !bytes.Equal(got, want) {
			t.Errorf("%s: got %s, %v\nwant %s", c.set, got, err, want)
		}
	}
}

func TestABuiltInClassKeepsItsOtherKeys(t *testing.T) {
	id, _ := start(t, shipyard).FindClass("fighter")
	want := start(t, shipyard).Classes()[id]
	g := start(t, shipyard, "class.fighter.hull=1", "bundle=5", "class.fighter.hull=240", "class.turret.speed=1")
	if got := g.Classes()[id]; got.Hull != 2*want.Hull || got.Damage != want.Damage || ships(g, 0)[0].Hull != got.Hull || g.Settings().Bundle != 5 {
		t.Errorf("got %+v from %+v", got, want)
	}
	if id, ok := g.FindClass("turret"); !ok || g.Classes()[id].Speed == 0 {
		t.Error("a built-in class that no fleet has was not brought in and changed")
	}
}

func TestASetupTakesClassEditsUnderItsOwnRules(t *testing.T) {
	var config galaxy.Config
	for rules := 1; rules <= galaxy.Rules; rules++ {
		o := galaxy.Overrides{Rules: rules, Set: []string{"class.fighter.hull=200"}}
		plain, _ := config.Load("duel", galaxy.Overrides{Rules: rules})
		want, _ := config.Load("duel", o)
		if got, err := config.Override(plain, galaxy.Overrides{Set: o.Set}); err != nil || !bytes.Equal(got, want) || bytes.Equal(got, plain) {
			t.Errorf("rules %d: got %s, %v", rules, got, err)
		}
		_, err := config.Override(plain, galaxy.Overrides{Set: []string{"class.fighter.shield=1"}})
		if refused := err != nil && strings.Contains(err.Error(), "came with rules 2"); refused != (rules == 1) {
			t.Errorf("rules %d: a shield gives %v", rules, err)
		}
	}
}

func TestABadClassEditIsNamed(t *testing.T) {
	setup, _ := bounties().Resolve("", []byte(shipyard), galaxy.Overrides{})
	for set, want := range map[string]string{
		"class=1":                       "want class.NAME.KEY=VALUE",
		"class.twin=1":                  "want class.NAME.KEY=VALUE",
		"class.twin.hull":               "want class.NAME.KEY=VALUE",
		"class.twin..hull=1":            "want class.NAME.KEY=VALUE",
		"class.twim.hull=1":             `there is no class named "twim"; the scenario has ["Mk. 2=" "fighter" "twin" "копьё"]`,
		"class.twin.hul=1":              `--set "class.twin.hul=1": class.twin.hul: unknown key; the keys here are hull, `,
		"class.twin.hull=lots":          `--set "class.twin.hull=lots": class.twin.hull: want `,
		"class.twin.hull=":              `--set "class.twin.hull=": class.twin.hull: this key is missing`,
		"class.twin.hull.max=1":         "class.twin.hull is 3, which has no keys",
		"class.twin.aura=":              "there is no class.twin.aura to remove",
		"class.twin.aura.kind=stun":     "class.twin.aura.radius: this key is missing (--set changed this class)",
		"class.twin.weapon.damage=1":    "class.twin.weapon is a list of 2: name an item by its place, as in class.twin.weapon[1]",
		"class.twin.weapon[0].range=1":  "is a list of 2",
		"class.twin.weapon[4].range=1":  "is a list of 2",
		"class.twin.weapon[2].range=-1": `=-1": class.twin.weapon[2].range: want `,
		"class.twin.damage=1":           "has this key inside each weapon",
		"class.fighter.weapon[1].a=1":   "there is no list class.fighter.weapon",
	} {
		o := galaxy.Overrides{Set: []string{set}}
		_, resolving := bounties().Resolve("", []byte(shipyard), o)
		_, overriding := bounties().Override(setup, o)
		for _, err := range []error{resolving, overriding} {
			if !errors.Is(err, galaxy.ErrScenario) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", set, err, want)
			}
		}
	}
}
