package protocol

import (
	"slices"

	"github.com/starstep-engine/starstep/rng"
)

// Lie has the node say something that it should not, to any peer that it knows of. It is how the soak
// gets a dishonest peer. Every message is well formed, and most are close enough to the truth to tempt.
func (n *Node) Lie(now Time, dice *rng.Quality) {
	n.clock.advance(now)
	if n.rep.log == nil {
		return
	}
	f := forger{n, dice, n.rep.log.head}
	victim := f.below(len(f.members))
	l := n.net.to(f.members[victim].key)
	if l == nil && victim != n.rep.self.id {
		n.dir.dial(f.members[victim].key, 0)
	}
	if l == nil || !l.settled {
		n.net.send(l, &hello{}, 0)
		return
	}
	messages := f.messages(victim)
	if f.below(3) == 0 {
		messages = messages[:3] // the whole of a false host's part
	} else {
		messages = messages[f.below(len(messages)):][:1]
	}
	for _, message := range messages {
		kind, body := messageKinds.of(message), encodeIn(l.version, nil, message)
		if bent := slices.Clone(body); len(bent) > 0 && f.below(3) == 0 {
			bent[f.below(len(bent))] = byte(f.below(1 << f.below(9)))
			if _, err := messageKinds.decode(l.version, kind, bent); err == nil {
				body = bent
			}
		}
		l.write(kind, body, n.clock.now)
	}
}

// A forger makes up messages from what a node knows.
type forger struct {
	node *Node
	dice *rng.Quality
	*table
}

func (f forger) below(n int) int { return int(rng.Below(f.dice, uint32(n))) }

func pick[T any](f forger, choices ...T) T { return choices[f.below(len(choices))] }

// messages returns one of each kind. The first three claim the match, admit the victim and command its seat.
func (f forger) messages(victim int) []codable {
	rep := &f.node.rep
	self, log := rep.self, rep.log
	term := pick(f, rep.term, nextTerm(rep.term, self.id), nextTerm(rep.term, self.id), rep.term+maxLeap, maxCount)
	order := encodeChange(&batch{commandStream, []slice{{victim, frame(nil, itemCommand, []byte("forgery!"))}}})
	coup := &takeover{id: self.id, term: term, fork: pick(f, 0, 0, self.matchID(term)), duel: f.below(2) == 0}
	history, claimed := log.catchUp(position{}), f.clone()
	for _, c := range []change{coup, pick[change](f,
		&readiness{victim}, &admission{id: victim, key: Key{1}}, &removal{id: victim, kicked: true}, &milestone{ended: true},
		&speedChange{MaxSpeed}, &verdict{step: f.step, ballots: []ballot{{victim, 1}}},
	)}[:1+f.below(2)] {
		if claimed.apply(c, new(outcome)) {
			history.turns = append(history.turns, encodeChange(c))
		}
	}
	info, here := hostInfo{lineage: claimed.lineage, term: term}, Peer{pick(f, self.Key, f.members[f.host].key), []byte("here")}
	item := frame(nil, byte(f.below(int(itemKinds))), pick(f, nil, []byte{0}, []byte{byte(victim), 1}, (&Findings{Step: f.step}).abridged()))
	return []codable{
		&info, &welcome{info, history}, &nextTurn{0, pick(f, order, order, encodeChange(coup))},
		&hello{rep.match, term, true, f.below(2) == 0}, &redirect{here},
		&voteRequest{rep.match, term, pick(f, position{}, claimed.last())}, &vote{term, claimed.last(), history},
		&joinRequest{game: f.node.game.Name, rules: f.node.game.Rules, applicant: self.applicant(), last: claimed.last(), hasGame: true},
		&dismissal{cause(f.below(int(otherRules) + 1)), "lies"}, &goodbye{}, &noGame{},
		&manifest{f.index, 1, []pieceHash{{}}, []int{victim}}, &helpRequest{f.index, self.Key}, &pieceRequest{f.index, f.below(3)},
		&commitIndex{f.index + 1},
		&progress{pick(f, 0, f.index, maxCount), 1 << 30}, &streamData{f.below(streamCount), item},
		&hashRun{f.below(4), f.step, []uint64{1, 2}}, &contacts{[]Peer{here}}, &unreached{[]int{victim}},
		&health{stranded: true, successors: []int{self.id, MaxMembers - 1}}, &snapshotRequest{f.index, f.below(2) == 0, f.step},
	}
}
