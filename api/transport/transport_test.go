package transport

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"unicode/utf8"
)

// toy is a protocol with one method for each thing that a handler can do.
func toy(mcp bool) Protocol {
	return Protocol{MCP: mcp, Batches: func() bool { return mcp }, Handle: func(ctx context.Context, r Request) (any, error) {
		switch r.Method {
		case "echo":
			return r.Params, nil
		case "block":
			<-ctx.Done()
			return nil, ctx.Err()
		case "panic":
			panic("boom")
		case "fail":
			return nil, errors.New("disk on fire")
		case "shutdown":
			return nil, ErrShutdown
		}
		return nil, &Error{Code: CodeMethodNotFound, Message: "no", Hint: "Try echo."}
	}}
}

func request(id any, method string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%v,"method":%q}`+"\n", id, method)
}

func serve(t *testing.T, p Protocol, input io.Reader) string {
	t.Helper()
	var out bytes.Buffer
	if err := p.Serve(t.Context(), input, &out); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(out.String(), `"jsonrpc":"2.0",`, "")
}

func TestLines(t *testing.T) {
	const echo = `{"jsonrpc":"2.0","id":1,"method":"echo"}`
	refusal := func(id, hint string) string {
		return `{` + id + `"error":{"code":-32600,"message":"invalid request","data":{"hint":"` + hint + `"}}}`
	}
	for _, c := range []struct {
		name     string
		mcp      bool
		in, want string
	}{
		{name: "no last line end", in: echo, want: `{"id":1,"result":""}`},
		{name: "mark, CRLF and blank lines", in: "\ufeff" + echo + "\r\n \t\r\n\n", want: `{"id":1,"result":""}`},
		{name: "notification", in: `{"jsonrpc":"2.0","method":"fail"}`},
		{name: "null params", in: `{"jsonrpc":"2.0","id":1,"method":"echo","params":null}`, want: `{"id":1,"result":""}`},
		{name: "params as written", in: `{"params":[1 ,"<"],"method":"echo","id":1,"jsonrpc":"2.0"}`, want: `{"id":1,"result":"[1 ,\"<\"]"}`},
		{name: "refusal", in: request(1, "x"), want: `{"id":1,"error":{"code":-32601,"message":"no","data":{"hint":"Try echo."}}}`},
		{name: "failure", in: request(1, "fail"), want: `{"id":1,"error":{"code":-32603,"message":"disk on fire"}}`},
		{name: "shutdown", in: request(1, "shutdown") + echo, want: `{"id":1,"result":null}`},
		{name: "shutdown notification", in: `{"jsonrpc":"2.0","method":"shutdown"}` + "\n" + echo},
		{name: "ping before shutdown", in: request(1, "ping") + request(2, "shutdown"), want: `{"id":1,"result":{}}` + "\n" + `{"id":2,"result":null}`},
		{name: "cut off", in: `{"id":"a,}","params":{"id":3},"meth`, want: `{"id":"a,}","error":{"code":-32700,"message":"parse error: unexpected end of JSON input"}}`},
		{name: "cut off in the id", in: `{"params":{"id":3},"id":12`, want: `{"id":null,"error":{"code":-32700,"message":"parse error: unexpected end of JSON input"}}`},
		{name: "Latin-1", in: "{\"method\":\"\xe9\",\"id\":4}", want: `{"id":4,"error":{"code":-32700,"message":"parse error: the line is not valid UTF-8"}}`},
		{name: "Latin-1 id", mcp: true, in: "{\"id\":\"\xe9\"}", want: `{"error":{"code":-32700,"message":"parse error: the line is not valid UTF-8"}}`},
		{name: "deep", in: strings.Repeat("[", 1<<20), want: `{"id":null,"error":{"code":-32700,"message":"parse error: invalid character '[' exceeded max depth"}}`},
		{name: "scalar", in: "7", want: refusal(`"id":null,`, "A message must be a JSON object.")},
		{name: "no method", in: `{"jsonrpc":"2.0","id":9}`, want: refusal(`"id":9,`, "`method` must be a string.")},
		{name: "no version", in: `{"method":"ping"}`, want: refusal(`"id":null,`, "`jsonrpc` must be \\\"2.0\\\".")},
		{name: "scalar params", in: `{"jsonrpc":"2.0","id":9,"method":"echo","params":1}`, want: refusal(`"id":9,`, "`params` must be an object.")},
		{name: "boolean id", in: request(true, "echo"), want: refusal(`"id":null,`, "`id` must be a string or an integer.")},
		{name: "null id over MCP", mcp: true, in: request("null", "echo"), want: refusal("", "`id` must be a string or an integer.")},
		{name: "fraction over MCP", mcp: true, in: request(1.5, "echo"), want: refusal("", "`id` must be a string or an integer.")},
		{name: "response over MCP", mcp: true, in: `{"jsonrpc":"2.0","id":1,"result":{}}`},
		{name: "batch refused", in: "[" + echo + "]", want: refusal(`"id":null,`, "Send each message on a line of its own, not in an array.")},
		{name: "batch", mcp: true, in: "[" + echo + `,{"jsonrpc":"2.0","method":"echo"},7]`, want: `[{"id":1,"result":""},` + refusal("", "A message must be a JSON object.") + "]"},
		{name: "batch of notifications", mcp: true, in: `[{"jsonrpc":"2.0","method":"echo"}]`},
		{name: "empty batch", mcp: true, in: "[]", want: refusal("", "An empty array holds no message.")},
		{name: "long batch", mcp: true, in: "[" + strings.Repeat(echo+",", maxBatch) + echo + "]", want: refusal("", "A batch may hold at most 1000 messages.")},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := strings.TrimSuffix(serve(t, toy(c.mcp), strings.NewReader(c.in)), "\n"); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestIDsComeBackAsWritten(t *testing.T) {
	for _, id := range []string{`0`, `-7`, `""`, `"\u0041"`, `1.50`, `1e3`, `null`, `123456789012345678901234567890`} {
		want := `{"id":` + id + `,"result":""}` + "\n"
		if got := serve(t, toy(false), strings.NewReader(request(id, "echo"))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRepliesKeepTheirOrderAroundFaults(t *testing.T) {
	var in, log strings.Builder
	for id := range 300 {
		in.WriteString([]string{request(id, "echo"), request(id, "panic"), fmt.Sprintf(`{"id":%d,oops`+"\n", id)}[id%3])
	}
	p := toy(false)
	p.Log = &log
	replies := strings.Split(strings.TrimSpace(serve(t, p, strings.NewReader(in.String()))), "\n")
	if len(replies) != 300 || !strings.Contains(log.String(), `panic in "panic": boom`) {
		t.Fatalf("%d replies; log: %.200s", len(replies), log.String())
	}
	for id, reply := range replies {
		want := fmt.Sprintf(`{"id":%d,%s`, id, []string{`"result"`, `"error":{"code":-32603`, `"error":{"code":-32700`}[id%3])
		if !strings.HasPrefix(reply, want) {
			t.Fatalf("got %s, want %s...", reply, want)
		}
	}
}

func TestLineLimit(t *testing.T) {
	const head, tail = `{"jsonrpc":"2.0","method":"x","params":{"id":1,"s":"`, `"},"id":5}`
	const refused = `{"id":5,"error":{"code":-32600,"message":"invalid request: the line is over the limit of 32 MiB"}}`
	for extra, want := range map[int]string{0: `{"id":5,"error":{"code":-32601`, 1: refused, 3 * bufferBytes: refused} {
		filler := strings.Repeat("a", maxLineBytes-len(head)-len(tail)+extra)
		got := serve(t, toy(false), strings.NewReader(head+filler+tail+"\r\n"+request(6, "echo")))
		if !strings.HasPrefix(got, want) || !strings.HasSuffix(got, `{"id":6,"result":""}`+"\n") {
			t.Errorf("%d bytes over: %s", extra, got)
		}
	}
}

func TestPingAndCancellationPassABusyRequest(t *testing.T) {
	for _, c := range []struct {
		mcp          bool
		cancel, want string
	}{
		{false, `"$/cancelRequest","params":{"id":"\u0061"}`, `"id":"a","error":{"code":-32800`},
		{true, `"notifications/cancelled","params":{"requestId":"a"}`, `"id":2,"result"`},
	} {
		requests, client := io.Pipe()
		fromServer, toClient := io.Pipe()
		replies := bufio.NewReader(fromServer)
		go func() { _ = toy(c.mcp).Serve(t.Context(), requests, toClient) }()
		for _, step := range [][2]string{
			{request(`"a"`, "block") + request(2, "echo") + request(3, "ping"), `"id":3,"result":{}`},
			{`{"jsonrpc":"2.0","method":` + c.cancel + "}\n", c.want},
		} {
			fmt.Fprint(client, step[0])
			if got, _ := replies.ReadString('\n'); !strings.Contains(got, step[1]) {
				t.Errorf("got %s, want %s", got, step[1])
			}
		}
		_, _ = client.Close(), fromServer.Close()
	}
}

// flood is an endless input of one line.
type flood struct {
	line string
	read atomic.Int64
}

func (f *flood) Read(p []byte) (int, error) {
	n := copy(p, f.line[int(f.read.Load())%len(f.line):])
	f.read.Add(int64(n))
	return n, nil
}

func TestAClientThatStopsReadingFillsOnlyTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		input := &flood{line: `{"jsonrpc":"2.0","id":1,"method":"x","params":["` + strings.Repeat("a", 1<<20) + "\"]}\n"}
		unread, output := io.Pipe()
		defer unread.Close()
		ctx, cancel := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() { ended <- toy(false).Serve(ctx, input, output) }()
		synctest.Wait()
		if read := input.read.Load(); read < queueBytes/2 || read > queueBytes+2<<20 {
			t.Errorf("read %d bytes with a queue of %d", read, queueBytes)
		}
		cancel()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("Serve returned %v", err)
		}
	})
}

