package browser

import (
	"bytes"
	"context"
	"encoding/hex"
	"flag"
	"fmt"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/starstep-engine/starstep/view"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// browser is a page in headless Chromium, worked by mouse and keys. Its scripts only look, and point the camera.
type browser struct {
	t   testing.TB
	ctx context.Context

	mayFail atomic.Bool
}

// density is the device pixels to a CSS pixel. Few of them keep software WebGL quick.
const density = 0.5

// pixel is a place in the window.
type pixel struct{ X, Y float64 }

// modules puts what the page's modules export in reach of a test's expressions.
const modules = `Promise.all(["game", "effects", "fleet", "markers", "place", "selection", "wire", "wormholes", "input/orders", "input/pending", "input/tool"]
	.map((name) => import("./js/" + name + ".js"))).then((all) => void Object.assign(window, ...all))`

// browse opens a server's page.
func browse(t testing.TB, s *view.Server) *browser {
	b := newBrowser(t)
	b.visit(s.URL())
	return b
}

// newBrowser fails the test at anything that a page logs as an error. Chromedp turns the sandbox off only for root.
func newBrowser(t testing.TB) *browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(fixture.Must(exec.LookPath("chromium"))(t)),
		chromedp.Flag("enable-unsafe-swiftshader", true), // WebGL with no GPU
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
	)
	ctx, quit := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := &browser{t: t, ctx: ctx}
	console, logged := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(logged)
		for m, err := range console {
			// The test's processes are ended before its browsers, which may be loading something.
			if err == nil && t.Context().Err() == nil && (m.IsException() || m.Type == chromedp.ConsoleError && !b.mayFail.Load()) {
				t.Errorf("the page logged: %v", m)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		quit()
		<-logged
	})
	b.do(chromedp.EmulateViewport(900, 600, chromedp.EmulateScale(density)))
	return b
}

// expectErrors is for when the server is to go. An exception still fails the test.
func (b *browser) expectErrors() { b.mayFail.Store(true) }

func (b *browser) visit(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate(address))
	b.loaded()
}

func (b *browser) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.loaded()
}

// arrives returns once the tab has a page that shows an element. A script that is running when the page is replaced fails.
func (b *browser) arrives(selector string) {
	b.t.Helper()
	shown := chromedp.Evaluate[bool](fmt.Sprintf(`document.readyState === "complete" && document.querySelector(%q).checkVisibility()`, selector))
	for began := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		if ok, err := chromedp.Run(b.ctx, shown); ok {
			return
		} else if time.Since(began) > fixture.Timeout {
			b.t.Fatalf("no page with %s came: %v", selector, err)
		}
	}
}

func (b *browser) loaded() {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](modules, chromedp.EvalAwaitPromise))
	b.until(`fleet.clock >= 0 && document.getElementById("where").textContent`)
}

func (b *browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, fixture.Timeout)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func value[T any](b *browser, expression string, args ...any) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, fixture.Timeout)
	defer cancel()
	expression = fmt.Sprintf(expression, args...)
	v, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		shown, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.body.innerText.replace(/\s+/g, " ")`))
		b.t.Fatalf("%s: %v\nThe page shows: %s", expression, err, shown)
	}
	return v
}

// until returns at the first picture after which a condition holds.
func (b *browser) until(condition string, args ...any) {
	b.t.Helper()
	value[bool](b, `(async () => { while (!(%s)) await new Promise(requestAnimationFrame); return true })()`, fmt.Sprintf(condition, args...))
}

// reads returns once an element that is shown holds a text.
func (b *browser) reads(selector, text string) {
	b.t.Helper()
	b.until(`[...document.querySelectorAll(%q)].some((e) => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

// drawn holds once the map has been drawn after it was opened, or the planet after it was closed.
const drawn = `place.onMap === document.body.classList.contains("on-map")`

// onPlanet returns where a place on the planet is drawn.
func (b *browser) onPlanet(x, y int) pixel {
	b.until(drawn)
	return value[pixel](b, `(({x, y}) => ({X: x, Y: y}))(planetCamera.toScreen({x: %d, y: %d}))`, x, y)
}

func (b *browser) onMap(planet int) pixel {
	b.until(drawn)
	return value[pixel](b, `(({x, y}) => ({X: x, Y: y}))(mapCamera.toScreen(game.world.planets[%d]))`, planet)
}

// within returns the place a share of the way across an element, once that is shown.
func (b *browser) within(selector string, share float64) pixel {
	b.t.Helper()
	b.until(`document.querySelector(%q)?.checkVisibility()`, selector)
	return value[pixel](b, `document.querySelector(%[2]q).scrollIntoView({block: "nearest"}),
		((r) => ({X: r.x + %[1]v * r.width, Y: r.y + r.height / 2}))(document.querySelector(%[2]q).getBoundingClientRect())`, share, selector)
}

func (b *browser) click(at pixel, options ...chromedp.MouseOption) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(at.X, at.Y, options...))
}

