package browser

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/internal/linktest"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// meeting is a match that Ada hosts, on a network in memory.
type meeting struct {
	t       *testing.T
	net     *linktest.Network
	sockets map[string]*linktest.Socket
	host    *netsync.Match
}

func newMeeting(t *testing.T, scenario string, opts netsync.HostOptions) meeting {
	m := meeting{t: t, net: linktest.New(1), sockets: map[string]*linktest.Socket{}}
	opts.Options = m.options("Ada")
	m.host = m.keep(netsync.Host(t.Context(), fixture.Config.Definition(), fixture.Identity(t, scenario), opts))
	return m
}

func (m meeting) options(name string) netsync.Options {
	m.sockets[name] = m.net.Socket()
	return netsync.Options{Name: name, Socket: m.sockets[name], Dir: m.t.TempDir()}
}

func (m meeting) keep(match *netsync.Match, err error) *netsync.Match {
	m.must(err)
	m.t.Cleanup(func() { _ = match.Close() }) // some are kicked
	return match
}

func (m meeting) join(name string, spectate bool) *netsync.Match {
	return m.keep(netsync.Join(m.t.Context(), fixture.Config.Definition(), m.host.Status().Invite, netsync.JoinOptions{Options: m.options(name), Spectate: spectate}))
}

func (m meeting) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m meeting) send(by *netsync.Match, c galaxy.Command) {
	var data []byte
	fixture.Await(m.t, by, "it has the galaxy", func(g *galaxy.Galaxy) bool {
		data = fixture.Must(g.Encode(c))(m.t)
		return true
	})
	m.must(by.Send(data))
}

func TestPageKicksOneAfterAQuestion(t *testing.T) {
	m := newMeeting(t, "depot", netsync.HostOptions{})
	bo := m.join("Bo", false)
	m.join("Cy", true)
	guest := browse(t, play(t, bo, flagsView))
	guest.keys(kb.Escape)
	b := browse(t, play(t, m.host, flagsView))
	m.send(bo, &galaxy.Travel{Planet: fixture.Briar, Ships: galaxy.AllShips(), To: fixture.Aster})
	b.reads("#notices", "Aster is under attack.")

	b.keys(kb.Escape)
	b.reads("#menu-peers", "Cy")
	kick := b.within("#menu-peers button", 0.5)
	b.click(kick)
	b.click(b.within(".question .warning", 0.5), chromedp.ClickCount(2))
	b.reads(".question", "Kick Bo?")
	b.agree()
	b.reads("#menu-peers", "kicked")
	b.reads("#standings", "kicked")
	b.reads("#menu #notices", "Bo left: kicked")
	guest.reads("#ending", "kicked by the host")
	if value[bool](b, `game.status.paused || !game.status.peers.some((p) => p.name === "Cy" && p.connected)`) {
		t.Error("the menu paused a match, or Cy went too")
	}
}

func TestPageOfASpectator(t *testing.T) {
	m := newMeeting(t, "depot", netsync.HostOptions{})
	bo := m.join("Bo", false)
	b := browse(t, play(t, m.join("Cy", true), flagsView))
	b.allowClipboard()
	b.reads("#spectating", "spectator")
	b.keys(kb.Escape)
	copied := func(want string) {
		t.Helper()
		b.until(`document.getElementById("menu-invite").value === %q`, want)
		b.push("#menu-invite-copy")
		b.until(`await navigator.clipboard.readText() === %q`, want)
	}
	copied(m.host.Status().Invite)
	m.must(m.host.Close())
	m.must(bo.Await(t.Context(), func(s netsync.Status) bool { return s.Hosting }))
	copied(bo.Status().Invite)
	b.keys(kb.Escape)

	m.net.Split(m.sockets["Cy"])
	b.reads("#banner", "cut off")
	if value[bool](b, `["pause-button", "fork"].some((id) => document.getElementById(id).checkVisibility())`) {
		t.Error("it has a button that can't work")
	}
	m.net.Heal()
	b.until(`game.status.phase === "playing" && !document.getElementById("pause-button").checkVisibility()`)
	b.until(`game.status.step > %d`, bo.Status().Step+2*galaxy.MaxBundle)
	m.send(bo, &galaxy.Resign{})
	b.reads("#ending", "Red resigned.")
}

func TestPageOfALongChat(t *testing.T) {
	m := newMeeting(t, "depot", netsync.HostOptions{})
	bo := m.join("Bo", false)
	for i := range 30 {
		m.must(bo.Chat(fmt.Sprint("line ", i)))
	}
	b := browse(t, play(t, m.host, flagsView))
	b.reads("#chat-log", "line 29")
	b.reload()
	const lowest = `((r) => [...document.querySelectorAll("#chat-log li")].findLast((li) => li.getBoundingClientRect().bottom < r.bottom + 1)?.textContent)(
		document.getElementById("chat-scroller").getBoundingClientRect())`
	b.until(lowest + ` === "Bo line 29"`)

	b.keys(kb.Enter)
	value[bool](b, `document.getElementById("chat-scroller").scrollTop = -100, true`)
	before := value[string](b, lowest)
	from, to := b.within("#chat-scroller", 0.05), b.within("#chat-scroller", 0.9)
	to.Y += 30
	b.mouse(pressed, from, input.MouseButtonLeft, 1)
	b.mouse(moved, to, input.MouseButtonLeft, 1)
	b.mouse(released, to, input.MouseButtonLeft, 0)
	m.must(bo.Chat("one more"))
	b.reads("#chat-log", "one more")
	if after := value[string](b, lowest); after != before || !value[bool](b, `getSelection().toString().includes("line")`) {
		t.Errorf("the log went from %q to %q, or lost its selection", before, after)
	}

	long := strings.Repeat("銀河", 85)
	b.push("#chat-line")
	value[bool](b, `((line) => { line.value = %q; return line.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", keyCode: 229})) })(document.activeElement)`, long)
	if got := value[string](b, `document.activeElement.value`); got != long {
		t.Errorf("the Enter that confirms composed text left %q", got)
	}
	b.keys(kb.Enter)
	b.until(`document.getElementById("chat-log").textContent.replaceAll("Ada ", "").endsWith(%q)`, long)
}

func TestPagesOnALossyLink(t *testing.T) {
	m := newMeeting(t, "depot", netsync.HostOptions{})
	m.net.Set(linktest.Conditions{Delay: lockstep.StepTime, Jitter: 20 * time.Millisecond, Loss: 0.1})
	guest, host := browse(t, play(t, m.join("Bo", false), flagsView)), browse(t, play(t, m.host, flagsView))
	guest.until(`game.status.phase === "playing" && game.status.peers[1].ping > 150`)
	guest.selectWarships()
	guest.keys("g")

	// The order is given as the link fails. It stays pending, and runs once when the link is back.
	m.must(m.host.Pause(true))
	guest.reads("#banner", "Paused")
	guest.click(guest.onMap(fixture.Aster), chromedp.ButtonRight)
	guest.reads("#pending", "travel to Aster")
	m.net.Split(m.sockets["Bo"])
	guest.reads("#banner", "not answering")
	guest.click(guest.onMap(fixture.Crux), chromedp.ButtonRight)
	guest.reads("#notices", "No orders can be given")
	guest.reads("#pending", "travel to Aster")
	host.reads("#standings", "away")

	m.net.Heal()
	guest.until(`game.status.phase === "playing" && !game.status.hosting && game.status.peers.every((p) => p.connected)`)
	m.must(m.host.Pause(false))
	host.reads("#notices", "Aster is under attack.")
	guest.until(`!game.status.pending.length`)
	guest.reads("#plans", "1 ship at Aster")
}
