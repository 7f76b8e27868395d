package protocol

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"
)

func TestALongRunCrossesALossyChannelWithFewRepeats(t *testing.T) {
	for seed := range uint64(20) {
		dice, ends := rand.New(rand.NewPCG(seed, 0)), [2]channel{newChannel(0, Version), newChannel(0, Version)}
		var written []byte
		sent, onTheWay := 0, map[Time][]func(){}
		for now := Time(0); now < 12*time.Second; now += time.Millisecond {
			if now < 10*time.Second && now%(100*time.Millisecond) == 0 {
				body := bytes.Repeat([]byte{byte(dice.Uint32())}, 1500+dice.IntN(2000))
				ends[0].write(0, body, now)
				written = frame(written, 0, body)
			}
			for _, arrive := range onTheWay[now] {
				arrive()
			}
			for i := range ends {
				if ends[i].next(now) > now {
					continue
				}
				ends[i].flush(now, func(datagram []byte) {
					if sent += len(datagram); len(datagram) > MaxDatagram {
						t.Fatalf("a datagram of %d bytes", len(datagram))
					}
					if at := now + 50*time.Millisecond; dice.IntN(100) >= 5 {
						onTheWay[at] = append(onTheWay[at], func() { _ = ends[1-i].receive(at, datagram[1:]) })
					}
				})
			}
		}
		if !bytes.Equal(ends[1].in, written) || sent > len(written)*14/10 {
			t.Errorf("seed %d: %d of %d bytes arrived, for %d sent", seed, len(ends[1].in), len(written), sent)
		}
	}
}

func TestAQuickChannelKeepsAnyNumberOfSmallPacketsBeyondAGap(t *testing.T) {
	dice, c := rand.New(rand.NewPCG(1, 0)), channel{quick: true}
	written := make([]byte, 4000)
	for i := range written {
		written[i] = byte(dice.Uint32())
	}
	for from := 20; from < len(written); from += 200 {
		for _, i := range dice.Perm(20) { // out of order, and overlapping
			at := min(from+10*i, len(written))
			c.take(packet{offset: int64(at), data: written[at:min(at+10+dice.IntN(30), len(written))]})
		}
	}
	if c.take(packet{data: written[:20]}); !bytes.Equal(c.in, written) {
		t.Errorf("%d of %d bytes arrived", len(c.in), len(written))
	}
}
