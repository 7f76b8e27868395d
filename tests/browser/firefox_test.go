package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// firefox is a tab of Firefox, worked through WebDriver BiDi. It needs a display for WebGL, so it has one of its own.
type firefox struct {
	t    *testing.T
	ctx  context.Context
	conn *websocket.Conn
	tab  string
}

type object = map[string]any

// With no names, it reaches nothing but the addresses that it is given.
const firefoxPrefs = `user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("webgl.force-enabled", true);
`

func newFirefox(t *testing.T) *firefox {
	ctx, cancel := context.WithTimeout(t.Context(), 2*fixture.Timeout)
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPrefs), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(ctx, "xvfb-run", "--auto-servernum", "--server-args=-screen 0 900x700x24",
		"firefox-esr", "--profile", profile, "--no-remote", "--remote-debugging-port", "0", "about:blank")
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), "HOME="+profile), &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	out := fixture.Must(cmd.StdoutPipe())(t)
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // it was killed
	})
	f := &firefox{t: t, ctx: ctx}
	for lines := bufio.NewScanner(out); f.conn == nil; {
		if !lines.Scan() {
			t.Fatal("Firefox ended before it listened")
		}
		if _, url, ok := strings.Cut(lines.Text(), "WebDriver BiDi listening on "); ok {
			conn, _, err := websocket.Dial(ctx, url+"/session", nil)
			f.conn = fixture.Must(conn, err)(t)
		}
	}
	t.Cleanup(func() { _ = f.conn.CloseNow() })
	f.must("session.new", object{"capabilities": object{}})
	f.must("session.subscribe", object{"events": []string{"log.entryAdded"}})
	f.tab = f.must("browsingContext.getTree", object{}).Contexts[0].Context
	return f
}

type bidiResult struct {
	Contexts []struct{ Context string }
	Result   struct{ Value json.RawMessage }
}

// call returns a command's result. An error that the page logs meanwhile fails the test.
func (f *firefox) call(method string, params object) (bidiResult, error) {
	for err := wsjson.Write(f.ctx, f.conn, object{"id": 1, "method": method, "params": params}); ; {
		var m struct {
			Type, Message string
			Result        bidiResult
			Params        struct{ Level, Text string }
		}
		if err != nil || wsjson.Read(f.ctx, f.conn, &m) != nil {
			f.t.Fatalf("%s %v got no answer", method, params)
		}
		switch {
		case m.Type == "error":
			return m.Result, fmt.Errorf("%s: %s", method, m.Message)
		case m.Type == "success":
			return m.Result, nil
		case m.Params.Level == "error":
			f.t.Errorf("the page logged: %s", m.Params.Text)
		}
	}
}

func (f *firefox) must(method string, params object) bidiResult {
	f.t.Helper()
	return fixture.Must(f.call(method, params))(f.t)
}

// until returns an expression's value once it has a true one. It may throw until then, and the page may be replaced.
func (f *firefox) until(expression string) (value string) {
	for value == "" {
		r, _ := f.call("script.evaluate", object{
			"expression": `new Promise(requestAnimationFrame).then(async () => String((await (` + expression + `)) || ""))`,
			"target":     object{"context": f.tab}, "awaitPromise": true,
		})
		_ = json.Unmarshal(r.Result.Value, &value) // an exception has none
	}
	return value
}

func (f *firefox) reads(selector, text string) {
	f.until(fmt.Sprintf(`((e) => e.checkVisibility() && e.textContent.includes(%q))(document.querySelector(%q))`, text, selector))
}

func (f *firefox) act(kind string, actions ...object) {
	f.must("input.performActions", object{"context": f.tab, "actions": []object{{"type": kind, "id": kind, "actions": actions}}})
}

// click takes an expression for a pixel.
func (f *firefox) click(button int, at string) {
	var x, y int
	fixture.Must(fmt.Sscan(f.until(`(({x, y}) => Math.round(x) + " " + Math.round(y))(`+at+`)`), &x, &y))(f.t)
	f.act("pointer", object{"type": "pointerMove", "x": x, "y": y}, object{"type": "pointerDown", "button": button}, object{"type": "pointerUp", "button": button})
}

func (f *firefox) push(selector string) {
	f.reads(selector, "")
	f.click(0, fmt.Sprintf(`((e) => (e.scrollIntoView({block: "nearest"}), ((r) => ({x: r.x + r.width / 2, y: r.y + r.height / 2}))(e.getBoundingClientRect())))(document.querySelector(%q))`, selector))
}

// press holds keys down together.
func (f *firefox) press(keys string) {
	var down, up []object
	for _, key := range keys {
		down, up = append(down, object{"type": "keyDown", "value": string(key)}), append(up, object{"type": "keyUp", "value": string(key)})
	}
	f.act("key", append(down, up...)...)
}

func TestAGameInFirefox(t *testing.T) {
	const control, escape = "\uE009", "\uE00C"
	p := launch(t, build(t), "menu")
	f := newFirefox(t)
	f.must("browsingContext.navigate", object{"context": f.tab, "url": p.says(address), "wait": "complete"})
	f.push("#play")
	f.until(`document.getElementById("splash").hidden && ` + modules + `.then(() => game.status.step > 0)`)

	f.press(control + "a")
	f.reads("#squads", "fighter")
	f.press("g")
	f.click(2, `mapCamera.toScreen(game.world.planets[game.world.planets[place.planet].wormholes[0].to])`)
	f.reads("#notices", "ships set out")
	f.press("g")
	f.press("c")
	f.push(`#card [name="fighter"]`)
	f.reads("#card-queues", "fighter")

	f.press(escape)
	f.push("#resign")
	f.push(".question .warning")
	f.reads("#ending", "Defeat")
	f.push("#ending-leave")
	f.reads("#replays", "Player")
}
