// Package link connects peers over QUIC, through home routers if it has to.
// It knows nothing of matches.
//
// An [Endpoint] listens and dials on one UDP socket. A peer is known by its
// [ID], the fingerprint of its key, and found through its [Contact]. Three
// kinds of packet share the socket:
//
//   - Probes (probe.go, candidates.go) find the address of a peer that
//     answers first, tell the sender how it looks from outside, and open the
//     sender's router to replies. They are not authenticated: they only choose
//     where to start a handshake.
//   - QUIC between peers (dial.go, conn.go), in which both prove their keys.
//   - QUIC to a [Relay] (relay.go), whose datagrams carry introductions and,
//     for peers that no probe reaches, their QUIC packets (tunnel.go,
//     fragment.go).
package link
