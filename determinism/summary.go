package determinism

import "go/token"

// summary is what the check keeps of a package. It travels between processes as a fact, so it names
// things by strings, and its unexported positions hold only in the package that is being checked.
type summary struct {
	Path, Module string
	Imports      []string // itself and the indirect ones too, apart from the standard library
	Nodes        []*node
	Types        [][]method // the method set of each concrete type
	States       []string   // the structs that have a Describe method
	Stepped      []string   // those that the engine steps, as it does a Game or a System
	Allowed      []string   // the fields and globals that an allow comment covers
	Reported     []string   // the findings

	fields map[string]token.Pos // where each is declared
}

// node is something that a step can reach: a function, a global, an interface's method, or a field or
// variable that holds functions. Several may share an ID, as each value that is given to a field does.
type node struct {
	ID      string
	Name    string // for messages, or empty if the node has no code of its own
	Edges   []edge
	Hazards []hazard
	Writes  []write

	// An interface's method leads to the method of that name on each type that has all of Interface.
	Method    string
	Package   string // of the interface
	Interface []method
}

// edge is any mention of another node. A function that is passed on counts as called.
type edge struct {
	To      string
	Allowed bool
	pos     token.Pos
}

type method struct {
	Name      string
	Signature string // empty if it is generic, and then it matches any
	ID        string
}

// site is a line of code.
type site struct {
	Where string // the import path, file and line
	pos   token.Pos
}

type hazard struct {
	Kind string
	Site site
}

// write is a change to a field.
type write struct {
	Path []field // from a struct down through those that it holds by value, as in storm.at.X
	Site site
	Kind writeKind

	// Through is the struct whose pointer was handed on. That counts only if a step writes to such a struct.
	Through string
	// Beyond says that the field is a pointer, and that only what it points to changes.
	Beyond bool
	// Listed says that a state.Visitor is at hand, and that this is no check of a loaded snapshot.
	Listed bool
}

type writeKind uint8

const (
	inPlace   writeKind = iota
	inCopy              // in a literal or a local variable
	mentioned           // a slice, map or pointer is used, which is enough for Describe to fill it
)

type field struct {
	ID, Struct  string
	Holds       string // the struct that it is, points to or lists
	Owner, Name string // for messages
	pointer     bool
}
