package document

import (
	"math/big"
	"strings"

	"github.com/starstep-engine/starstep/internal/typed"
)

// Tidy rewrites what people and tools spell in more than one way: each name as it is defined, and 12.0 as 12.
// It is for typed text alone. Setups and entries are read exactly, as their release read them.
func Tidy(node any, names typed.Spellings) any {
	switch n := node.(type) {
	case string:
		return names.Of(n)
	case Number:
		if strings.ContainsAny(string(n), ".eE") {
			if value, ok := exactly(n, len("+19")); ok && value.IsInt() && value.Num().BitLen() <= 64 {
				return Number(value.RatString())
			}
		}
	case []any:
		for i := range n {
			n[i] = Tidy(n[i], names)
		}
	case Table:
		for _, key := range Keys(n) {
			child := Tidy(n[key], names)
			if name := names.Of(key); n[name] == nil {
				delete(n, key)
				key = name
			}
			n[key] = child
		}
	}
	return node
}

// exactly parses a number, unless it or its exponent is so long that this would take as long as its author liked.
func exactly(n Number, longestExponent int) (*big.Rat, bool) {
	const longest = 400
	if e := strings.IndexAny(string(n), "eE"); len(n) > longest || e >= 0 && len(n)-e-1 > longestExponent {
		return nil, false
	}
	return new(big.Rat).SetString(string(n))
}
