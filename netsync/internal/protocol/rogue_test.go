package protocol

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

// These tests put a scripted peer, which need not follow the rules, on one link of a real node.

type notebook struct {
	entries []lockstep.Entry
	steps   int64
}

func (g *notebook) Seats() int                { return 3 }
func (g *notebook) Describe(v *state.Visitor) { state.Int(v, "steps", &g.steps) }
func (g *notebook) Step(entries []lockstep.Entry) {
	g.steps, g.entries = g.steps+1, append(g.entries, entries...)
}

func notebookConfig(key byte) Config {
	return Config{Self: Peer{Key: Key{key}}, Game: lockstep.Definition{
		Name: "notebook", Rules: 1, New: func(int, []byte) (lockstep.Game, error) { return new(notebook), nil },
	}}
}

type rogue struct {
	channel
	now   Time
	node  *Node
	sim   *Sim
	heard []codable
	raw   []byte // all that the node has said
}

const rogueLink = 1

// rogueGuest returns a rogue that plays seat 1 of a running match.
func rogueGuest(t testing.TB) *rogue {
	cfg := notebookConfig(1)
	node, sim, err := Host(0, cfg, Plan{Identity: cfg.Game.Identity(nil), Players: 2})
	if err != nil {
		t.Fatal(err)
	}
	r := &rogue{channel: newChannel(0, Version), node: node, sim: sim}
	node.LinkUp(0, rogueLink, Key{2})
	r.say(&joinRequest{game: "notebook", rules: 1, applicant: applicant{name: "rogue\x1b\n"}}, &hashRun{1, 0, []uint64{0}})
	r.wait(200 * time.Millisecond)
	return r
}

// rogueHost returns a rogue that a joining node has asked for a place.
func rogueHost() *rogue {
	r := &rogue{channel: newChannel(0, Version)}
	r.node, r.sim = Join(0, notebookConfig(2), Directory{Peers: []Peer{{Key: Key{1}}}}, false)
	r.node.LinkUp(0, rogueLink, Key{1})
	r.say(&hostInfo{})
	r.wait(20 * time.Millisecond)
	return r
}

func framed(messages ...codable) (b []byte) {
	for _, m := range messages {
		b = frame(b, messageKinds.of(m), encode(nil, m))
	}
	return b
}

func (r *rogue) say(messages ...codable) { r.out = append(r.out, framed(messages...)...) }

func (r *rogue) wait(d time.Duration) {
	for end := r.now + d; r.now < end; r.now += 10 * time.Millisecond {
		r.flush(r.now, func(datagram []byte) { r.node.Datagram(r.now, rogueLink, datagram) })
		out := r.node.Poll(r.now)
		if out.Job != nil {
			r.node.Finish(r.now, r.sim.Do(out.Job))
		}
		for _, d := range out.Datagrams {
			_ = r.receive(r.now, d.Data[1:])
		}
		for kind, body, size, _ := unframe(r.in, maxLongMessage); size > 0; kind, body, size, _ = unframe(r.in, maxLongMessage) {
			message, _ := messageKinds.decode(Version, kind, body)
			r.heard, r.raw, r.in = append(r.heard, message), append(r.raw, r.in[:size]...), r.in[size:]
		}
	}
}

func (r *rogue) dismissal() string {
	for _, message := range r.heard {
		if d, ok := message.(*dismissal); ok {
			return d.reason
		}
	}
	return ""
}

