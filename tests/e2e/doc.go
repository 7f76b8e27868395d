// Package e2e tests the command from end to end: in processes that are killed, installed outside the
// checkout, against its own releases, and behind home routers. The routers are nftables rules in
// network namespaces that the tests make, with no link to the machine's own network.
//
// The tests need Linux, root, iproute2, nftables, miniupnpd and git.
package e2e
