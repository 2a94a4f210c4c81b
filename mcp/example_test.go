package mcp_test

import (
	"context"
	"fmt"
	"io"
	"log"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"tua/analysis"
	"tua/api"
	"tua/mcp"
)

// A server can be served over any reader and writer: here, to a client in the same process.
func ExampleServer_Serve() {
	host, err := analysis.NewHost(analysis.Options{Root: "../testdata/game"})
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()

	ctx := context.Background()
	requests, toServer := io.Pipe()
	replies, toClient := io.Pipe()
	go func() {
		toClient.CloseWithError(mcp.NewServer(api.NewSession(host, nil)).Serve(ctx, requests, toClient))
	}()

	client := sdk.NewClient(&sdk.Implementation{Name: "example", Version: "1"}, nil)
	session, err := client.Connect(ctx, &sdk.IOTransport{Reader: replies, Writer: toServer}, nil)
	if err != nil {
		fmt.Println(err)
		return
	}
	defer session.Close()
	fmt.Println(session.InitializeResult().ServerInfo.Name)
	// Output: tua
}

// A server can also be handed one message at a time.
func ExampleServer_Handle() {
	host, err := analysis.NewHost(analysis.Options{Root: "../testdata/game"})
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()

	ctx, server := context.Background(), mcp.NewServer(api.NewSession(host, nil))
	server.Handle(ctx, []byte(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}`))
	reply := server.Handle(ctx, []byte(`{"jsonrpc":"2.0","id":2,"method":"tools/call",
		"params":{"name":"tua_diagnostics","arguments":{"path":"src/draft.tua","source":"print(nobody)"}}}`))
	fmt.Println(gjson.GetBytes(reply, "result.structuredContent.diagnostics.#.code"))
	// Output: ["TL4004"]
}
