// Package fieldtest tests the command as people meet it: in processes that die,
// installed outside the checkout, against its own releases, and behind home
// routers. The routers are nftables rules in network namespaces that the tests
// make, with no link to the machine's own network.
//
// The tests need Linux, root, iproute2, nftables, miniupnpd and git:
//
//	go test -tags system ./internal/fieldtest
package fieldtest
