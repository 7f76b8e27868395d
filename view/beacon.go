package view

import "sync"

// beacon wakes any number of waiters when something has changed. The zero value is ready.
type beacon struct {
	mu   sync.Mutex
	wake chan struct{}
}

// next returns a channel that the next signal closes.
func (b *beacon) next() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.wake == nil {
		b.wake = make(chan struct{})
	}
	return b.wake
}

func (b *beacon) signal() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.wake != nil {
		close(b.wake)
		b.wake = nil
	}
}
