package protocol

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/rng"
)

func TestEveryMessageHasASenderAndAForgery(t *testing.T) {
	r := rogueGuest(t)
	forged := forger{r.node, new(rng.Quality), r.node.rep.log.head}.messages(0)
	for _, kind := range messageKinds {
		if sendersOf(reflect.New(kind.Elem()).Interface().(codable)) == 0 {
			t.Errorf("nobody may send a %v", kind)
		}
		if !slices.ContainsFunc(forged, func(m codable) bool { return reflect.TypeOf(m) == kind }) {
			t.Errorf("the soak's liar never sends a %v", kind)
		}
	}
}

// orphan returns a guest, with key 2, that has lost its host. The rogue on its link has the given
// key: 3 is a player's, 4 a spectator's, 5 a kicked player's and 6 a stranger's.
func orphan(key byte) (*rogue, *table) {
	t := &table{seats: 4, players: 4, speed: NormalSpeed, lineage: lineage{match: 7}, terms: []term{{number: MaxMembers}}}
	for _, k := range []byte{1, 2, 3, 5, 4} {
		t.members = append(t.members, member{key: Key{k}, present: k != 5, ready: k != 5, kicked: k == 5, spectator: k == 4})
	}
	t.deriveVoters()
	r := &rogue{channel: newChannel(0, Version)}
	r.node, r.sim = Join(0, notebookConfig(2), Directory{}, false)
	r.node.adopt(&catchUp{table: t.clone()})
	r.node.rep.self.id = 1
	r.node.LinkUp(0, rogueLink, Key{key})
	return r, t
}

// claim has the rogue say that it is the host of a term, and welcome the node to this table.
func (r *rogue) claim(t *table, key byte, number uint64) {
	if t.find(Key{key}) < 0 {
		t.members = append(t.members, member{key: Key{key}})
	}
	t.apply(&takeover{id: t.find(Key{key}), term: number}, nil)
	info := hostInfo{lineage: t.lineage, term: number}
	r.say(&info, &welcome{info, catchUp{table: t}})
	r.wait(100 * time.Millisecond)
}

func TestOnlyAPlayerIsFollowed(t *testing.T) {
	for who, key := range map[string]byte{"a player": 3, "a spectator": 4, "a kicked player": 5, "a stranger": 6} {
		r, table := orphan(key)
		r.say(&redirect{Peer{Key{key}, []byte("here")}}, &voteRequest{match: 7, term: 2 * MaxMembers})
		r.claim(table, key, 2*MaxMembers)
		if followed, promised := r.node.guest != nil, r.node.rep.term > MaxMembers; followed != (key == 3) || promised != followed {
			t.Errorf("%s was followed: %v, and promised: %v", who, followed, promised)
		}
	}
}

func TestAHostThatAPlayerNamesIsFollowed(t *testing.T) {
	r, table := orphan(6)
	r.node.LinkUp(0, 2, Key{3})
	player := newChannel(0, Version)
	player.out = framed(&redirect{Peer{Key: Key{6}}})
	player.flush(0, func(datagram []byte) { r.node.Datagram(0, 2, datagram) })
	if r.claim(table, 6, 2*MaxMembers); r.node.guest == nil {
		t.Error("it was not")
	}
}

func TestNobodyCanUseUpTheTerms(t *testing.T) {
	r, table := orphan(3)
	r.say(&hello{7, maxCount, true, false}, &voteRequest{match: 7, term: maxCount})
	if r.claim(table, 3, maxCount); r.node.rep.term != MaxMembers || r.node.guest != nil {
		t.Errorf("the guest is in term %d", r.node.rep.term)
	}
	r = rogueGuest(t)
	r.say(&hello{match: r.node.rep.match, term: maxCount})
	if r.wait(time.Second); r.node.host == nil {
		t.Error("the host stepped down")
	}
}

func TestAPeerThatMissedManyElectionsCatchesUp(t *testing.T) {
	r, table := orphan(3)
	for r.node.guest == nil && r.now < 5*time.Second {
		r.claim(table.clone(), 3, 3*maxLeap)
	}
	if r.node.guest == nil {
		t.Error("it never follows the host")
	}
}

func TestAWelcomeThatLeavesTheGuestOutChangesNothing(t *testing.T) {
	r, table := orphan(3)
	table.members[1].key = Key{9}
	r.claim(table, 3, 2*MaxMembers)
	if r.wait(5 * time.Second); r.node.guest != nil || r.node.rep.term != MaxMembers || r.node.Status().Seat != 1 {
		t.Errorf("%+v", r.node.Status())
	}

	r = rogueHost()
	table.members[2].key = Key{1}
	r.claim(table, 1, 3*MaxMembers)
	if r.wait(joinWait + time.Second); !errors.Is(r.node.Err(), errBadWelcome) {
		t.Errorf("a newcomer's error is %v", r.node.Err())
	}
}
