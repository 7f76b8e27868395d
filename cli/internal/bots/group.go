package bots

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

// Loopback is where the peers of a [Party] listen.
const Loopback = "127.0.0.1:0"

// Party is several bot peers in one process. Each has its own socket, key and galaxy.
type Party struct {
	Game lockstep.Definition
	Dir  string // for keys and desync reports

	Peers   []*netsync.Match
	playing errgroup.Group
}

// Name returns the name of a party's peer, counted from 0.
func Name(peer int) string { return fmt.Sprint("bot", peer+1) }

func (p *Party) options() netsync.Options {
	return netsync.Options{Name: Name(len(p.Peers)), Listen: Loopback, Dir: p.Dir}
}

func (p *Party) add(m *netsync.Match, err error) error {
	if err == nil {
		p.Peers = append(p.Peers, m)
		p.playing.Go(func() error { return Play(m) })
	}
	return err
}

// Host begins a match, and joins as many bots to it as it waits for.
func (p *Party) Host(ctx context.Context, id lockstep.Identity, opts netsync.HostOptions) error {
	opts.Options = p.options()
	if err := p.add(netsync.Host(ctx, p.Game, id, opts)); err != nil {
		return err
	}
	status := p.Peers[0].Status()
	return p.Join(ctx, status.Invite, status.Players-1)
}

// Join joins count bots to a match.
func (p *Party) Join(ctx context.Context, invite string, count int) error {
	for range count {
		if err := p.add(netsync.Join(ctx, p.Game, invite, netsync.JoinOptions{Options: p.options()})); err != nil {
			return err
		}
	}
	return nil
}

// Wait waits until the match has ended for every peer, and checks that they ended alike.
func (p *Party) Wait(ctx context.Context) error {
	for i, m := range p.Peers {
		select {
		case <-m.Done():
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		got, want := m.Stats(), p.Peers[0].Stats()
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
	return p.playing.Wait()
}

// Close takes every peer out of the match.
func (p *Party) Close() error {
	var leaving errgroup.Group
	for _, m := range p.Peers {
		leaving.Go(m.Close)
	}
	return errors.Join(leaving.Wait(), p.playing.Wait())
}
