// Package economy gives a galaxy bases, ore and forests. Ships mine ore and cut wood, furnaces
// smelt the ore, and stations build ships and parts from what is stored, while there is power.
//
// To play with it, put [Mod] in a [galaxy.Config]. It costs nothing and leaves the hash unchanged in
// a match whose scenario has none of its keys.
//
// To see what stands on a planet, call [At]. Each [Base] and [Deposit] is a source for a
// [bases.Pool].
//
// To build, give a [Build], [Repair], [Demolish], [Craft] or [StationRally] command. Each has a Check
// method that says why it would be refused. Applying one first runs the time that its planet is owed,
// since that may change the stock or the parts, so even a refused command advances a background planet.
package economy