func TestAGuestCommandsOnlyItsOwnSeat(t *testing.T) {
	r := rogueGuest(t)
	r.say(
		&streamData{commandStream, frame(frame(nil, itemHostCommand, []byte("mine")), itemCommand, []byte("move"))},
		&streamData{requestStream, frame(nil, itemCommand, []byte("sneak"))},
		&nextTurn{0, encodeChange(&batch{commandStream, []slice{{0, frame(nil, itemCommand, []byte("forged"))}}})},
		&contacts{[]Peer{{Key{9}, []byte("elsewhere")}}},
	)
	r.wait(time.Second)
	var got []string
	for _, e := range r.sim.game.(*notebook).entries {
		got = append(got, e.Kind.String()+" "+string(rune('0'+e.Seat))+" "+string(e.Data))
	}
	if want := []string{"join 0 Player", "join 1 rogue\ufffd", "vacant 2 ", "command 1 move"}; !slices.Equal(got, want) {
		t.Errorf("the game was told %q, want %q", got, want)
	}
	if _, known := r.node.dir.contacts[Key{9}]; known {
		t.Error("a guest set another's address")
	}
}

func TestAGuestPastALimitIsDroppedWithTheReason(t *testing.T) {
	full := make([]byte, streamWindow)
	for reason, offend := range map[string]func(r *rogue){
		"a command of over 65536 bytes": func(r *rogue) {
			r.say(&streamData{commandStream, frame(nil, itemCommand, make([]byte, maxItem+1))[:100]})
		},
		"4096 bytes of commands ahead": func(r *rogue) {
			r.say(&streamData{commandStream, full}, &streamData{commandStream, full})
		},
		"a message of over 8192 bytes": func(r *rogue) { r.write(0, make([]byte, maxMessage+1), 0) },
		"50 requests a second":         func(r *rogue) { r.say(slices.Repeat([]codable{&hello{}}, 51)...) },
		"4000 datagrams a second": func(r *rogue) {
			for range maxDatagramRate + 1 {
				r.flush(r.now, func(datagram []byte) { r.node.Datagram(r.now, rogueLink, datagram) })
			}
		},
		"malformed": func(r *rogue) { r.say(&progress{index: 1 << 40}) },
	} {
		t.Run(reason, func(t *testing.T) {
			r := rogueGuest(t)
			offend(r)
			r.wait(3 * time.Second)
			if !strings.Contains(r.dismissal(), reason) {
				t.Errorf("the guest was told %q", r.dismissal())
			}
			if s := r.node.Status(); s.Phase != Playing || s.Step < 30 || s.Members[1].Connected {
				t.Errorf("the host did not play on alone: %+v", s)
			}
		})
	}
}

func TestOnePeerGetsOnlyAFewLinks(t *testing.T) {
	r := rogueGuest(t)
	for id := range LinkID(100) {
		r.node.LinkUp(r.now, 2+id, Key{3})
	}
	if closed := len(r.node.Poll(r.now).Close); closed != 100-maxLinksPerKey {
		t.Errorf("%d links were closed", closed)
	}
}

func TestAHostThatBreaksTheProtocolEndsTheMatchWithAnError(t *testing.T) {
	r := rogueHost()
	r.out = append(r.out, rogueGuest(t).raw...)
	r.say(&nextTurn{0, encodeChange(&removal{id: 400})})
	r.wait(time.Second)
	if err := r.node.Err(); !errors.Is(err, ErrDropped) || !errors.Is(err, errMalformed) {
		t.Errorf("the error is %v", err)
	}
}

func TestABadSnapshotIsAnError(t *testing.T) {
	guest, r := rogueGuest(t), rogueHost()
	r.out = append(r.out, guest.raw...)
	r.wait(100 * time.Millisecond)
	bad := &savedGame{position: r.node.rep.log.head.last(), identity: guest.sim.identity, snapshot: []byte("junk")}
	r.node.Snapshot(r.now, rogueLink, encode(nil, bad))
	r.wait(3 * time.Second)
	if err := r.node.Err(); !errors.Is(err, state.ErrBadSnapshot) {
		t.Errorf("the error is %v", err)
	}
}

