package bots

import "github.com/starstep-engine/starstep/netsync"

// The test is outside this package because it imports bench, which imports this one.

func (p *Party) Add(m *netsync.Match, err error) error { return p.add(m, err) }

func (p *Party) Options() netsync.Options { return p.options() }
