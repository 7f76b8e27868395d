package protocol

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/internal/frozen"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

// specimens has one of everything that crosses the wire in a version, by its name in the records, which
// never changes. Neighbouring fields differ, so that swapping two changes the bytes. For the same
// reason, any two flags of one byte differ in some specimen.
func specimens(version int) map[string]codable {
	at, line := position{term: 3, index: 400}, lineage{match: 0x1122, parent: 0x3344, forks: 2, duel: true}
	peer := Peer{Key: Key{1, 2, 3}, Contact: []byte("contact")}
	ada := applicant{name: "Ada", session: 0x5566, spectator: true, offsets: [streamCount]int64{7, 8}}
	turns := catchUp{committed: 9, turns: [][]byte{[]byte("turn")}, table: &table{
		index: 10, step: 11, lineage: line, started: true, terms: []term{{number: 12, first: 13, step: 14}},
		host: 0, seats: 1, players: 2, speed: 1500, lastStep: 15,
		members: []member{{
			key: peer.Key, name: "Ben", session: 0x7788, present: true, kicked: true, barred: "barred", told: lockstep.Join,
			streams: [streamCount]streamState{{offset: 16, partial: []byte("part")}, {offset: 17}}, strikes: 2, lastStrike: 18,
		}},
	}}
	all := map[string]codable{
		"hello":            &hello{match: 0x1122, term: 3, elector: true},
		"here":             &hostInfo{lineage: line, term: 3},
		"redirect":         &redirect{peer},
		"claim":            &voteRequest{match: 0x1122, term: 4, last: at},
		"vote":             &vote{term: 4, last: at, catchUp: catchUp{committed: 9}},
		"follow":           &joinRequest{game: "game", rules: 5, applicant: ada, contact: peer.Contact, last: at, hasGame: true, hashesFrom: 6},
		"welcome":          &welcome{hostInfo{lineage: line, term: 3}, turns},
		"dismissal":        &dismissal{cause: otherRules, reason: "reason"},
		"goodbye":          &goodbye{},
		"next turn":        &nextTurn{clock: 1000, encoded: []byte("turn")},
		"agreement":        &commitIndex{index: 400},
		"progress":         &progress{index: 400, behind: 5},
		"lane data":        &streamData{stream: requestStream, data: frame(nil, itemFindings, []byte("item"))},
		"trail":            &hashRun{generation: 2, first: 30, hashes: []uint64{0x99aa, 0xbbcc}},
		"contacts":         &contacts{peers: []Peer{peer}},
		"pulse":            &health{stranded: true, successors: []int{2, 1}, members: []memberHealth{{id: 1, pingMillis: 80, behind: 3, connected: true}}},
		"unreached":        &unreached{ids: []int{2, 4}},
		"snapshot request": &snapshotRequest{index: 400, desynced: true, step: 30},

		"batch":        &batch{stream: commandStream, slices: []slice{{from: 1, data: frame(nil, itemCommand, []byte("go"))}}},
		"admission":    &admission{id: 2, key: peer.Key, applicant: ada},
		"readiness":    &readiness{id: 2},
		"removal":      &removal{id: 2, reason: "reason", barred: true},
		"takeover":     &takeover{id: 2, term: 4, fork: 0x3344, duel: true},
		"speed change": &speedChange{speed: 1500},
		"milestone":    &milestone{started: true},
		"verdict":      &verdict{step: 30, hash: 0x99aa, ballots: []ballot{{id: 1, hash: 0xbbcc}}},

		"packet": &packet{serial: 200, sawLoss: true, clock: 300, echo: 301, ack: 20, offset: 21, held: []span{{22, 23}}, data: []byte("data")},
		"parcel": &savedGame{
			position: at, identity: lockstep.Identity{Game: "game", Rules: 5, Setup: []byte("setup")}, step: 30, hash: 0x99aa,
			snapshot: []byte("now"), evidence: evidence{outline: []part{{path: "path", hash: 0xbbcc}}, step: 29, snapshot: []byte("then")},
		},
		"findings": &Findings{
			Step: 29, ComparedStep: 30, More: true, Parts: []string{"part"}, Differences: []state.Difference{{Path: "path", A: "1", B: "2"}},
		},

		"permanent":      &milestone{permanent: true},
		"spectator":      &member{spectator: true, present: true},
		"ready member":   &member{ready: true},
		"loading":        &health{members: []memberHealth{{loading: true}}},
		"paused table":   &table{paused: true, speed: MinSpeed, terms: []term{{}}, members: []member{{resumed: true}}},
		"packet, no gap": &packet{sawLoss: true},
		"resigned":       &dismissal{cause: resigned},
		"farewell":       &dismissal{cause: farewell},
		"refused":        &dismissal{cause: refused},
		"dropped":        &dismissal{cause: dropped},
		"diverged":       &dismissal{cause: diverged},
		"other game":     &dismissal{cause: otherGame},
	}
	if version >= 2 {
		maps.Copy(all, specimensOfProtocol2())
	}
	return all
}

