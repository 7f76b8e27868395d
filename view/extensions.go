package view

// extensions are all that a server shows.
type extensions []extension

type extension struct {
	Extension
	picturesBefore Shape // in the page's one list of them
}

// withEconomy puts the economy's extension before a game's.
func withEconomy(game Extension) extensions { return listExtensions(economyExtension(), game) }

func listExtensions(all ...Extension) (list extensions) {
	var pictures Shape
	for _, e := range all {
		list, pictures = append(list, extension{e, pictures}), pictures+Shape(len(e.Pictures))
	}
	return list
}

// onPage returns the page's number for one of the extension's shapes. A picture that it lacks is a dot.
func (e *extension) onPage(s Shape) Shape {
	switch {
	case s <= Landmark:
		return s
	case s >= Custom && int(s-Custom) < len(e.Pictures):
		return s + e.picturesBefore
	}
	return Dot
}
