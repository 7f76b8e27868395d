package view

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/coder/websocket"

	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// client speaks to a server as the page does, and keeps the latest of all that it is sent.
type client struct {
	t       testing.TB
	ctx     context.Context
	conn    *websocket.Conn
	world   *world
	status  *status
	tables  map[table][]int32
	events  []event
	notices []notice
	refused []string
}

func dial(t testing.TB, s *Server) *client {
	ctx, cancel := context.WithTimeout(t.Context(), fixture.Timeout)
	t.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, s.URL()+"socket", nil) //nolint:bodyclose // the library closes it
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	return &client{t: t, ctx: ctx, conn: conn, tables: map[table][]int32{}}
}

func (c *client) ask(format string, args ...any) {
	c.t.Helper()
	if err := c.conn.Write(c.ctx, websocket.MessageText, fmt.Appendf(nil, format, args...)); err != nil {
		c.t.Fatal(err)
	}
}

func (c *client) look(planet int, x, y, reach int) {
	c.ask(`{"verb":"look","look":{"planet":%d,"at":[%d,%d],"reach":%d,"seat":-1}}`, planet, x, y, reach)
}

// receive takes one message, and reports whether it ends a frame.
func (c *client) receive() bool {
	c.t.Helper()
	kind, data, err := c.conn.Read(c.ctx)
	if err != nil {
		c.t.Fatal(err)
	}
	if kind == websocket.MessageBinary {
		words := make([]int32, len(data)/4)
		fixture.Must(binary.Decode(data, binary.LittleEndian, words))(c.t)
		for ; len(words) > 0; words = words[2+words[1]:] {
			c.tables[table(words[0])] = words[2 : 2+words[1]]
		}
		return false
	}
	var m message
	if err := json.Unmarshal(data, &m); err != nil {
		c.t.Fatal(err)
	}
	switch {
	case m.World != nil:
		c.world = m.World
	case m.Status != nil:
		c.status, c.events = m.Status, append(c.events, m.Status.Events...)
		c.notices = append(c.notices, m.Status.Notices...)
	default:
		c.refused = append(c.refused, m.Refused)
	}
	return m.Status != nil
}

// until asks for frames until one passes a test.
func (c *client) until(holds func() bool) {
	c.t.Helper()
	for done := false; !done; done = holds() {
		c.ask(`{"verb":"next"}`)
		for ended := false; !ended; {
			ended = c.receive()
		}
	}
}

// refusal returns the answer to a request that must be refused.
func (c *client) refusal(request string) string {
	c.t.Helper()
	c.refused = nil
	for c.ask("%s", request); len(c.refused) == 0; {
		c.receive()
	}
	return c.refused[0]
}

func (c *client) rows(which table, width int) [][]int32 {
	return slices.Collect(slices.Chunk(c.tables[which], width))
}

func (c *client) ships() [][]int32 { return c.rows(shipsTable, len(shipRow{})) }
