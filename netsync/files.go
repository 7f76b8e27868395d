package netsync

import (
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
)

func (m *Match) record(id lockstep.Identity) (_ lockstep.Recorder, err error) {
	m.recorder, err = replays.NewRecorder(m.opts.Record, id, func(err error) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.warn(err)
	})
	if err == nil && m.opts.SeekBudget != 0 {
		m.recorder.SetSeekBudget(m.opts.SeekBudget)
	}
	return m.recorder, err
}

// rescueReplay finishes the replay before a panic ends the program, unless the disk is stuck.
func (m *Match) rescueReplay() {
	if m.recorder == nil {
		return
	}
	closed := make(chan error, 1)
	go func() { closed <- m.recorder.Close() }()
	select {
	case <-closed:
	case <-time.After(5 * time.Second):
	}
}

// save has a file written in the background, in place of any write to it that is still waiting.
// A failure is a warning: the match goes on. The caller holds mu.
func (m *Match) save(path string, write func() error) {
	m.unsaved[path] = write
	if !m.saving {
		m.saving = true
		m.running.Go(m.saveAll)
	}
}

func (m *Match) saveAll() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for len(m.unsaved) > 0 {
		due := m.unsaved
		m.unsaved = map[string]func() error{}
		for _, write := range due {
			m.mu.Unlock()
			err := write()
			m.mu.Lock()
			if err != nil {
				m.warn(err)
			}
		}
	}
	m.saving = false
}
