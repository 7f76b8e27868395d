package protocol

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/starstep-engine/starstep/internal/frozen"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

// specimens has one of everything that crosses the wire, by the name that it has in release 1's
// record. Neighbouring fields differ, so that swapping two changes the bytes.
func specimens() map[string]codable {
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
	return map[string]codable{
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
		"no game":          &noGame{},
		"manifest":         &manifest{index: 400, size: 5, hashes: []pieceHash{{6, 7}}, helpers: []int{2, 1}},
		"help request":     &helpRequest{index: 400, key: peer.Key},
		"piece request":    &pieceRequest{index: 400, number: 5},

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
	}
}

func TestFrozenBytesOnTheWire(t *testing.T) {
	for version := 1; version <= Version; version++ {
		record := fmt.Sprintf("protocol-%d.txt", version)
		facts := wireFacts(t, version)
		// The newest version has no record until scripts/freeze has made one.
		if released, _ := filepath.Glob("../../../testdata/release-*/" + record); version < Version || released != nil || os.Getenv("STARSTEP_FREEZE_INTO") != "" {
			frozen.Keep(t, record, facts)
		}
	}
}

func wireFacts(t *testing.T, version int) (facts []string) {
	numbered := 0
	for name, specimen := range specimens() {
		wire := encodeIn(version, nil, specimen)
		read := reflect.New(reflect.TypeOf(specimen).Elem()).Interface().(codable)
		if err := decodeIn(version, wire, read); err != nil || !bytes.Equal(encodeIn(version, nil, read), wire) {
			t.Errorf("%s does not read back: %v", name, err)
		}
		if kind := messageKinds.of(specimen); int(kind) < len(messageKinds) {
			name, numbered = fmt.Sprintf("message %02d, %s", kind, name), numbered+1
		} else if c, ok := specimen.(change); ok {
			name, numbered = fmt.Sprintf("turn %d, %s", changeKinds.of(c), name), numbered+1
		}
		facts = append(facts, fmt.Sprintf("%s: [%x]", name, wire))
	}
	if kinds := len(messageKinds) + len(changeKinds); numbered != kinds {
		t.Errorf("%d of the %d kinds of message and turn have a specimen", numbered, kinds)
	}
	return facts
}
