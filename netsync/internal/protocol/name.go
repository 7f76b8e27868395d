package protocol

import (
	"slices"
	"strconv"
	"strings"
)

// The names of peers that give none. Several players are numbered: "Player 2", "Player 3".
const (
	HostName   = "Host"
	PlayerName = "Player"
)

// numbered splits "Player 2" into its stem and number. A name without a number has 1.
func numbered(name string) (stem string, number uint64) {
	if i := strings.LastIndexByte(name, ' '); i >= 0 {
		if n, err := strconv.ParseUint(name[i+1:], 10, 32); err == nil {
			return name[:i], n
		}
	}
	return name, 1
}

func isDefaultName(name string) bool {
	stem, _ := numbered(name)
	return stem == PlayerName || name == HostName
}

// uniqueName returns a name for the member with this id that no other has, in upper or lower case.
func (t *table) uniqueName(id int, name string) string {
	var taken []string
	for other, m := range t.members {
		if other != id && m.keepsName() {
			taken = append(taken, strings.ToLower(m.name))
		}
	}
	if name == "" {
		name = PlayerName
	}
	for stem, n := numbered(name); slices.Contains(taken, strings.ToLower(name)); {
		n++
		suffix := " " + strconv.FormatUint(n, 10)
		name = Clean(stem, MaxName-len(suffix)) + suffix
	}
	return name
}