func TestLongFindingsAreAbridged(t *testing.T) {
	long := &Findings{Parts: []string{"planets/Aster"}, Differences: slices.Repeat([]state.Difference{{Path: "hull", A: "1", B: "2"}}, maxDifferences)}
	var short Findings
	b := long.abridged()
	if err := decode(b, &short); err != nil || len(b) > maxSharedFindings || !short.More || len(short.Parts) != 1 || len(short.Differences) < 1000 {
		t.Errorf("%d bytes with %d differences, error %v", len(b), len(short.Differences), err)
	}
}

func FuzzWhatAGuestSays(f *testing.F) {
	f.Add(framed(&streamData{requestStream, frame(nil, itemChat, []byte("hi"))}, &progress{3, 20}, &goodbye{}))
	f.Add(framed(&hashRun{1, 1, []uint64{7, 8}}, &snapshotRequest{0, true, 1}, &unreached{[]int{0}}))
	f.Add(framed(&streamData{requestStream, frame(nil, itemFindings, (&Findings{Parts: []string{"a"}}).abridged())}))
	f.Add(framed(&hello{term: 9999}, &voteRequest{}, &vote{}, &joinRequest{game: "notebook", rules: 1}, &contacts{[]Peer{{Key: Key{2}}}}))
	f.Fuzz(func(t *testing.T, said []byte) {
		r := rogueGuest(t)
		r.out = append(r.out, said...)
		r.wait(400 * time.Millisecond)
		if r.node.exit.ended {
			t.Errorf("the guest ended the host's match: %v", r.node.Err())
		}
	})
}

func FuzzWhatAHostSays(f *testing.F) {
	guest := rogueGuest(f)
	guest.say(&hashRun{1, 1, []uint64{7}})
	guest.wait(200 * time.Millisecond)
	f.Add(guest.raw, guest.sim.pack(guest.node.rep.log.head.last(), &snapshotRequest{desynced: true, step: 1}))
	f.Add(framed(&redirect{Peer{Key: Key{3}}}, &dismissal{otherRules, "no"}), []byte{})
	f.Fuzz(func(t *testing.T, said, snapshot []byte) {
		r := rogueHost()
		r.out = append(r.out, said...)
		r.wait(50 * time.Millisecond)
		r.node.Snapshot(r.now, rogueLink, snapshot)
		r.wait(100 * time.Millisecond)
		for _, m := range r.node.Status().Members {
			if m.Name != Clean(m.Name, MaxName) {
				t.Errorf("the name %q is not plain text", m.Name)
			}
		}
		r.node.LinkDown(r.now, rogueLink) // so that it acts on what it was told
		r.wait(duelWait + 200*time.Millisecond)
	})
}

func FuzzChannel(f *testing.F) {
	f.Add(encode(nil, &packet{serial: 1, clock: 5, echo: 5, ack: 3, data: []byte("abc")}))
	f.Fuzz(func(t *testing.T, datagram []byte) {
		p := newChannel(0, Version)
		p.write(0, []byte("sent"), 0)
		p.flush(0, func([]byte) {})
		if p.receive(time.Millisecond, datagram) == nil && !bytes.HasSuffix(datagram, p.in) {
			t.Errorf("it read %q", p.in)
		}
		p.flush(time.Second, func([]byte) {})
	})
}

func TestAHostKeepsFewGamesForGuestsWhoAreGone(t *testing.T) {
	r := rogueGuest(t)
	r.node.play.size = 2 * pieceSize
	for key := range byte(20) {
		id, guest := LinkID(key)+10, newChannel(r.now, Version)
		r.node.LinkUp(r.now, id, Key{9, key})
		guest.out = framed(&joinRequest{game: "notebook", rules: 1, applicant: applicant{spectator: true}}, &snapshotRequest{})
		guest.flush(r.now, func(datagram []byte) { r.node.Datagram(r.now, id, datagram) })
		r.node.host.offerPieces()
		r.node.LinkDown(r.now, id)
	}
	if kept := len(r.node.play.shares); kept != maxSpareShares+1 {
		t.Errorf("it keeps %d", kept)
	}
}
