package transport

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tidwall/gjson"
)

const (
	pingMethod = "ping"
	// maxBatch bounds the replies that are held in memory until their batch is complete.
	maxBatch = 1000
	// maxNesting is the depth at which encoding/json gives up.
	maxNesting = 10000
)

// cancelParams maps each notification that cancels a request to the param that holds the request's id.
var cancelParams = map[string]string{"$/cancelRequest": "id", "notifications/cancelled": "requestId"}

// message is one line, or one element of a batch. It is a request, a batch or a fault.
type message struct {
	Request
	id    string // as written; empty if there is none that a reply could carry
	batch []*message
	fault *Error

	ctx    context.Context
	cancel context.CancelFunc
}

func (m *message) isCancel() bool { return m.Notification && cancelParams[m.Method] != "" }

// each visits the elements of a batch, or else m itself.
func (m *message) each(visit func(*message)) {
	if m.batch == nil {
		visit(m)
	}
	for _, part := range m.batch {
		visit(part)
	}
}

// parse checks a line's envelope without decoding its params. It returns nil for a line that is to be passed over.
func (p Protocol) parse(l line) *message {
	if l.oversized {
		return p.unreadable(l.id, &Error{
			Code:    jsonrpc2.CodeInvalidRequest,
			Message: fmt.Sprintf("invalid request: the line is over the limit of %d MiB", maxLineBytes>>20),
		})
	}
	text := strings.Trim(strings.TrimPrefix(l.text, "\ufeff"), " \t\r\n")
	if text == "" {
		return nil
	}
	if detail := syntaxFault(text); detail != "" {
		return p.unreadable(findID(text), &Error{Code: jsonrpc2.CodeParseError, Message: "parse error: " + detail})
	}
	value := gjson.Parse(text)
	if value.IsArray() {
		return p.parseBatch(value)
	}
	return p.parseEnvelope(value)
}

func (p Protocol) unreadable(id string, fault *Error) *message {
	if !p.acceptsID(gjson.Parse(id)) {
		id = ""
	}
	return &message{id: id, fault: fault}
}

// syntaxFault says why text is not JSON, or returns "".
func syntaxFault(text string) string {
	if !utf8.ValidString(text) {
		return "the line is not valid UTF-8"
	}
	// gjson is quicker, but it recurses without a bound and does not explain.
	if strings.Count(text, "[")+strings.Count(text, "{") < maxNesting && gjson.Valid(text) {
		return ""
	}
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return err.Error()
	}
	return ""
}

func (p Protocol) parseBatch(array gjson.Result) *message {
	var batch []*message
	count := 0
	array.ForEach(func(_, element gjson.Result) bool {
		if m := p.parseEnvelope(element); m != nil {
			batch = append(batch, m)
		}
		count++
		return count <= maxBatch
	})
	switch {
	case count == 0:
		return &message{fault: invalid("An empty array holds no message.")}
	case count > maxBatch:
		return &message{fault: invalid(fmt.Sprintf("A batch may hold at most %d messages.", maxBatch))}
	case batch == nil:
		return nil
	}
	return &message{batch: batch}
}

func (p Protocol) parseEnvelope(object gjson.Result) *message {
	if !object.IsObject() {
		return &message{fault: invalid("A message must be a JSON object.")}
	}
	var version, id, method, params gjson.Result
	isResponse := false
	object.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "jsonrpc":
			version = value
		case "id":
			id = value
		case "method":
			method = value
		case "params":
			params = value
		case "result", "error":
			isResponse = true
		}
		return true
	})
	m := &message{id: id.Raw, Request: Request{Method: method.Str, Notification: !id.Exists()}}
	switch {
	case p.MCP && isResponse && !method.Exists():
		return nil
	case id.Exists() && !p.acceptsID(id):
		m.id, m.fault = "", invalid("`id` must be a string or an integer.")
	case version.Str != "2.0":
		m.fault = invalid("`jsonrpc` must be \"2.0\".")
	case method.Type != gjson.String:
		m.fault = invalid("`method` must be a string.")
	case params.Type == gjson.JSON:
		m.Params = params.Raw
	case params.Type != gjson.Null:
		m.fault = invalid("`params` must be an object.")
	}
	return m
}

func (p Protocol) acceptsID(id gjson.Result) bool {
	switch id.Type {
	case gjson.String:
		return true
	case gjson.Number:
		return !p.MCP || id.Num == math.Trunc(id.Num)
	default:
		return !p.MCP && id.Type == gjson.Null
	}
}

// idKey is the same for every way of escaping a string id.
func idKey(id gjson.Result) string {
	if id.Type == gjson.String {
		return `"` + id.Str
	}
	return id.Raw
}

func invalid(hint string) *Error {
	return &Error{Code: jsonrpc2.CodeInvalidRequest, Message: "invalid request", Hint: hint}
}
