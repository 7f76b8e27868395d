package main

import (
	"context"
	"errors"
	"os"

	"golang.org/x/sync/errgroup"

	"github.com/starstep-engine/starstep/cli/internal/bots"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
)

// The story of the match, in steps.
const (
	boLeaves   = 40
	boReturns  = 70
	cyDiverges = 130
	adaQuits   = 190
	lastStep   = 300
)

// recordMatch plays a real match of three bots over loopback, so its replays differ from run to run.
// Bo leaves and comes back, Cy diverges and heals, and then Ada, the host, quits.
func recordMatch(ctx context.Context) error {
	config := galaxy.Config{Mods: []galaxy.Mod{economy.Mod()}}
	def := config.Definition()
	setup, err := config.Load("skirmish", galaxy.Overrides{})
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "corpus")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	options := func(name string) netsync.Options {
		return netsync.Options{Name: name, Dir: dir, Listen: "127.0.0.1:0"}
	}
	ada, bo, boAgain, cy := options("Ada"), options("Bo"), options("Bo"), options("Cy")
	cy.PlantDesync = cyDiverges
	for name, o := range map[string]*netsync.Options{"first-host": &ada, "rejoined": &boAgain, "healed": &cy} {
		file, err := os.Create(pathOf(name))
		if err != nil {
			return err
		}
		defer file.Close()
		o.Record = file
	}

	host, err := netsync.Host(ctx, def, def.Identity(setup), netsync.HostOptions{Options: ada, Players: 3, Speed: 4, LastStep: lastStep})
	if err != nil {
		return err
	}
	invite := host.Status().Invite
	peers, ctx := errgroup.WithContext(ctx)
	join := func(o netsync.Options, until int64) error {
		m, err := netsync.Join(ctx, def, invite, netsync.JoinOptions{Options: o})
		if err != nil {
			return err
		}
		return play(ctx, m, until)
	}
	peers.Go(func() error { return play(ctx, host, adaQuits) })
	peers.Go(func() error { return join(cy, lastStep) })
	peers.Go(func() error {
		if err := errors.Join(join(bo, boLeaves), await(ctx, host, boReturns)); err != nil {
			return err
		}
		return join(boAgain, lastStep)
	})
	return peers.Wait()
}

// play lets a bot play a seat up to a step, and then leaves.
func play(ctx context.Context, m *netsync.Match, until int64) error {
	bot := make(chan error, 1)
	go func() { bot <- bots.Play(m) }()
	return errors.Join(await(ctx, m, until), m.Close(), <-bot)
}

func await(ctx context.Context, m *netsync.Match, step int64) error {
	return m.Await(ctx, func(s netsync.Status) bool { return s.Step >= step })
}
