package view

import economypage "github.com/starstep-engine/starstep/economy/page"

// withEconomy puts the economy's extension before a game's. Nothing else in this package knows the economy.
func withEconomy(game Extension) extensions { return listExtensions(economypage.Extension(), game) }
