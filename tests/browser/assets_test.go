package browser

import (
	"testing"
	"testing/fstest"

	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/view"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

func TestPageTakesAGamesAssets(t *testing.T) {
	box := func(attributes string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><rect height="20" ` + attributes + `/></svg>`)}
	}
	b := browse(t, play(t, fixture.Solo(t, "drill", netsync.HostOptions{}), view.Extension{Assets: fstest.MapFS{
		"theme.toml":             {Data: []byte("title = '<b>Mine</b>'\ncolours.accent = '#ff00ff'\nfactions.Blue = '#00ffff'\nkeys.move = 'q'\nkeys.find = 'c'\naction_keys.Build = 'm'")},
		"style.css":              {Data: []byte("#where { color: rgb(1 2 3) }")},
		"sprites/scout.svg":      box(`width="20" fill="#ff00ff"`),
		"sprites/scout.team.svg": box(`width="10" fill="#ffffff"`),
		"sprites/station.svg":    box(`width="20" fill="#ffff00"`),
		"sprites/barge.png":      {Data: []byte("no image")},
		"icons/wall.svg":         box(`width="20" fill="#00ff00"`),
	}}))
	b.reads("#notices", "sprites/barge.png")
	b.aim(-200, -150, 8)
	if scout := b.onPlanet(-200, -150); !b.shows("#ff00ff", scout, 40) || !b.shows("#00ffff", scout, 40) {
		t.Error("the scout lacks its plain layer, or its team's")
	}
	b.aim(0, -300, 2)
	if !b.shows("#ffff00", b.onPlanet(0, -300), 90) {
		t.Error("the station is not the game's own")
	}

	b.keys("m")
	b.until(`document.getElementById("menu-tabs").textContent === "BuildMCraft"`) // the page has taken Craft's key
	if dimmedGreen := "#0c7518"; !b.shows(dimmedGreen, b.within(`#card [name="wall"] .icon`, 0.5), 2) {
		t.Error("the wall's button lacks its icon")
	}
	b.selectWarships()
	b.reads("#order-move", "MoveQ")
	b.keys("q")
	b.until(`tool.held?.name === "move"`)
	b.keys("?")
	b.reads("#help", "Q, clickMove")
	const looks = `[document.title, ...[["where", "color"], ["help", "borderTopColor"]].map(([id, p]) => getComputedStyle(document.getElementById(id))[p])].join()`
	if got := value[string](b, looks); got != "<b>Mine</b>,rgb(1, 2, 3),rgb(255, 0, 255)" {
		t.Errorf("the title and colours are %s", got)
	}
}
