package api

import (
	"cmp"
	"encoding/json"
	"fmt"

	"tua/api/transport"
)

const protocolVersion = "1"

// version is stamped into a release by the linker.
var version = "0.1.0-dev"

// Version returns the version of Tua's analyser.
func Version() string { return version }

type initializeParams struct {
	ProtocolVersion json.RawMessage `json:"protocolVersion,omitempty"`
	Capabilities    struct {
		SourceContext    bool     `json:"sourceContext,omitempty" lenient:"true"`
		PositionEncoding encoding `json:"positionEncoding,omitempty" lenient:"true" enum:"utf-8,utf-16,utf-32"`
	} `json:"capabilities,omitzero" lenient:"true"`
}

type initializeResult struct {
	ProtocolVersion string       `json:"protocolVersion"`
	ServerInfo      serverInfo   `json:"serverInfo"`
	Capabilities    capabilities `json:"capabilities"`
}

type serverInfo struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

type capabilities struct {
	SourceContext    bool     `json:"sourceContext"`
	Overlays         bool     `json:"overlays"`
	Refresh          string   `json:"refresh"`
	ReadOnly         bool     `json:"readOnly"`
	PositionEncoding encoding `json:"positionEncoding"`
}

var initializeMethod = method[initializeParams, initializeResult]{name: "initialize", immediate: true, run: initialize}

func initialize(c *call, params initializeParams) (initializeResult, error) {
	if asked := string(params.ProtocolVersion); asked != "" && asked != protocolVersion && asked != `"`+protocolVersion+`"` {
		return initializeResult{}, invalidParams(fmt.Sprintf("unsupported `protocolVersion`: this server speaks %q", protocolVersion), "")
	}
	agreed := terms{sourceContext: params.Capabilities.SourceContext, encoding: cmp.Or(params.Capabilities.PositionEncoding, utf32)}
	c.session.terms.Store(&agreed)
	return initializeResult{
		ProtocolVersion: protocolVersion,
		ServerInfo:      serverInfo{Name: "tua-api", Version: version},
		Capabilities: capabilities{
			SourceContext: agreed.sourceContext, PositionEncoding: agreed.encoding,
			Overlays: true, Refresh: "explicit", ReadOnly: true,
		},
	}, nil
}

var shutdownMethod = method[none, none]{
	name:      "shutdown",
	immediate: true,
	run:       func(*call, none) (none, error) { return none{}, transport.ErrShutdown },
}
