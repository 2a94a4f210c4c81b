package transport

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// maxLineBytes is the longest message accepted, without its line end.
const maxLineBytes = 32 << 20

// bufferBytes is the size of the buffers on either side of a connection, and so of a line's pieces. Most files fit in one.
const bufferBytes = 256 << 10

// line is one line of input without its line end. An oversized line has no text, only the id that was found in it.
type line struct {
	text      string
	oversized bool
	id        string
}

func wholeLine(data []byte) line {
	return joinLine([]string{string(data)})
}

// readLine returns the next line, holding no more of it than the limit. The last line needs no line end.
func readLine(r *bufio.Reader) (line, error) {
	var pieces []string
	for size := 0; ; {
		piece, err := r.ReadSlice('\n')
		if len(piece) > 0 {
			pieces = append(pieces, string(piece))
			size += len(piece)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			if size > maxLineBytes+len("\r") {
				return skipLine(r, pieces)
			}
		case err == nil, errors.Is(err, io.EOF) && size > 0:
			return joinLine(pieces), nil
		default:
			return line{}, err
		}
	}
}

func joinLine(pieces []string) line {
	text := strings.TrimSuffix(strings.TrimSuffix(strings.Join(pieces, ""), "\n"), "\r")
	if len(text) > maxLineBytes {
		return line{oversized: true, id: findID(text)}
	}
	return line{text: text}
}

// skipLine reads the rest of an oversized line, whose id may come last.
func skipLine(r *bufio.Reader, pieces []string) (line, error) {
	var finder idFinder
	for _, piece := range pieces {
		scan(&finder, piece)
	}
	for {
		piece, err := r.ReadSlice('\n')
		scan(&finder, piece)
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case err == nil, errors.Is(err, io.EOF):
			return line{oversized: true, id: finder.id}, nil
		default:
			return line{}, err
		}
	}
}
