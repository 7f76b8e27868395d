package game

import (
	"sort"
	"time"

	"example.com/game/physics"
	"example.com/game/units"
)

type mover interface{ move(by int32) }

type car struct{ onCrash, onDraw func() }

func (*car) move(int32) { time.Sleep(1) } // want: a clock, reached from race.Step

func (*car) draw() { time.Sleep(1) }

// camera has a method of the same name, but is no mover.
type camera struct{}

func (camera) move(float64) {}

type wreck interface {
	error
	tow()
}

type crash struct{}

func (crash) tow() {}

func (crash) Error() string { panic(time.Now()) } // want: a clock

type glitch struct{}

func (glitch) Error() string { panic(time.Now()) }

type lap[T any] struct{}

func (lap[T]) count(T) { time.Sleep(1) } // want: a clock

type byTime []int

func (byTime) Len() int { return 0 }

func (byTime) Swap(_, _ int) {}

func (byTime) Less(_, _ int) bool { return time.Now().IsZero() } // want: a clock

func newCar() *car {
	c := &car{onDraw: func() { time.Sleep(1) }}
	c.onCrash = func() { time.Sleep(1) } // want: a clock
	return c
}

func starter() (start func()) {
	start = func() { time.Sleep(1) } // want: a clock
	return
}

var handlers = []func(){late}

func late() { time.Sleep(1) } // want: a clock

func (*race) dispatch(m mover) {
	m.move(1)
	newCar().onCrash()
	_ = wreck(crash{}).Error() + errSunk.Error()
	handlers[0]()
	starter()()
	sort.Sort(byTime{})
	var counter interface{ count(int) } = lap[int]{}
	counter.count(1)
}

func across() {
	units.Advance() // want: a float at example.com/game/physics/physics.go:7, reached from race.Step
	physics.Exact()
	physics.Tick(ticker{})
}

type ticker struct{}

func (ticker) Tick() { time.Sleep(1) } // want: a clock
