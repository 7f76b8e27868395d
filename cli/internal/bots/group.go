package bots

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

// Loopback is where the peers of a [Group] listen.
const Loopback = "127.0.0.1:0"

// Group is several bot peers in one process. Each has its own socket, key and galaxy.
type Group struct {
	Game lockstep.Definition
	Dir  string // for keys and desync reports

	Peers   []*netsync.Match
	playing errgroup.Group
}

// Name returns the name of a group's peer, counted from 0.
func Name(peer int) string { return fmt.Sprint("bot", peer+1) }

func (g *Group) options() netsync.Options {
	return netsync.Options{Name: Name(len(g.Peers)), Listen: Loopback, Dir: g.Dir}
}

func (g *Group) add(m *netsync.Match, err error) error {
	if err == nil {
		g.Peers = append(g.Peers, m)
		g.playing.Go(func() error { return Play(m) })
	}
	return err
}

// Host begins a match, and joins as many bots to it as it waits for.
func (g *Group) Host(ctx context.Context, id lockstep.Identity, opts netsync.HostOptions) error {
	opts.Options = g.options()
	if err := g.add(netsync.Host(ctx, g.Game, id, opts)); err != nil {
		return err
	}
	status := g.Peers[0].Status()
	return g.Join(ctx, status.Invite, status.Players-1)
}

// Join joins count bots to a match.
func (g *Group) Join(ctx context.Context, invite string, count int) error {
	for range count {
		if err := g.add(netsync.Join(ctx, g.Game, invite, netsync.JoinOptions{Options: g.options()})); err != nil {
			return err
		}
	}
	return nil
}

// Wait waits until the match has ended for every peer, and checks that they ended alike.
func (g *Group) Wait(ctx context.Context) error {
	for i, m := range g.Peers {
		select {
		case <-m.Done():
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		got, want := m.Stats(), g.Peers[0].Stats()
		switch {
		case m.Err() != nil:
			return fmt.Errorf("%s: %w", Name(i), m.Err())
		case len(got.Desyncs) > 0:
			return fmt.Errorf("%s met a desync at step %d: see %s", Name(i), got.Desyncs[0].Step, got.Desyncs[0].Report)
		case got.Steps != want.Steps || got.Hash != want.Hash:
			return fmt.Errorf("%s ended at step %d with hash %016x, but %s at step %d with %016x",
				Name(i), got.Steps, got.Hash, Name(0), want.Steps, want.Hash)
		}
	}
	return g.playing.Wait()
}

// Close takes every peer out of the match.
func (g *Group) Close() error {
	var leaving errgroup.Group
	for _, m := range g.Peers {
		leaving.Go(m.Close)
	}
	return errors.Join(leaving.Wait(), g.playing.Wait())
}
