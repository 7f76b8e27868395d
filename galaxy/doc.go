// Package galaxy is Starstep's game: planets joined by wormholes, and factions at war over them. A
// [Galaxy] is a [lockstep.Game], so it can be played in a match, recorded and verified.
//
// To start a game, turn a scenario into a setup with [Config.Load] or [Config.Resolve], and the setup
// into a galaxy with [Config.New]. Matches and replays take [Config.Definition].
//
// To play, make a [Command], such as [View], [Move] or [Travel], and send what [Galaxy.Encode] returns.
// [Galaxy.ParseLine] and [Galaxy.AppendLine] give the same as JSON lines. A [Bot] plays a seat.
//
// To draw, read [Galaxy.Site], [Galaxy.Inspect], [Galaxy.Faction] and [Galaxy.Seat] between steps.
//
// To add systems, ship columns, commands, planners, classes or scenario keys, write a [Mod].
// [Fields] describes its commands and keys. A match knows only those of its own versions of the rules
// and of each mod: see [Addition] and [Fields.SinceVersion].
//
// # One step
//
// [Galaxy.Step] applies the turn's entries, gives each planet its tier, runs the planets that are due
// in parallel, and commits what crosses between them in planet order. A planet that a seat views runs
// every step. The others run once in a bundle of steps, for all the time that has passed. A planet
// that is owed time runs it before an order, a new tier or a new setting takes effect there.
package galaxy
