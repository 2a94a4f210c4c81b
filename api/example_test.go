package api_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"tua/analysis"
	"tua/api"
)

// A session can be served over any reader and writer.
func ExampleSession_Serve() {
	host, err := analysis.NewHost(analysis.Options{Root: "../testdata/game"})
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()

	requests := strings.NewReader(`{"jsonrpc":"2.0","method":"tua.api/initialize"}
		{"jsonrpc":"2.0","id":1,"method":"tua.api/diagnostics","params":{"path":"src/main.tua","severity":"error"}}`)
	var replies strings.Builder
	if err := api.NewSession(host, os.Stderr).Serve(context.Background(), requests, &replies); err != nil {
		fmt.Println(err)
	}
	fmt.Println(gjson.Get(replies.String(), "result.{indexed,diagnostics}"))
	// Output: {"indexed":true,"diagnostics":[]}
}

// A session can also be handed one message at a time.
func ExampleSession_Handle() {
	host, err := analysis.NewHost(analysis.Options{Root: "../testdata/game"})
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()

	ctx, session := context.Background(), api.NewSession(host, nil)
	session.Handle(ctx, []byte(`{"jsonrpc":"2.0","id":1,"method":"tua.api/initialize"}`))
	reply := session.Handle(ctx, []byte(`{"jsonrpc":"2.0","id":2,"method":"tua.api/diagnostics",
		"params":{"path":"src/draft.tua","source":"print(nobody)"}}`))
	fmt.Println(gjson.GetBytes(reply, "result.diagnostics.#.code"))
	// Output: ["TL4004"]
}
