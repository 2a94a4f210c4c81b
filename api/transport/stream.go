package transport

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/semaphore"
)

// The queue is bounded by weight: a message counts as its text, and a fixed amount for each request in it.
// When the queue is full, input is left unread until there is room.
const (
	queueBytes    = 2 * maxLineBytes
	requestWeight = 1 << 10
)

// Serve answers the messages read from r on w. It returns nil after a shutdown, or once the input has ended and
// all of it is answered. It returns early when ctx ends or a read or write fails; a read or write that is blocked
// then is left to finish in the background.
func (p Protocol) Serve(ctx context.Context, r io.Reader, w io.Writer) error {
	ctx, stop := context.WithCancelCause(ctx)
	s := &stream{
		protocol: p, ctx: ctx, stop: stop,
		in: bufio.NewReaderSize(r, bufferBytes), out: bufio.NewWriterSize(w, bufferBytes),
		room: semaphore.NewWeighted(queueBytes), open: map[uint64]ticket{}, byID: map[string]*message{},
	}
	jsonrpc2.NewConn(ctx, s, s, jsonrpc2.OnSend(s.onSend), jsonrpc2.SetLogger(log.New(io.Discard, "", 0)))
	<-ctx.Done()
	if cause := context.Cause(ctx); !errors.Is(cause, ErrShutdown) {
		return cause
	}
	return nil
}

// stream stands between the lines and a jsonrpc2.Conn, as both its ObjectStream and its Handler.
//
// The Conn would close on a bad line, bend ids that are negative, huge or null, and decode params three times over.
// So the stream keeps each message as a numbered ticket and shows the Conn only that number and the method. When the
// Conn sends a response, the stream trades the number back for the id as it was written.
type stream struct {
	protocol Protocol
	ctx      context.Context
	stop     context.CancelCauseFunc
	in       *bufio.Reader
	out      *bufio.Writer
	room     *semaphore.Weighted

	ordered, pings lane
	sending        *jsonrpc2.Response // guarded by the Conn's lock on sending

	mu      sync.Mutex
	tickets uint64
	open    map[uint64]ticket
	byID    map[string]*message // the requests that can still be cancelled
}

// ticket is a message that has been read and is not yet answered.
type ticket struct {
	*message
	weight int64
}

// ReadObject gives the Conn the next ticket. It reports the end of input only when every ticket is answered.
func (s *stream) ReadObject(object any) error {
	for {
		l, err := readLine(s.in)
		if err != nil {
			s.drain(err)
			return io.EOF
		}
		m := s.protocol.parse(l)
		if m == nil {
			continue
		}
		t := ticket{message: m, weight: int64(len(l.text) + requestWeight*(1+len(m.batch)))}
		s.track(m)
		if err := s.room.Acquire(s.ctx, t.weight); err != nil {
			return err
		}
		standIn, err := json.Marshal(jsonrpc2.Request{ID: jsonrpc2.ID{Num: s.issue(t)}, Method: m.Method})
		if err != nil {
			return err
		}
		return json.Unmarshal(standIn, object)
	}
}

func (s *stream) drain(readErr error) {
	if s.room.Acquire(s.ctx, queueBytes) != nil {
		return
	}
	if errors.Is(readErr, io.EOF) {
		s.stop(ErrShutdown)
		return
	}
	s.stop(fmt.Errorf("cannot read requests: %w", readErr))
}

// track makes requests cancellable, and acts on cancellations ahead of the queue.
func (s *stream) track(m *message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	m.each(func(part *message) {
		part.ctx, part.cancel = context.WithCancel(s.ctx)
		if part.id != "" {
			s.byID[idKey(gjson.Parse(part.id))] = part
		} else if part.isCancel() {
			if target := s.byID[idKey(gjson.Get(part.Params, cancelParams[part.Method]))]; target != nil {
				target.cancel()
			}
		}
	})
}

func (s *stream) issue(t ticket) uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tickets++
	s.open[s.tickets] = t
	return s.tickets
}

func (s *stream) lookUp(id jsonrpc2.ID) ticket {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open[id.Num]
}

func (s *stream) retire(id jsonrpc2.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := s.open[id.Num]
	delete(s.open, id.Num)
	t.each(func(part *message) {
		part.cancel()
		if key := idKey(gjson.Parse(part.id)); s.byID[key] == part {
			delete(s.byID, key)
		}
	})
	s.room.Release(t.weight)
}

// Handle queues a ticket and returns, so that the Conn goes on reading pings and cancellations.
func (s *stream) Handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	t := s.lookUp(request.ID)
	queue := &s.ordered
	if request.Method == pingMethod && t.fault == nil {
		queue = &s.pings
	}
	queue.push(func() {
		defer s.retire(request.ID)
		if ctx.Err() != nil {
			return
		}
		response, last := s.protocol.answer(t.message)
		if last {
			s.pings.wait()
			defer s.stop(ErrShutdown)
		}
		if response == nil {
			return
		}
		response.ID = request.ID
		if err := conn.SendResponse(ctx, response); err != nil {
			s.stop(fmt.Errorf("cannot write a reply: %w", err))
		}
	})
}

// onSend sees a response just before WriteObject, which is given it only in a form that it would have to re-encode.
func (s *stream) onSend(_ *jsonrpc2.Request, response *jsonrpc2.Response) { s.sending = response }

// WriteObject writes the response that the Conn is sending.
func (s *stream) WriteObject(any) error {
	response := s.sending
	s.sending = nil
	if err := s.ctx.Err(); err != nil {
		return err
	}
	s.protocol.frame(s.out, s.lookUp(response.ID).message, response)
	if err := s.out.WriteByte('\n'); err != nil {
		return err
	}
	return s.out.Flush()
}

// Close ends the session. The reader and writer belong to the caller of Serve.
func (s *stream) Close() error {
	s.stop(jsonrpc2.ErrClosed)
	return nil
}
