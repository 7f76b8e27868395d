package units

import "example.com/game/physics"

func Advance() { physics.Fall() }
