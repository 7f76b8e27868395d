package economy

import (
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// adviser returns a faction's next command on a planet that has a Ground, or nil.
type adviser func(game *galaxy.Galaxy, f planet.Faction, at int) galaxy.Command

// advisers lists the versions of the advice, from 1. A better one is added at the end.
func advisers() []adviser { return []adviser{adviseV1, adviseV2} }

// adviseAI gives the advice of the version that the match was set up with.
func adviseAI(game *galaxy.Galaxy, f planet.Faction, at int) galaxy.Command {
	if g := At(game, at); g != nil {
		return advisers()[g.catalogue.adviceVersion-1](game, f, at)
	}
	return nil
}

// adviseBot gives the newest advice in any match, since a replay holds the commands that a bot gave.
func adviseBot(game *galaxy.Galaxy, f planet.Faction, at int) galaxy.Command {
	if At(game, at) != nil {
		return advisers()[len(advisers())-1](game, f, at)
	}
	return nil
}
