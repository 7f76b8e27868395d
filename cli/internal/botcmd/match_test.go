//go:build unix

package botcmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestAMatchEndsWhileItsProgramStillThinks(t *testing.T) {
	cmd := Shell(`read hello; until [ -e wake ]; do sleep 0.05; done; echo '{"protocol":1}'; cat >rest`)
	cmd.Dir = t.TempDir()
	tell := func(line string) { t.Error(line) }
	player := must(Start(t.Context(), cmd, Options{Note: tell, Log: tell}))
	game := config.Definition()
	m := must(netsync.Solo(game, game.Identity(must(config.Load("duel", galaxy.Overrides{}))), netsync.HostOptions{
		Options: netsync.Options{Dir: cmd.Dir}, Speed: 0.01, LastStep: 200,
	}))
	finish := player.Follow(m)
	if err := m.SetSpeed(100); err != nil {
		t.Fatal(err)
	}
	<-m.Done()
	if err := os.WriteFile(filepath.Join(cmd.Dir, "wake"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	report := finish()
	rest := string(must(os.ReadFile(filepath.Join(cmd.Dir, "rest"))))
	if report.Error != "" || !strings.HasPrefix(rest, `{"type":"end","step":200,`) || strings.Count(rest, "\n") != 1 {
		t.Errorf("the report is %+v, and after its hello the program got %.200s", report, rest)
	}
}
