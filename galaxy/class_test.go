package galaxy_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

const (
	oneClass = "planet = [{ name = 'A' }]\n[class.x]\nhull = 10\nspeed = 1\nradius = 1\n"
	gun      = "range = 5, damage = 2, reload = 1, shot_speed = 9"
)

func TestAClassHasItsDeepKeys(t *testing.T) {
	g := start(t, oneClass+`armour = "heavy"
shield = 200
shield_regen = 10
shield_delay = 3
regen = 1
cloaked = true
detect = 300
aura = { kind = "boost", strength = 1.5, radius = 80 }
drones = { class = "fighter", count = 4, range = 500, rebuild = 6 }
weapon = [{ `+gun+`, against = { light = 0.5 } }, { `+gun+`, effect = { kind = "stun", time = 2 } }]`)
	want := planet.Class{
		Name: "x", Hull: 10 * fixed.Point, Speed: fixed.Unit, Radius: fixed.Unit, Armour: "heavy", Cloaked: true, Detect: 300 * fixed.Unit,
		Shield: 200 * fixed.Point, ShieldRegen: 10 * fixed.Point, ShieldDelay: 3 * fixed.Second, Regen: fixed.Point,
		Aura:   combat.Aura{Radius: 80 * fixed.Unit, Allies: true, Effect: combat.Effect{Kind: combat.Boost, Strength: fixed.Whole * 3 / 2}},
		Hangar: combat.Hangar{Drones: 4, Range: 500 * fixed.Unit, Rebuild: 6 * fixed.Second},
	}
	first := combat.Weapon{Range: 5 * fixed.Unit, Damage: 2 * fixed.Point, Reload: fixed.Second, ShotSpeed: 9 * fixed.Unit, Accuracy: fixed.Whole}
	second := first
	first.Against = &combat.Multipliers{Armours: []string{"light"}, Factors: []fixed.Fraction{fixed.Whole / 2}}
	second.Effect = combat.Effect{Kind: combat.Stun, Time: 2 * fixed.Second}
	if want.SetWeapons(first, second); g.Classes()[0].Name != "fighter" || !reflect.DeepEqual(g.Classes()[1], want) {
		t.Errorf("the classes are %+v", g.Classes())
	}
}

func TestMistakesInAClassNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"weapon = [" + strings.Repeat("{"+gun+"},", 5) + "]":              "weapon: there are 5, and the limit is 4",
		"damage = 3\nweapon = [{" + gun + "}]":                            "x.damage: a class with a weapon list has this key inside",
		"weapon = [{ range = 5 }]":                                        "weapon[1].damage: this key is missing",
		"weapon = [{" + gun + ", hull = 1 }]":                             "weapon[1].hull: unknown key",
		"weapon = [{" + gun + ", against = { a = -1 } }]":                 "against.a: want a number from 0 to 1000",
		"weapon = [{" + gun + ", against = 2 }]":                          "against: want a table",
		"weapon = [{" + gun + ", effect = { kind = 'burn', time = 1 } }]": `want one of "slow", "stun"`,
		"weapon = [{" + gun + ", effect = { kind = 'slow', time = 1 } }]": "strength: this key is missing",
		"effect = { kind = 'stun', time = 1 }":                            "needs some damage",
		"aura = { kind = 'slow', strength = 2, radius = 5 }":              "strength: want a number from 0.00002 to 1",
		"drones = { class = 'x', count = 1, range = 5, rebuild = 1 }":     "no drones of its own",
		"drones = { class = 'y', count = 1, range = 5, rebuild = 1 }":     `no class named "y"`,
		"drones = { class = 'fighter', count = 1000, range = 5, rebuild = 1 }\n[[faction]]\nname = 'F'\ncontrol = 'none'\n" +
			"[[fleet]]\nplanet = 'A'\nfaction = 'F'\nclass = 'x'\ncount = 20000": "this makes 20020000 ships",
		"armor = 'heavy'": "armor: unknown key; the keys here are hull,",
	} {
		if _, err := (galaxy.Config{}).Resolve("s.toml", []byte(oneClass+text), galaxy.Overrides{}); !errors.Is(err, galaxy.ErrScenario) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestRules1RefuseDeepKeysButPlayANewerSetupWithFirstWeapons(t *testing.T) {
	for _, key := range []string{"armour = 'a'", "against = { a = 1 }", "weapon = [{" + gun + "}]", "cloaked = true"} {
		if _, err := (galaxy.Config{}).Resolve("s.toml", []byte(oneClass+key), galaxy.Overrides{Rules: 1}); err == nil || !strings.Contains(err.Error(), "came with rules 2") {
			t.Errorf("%s gave %v", key, err)
		}
	}
	setup, err := galaxy.Config{}.Load("duel", galaxy.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	g := openAs(t, galaxy.Config{}, 1, setup)
	if frigate, _ := g.FindClass("frigate"); len(g.Classes()[frigate].Weapons()) != 1 || g.Classes()[frigate].Shield != 0 {
		t.Errorf("the frigate is %+v", g.Classes()[frigate])
	}
}

func TestAModHasItsOwnKeysInAClassEvenWithALaterBuiltInsName(t *testing.T) {
	var bounty int32
	var shield string
	mod := galaxy.Mod{Name: "m", Keys: []string{"m"}, ClassKeys: []string{"bounty", "shield"}, Start: func(_ *galaxy.Galaxy, _ int, f *galaxy.Fields) {
		f.Classes(func(f *galaxy.Fields, _ planet.ClassID) {
			galaxy.Int(f, "bounty", &bounty, 0, 9)
			f.Text("shield", &shield)
		})
	}}
	config := galaxy.Config{Mods: []galaxy.Mod{mod}}
	own := strings.Replace(oneClass, "[class.x]", "class.frigate = { hull = 1, speed = 0, radius = 0 }\n[class.x]", 1)
	if g := startWith(t, config, own+"bounty = 7\nshield = 'round'"); bounty != 7 || shield != "round" || g.Classes()[len(g.Classes())-1].Shield != 0 {
		t.Errorf("it read %d and %q", bounty, shield)
	}
	if _, err := config.Resolve("s.toml", []byte(own+"bounty = 10"), galaxy.Overrides{}); err == nil || !strings.Contains(err.Error(), "s.toml:7: class.x.bounty: want a whole number") {
		t.Errorf("a bad value gave %v", err)
	}
	config.Mods[0].ClassKeys = []string{"hull"}
	if _, err := config.Resolve("s.toml", []byte(own), galaxy.Overrides{}); !errors.Is(err, galaxy.ErrMod) {
		t.Errorf("taking hull gave %v", err)
	}
}
