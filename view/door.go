package view

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"time"
)

// door is an HTTP server on loopback, whose every route is behind a gate.
type door struct {
	gate   gate
	http   http.Server
	closed chan struct{}
}

func openDoor(routes http.Handler) (*door, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("serving the page: %w", err)
	}
	d := &door{gate: gate{host: listener.Addr().String(), token: rand.Text()}, closed: make(chan struct{})}
	d.http = http.Server{Handler: d.gate.guard(routes), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	go func() {
		defer close(d.closed)
		_ = d.http.Serve(listener) // it ends when it is closed
	}()
	return d, nil
}

func (d *door) url() string { return "http://" + d.gate.host + "/" + d.gate.token + "/" }

func (d *door) close() error {
	err := d.http.Close()
	<-d.closed
	return err
}
