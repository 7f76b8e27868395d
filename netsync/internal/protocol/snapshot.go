package protocol

import (
	"cmp"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

const (
	fetchSilence = 30 * time.Second // a download that has not moved for this long is asked for again
	donorWait    = 3 * time.Second  // how long a host whose game is not in sync waits for a guest's
	serveGap     = 200 * time.Millisecond
	maxServeGap  = 30 * time.Second
)

// A savedGame is a game as one peer, the donor, sends it to another.
type savedGame struct {
	position position          // of the last turn that the game has had
	identity lockstep.Identity // its step time travels in the table, since these bytes are the same in every version
	step     int64
	hash     uint64
	snapshot []byte // empty if the game is fresh from its identity
	evidence evidence
}

func (g *savedGame) code(c *coder) {
	g.position.code(c)
	name := []byte(g.identity.Game)
	c.bytes(&name, MaxSnapshot)
	g.identity.Game = string(name)
	c.small(&g.identity.Rules)
	c.bytes(&g.identity.Setup, MaxSnapshot)
	c.count(&g.step)
	c.hash(&g.hash)
	g.evidence.code(c)
	c.bytes(&g.snapshot, MaxSnapshot)
}

// A fetch is a node's effort to get the match's game. Guests ask the host, and the host a guest.
type fetch struct {
	link     *link // who was asked
	index    int64 // for what
	movedAt  Time
	toldAt   Time       // when the host last heard that the download moves
	download *download  // if it comes in pieces
	saved    *savedGame // arrived, and waiting for the log to reach it
	loading  bool
	noneFrom Time // since when there has been nobody to ask, or 0
}

func (f *fetch) expects(id LinkID) bool {
	return f.saved == nil && (f.link.open() && f.link.id == id || f.download != nil && f.download.source(id) != nil)
}

// moved notes that bytes have arrived, and reports whether it is time to tell the host so.
func (f *fetch) moved(now Time) bool {
	if f.movedAt = now; now-f.toldAt < time.Second {
		return false
	}
	f.toldAt = now
	return true
}

func (f *fetch) receive(now Time, data []byte) error {
	saved := new(savedGame)
	err := decode(data, saved)
	if err == nil && saved.position.index >= f.index { // an older one answers an earlier request
		f.saved, f.movedAt = saved, now
	}
	return err
}

// giveUp notes that there is nobody to ask, and reports whether that has lasted too long.
func (f *fetch) giveUp(c *clock) bool {
	if f.noneFrom == 0 {
		*f = fetch{noneFrom: c.now}
		return false
	}
	return c.due(f.noneFrom + donorWait)
}

// tickFetch loads a game that has arrived, and reports whether a donor has to be asked for one.
// donorGood says that the peer who was asked last is still one to take a game from.
func (p *playback) tickFetch(log *turnLog, donorGood bool) (ask bool) {
	switch f := &p.fetch; {
	case f.loading:
	case f.saved == nil || f.saved.position.index > log.head.index:
		return !donorGood || p.clock.due(f.movedAt+fetchSilence)
	case !log.has(f.saved.position):
		*f = fetch{}
	case !p.busy:
		p.queueLoad(log)
	}
	return false
}

// fetchFrom returns the request to send to a donor, for a game that has had the turns up to index.
func (p *playback) fetchFrom(donor *link, index int64) *snapshotRequest {
	p.fetch = fetch{link: donor, index: index, movedAt: p.clock.now}
	if p.state == absent {
		p.cursor = index
	}
	return &snapshotRequest{index, p.state == outvoted, p.wrongFrom}
}

func (p *playback) queueLoad(log *turnLog) {
	job := loadJob{
		generation: p.own.generation, saved: p.fetch.saved, seats: log.head.seats,
		healing: p.state == outvoted, wrongFrom: p.wrongFrom,
	}
	job.saved.identity.StepTime = time.Duration(log.head.tempo)
	if job.healing {
		for _, t := range log.since(p.cursor)[:job.saved.position.index-p.cursor] {
			if t.stepped {
				job.missed = append(job.missed, t.entries)
			}
		}
	}
	p.fetch.loading = true
	p.queue(job)
}

// keepGame goes on with an outvoted game.
func (p *playback) keepGame() {
	p.fetch.loading = true
	p.queue(rebaseJob{p.own.generation})
}

// An upload is the state of one link's requests for snapshots. Repeated ones wait ever longer.
type upload struct {
	request *snapshotRequest // waiting for an answer, or nil
	served  int
	serveAt Time
	pieces  []pieceRequest // likewise waiting
}

func (u *upload) serve(now Time) {
	u.request, u.served, u.serveAt = nil, u.served+1, now+min(serveGap<<min(u.served, 8), maxServeGap)
}

// queueSave saves the game once for all who ask for the same, if any can be answered now.
func (p *playback) queueSave(t *table, links []*link) bool {
	var job saveJob
	for _, l := range links {
		u, r := &l.upload, l.upload.request
		if r == nil || !l.open() || p.state != inSync || r.index > p.cursor || !p.clock.due(u.serveAt) {
			continue
		}
		if job.links == nil {
			job = saveJob{generation: p.own.generation, at: t.at(p.cursor), request: *r}
		}
		if r.desynced == job.request.desynced && r.step == job.request.step {
			u.serve(p.clock.now)
			job.links = append(job.links, l.id)
		}
	}
	if job.links != nil {
		p.queue(job)
	}
	return job.links != nil
}

// onSave sends a saved game. If that game was found wrong meanwhile, the requests wait for the next.
func (p *playback) onSave(job saveJob, saved []byte, net *transport) {
	for _, id := range job.links {
		switch l := net.byID[id]; {
		case !l.open():
		case job.generation != p.own.generation:
			l.upload.request = cmp.Or(l.upload.request, &job.request)
		default:
			net.snapshots = append(net.snapshots, Transfer{id, saved})
		}
	}
}
