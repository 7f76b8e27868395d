package protocol_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
	"github.com/starstep-engine/starstep/netsync/internal/soak"
)

const (
	ms     = time.Millisecond
	second = time.Second
)

// A story is a match on a simulated network with a round trip of 100 ms. If it fails, it prints
// what every peer saw.
type story struct {
	*testing.T
	*soak.World
}

type peer = *soak.Peer

func newStory(t *testing.T) story {
	t.Parallel()
	s, log := story{t, soak.NewWorld(1)}, new(strings.Builder)
	s.Log = log
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("\n" + log.String())
		}
	})
	return s
}

func (s story) wait(d time.Duration) { s.World.Run(d) }

func (s story) host(seats int, plan protocol.Plan, options ...soak.Option) peer {
	s.Helper()
	p, err := s.Host("a", seats, plan, options...)
	s.ok(err)
	return p
}

// match has a host and its guests, named a, b, c and so on, play for three seconds. One more seat
// stays vacant.
func (s story) match(players int) []peer {
	s.Helper()
	return s.matchOf(protocol.Plan{Players: players}, nil)
}

func (s story) matchOf(plan protocol.Plan, options map[string]soak.Option) []peer {
	s.Helper()
	optionsOf := func(name string) []soak.Option {
		if option := options[name]; option != nil {
			return []soak.Option{option}
		}
		return nil
	}
	peers := []peer{s.host(plan.Players+1, plan, optionsOf("a")...)}
	for i := 1; i < plan.Players; i++ {
		name := string(rune('a' + i))
		if i >= 26 {
			name = fmt.Sprint("p", i)
		}
		peers = append(peers, s.Join(name, peers[0], false, optionsOf(name)...))
		s.wait(20 * ms)
	}
	s.wait(3 * second)
	return peers
}

func (s story) ok(err error) {
	s.Helper()
	s.is(err, nil)
}

// is checks an error, and that its text has the given words.
func (s story) is(err, want error, words ...string) {
	s.Helper()
	if !errors.Is(err, want) {
		s.Fatalf("the error is %v, want %v", err, want)
	}
	for _, word := range words {
		s.that(strings.Contains(err.Error(), word), "the error %q has %q", err, word)
	}
}

func (s story) that(holds bool, format string, args ...any) {
	s.Helper()
	if !holds {
		s.Fatalf("at %v it is not so that "+format, append([]any{s.Now}, args...)...)
	}
}

func (s story) within(limit time.Duration, what string, done func() bool) {
	s.Helper()
	s.that(s.RunUntil(limit, done), "within %v %s", limit, what)
}

func (s story) phase(want protocol.Phase, peers ...peer) {
	s.Helper()
	for _, p := range peers {
		s.that(status(p).Phase == want, "%s is %s: it is %s", p.Name, want, status(p).Phase)
	}
}

// finish ends the match from its host, and checks that the peers end on one step and hash.
func (s story) finish(peers ...peer) {
	s.Helper()
	s.wait(second)
	s.ok(s.hostOf(peers...).Node.HostCommand(s.Now, nil))
	s.endAlike(peers...)
}

func (s story) endAlike(peers ...peer) {
	s.Helper()
	s.within(time.Minute, "the match ends", func() bool { return !slices.ContainsFunc(peers, func(p peer) bool { return p.Alive }) })
	for _, p := range peers {
		s.ok(p.Node.Err())
		got, want := status(p), status(peers[0])
		s.that(got.Step == want.Step && got.Hash == want.Hash && got.Match == want.Match, "%s ends as %s does", p.Name, peers[0].Name)
		s.that(!p.Record.Broken && p.Record.Last == got.Step, "the record of %s is whole", p.Name)
	}
}

func (s story) hostOf(peers ...peer) peer {
	s.Helper()
	hosts := slices.DeleteFunc(slices.Clone(peers), func(p peer) bool { return !status(p).Hosting })
	s.that(len(hosts) == 1, "there is one host: there are %d", len(hosts))
	return hosts[0]
}

// ranOnce checks that each of a sender's commands is in a game once, in order.
func (s story) ranOnce(sender, in peer) {
	s.Helper()
	ran := 0
	for _, told := range in.Game().Journal() {
		if told.Kind == lockstep.Command && told.Tag>>32 == sender.Tag(0)>>32 {
			ran++
			s.that(told.Tag == sender.Tag(ran) && told.Seat == status(sender).Seat, "command %d of %s ran in its place", ran, sender.Name)
		}
	}
	s.that(ran == sender.Given, "all %d commands of %s ran: %d did", sender.Given, sender.Name, ran)
}

// busy has each peer give about three commands a second for a time.
func (s story) busy(d time.Duration, peers ...peer) {
	s.Helper()
	for end := s.Now + d; s.Now < end; {
		for _, p := range peers {
			s.ok(p.Command(24))
			s.wait(317 * ms / time.Duration(len(peers)))
		}
	}
}

func status(p peer) protocol.Status { return p.Node.Status() }

func member(p peer, name string) protocol.Member {
	for _, m := range status(p).Members {
		if m.Name == name {
			return m
		}
	}
	return protocol.Member{}
}

// seating returns what a peer's game was told of one seat, as in "join leave join".
func seating(p peer, seat int) string {
	var kinds []string
	for _, told := range p.Game().Journal() {
		if told.Seat == seat && told.Kind != lockstep.Command && told.Kind != lockstep.HostCommand {
			kinds = append(kinds, told.Kind.String())
		}
	}
	return strings.Join(kinds, " ")
}

func marks(p peer) string {
	var kinds []string
	for _, mark := range p.Record.Marks {
		if mark.Kind != lockstep.MarkSeat {
			kinds = append(kinds, mark.Kind.String())
		}
	}
	return strings.Join(kinds, ", ")
}

// delays returns the delays of a peer's commands, the shortest first.
func delays(p peer) (delays []time.Duration) {
	for _, e := range p.Saw(protocol.CommandRan) {
		delays = append(delays, e.Delay)
	}
	slices.Sort(delays)
	return delays
}

// stepsIn returns how many steps a peer runs in a time.
func (s story) stepsIn(d time.Duration, p peer) int64 {
	before := status(p).Step
	s.wait(d)
	return status(p).Step - before
}

var identity = soak.Definition().Identity([]byte{2})

func config(name string) protocol.Config {
	return protocol.Config{Game: soak.Definition(), Self: protocol.Peer{Key: protocol.Key{1}}, Name: name}
}
