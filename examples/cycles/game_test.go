package main

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/locksteptest"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

// must is for what fails only if the test itself is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheGameIsDeterministic(t *testing.T) {
	locksteptest.Run(t, locksteptest.Match{
		Definition: definition,
		Setup:      []byte("100"),
		Steps:      1500,
		Entries: func(step int64, _ lockstep.Game) []lockstep.Entry {
			if step == 1 {
				return []lockstep.Entry{{Kind: lockstep.Join, Data: []byte("Ada")}}
			}
			return []lockstep.Entry{{Kind: lockstep.Command, Data: []byte{byte(step / 5 % 6)}}} // some are no heading
		},
		Read: func(g lockstep.Game) { g.(*game).draw() },
	})
}

func TestACycleShowsATurnAtOnceAndNeverTurnsBack(t *testing.T) {
	g := must(definition.Open(definition.Identity([]byte("1")))).(*game)
	x, y := g.cycles[0].x, g.cycles[0].y
	g.Step([]lockstep.Entry{{Kind: lockstep.Join, Data: []byte("Ada")}, {Kind: lockstep.Command, Data: []byte{byte(right)}}})
	if !strings.Contains(g.draw(), ">1") || g.cycles[0].x != x {
		t.Errorf("after one step it is %+v", g.cycles[0])
	}
	g.Step([]lockstep.Entry{{Kind: lockstep.Command, Data: []byte{byte(down)}}}) // it came from there
	g.Step(nil)
	if c := g.cycles[0]; c.x != x+1 || c.y != y {
		t.Errorf("after three it is %+v", c)
	}
}

// The hash is from the program as it was when rules 1 were its newest.
func TestRules1PlayAsTheyDid(t *testing.T) {
	g := must(definition.Open(lockstep.Identity{Game: "cycles", Rules: 1, Setup: []byte("100")}))
	g.Step([]lockstep.Entry{{Kind: lockstep.Join, Data: []byte("Ada")}})
	for step := range 500 {
		g.Step([]lockstep.Entry{{Kind: lockstep.Command, Data: []byte{byte(step / 5 % 6)}}, {Kind: lockstep.Command, Data: []byte{byte(step % 11)}}})
	}
	if hash := state.Hash(g); hash != 0x5db92a46eebda8f4 {
		t.Errorf("the hash is %#x", hash)
	}
}

func TestAMatchOutlivesItsHost(t *testing.T) {
	dir := t.TempDir()
	options := func(name string) netsync.Options {
		file := must(os.Create(filepath.Join(dir, name+".replay")))
		t.Cleanup(func() { file.Close() })
		return netsync.Options{Name: name, Listen: "127.0.0.1:0", Dir: dir, Record: file}
	}
	host := must(netsync.Host(t.Context(), definition, definition.Identity([]byte("1000")),
		netsync.HostOptions{Options: options("Ada"), Players: 3, Speed: 5}))
	defer host.Close()
	var guests []*netsync.Match
	for _, name := range []string{"Ben", "Cy"} {
		guest := must(netsync.Join(t.Context(), definition, host.Status().Invite, netsync.JoinOptions{Options: options(name)}))
		defer guest.Close()
		guests = append(guests, guest)
	}

	await(t, host, func(s netsync.Status) bool { return s.Step >= 10 })
	if err := host.Close(); err != nil {
		t.Fatal(err)
	}
	later := host.Status().Step + 20
	for _, guest := range guests {
		await(t, guest, func(s netsync.Status) bool { return s.AgreedStep >= later })
		if stats := guest.Stats(); stats.HostChanges != 1 || len(stats.Desyncs) > 0 {
			t.Errorf("want one change of host and no desync, got %+v", stats)
		}
	}

	for _, guest := range guests {
		if err := guest.Close(); err != nil {
			t.Error(err)
		}
	}
	path := filepath.Join(dir, "Cy.replay")
	if err := verify(t.Context(), path); err != nil {
		t.Error(err)
	}
	replay := must(replays.Open(path))
	defer replay.Close()
	if !slices.ContainsFunc(replay.Info().Marks, func(m lockstep.Mark) bool { return m.Kind == lockstep.MarkHostChange }) {
		t.Error("the replay does not mark the change of host")
	}
}

func await(t *testing.T, m *netsync.Match, reached func(netsync.Status) bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if err := m.Await(ctx, reached); err != nil {
		t.Fatalf("the match is stuck at %+v: %v", m.Status(), err)
	}
}

func TestTheFrameLoopSteersAndDrawsToTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := must(netsync.Solo(definition, definition.Identity([]byte("1")), netsync.HostOptions{}))
		keys := make(chan byte, 1)
		keys <- 'd'
		var screen bytes.Buffer
		if err := play(m, keys, &screen); err != nil {
			t.Fatal(err)
		}
		const wall = "\x1b[30;43m 1\x1b[m"
		if !strings.Contains(screen.String(), wall+wall+wall) {
			t.Error("the player's cycle never rode to the right")
		}
		if !strings.Contains(screen.String(), `"AI": 1`) {
			t.Error("no frame shows the winner")
		}
	})
}
