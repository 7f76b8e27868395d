package fixed_test

import (
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/rng"
)

// Games' replays rest on these bits, so they never change, even for a more accurate result.
// scripts/cross-check runs this on every target.
func TestGoldenBits(t *testing.T) {
	got := map[string]uint64{}
	add := func(name string, n int64) { got[name] = rng.Seed(got[name], uint64(n)) }
	for a := range fixed.Turn {
		add("Sin", int64(fixed.Sin(a)))
		add("Cos", int64(fixed.Cos(a)))
	}
	eachTriple(func(a, b, c int32) {
		p := fixed.Pos{X: fixed.Dist(a), Y: fixed.Dist(b)}
		scaled, turned := p.Scale(fixed.Fraction(c)), p.Rotate(fixed.Angle(c))
		add("MulDiv", int64(fixed.MulDiv(a, b, c)))
		add("Mul", int64(fixed.Mul(a, fixed.Fraction(b))))
		add("Div", int64(fixed.Div(a, fixed.Fraction(b))))
		add("Ratio", int64(fixed.Ratio(a, b)))
		add("Degrees", int64(fixed.Degrees(a)))
		add("Wrap", int64(fixed.Angle(a).Wrap()))
		add("Atan2", int64(fixed.Atan2(a, b)))
		add("Dot", p.Dot(fixed.Pos{X: fixed.Dist(c), Y: fixed.Dist(a)}))
		add("Scale", int64(scaled.X)<<32^int64(scaled.Y))
		add("Rotate", int64(turned.X)<<32^int64(turned.Y))
	})
	want := map[string]uint64{
		"Atan2":   0xfe5e10bbeb0b42e0,
		"Cos":     0xc420c785e69d30e4,
		"Degrees": 0x1634616851102701,
		"Div":     0xbb33812db1431d58,
		"Dot":     0x35fe244333ed93b0,
		"Mul":     0xac7625c87cc339f4,
		"MulDiv":  0x7b37e598d4501450,
		"Ratio":   0xbb33812db1431d58,
		"Rotate":  0x213e3e728f91049a,
		"Scale":   0xc591270ac82a1efc,
		"Sin":     0x07535c4b91ab8ed7,
		"Wrap":    0xe83c49a4d0671fc0,
	}
	for name, digest := range got {
		if digest != want[name] {
			t.Errorf("%s has the digest %#016x, want %#016x", name, digest, want[name])
		}
	}
}
