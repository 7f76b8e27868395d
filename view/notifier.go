package view

import "sync"

// notifier wakes any number of waiters when something has changed. The zero value is ready.
type notifier struct {
	mu   sync.Mutex
	wake chan struct{}
}

// next returns a channel that the next signal closes.
func (n *notifier) next() <-chan struct{} {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.wake == nil {
		n.wake = make(chan struct{})
	}
	return n.wake
}

func (n *notifier) signal() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.wake != nil {
		close(n.wake)
		n.wake = nil
	}
}
