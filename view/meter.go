package view

import (
	"slices"
	"sync"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

const (
	plottedSteps = 150 // the width of the plot in index.html
	paceWindow   = 2 * time.Second
)

// meter measures a source as it runs. It is the server's and not the page's, so a reload keeps it.
type meter struct {
	mu    sync.Mutex
	steps []timedStep // the latest, oldest first
}

type timedStep struct {
	ended time.Time
	took  time.Duration
}

// reading is what a meter shows.
type reading struct {
	Pace      float64   `json:"pace"`      // in multiples of real time
	StepTimes []float64 `json:"stepTimes"` // in milliseconds
}

func (m *meter) stepped(took time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.steps) == plottedSteps {
		m.steps = slices.Delete(m.steps, 0, 1)
	}
	m.steps = append(m.steps, timedStep{time.Now(), took})
}

func (m *meter) read() reading {
	m.mu.Lock()
	defer m.mu.Unlock()
	r := reading{StepTimes: make([]float64, len(m.steps))}
	for i, step := range m.steps {
		r.StepTimes[i] = milliseconds(step.took)
	}
	first := slices.IndexFunc(m.steps, func(s timedStep) bool { return time.Since(s.ended) < paceWindow })
	if last := len(m.steps) - 1; first >= 0 {
		if span := m.steps[last].ended.Sub(m.steps[first].ended); span > 0 {
			r.Pace = float64(last-first) * float64(lockstep.StepTime) / float64(span)
		}
	}
	return r
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
