package bots

import "github.com/starstep-engine/starstep/netsync"

// The test is outside this package because it imports bench, which imports this one.

func (g *Group) Add(m *netsync.Match, err error) error { return g.add(m, err) }

func (g *Group) Options() netsync.Options { return g.options() }
