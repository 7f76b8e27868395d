// Package strict is checked whole, though no step reaches it.
package strict

import "time"

type ratio float32 // want: a float

var count int

func now() time.Time { return time.Now() } // want: a clock

func Count() { count++ } // want: a global that changes
