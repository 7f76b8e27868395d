package browser

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// openMenu runs starstep menu, and opens its page.
func openMenu(t *testing.T, dir, name string) (*process, *browser) {
	p := launch(t, dir, "menu", "--listen", "127.0.0.1:0")
	b := newBrowser(t)
	b.do(chromedp.Navigate(p.says(address)))
	b.fill("#name", name)
	return p, b
}

func (b *browser) fill(selector, text string) {
	b.t.Helper()
	b.click(b.within(selector, 0.5), chromedp.ClickCount(3))
	b.keys(kb.Backspace + text)
}

// begin pushes a button of the start screen, and returns once the game's page has taken its place.
func (b *browser) begin(selector string) {
	b.t.Helper()
	b.push(selector)
	b.arrives("#hud")
	b.loaded()
}

func (b *browser) goBack(selector string) {
	b.t.Helper()
	b.push(selector)
	b.arrives("#screen")
}

func TestFromTheStartScreenToASoloGameAndItsReplay(t *testing.T) {
	p, b := openMenu(t, build(t), "Ada")
	b.picture("start")
	b.fill("#seed", "seven")
	b.push("#play")
	b.reads("#failure", `The seed is "seven"`)
	b.fill("#seed", "7")
	b.choose("#difficulty", "hard")
	b.begin("#play")
	b.until(`game.status.step > 20 && game.status.seats[0].player === "Ada"`)
	b.keys(kb.Escape)
	b.push("#leave")
	b.goBack(".question .warning")

	b.reads("#replays", "Ada")
	b.fill("#name", "Eve")
	b.begin(`#replays [name="play"]`)
	b.until(`game.status.step > 60 && game.status.seat === 0`)
	b.keys(kb.Escape)
	b.push("#resign")
	b.agree()
	b.reads("#ending-totals", "you lost")
	b.picture("ending")
	replay := value[string](b, `document.getElementById("ending-replay").textContent`)
	b.goBack("#ending-leave")
	if setup := string(fixture.Closing(t, fixture.Must(replays.Open(replay))(t)).Info().Identity.Setup); !strings.Contains(setup, `"seed":7`) || !strings.Contains(setup, `"hard"`) {
		t.Errorf("the game had another seed or difficulty:\n%.400s", setup)
	}

	b.push(`#replays [name="play"]`)
	b.reads("#failure", "That game is over")
	b.begin(`#replays [name="watch"]`)
	b.click(b.within("#slider", 0.999))
	b.reads("#ending", "Blue resigned")
	b.goBack("#ending-leave")

	b.push(`#replays [name="delete"]`)
	b.agree()
	b.until(`document.querySelectorAll("#replays li").length === 1`)
	if _, err := os.Stat(replay); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the replay is still there: %v", err)
	}
	b.expectErrors()
	b.push("#quit")
	b.reads("#gone", "has quit")
	if err := p.cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestFromTheStartScreenToAMatch(t *testing.T) {
	dir := build(t)
	_, host := openMenu(t, dir, "Ada")
	_, guest := openMenu(t, dir, "Bo")
	host.allowClipboard()
	host.choose("#scenario", "skirmish")
	host.begin("#host")
	host.push("#lobby-invite-copy")
	host.until(`await navigator.clipboard.readText()`)
	invite := value[string](host, `navigator.clipboard.readText()`)
	guest.fill("#invite", invite[:len(invite)-1])
	guest.push("#join")
	guest.reads("#failure", "cut short")
	guest.fill("#invite", invite)
	guest.begin("#join")

	guest.push("#sit-3")
	guest.until(`game.status.seat === 3 && !document.getElementById("team-3").disabled && document.getElementById("team-2").disabled`)
	guest.choose("#team-3", "0")
	host.until(`game.status.lobby.seats[3].team === 0 && document.getElementById("holder-1")`)
	host.choose("#holder-1", "2")
	host.choose("#team-2", "1")
	guest.until(`game.status.lobby.seats[2].team === 1 && document.getElementById("holder-1").value === "2" && document.getElementById("sit-1").hidden`)
	host.picture("lobby")
	host.push("#start")
	host.reads("#standings", "GoldBo, ally")
	guest.reads("#standings", "BlueAda, ally")
	guest.until(`game.status.factions.map((f) => f.team).join() === "0,1,1,0,4" && game.status.seats[3].view === place.planet`)

	guest.keys(kb.Escape)
	guest.push("#resign")
	guest.agree()
	host.reads("#notices", "Gold has resigned.")
	host.reads("#standings", "resigned")
	guest.goBack("#ending-leave")
	host.reads("#notices", "Bo left")
	guest.reads("#replays", "Ada, Bo")
}

func TestADoubleClickOpensABrowserThatCtrlCLeavesAlone(t *testing.T) {
	dir := build(t)
	opener := "#!/bin/sh\necho $$ $1 >opened.tmp && /bin/mv opened.tmp opened && exec /bin/sleep 60\n"
	if err := os.WriteFile(filepath.Join(dir, "xdg-open"), []byte(opener), 0o700); err != nil {
		t.Fatal(err)
	}
	p := newProcess(t, dir)
	p.cmd.Env, p.cmd.SysProcAttr = append(p.cmd.Env, "PATH="+dir, "DISPLAY=:none"), &syscall.SysProcAttr{Setsid: true}
	p.start()
	page := p.says(address)
	var opened []byte
	for began := time.Now(); opened == nil && time.Since(began) < fixture.Timeout; time.Sleep(10 * time.Millisecond) {
		opened, _ = os.ReadFile(filepath.Join(dir, "opened"))
	}
	id, url, _ := strings.Cut(strings.TrimSpace(string(opened)), " ")
	pid := fixture.Must(strconv.Atoi(id))(t)
	defer func() { _ = syscall.Kill(pid, syscall.SIGKILL) }() // it ends by itself too
	if err := errors.Join(syscall.Kill(-p.cmd.Process.Pid, syscall.SIGINT), p.cmd.Wait()); err != nil || url != page {
		t.Fatalf("it opened %q for %q, and ended with %v", url, page, err)
	}
	if stat, _ := os.ReadFile("/proc/" + id + "/stat"); !strings.Contains(string(stat), ") S ") && !strings.Contains(string(stat), ") R ") {
		t.Errorf("the browser has gone: %s", stat)
	}
}
