// Package planet simulates one planet: its ships, their orders and battles, and the systems that a
// game has attached to it. A planet has its own clock and its own dice, and shares nothing that
// changes, so planets can run in parallel and at different rates.
//
//   - To draw or inspect a planet, see [Reader] and [Planet.Watch].
//   - To add a mechanic, implement [System]. It learns how much time to simulate from
//     [Planet.LocalDeltaTime], rolls [Planet.Dice], and acts through [Planet.Hurt], [Planet.Repair],
//     [Planet.Order], [Planet.Launch] and [Planet.SetValue]. [System] says what it takes to be fair
//     to planets that nobody views.
//   - To run planets without a galaxy, see [New], [Planet.Spawn] and [Planet.Run].
package planet