func TestBrokenStreamsEndTheSession(t *testing.T) {
	closed, output := io.Pipe()
	_ = closed.Close()
	if err := toy(false).Serve(t.Context(), &flood{line: request(1, "echo")}, output); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("closed output: %v", err)
	}
	var out bytes.Buffer
	input := io.MultiReader(strings.NewReader(request(1, "echo")), iotest.ErrReader(iotest.ErrTimeout))
	if err := toy(false).Serve(t.Context(), input, &out); !errors.Is(err, iotest.ErrTimeout) || out.Len() == 0 {
		t.Errorf("broken input: %v, after %q", err, out.String())
	}
}

// FuzzLines holds that any input gives only well-formed replies, the same with and without a connection.
func FuzzLines(f *testing.F) {
	for _, seed := range []string{request(-1, "echo"), `[{"jsonrpc":"2.0","id":"\"","method":"panic"},[]]`, "{\"id\":1,\xff", `{"id" : "x"}}`} {
		f.Add(seed, true)
		f.Add(seed, false)
	}
	f.Fuzz(func(t *testing.T, text string, mcp bool) {
		text, _, _ = strings.Cut(text, "\n")
		p := toy(mcp)
		handle := p.Handle
		p.Handle = func(ctx context.Context, r Request) (any, error) {
			r.Method = strings.ReplaceAll(r.Method, "block", "echo")
			return handle(ctx, r)
		}
		direct := p.Exchange(t.Context(), []byte(text))
		if direct != nil && (!json.Valid(direct) || !utf8.Valid(direct) || bytes.ContainsAny(direct, "\r\n")) {
			t.Fatalf("malformed reply %q", direct)
		}
		var served bytes.Buffer
		if err := p.Serve(t.Context(), strings.NewReader(text), &served); err != nil || strings.TrimSuffix(served.String(), "\n") != string(direct) {
			t.Fatalf("served %q (%v), exchanged %q", served.String(), err, direct)
		}
	})
}
