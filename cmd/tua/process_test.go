//go:build unix

package main

import (
	"io"
	"strings"
	"syscall"
	"testing"
)

const oneFile = "-- main.lua --\nprint(1)\n"

func TestSignalsEndAServerWhoseClientHasStoppedReading(t *testing.T) {
	for protocol, signal := range map[string]syscall.Signal{"api": syscall.SIGINT, "mcp": syscall.SIGTERM} {
		server := serve(t, protocol, project(t, oneFile))
		request := `{"jsonrpc":"2.0","id":"` + strings.Repeat("x", 1000) + `","method":"ping"}`
		for range 1000 { // far more reply than a pipe holds
			server.send(request)
		}
		must(t, server.cmd.Process.Signal(signal))
		if err := server.cmd.Wait(); err == nil || err.Error() != "signal: "+signal.String() {
			t.Errorf("%s ended with %v after %v", protocol, err, signal)
		}
	}
}

func TestAServerLeavesQuietlyWhenItsOutputIsClosed(t *testing.T) {
	server := serve(t, "api", project(t, oneFile))
	must(t, server.out.Close())
	server.send(`{"jsonrpc":"2.0","id":1,"method":"diagnostics"}`)
	must(t, server.cmd.Wait())
}

func TestAFloodWrittenBeforeAnyReadIsAnswered(t *testing.T) {
	const requests = 5000
	server := serve(t, "api", project(t, oneFile))
	server.send(strings.Repeat(`{"jsonrpc":"2.0","id":1,"method":"diagnostics"}`+"\n", requests))
	must(t, server.in.Close())
	replies, err := io.ReadAll(server.replies)
	must(t, err)
	if got := strings.Count(string(replies), `"diagnostics":[]`); got != requests {
		t.Errorf("%d replies", got)
	}
	must(t, server.cmd.Wait())
}
