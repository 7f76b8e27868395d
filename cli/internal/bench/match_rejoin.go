package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/starstep-engine/starstep/cli/internal/bots"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

const earlyStep = 100

// rejoins compares an early and a late return in a galaxy at peace, since at war few ships would be
// left by the second. It also times the early one at war.
func (r *matchRun) rejoins(ctx context.Context) error {
	war := War{Planets: r.Planets, Ships: 2000, Players: 2}
	if err := r.rejoin(ctx, war, "war", earlyStep); err != nil {
		return err
	}
	war.Peace = true
	return r.rejoin(ctx, war, "peace", earlyStep, r.LateStep)
}

// rejoin has a guest leave a match and come back at each of the steps. Between them the host runs as
// fast as it can. The time runs from Join to the guest's first step.
func (r *matchRun) rejoin(ctx context.Context, war War, state string, steps ...int64) error {
	setup, err := resolve(r.Config, war.TOML())
	if err != nil {
		return err
	}
	game, options := r.Config.Definition(), netsync.Options{Listen: bots.Loopback, Dir: r.dir}
	host, err := netsync.Host(ctx, game, game.Identity(setup), netsync.HostOptions{Options: options})
	if err != nil {
		return err
	}
	defer host.Close()
	visit := func() (time.Duration, error) {
		began := time.Now()
		guest, err := netsync.Join(ctx, game, host.Status().Invite, netsync.JoinOptions{Options: options})
		if err != nil {
			return 0, err
		}
		err = guest.Await(ctx, func(netsync.Status) bool {
			stats := guest.Stats()
			return stats.StepTime.Max > 0 || stats.HashesChecked > 0 // on a coarse clock a step can take no time
		})
		took := time.Since(began)
		if err == nil {
			err = guest.Await(ctx, func(netsync.Status) bool { return guest.Stats().HashesChecked > 0 })
		}
		return took, errors.Join(err, guest.Close())
	}
	if _, err := visit(); err != nil {
		return err
	}
	for _, step := range steps {
		if err := fastForward(ctx, host, step); err != nil {
			return err
		}
		var ships int64
		host.Read(func(g lockstep.Game, _ int64) { ships = g.(*galaxy.Galaxy).Totals().Ships })
		took, err := visit()
		if err != nil {
			return err
		}
		r.figures.add(fmt.Sprintf("rejoin_%s_%d_s", state, step), took.Seconds(), "s", Goal{Most: 2}, "rejoining %d ships at %s, at step %d", ships, state, step)
	}
	return nil
}

// fastForward runs a match to a step, and leaves it at normal speed.
func fastForward(ctx context.Context, host *netsync.Match, step int64) error {
	const brakingSteps = 20
	runTo := func(step int64, speed float64) error {
		if err := host.SetSpeed(speed); err != nil {
			return err
		}
		return host.Await(ctx, func(s netsync.Status) bool { return s.Step >= step })
	}
	if err := runTo(step-brakingSteps, 1000); err != nil {
		return err
	}
	return runTo(step, 1)
}
