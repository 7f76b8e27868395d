package netsync

import (
	"context"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

type watcher func(game lockstep.Game, step int64)

// Read calls read with the game as it is after the given step. No step runs meanwhile, so be
// brief, and call neither Read, Watch nor Close. Do not change the game or keep it: a reload
// replaces it. Until a peer that joins has loaded the game, read is not called.
func (m *Match) Read(read func(game lockstep.Game, step int64)) {
	m.gameMu.Lock()
	defer m.gameMu.Unlock()
	if game, step := m.sim.Game(); game != nil {
		read(game, step)
	}
}

// Watch calls watch as [Match.Read] would, after every step and every reload, until stop is called
// from outside it.
func (m *Match) Watch(watch func(game lockstep.Game, step int64)) (stop func()) {
	m.gameMu.Lock()
	defer m.gameMu.Unlock()
	added := (*watcher)(&watch)
	m.watchers = append(m.watchers, added)
	return func() {
		m.gameMu.Lock()
		defer m.gameMu.Unlock()
		m.watchers = slices.DeleteFunc(m.watchers, func(w *watcher) bool { return w == added })
	}
}

// simulate does the node's jobs, so that a long step never makes this peer look dead.
func (m *Match) simulate(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case job := <-m.jobs:
			result, took := m.do(job)
			m.input(func() {
				m.node.Finish(m.now(), result)
				if result.Stepped {
					m.stepTook = took
					m.stepTimes.Add(took)
				}
				m.notify()
			})
		}
	}
}

func (m *Match) do(job protocol.Job) (protocol.Result, time.Duration) {
	m.gameMu.Lock()
	defer m.gameMu.Unlock()
	began := time.Now()
	returned := false
	defer func() {
		if !returned {
			m.rescueReplay()
		}
	}()
	result := m.sim.Do(job)
	took := time.Since(began)
	returned = true
	if result.Stepped || result.Loaded {
		for _, watch := range m.watchers {
			(*watch)(m.sim.Game())
		}
	}
	return result, took
}
