package protocol

// A voterSet is the peers who decide which side of a split owns the match.
type voterSet struct {
	list []voter
	host Key
}

// A voter needs its key as well as its id, since a seat can pass to another peer before the change
// is committed.
type voter struct {
	id  int
	key Key
}

// hasQuorum reports whether a side has more than half of the voters, or half and the host. Any two
// such sides have a peer in common.
func (s *voterSet) hasQuorum(onSide func(voter) bool) bool {
	weight := 0
	for _, v := range s.list {
		if onSide(v) {
			weight += 2
			if v.key == s.host {
				weight++
			}
		}
	}
	return weight > len(s.list)
}

func (t *table) deriveVoters() {
	t.voters, t.owners = &voterSet{host: t.members[t.host].key}, t.seatOwners()
	for i := range t.members {
		if t.members[i].votes() {
			t.voters.list = append(t.voters.list, voter{i, t.members[i].key})
		}
	}
}
