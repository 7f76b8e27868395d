// Package manual tests the README and the pages under docs.
//
// In every page, links and paths in the repository must lead somewhere, and the program must accept
// the subcommands and flags of each command line. A toml block must load as a scenario, and each line
// of a json block that has a step must be an entry of the scenario duel.
//
// A go block must be an excerpt of an example, or else compile with the names in testdata/prelude.go,
// and a Go name in code type must exist. The program's command lines in sh blocks are run, a page at
// a time; those that would wait for players only load.
//
// The tutorial is run whole, as typed. There a text block holds lines that the block before it must
// print, in which … stands for anything, and a word after a block's language says what to do with it:
//
//	file=NAME    save it
//	background   leave it running, once it has printed those lines
//	fails        expect an exit status other than 0
//
// The CI job of desyncs.md is then run on the tutorial's game, with copies in place of its checkouts.
package manual
