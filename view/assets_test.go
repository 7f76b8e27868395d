package view

import (
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

func folder(namesAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		files[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return files
}

func TestAssetsAreListedAndServed(t *testing.T) {
	files := folder(themeFile, "\ufefftitle = 'Mine'\r\nfactions.Blue = '#ABCDEF'\r\n[keys]\r\nmove = 'Q'\r\n",
		"sprites/barge.PNG", "plain", "sprites/barge.team.svg", "team", "sprites/barge.psd", "", "sprites/._barge.png", "")
	s := play(t, fixture.Solo(t, "drill", netsync.HostOptions{}), Extension{Assets: files})
	for _, c := range [][2]string{
		{"GET assets.json", `"sprites":{"barge":{"plain":"sprites/barge.PNG","team":"sprites/barge.team.svg"}}`},
		{"GET assets.json", `"map":"g","move":"q"`},
		{"GET assets/sprites/barge.PNG", "plain"},
	} {
		if _, body := call(t, s.URL(), c[0], func(*http.Request) {}); !strings.Contains(body, c[1]) {
			t.Errorf("%s got %s, which lacks %s", c[0], body, c[1])
		}
	}
	c := dial(t, s)
	if c.until(func() bool { return c.world != nil }); c.world.Factions[0].Colour != "#abcdef" {
		t.Errorf("Blue is %s", c.world.Factions[0].Colour)
	}
}

func TestAThemeKeepsTheKeysThatItLeavesOut(t *testing.T) {
	for _, text := range []string{"keys.move = 'q'", "keys = { move = 'q' }", "[keys]\nmove = 'q'"} {
		if keys := fixture.Must(loadAssets(folder(themeFile, text)))(t).Keys; keys["move"] != "q" || keys["map"] != "g" {
			t.Errorf("%q gives the keys %v", text, keys)
		}
	}
}

func TestBadAssetsAreNamed(t *testing.T) {
	for want, files := range map[string]fstest.MapFS{
		`theme.toml:2: unknown key "titel"`:              folder(themeFile, "\ntitel = 'x'"),
		"theme.toml:1: ":                                 folder(themeFile, "title = "),
		"theme.toml:1: unexpected character U+00A0 (no-": folder(themeFile, "title =\u00a0'x'"),
		`colours has no "acent"; it has accent,`:         folder(themeFile, "colours.acent = '#000000'"),
		`"Blue" in factions is "blue"; want a colour`:    folder(themeFile, "factions.Blue = 'blue'"),
		`"move" in keys is "f1"; want one letter`:        folder(themeFile, "keys.move = 'F1'"),
		`move and stop both have the key "s"`:            folder(themeFile, "keys.move = 's'"),
		`"Blink" has the key "g", which is that of map`:  folder(themeFile, "action_keys.Blink = 'g'"),
		"icons/a.png and icons/a.svg are the same image": folder("icons/a.png", "", "icons/a.svg", ""),
		"for one that is embedded, use fs.Sub":           folder("assets/theme.toml", ""),
	} {
		if err := CheckAssets(files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, which lacks %s", err, want)
		}
	}
}
