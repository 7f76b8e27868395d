package planet

import (
	"runtime"

	"golang.org/x/sys/cpu"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/pool"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2"
)

// Worker is the scratch space that running a planet needs. It holds no state, and serves one
// goroutine. The choice of workers and kernels never changes a result.
type Worker struct{ shared engine.Worker }

// NewWorker returns a worker that spreads each planet over that many goroutines. More than one only
// pays for a planet of many thousands of ships. With portable, it uses no vector instructions.
func NewWorker(portable bool, goroutines int) *Worker {
	vectors := runtime.GOARCH == "amd64" && cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT
	return &Worker{engine.Worker{Pool: pool.New(goroutines), Portable: portable || !vectors}}
}

// Kernel names the worker's innermost loops: "avx2" or "portable".
func (w *Worker) Kernel() string {
	if w.shared.Portable {
		return "portable"
	}
	return "avx2"
}

// Run simulates dt, which is 1 to 10 whole steps: first the ships, then the systems.
func (p *Planet) Run(dt fixed.Duration, mode Mode, w *Worker) {
	tier := engine.Tier(mode.Tier)
	how := engine.Mode{Tier: tier, NewTier: tier != p.shared.Tier, PlayersShotsFly: mode.PlayersShotsFly}
	p.shared.Tier, p.shared.Events, p.shared.Reports = tier, p.shared.Events[:0], p.shared.Reports[:0]
	for left := dt.Steps(); ; how.NewTier = false {
		steps := p.stepsToAlarm(left)
		p.delta, p.reportsFrom = fixed.Duration(steps)*fixed.Step, len(p.shared.Reports)
		p.edit().Run(steps, how, &w.shared)
		p.running, p.reportsEnd = true, len(p.shared.Reports)
		for _, a := range p.systems {
			a.system.Run(p)
		}
		if e, ok := p.engine.(*rules2.Engine); ok {
			e.EndRun()
		}
		if p.running, left = false, left-steps; left <= 0 {
			break
		}
	}
	p.delta = dt
}

func (p *Planet) stepsToAlarm(most int32) int32 {
	for _, a := range p.systems {
		if a.alarm != nil && most > 1 {
			if step := a.alarm.NextAlarm(p); step > p.Clock() {
				most = int32(min(step-p.Clock(), int64(most)))
			}
		}
	}
	return most
}
