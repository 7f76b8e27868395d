// Package physics knows no engine, so only its callers make it a part of a simulation.
package physics

import "math"

// Fall is reached through another package.
func Fall() int { return int(math.Sqrt(2)) }

func Exact() int { return int(math.Sqrt(4)) } //determinism:allow the root is exact

func Shade() float64 { return 0.5 }

func Tick(t interface{ Tick() }) { t.Tick() }

type Body struct{ Speed, Spin int32 }

func (b *Body) Push() { b.Speed, b.Spin = 1, 1 }
