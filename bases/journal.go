package bases

// Mark is how far a reader has got in the changes of one [Store]. The zero Mark has seen nothing.
type Mark struct{ next uint64 }

// journalLength is how many changes a reader can fall behind before it is told to look at every
// slot.
const journalLength = 128

// journal holds a store's latest changes. It is no part of the state, and it does not know its
// readers, so that having any cannot affect a step.
type journal struct {
	latest [journalLength]Index
	count  uint64
	end    Index // past every slot that has ever been in use
}

func (j *journal) note(i Index) {
	j.latest[j.count%journalLength] = i
	j.count++
	j.end = max(j.end, i+1)
}

// forget puts every reader too far behind.
func (j *journal) forget(end Index) {
	j.count += journalLength + 1
	j.end = max(j.end, end)
}

func (j *journal) replay(since Mark, announce func(Index)) Mark {
	// A mark is the count plus one, which keeps the zero Mark apart.
	if seen := since.next - 1; since.next != 0 && j.count-seen <= journalLength {
		for ; seen < j.count; seen++ {
			announce(j.latest[seen%journalLength])
		}
	} else {
		for i := range j.end {
			announce(i)
		}
	}
	return Mark{j.count + 1}
}
