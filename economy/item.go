package economy

import (
	"fmt"
	"strings"
)

// Item is something that can be stored.
type Item uint8

// The materials. [Kit] gives the other items.
const (
	Ore Item = iota
	Wood
	Metal

	firstKit
	itemCount = firstKit + Item(kindCount)
)

// Kit returns the item that is a part of that kind, crafted and ready to place.
func Kit(kind Kind) Item { return firstKit + Item(kind) }

// String names the item.
func (i Item) String() string {
	if i >= firstKit {
		return partName(Kind(i-firstKit)) + " kit"
	}
	return [...]string{"ore", "wood", "metal"}[i]
}

// Items is how many there are of each [Item].
type Items [itemCount]int32

// String lists the items, as in "10 wood, 30 metal".
func (items Items) String() string {
	var list []string
	for item, count := range items {
		if count != 0 {
			list = append(list, fmt.Sprintf("%d %v", count, Item(item)))
		}
	}
	return strings.Join(list, ", ")
}

func (items Items) plus(more Items) Items {
	for item, count := range more {
		items[item] += count
	}
	return items
}

func (items Items) covers(cost Items) bool {
	for item, count := range cost {
		if items[item] < count {
			return false
		}
	}
	return true
}

// share returns part/whole of each item, rounded up.
func (items Items) share(part, whole int64) Items {
	for item, count := range items {
		items[item] = int32((int64(count)*part + whole - 1) / whole)
	}
	return items
}

// pay takes what it can of a debt, and returns the rest of the debt.
func (items *Items) pay(debt Items) Items {
	for item := range debt {
		paid := min(items[item], debt[item])
		items[item] -= paid
		debt[item] -= paid
	}
	return debt
}

func (items Items) within(limit int32) bool {
	for _, count := range items {
		if count < 0 || count > limit {
			return false
		}
	}
	return true
}
