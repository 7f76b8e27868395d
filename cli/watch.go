package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/view"
)

func (a *app) watchCommand() *cobra.Command {
	var noBrowser bool
	at := int64(0)
	cmd := &cobra.Command{
		Use:   "watch REPLAY",
		Args:  takes("REPLAY"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.watch(cmd.Context(), args[0], at, noBrowser) },
	}
	stepFlag(cmd, &at, "at", "begin after `STEP` (default: the first)")
	noBrowserFlag(cmd, &noBrowser)
	a.simulationFlags(cmd)
	return cmd
}

func (a *app) watch(ctx context.Context, path string, at int64, noBrowser bool) error {
	r, err := replays.Open(path)
	if err != nil {
		return err
	}
	defer r.Close()
	player, err := a.seekReplay(ctx, r, at)
	if err != nil {
		return err
	}
	page, err := view.Watch(player, r.Info(), nil, a.View)
	if err != nil {
		return err
	}
	a.showPage(page, noBrowser)
	<-ctx.Done()
	return page.Close()
}
