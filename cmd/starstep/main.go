// Starstep plays, hosts, records and checks matches of a galaxy at war. Run it with --help.
package main

import "github.com/starstep-engine/starstep/cli"

func main() { cli.Program{}.Main() }
