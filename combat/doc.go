// Package combat names the things that battles are made of: classes of ship, the sides that own
// them, standing parts that can be shot, and what a battle reports. Package planet fights the
// battles.
//
//   - To describe a kind of ship, see [Class] and the limits beside it, then [Weapon], [Effect] and [Hangar].
//   - To learn what a hit does, see [Scale].
//   - To estimate who would win a fight, see [Matchups].
//   - To act on deaths and hits in a mod, see [Report].
//   - To let ships shoot at things of your own, implement [Structures].
//   - To draw a battle, see [Event] and [Shot].
package combat
