// Package transport carries JSON-RPC 2.0 over lines of text, for both of Tua's servers.
//
// It answers bad lines itself, returns every id exactly as it was written, and keeps replies in request order,
// except that "ping" never waits. It knows no other method, beside the notifications that cancel a request.
package transport

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/sourcegraph/jsonrpc2"
)

// Protocol is what a server adds to the transport.
type Protocol struct {
	// Handle answers a request or carries out a notification. Calls come one at a time, in order.
	// The result is encoded as JSON. An error other than an *Error is reported as an internal error.
	Handle func(ctx context.Context, request Request) (result any, err error)
	// MCP selects the stricter envelope of the Model Context Protocol: an id is a string or an integer,
	// an unreadable id is left out of the reply, and neither a response nor a cancelled request is answered.
	MCP bool
	// Batches reports whether an array of messages is accepted now. It is called in order with Handle. Nil means never.
	Batches func() bool
	// Log receives the stack of a panic. It may be nil.
	Log io.Writer
}

// Request is a message whose envelope is sound.
type Request struct {
	Method string
	// Params is the JSON text of an object or array, or empty.
	Params string
	// Notification is set when no reply will be sent.
	Notification bool
}

// ErrShutdown is returned by Handle to reply null and then end the session.
var ErrShutdown = errors.New("shutdown")

// The error codes that JSON-RPC defines for a server's methods.
const (
	CodeMethodNotFound = jsonrpc2.CodeMethodNotFound
	CodeInvalidParams  = jsonrpc2.CodeInvalidParams
	CodeInternalError  = jsonrpc2.CodeInternalError
)

// codeCancelled is the code that the Language Server Protocol gives a cancelled request.
const codeCancelled = -32800

// Error is a refusal with its JSON-RPC code.
type Error struct {
	Code    int64
	Message string
	// Hint says what to do next. It is sent as data.hint, so that Message can stay the same for ever.
	Hint string
}

func (e *Error) Error() string {
	if e.Hint == "" {
		return e.Message
	}
	return e.Message + ". " + e.Hint
}

// Exchange answers one line without a connection. It returns the reply with no line end, or nil if none is due.
func (p Protocol) Exchange(ctx context.Context, line []byte) []byte {
	m := p.parse(wholeLine(line))
	if m == nil {
		return nil
	}
	m.each(func(part *message) { part.ctx = ctx })
	response, _ := p.answer(m)
	if response == nil {
		return nil
	}
	var reply bytes.Buffer
	p.frame(&reply, m, response)
	return reply.Bytes()
}

// answer carries out a message. The response is nil when none is due, and last is set when the session should end.
func (p Protocol) answer(m *message) (response *jsonrpc2.Response, last bool) {
	switch {
	case m.fault != nil:
		return failure(m.fault), false
	case m.batch != nil:
		return p.answerBatch(m)
	}
	result, err := p.run(m)
	if errors.Is(err, ErrShutdown) {
		result, err, last = json.RawMessage("null"), nil, true
	}
	switch {
	case m.Notification, p.MCP && errors.Is(err, context.Canceled):
		return nil, last
	case err != nil:
		return failure(err), false
	}
	return &jsonrpc2.Response{Result: &result}, last
}

// answerBatch gives a response whose result is the whole array of replies.
func (p Protocol) answerBatch(batch *message) (response *jsonrpc2.Response, last bool) {
	if p.Batches == nil || !p.Batches() {
		return failure(invalid("Send each message on a line of its own, not in an array.")), false
	}
	var replies bytes.Buffer
	separator := byte('[')
	for _, m := range batch.batch {
		if response, last = p.answer(m); response != nil {
			replies.WriteByte(separator)
			separator = ','
			p.frame(&replies, m, response)
		}
		if last {
			break
		}
	}
	if replies.Len() == 0 {
		return nil, last
	}
	replies.WriteByte(']')
	result := json.RawMessage(replies.Bytes())
	return &jsonrpc2.Response{Result: &result}, last
}

// run calls the handler and encodes its result. A panic in either costs this one request.
func (p Protocol) run(m *message) (encoded json.RawMessage, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			if p.Log != nil {
				fmt.Fprintf(p.Log, "tua: panic in %q: %v\n%s", m.Method, cause, debug.Stack())
			}
			err = &Error{
				Code:    CodeInternalError,
				Message: fmt.Sprintf("internal error: %v", cause),
				Hint:    "This is a bug in Tua. Other requests still work.",
			}
		}
	}()
	if m.Method == pingMethod || m.isCancel() {
		return json.RawMessage("{}"), nil
	}
	result, err := p.Handle(m.ctx, m.Request)
	if err != nil || m.Notification {
		return nil, err
	}
	return encode(result)
}

func encode(value any) (json.RawMessage, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil
}

func failure(err error) *jsonrpc2.Response {
	refusal := &Error{Code: CodeInternalError, Message: err.Error()}
	if errors.Is(err, context.Canceled) {
		refusal = &Error{Code: codeCancelled, Message: "request cancelled"}
	}
	errors.As(err, &refusal)
	wire := &jsonrpc2.Error{Code: refusal.Code, Message: refusal.Message}
	if refusal.Hint != "" {
		wire.SetError(struct {
			Hint string `json:"hint"`
		}{refusal.Hint})
	}
	return &jsonrpc2.Response{Error: wire}
}

// frame writes the reply to m around a result that is already encoded, so that a large one is not scanned again.
// Both kinds of writer that it is given keep their own errors.
func (p Protocol) frame(w io.Writer, m *message, response *jsonrpc2.Response) {
	if m.batch != nil && response.Error == nil {
		_, _ = w.Write(*response.Result)
		return
	}
	head := `{"jsonrpc":"2.0",`
	switch {
	case m.id != "":
		head += `"id":` + m.id + ","
	case !p.MCP:
		head += `"id":null,`
	}
	var body json.RawMessage
	if response.Error != nil {
		head += `"error":`
		body, _ = encode(response.Error) // strings and a number always encode
	} else {
		head += `"result":`
		body = *response.Result
	}
	_, _ = io.WriteString(w, head)
	_, _ = w.Write(body)
	_, _ = io.WriteString(w, "}")
}