func (b *browser) push(selector string) {
	b.t.Helper()
	b.click(b.within(selector, 0.5))
}

const (
	pressed  = input.DispatchMouseEventTypeMousePressed
	moved    = input.DispatchMouseEventTypeMouseMoved
	released = input.DispatchMouseEventTypeMouseReleased
)

// mouse sends one event. The buttons that are down after it are bits: 1 for the left, and 2 for the right.
func (b *browser) mouse(kind input.DispatchMouseEventType, at pixel, button input.MouseButton, down int64) {
	b.t.Helper()
	fixture.Must(chromedp.Call(b.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: kind, X: at.X, Y: at.Y, Button: button, Buttons: down, ClickCount: 1,
	}))(b.t)
}

// choose picks from a list, whose popup no click can reach.
func (b *browser) choose(selector, option string) {
	b.t.Helper()
	b.until(`document.querySelector(%q)?.checkVisibility()`, selector)
	value[bool](b, `((list) => { list.focus(); list.value = %q; return list.dispatchEvent(new Event("change", {bubbles: true})) })(document.querySelector(%q))`, option, selector)
}

// picture saves a screenshot, if the test is run with -artifacts.
func (b *browser) picture(name ...any) {
	if flag.Lookup("test.artifacts").Value.String() != "true" {
		return
	}
	if err := os.WriteFile(filepath.Join(b.t.ArtifactDir(), fmt.Sprint(name...)+".png"), b.screenshot(), 0o600); err != nil {
		b.t.Error(err)
	}
}

func (b *browser) screenshot() []byte {
	shot := fixture.Must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot()))(b.t)
	// Until Chromium has drawn again, it scales a click as it did the screenshot.
	value[float64](b, `new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))`)
	return shot
}

// agree says yes to a question.
func (b *browser) agree() {
	b.t.Helper()
	b.push(".question .warning")
}

func (b *browser) drag(from, to pixel) {
	b.t.Helper()
	b.do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y, 3))
}

func (b *browser) keys(keys string, options ...chromedp.KeyOption) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys, options...))
}

func (b *browser) selectWarships() {
	b.t.Helper()
	b.keys("a", chromedp.KeyModifiers(chromedp.ModifierCtrl))
}

// shows reports whether a screenshot has a colour, more or less, within some pixels of a place.
func (b *browser) shows(colour string, at pixel, reach int) bool {
	b.t.Helper()
	shot := fixture.Must(png.Decode(bytes.NewReader(b.screenshot())))(b.t)
	want := fixture.Must(hex.DecodeString(colour[1:]))(b.t)
	for y := int(at.Y) - reach; y <= int(at.Y)+reach; y++ {
		for x := int(at.X) - reach; x <= int(at.X)+reach; x++ {
			red, green, blue, _ := shot.At(int(float64(x)*density), int(float64(y)*density)).RGBA()
			off := 0.0
			for i, channel := range []uint32{red, green, blue} {
				off += math.Abs(float64(channel>>8) - float64(want[i]))
			}
			if off < 90 {
				return true
			}
		}
	}
	return false
}

// allowClipboard lets the test read back what the page has copied.
func (b *browser) allowClipboard() {
	b.t.Helper()
	fixture.Must(chromedp.Call(b.ctx, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
		Permission: &cdpbrowser.PermissionDescriptor{Name: "clipboard-read"}, Setting: cdpbrowser.PermissionSettingGranted,
	}))(b.t)
}
