package netsync

import (
	"context"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/protocol"
	"github.com/starstep-engine/starstep/netsync/internal/wording"
)

func (m *Match) now() protocol.Time { return time.Since(m.began) }

// input runs give under mu, and has the node polled afterwards.
func (m *Match) input(give func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	give()
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

func (m *Match) request(ask func() error) (err error) {
	m.input(func() { err = ask() })
	return err
}

// giveUp leaves the match for a reason that the node cannot know. The caller holds mu.
func (m *Match) giveUp(err error) {
	if m.failure() == nil {
		m.err = err
	}
	m.node.Quit()
}

// start sets the match running. All that can wait, for a link, the game or the disk, waits on a
// goroutine of its own and reports to the node through input.
func (m *Match) start() {
	var ctx context.Context
	ctx, m.stop = context.WithCancel(context.Background())
	m.running.Go(func() { m.simulate(ctx) })
	if m.endpoint != nil {
		m.running.Go(func() { m.accept(ctx) })
		m.running.Go(func() { m.watchPaths(ctx) })
	}
	go func() {
		m.drive(ctx)
		m.finish()
	}()
}

// drive polls the node after each input and whenever it asks, until it is done.
func (m *Match) drive(ctx context.Context) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-m.wake:
		case <-timer.C:
		case <-ctx.Done():
			return
		}
		m.mu.Lock()
		out := m.node.Poll(m.now())
		m.carryOut(ctx, out)
		m.mu.Unlock()
		if out.Done {
			return
		}
		timer.Reset(out.Wake - m.now())
	}
}

// carryOut does, or starts, the work of one poll. The caller holds mu.
func (m *Match) carryOut(ctx context.Context, out protocol.Output) {
	for _, datagram := range out.Datagrams {
		if c := m.connections[datagram.Link]; c != nil {
			c.Send(datagram.Data)
		}
	}
	if out.Job != nil {
		m.jobs <- out.Job // there is room: the node has one job out at a time
	}
	for _, snapshot := range out.Snapshots {
		m.queueSnapshot(snapshot)
	}
	for _, peer := range out.Dial {
		m.running.Go(func() { m.dial(ctx, peer) })
	}
	for _, closure := range out.Close {
		m.hangUp(closure.Link, closure.Reason)
	}
	for _, event := range out.Events {
		m.handle(event)
	}
}

func (m *Match) handle(e protocol.Event) {
	if c := m.connections[e.Link]; c != nil && (e.Kind == protocol.Admitted || e.Kind == protocol.HostFound) {
		m.toHost = c
	}
	switch e.Kind {
	case protocol.Admitted:
		close(m.admitted)
		m.updateInvite()
		m.notify()
	case protocol.NewLineup:
		m.notify()
	case protocol.CommandRan:
		m.delays.Add(e.Delay)
	case protocol.NewDirectory:
		m.keepDirectory()
	case protocol.Desync:
		m.keepReport(e)
	case protocol.NewHost, protocol.Forked:
		m.updateInvite()
	case protocol.NoQuorum:
		if !isClosed(m.stranded) {
			close(m.stranded)
		}
	}
	if kind, shown := shownAs[e.Kind]; shown {
		m.tell(kind, e.Name, wording.Event(e))
	}
}

func (m *Match) finish() {
	m.input(m.saveDirectory)
	m.stop()
	m.release()

	m.mu.Lock()
	defer m.mu.Unlock()
	text := "The match has ended."
	if err := m.failure(); err != nil {
		text = protocol.Clean("The match failed: "+err.Error(), maxText)
	}
	m.tell(EventEnded, "", text)
	close(m.done)
}