func specimensOfProtocol2() map[string]codable {
	former, quick := Key{4, 5, 6}, tempo(time.Second/30)
	self := local{Peer: Peer{Key: Key{1, 2, 3}}, former: []FormerKey{{Key: former, Seed: bytes.Repeat([]byte{7}, 32)}}}
	return map[string]codable{
		"no game":       &noGame{},
		"manifest":      &manifest{index: 400, size: pieceSize + 1, hashes: []pieceHash{hashPiece([]byte("piece")), {6, 7}}, helpers: []int{2, 1}},
		"full piece":    &manifest{size: pieceSize, hashes: []pieceHash{{}}},
		"help request":  &helpRequest{index: 400, key: self.Key},
		"piece request": &pieceRequest{index: 400, number: 5},

		"other step time":     &dismissal{cause: otherStepTime},
		"former keys":         &hostInfo{term: 3, former: []Key{former, self.Key}},
		"proof and step time": &joinRequest{hashesFrom: 6, proofs: self.prove([]Key{former}), tempo: quick},
		"table with a lineup and a step time": &table{
			seats: 2, speed: MinSpeed, terms: []term{{}}, members: []member{{lastStrike: 18, pauseSpent: 19, resumed: true, former: former}, {}},
			kicked: []Key{self.Key}, pauseBudget: 300, pauser: 1, tempo: quick,
			lineup: []Place{{id: 1, Opening: []byte("opening")}, {id: 0, Closed: true}},
		},
		"table with a manual start": &table{speed: MinSpeed, terms: []term{{}}, members: []member{{}}, manualStart: true},
		"parcel with a step time":   &savedGame{identity: lockstep.Identity{Game: "game", Rules: 5, StepTime: quick.stepTime()}},
	}
}

func TestFrozenBytesOnTheWire(t *testing.T) {
	for version := 1; version <= Version; version++ {
		record := fmt.Sprintf("protocol-%d.txt", version)
		facts := append(specimenFacts(t, version), datagramFact(version))
		if version >= 2 {
			facts = append(append(facts, itemFacts(t)...), pieceFact(t))
		}
		// The newest version has no record until scripts/freeze has made one.
		if released, _ := filepath.Glob("../../../testdata/release-*/" + record); version < Version || released != nil || os.Getenv("STARSTEP_FREEZE_INTO") != "" {
			frozen.Keep(t, record, facts)
		}
	}
}

func fact(name string, wire []byte) string { return fmt.Sprintf("%s: [%x]", name, wire) }

func specimenFacts(t *testing.T, version int) (facts []string) {
	numbered := map[reflect.Type]bool{}
	for name, specimen := range specimens(version) {
		wire, kind := encodeIn(version, nil, specimen), reflect.TypeOf(specimen)
		read := reflect.New(kind.Elem()).Interface().(codable)
		if err := decodeIn(version, wire, read); err != nil || !bytes.Equal(encodeIn(version, nil, read), wire) {
			t.Errorf("%s does not read back in protocol %d: %v", name, version, err)
		}
		if number := messageKinds.of(specimen); int(number) < len(messageKinds) {
			name, numbered[kind] = fmt.Sprintf("message %02d, %s", number, name), true
		} else if c, ok := specimen.(change); ok {
			name, numbered[kind] = fmt.Sprintf("turn %d, %s", changeKinds.of(c), name), true
		}
		facts = append(facts, fact(name, wire))
	}
	if kinds := len(messageKinds) + len(changeKinds); version == Version && len(numbered) != kinds {
		t.Errorf("%d of the %d kinds of message and turn have a specimen", len(numbered), kinds)
	}
	return facts
}

// datagramFact has what lies around a message: the version, the packet and the frame.
func datagramFact(version int) (line string) {
	c := channel{version: version, out: framed(&commitIndex{400})}
	c.flush(time.Second, func(datagram []byte) { line = fact("datagram", datagram) })
	return line
}

// itemFacts has every kind of item, with the body that a node gives it.
func itemFacts(t *testing.T) (facts []string) {
	cfg := notebookConfig(1)
	n, _, err := Host(0, cfg, Plan{Identity: cfg.Game.Identity(nil), Lineup: true})
	if err != nil {
		t.Fatal(err)
	}
	head, outbox, given := n.rep.log.head, &n.rep.self.outbox, map[byte]bool{}
	keep := func(name string, stream int, err error) {
		item := outbox[stream].data
		if err != nil || len(item) == 0 {
			t.Fatalf("there is no item for %s: %v", name, err)
		}
		facts, given[item[0]] = append(facts, fact(fmt.Sprintf("item in stream %d, %s", stream, name), item)), true
		outbox[stream].forget(maxCount)
	}
	meter := func() error {
		n.host.meterAt = 0
		n.host.meterPause()
		return nil
	}
	keep("command", commandStream, n.Command(0, []byte("go")))
	keep("host command", commandStream, n.HostCommand(0, []byte("go")))
	keep("chat", requestStream, n.Chat("hello"))
	keep("pause", requestStream, n.Pause(true))
	keep("resume", requestStream, n.Pause(false))
	keep("findings", requestStream, n.queue(requestStream, itemFindings, (&Findings{Step: 29}).abridged()))
	keep("pause refused", requestStream, n.queue(requestStream, itemPauseRefused, nil))
	keep("pause budget", requestStream, n.SetPauseBudget(5*time.Minute))
	keep("sit", requestStream, n.Sit(2))
	keep("close a seat", requestStream, n.CloseSeat(2, true))
	keep("open a seat", requestStream, n.CloseSeat(2, false))
	keep("opening", requestStream, n.SetOpening(2, []byte("opening")))
	head.paused, head.pauser = true, 1
	keep("pause second", requestStream, meter())
	head.pauseBudget = 0
	keep("pause spent", requestStream, meter())
	if kinds := int(itemKinds - itemCommand); len(given) != kinds {
		t.Errorf("%d of the %d kinds of item have a specimen", len(given), kinds)
	}
	return facts
}

// pieceFact has the second piece of a game, as a node serves it.
func pieceFact(t *testing.T) string {
	n := rogueGuest(t).node
	l := n.net.byID[rogueLink]
	n.play.shares = shares{{helpRequest: helpRequest{key: l.key}, saved: append(make([]byte, pieceSize), "piece"...)}}
	l.upload.pieces = []pieceRequest{{number: 1}}
	n.servePieces()
	return fact("piece", n.net.snapshots[0].Data)
}
