package link

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"errors"
	"fmt"
)

// ID is the fingerprint of a peer's public key.
type ID [16]byte

// NewKey makes a key for a new peer.
func NewKey() ed25519.PrivateKey {
	seed := make([]byte, ed25519.SeedSize)
	rand.Read(seed)
	return ed25519.NewKeyFromSeed(seed)
}

// IDOf returns the ID of the peer that holds key.
func IDOf(key ed25519.PrivateKey) ID {
	return fingerprint(ed25519.PublicKey(key[ed25519.SeedSize:]))
}

func fingerprint(key ed25519.PublicKey) ID {
	sum := sha256.Sum256(key)
	return ID(sum[:])
}

func (id ID) String() string { return hex.EncodeToString(id[:]) }

// derive makes a secret for one purpose from another secret.
func derive(secret []byte, purpose string) [sha256.Size]byte {
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(purpose))
	return [sha256.Size]byte(mac.Sum(nil))
}

// newTLS configures both sides of a handshake to prove that they hold a key.
// No authority vouches for keys: whoever dials pins the one it expects.
func newTLS(key ed25519.PrivateKey) (*tls.Config, error) {
	blank := &x509.Certificate{}
	certificate, err := x509.CreateCertificate(rand.Reader, blank, blank, key.Public(), key)
	if err != nil {
		return nil, fmt.Errorf("making a certificate: %w", err)
	}
	return &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}},
		// The name has no version, so that peers of different releases get
		// far enough to tell each other theirs.
		NextProtos: []string{"starstep"},
		ServerName: "starstep",
		MinVersion: tls.VersionTLS13,
		// Each side's first flight then fits one packet, which matters on a lossy link.
		CurvePreferences:       []tls.CurveID{tls.X25519},
		SessionTicketsDisabled: true,
		ClientAuth:             tls.RequireAnyClientCert,
		InsecureSkipVerify:     true,
		VerifyConnection: func(state tls.ConnectionState) error {
			_, err := peerOf(state)
			return err
		},
	}, nil
}

// pinned returns a configuration that accepts no peer but want.
func pinned(config *tls.Config, want ID) *tls.Config {
	config = config.Clone()
	config.VerifyConnection = func(state tls.ConnectionState) error {
		if got, err := peerOf(state); err != nil || got != want {
			return errors.New("the peer holds another key")
		}
		return nil
	}
	return config
}

func peerOf(state tls.ConnectionState) (ID, error) {
	if len(state.PeerCertificates) == 1 {
		if key, ok := state.PeerCertificates[0].PublicKey.(ed25519.PublicKey); ok {
			return fingerprint(key), nil
		}
	}
	return ID{}, errors.New("the peer has no Ed25519 key")
}
