package parser

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"tua/parser/internal/grammar"
)

// MaxFileSize is the length in bytes of the longest text that Parse reads.
const MaxFileSize = 8 << 20

const (
	maxNesting = 200    // blocks and expressions, as in Lua's own compilers
	maxDepth   = 10_000 // of the tree, which a long chain of operators or calls makes deep; later passes recurse on it
	maxErrors  = 100
)

var (
	tooDeep       = fmt.Sprintf("this is nested too deeply; the limit is %d levels", maxNesting)
	tooManyErrors = fmt.Sprintf("too many syntax errors; the limit is %d for a file, and the rest are not shown", maxErrors)
)

// Parse reads a file. It is safe for concurrent use, and its result depends on its arguments alone.
func Parse(text string, opts Options) *File {
	if opts.Kind == Tua && isGenerated(text) {
		opts = Options{Dialect: LuaJIT, AbridgeData: opts.AbridgeData}
	}
	file := &File{Text: text, Options: opts}
	if reason := whyNotSource(text); reason != "" {
		return file.refuse(Span{}, reason)
	}
	p := parsers.Get().(*parse)
	p.run(file)
	if cap(p.tokens) < 1<<18 { // The buffers of a huge file are not worth keeping.
		parsers.Put(p)
	}
	return file
}

// Reparse is Parse, which needs no old file to be quick on a text that has changed little.
func Reparse(_ *File, text string, opts Options) *File { return Parse(text, opts) }

// parse holds the buffers that one Parse at a time uses. None of them points into a File.
type parse struct {
	recognizer
	mender   mender
	acceptor grammar.Acceptor
	tokens   []Token // as scanned, without comments
	settled  []Token // as the grammar takes them, with any repairs; set only if that is not as they were scanned
	input    []byte
	nodes    []grammar.Node
	comments []Comment
	slabs    slabs
	scopes   scopes
}

var parsers = sync.Pool{New: func() any { return new(parse) }}

func (p *parse) run(file *File) {
	p.scan(file)
	tokens := p.tokens
	if !p.acceptor.Accepts(grammar.Load(), p.inputOf(tokens)) {
		if !p.settleOrMend(file) {
			return
		}
		tokens = p.settled
		p.inputOf(tokens)
	}
	if p.parseInput(file, tokens) {
		p.build(file, tokens)
	}
}

// settleOrMend fills p.settled, or refuses the file.
func (p *parse) settleOrMend(file *File) (ok bool) {
	if p.settled, ok = p.settle(p.settled[:0], p.tokens); ok {
		return true
	}
	mended := p.mend(file)
	if file.Refused {
		return false
	}
	if p.settled, ok = p.settle(p.settled[:0], mended); !ok {
		file.refuse(Span{}, "internal error: the grammar refused a repair")
	}
	return ok
}

// build makes the Go tree and checks it. A fault that touches a repair follows from that, and is not reported.
func (p *parse) build(file *File, tokens []Token) {
	mended, mendErrors := mergeSpans(file.Repaired), len(file.Errors)
	b := builder{file: file, tokens: tokens, nodes: p.nodes, slabs: p.slabs}
	b.reserve()
	b.accept(TokenShebang)
	file.Body = b.block()
	file.Body.Start = 0
	p.slabs, p.scopes = b.recycled(), validate(file, tokens, mended, p.scopes)
	kept := slices.DeleteFunc(file.Errors[mendErrors:], func(e Error) bool { return touchesAny(e.Span, mended) })
	file.Errors = file.Errors[:mendErrors+len(kept)]
	readDocs(file, p.tokens)
	file.orderErrors()
	file.Repaired, file.Skipped = mergeSpans(file.Repaired), mergeSpans(file.Skipped)
	if last := maxRepairs; len(file.Skipped) > last { // Later passes search these lists.
		file.Skipped[last].End = file.Skipped[len(file.Skipped)-1].End
		file.Skipped = file.Skipped[:last+1]
	}
}

func (p *parse) scan(file *File) {
	const bytesPerToken, mostExpected = 4, 1 << 16 // Most code has fewer tokens, and a tile map keeps few of its own.
	p.tokens, p.comments = slices.Grow(p.tokens[:0], min(len(file.Text)/bytesPerToken, mostExpected)), p.comments[:0]
	old := file.Options.since(Lua51) && !file.Options.since(Lua54)
	var data dataSkipper
	for scanner, startsLine := NewScanner(file.Text), false; ; {
		p.tokens = append(p.tokens, Token{})
		token := &p.tokens[len(p.tokens)-1]
		scanner.next(token)
		switch {
		case token.Unclosed && token.Kind == TokenString:
			token.Kind = TokenUnknown // Recovery decides where it ends.
		case token.Unclosed:
			token.End = cutLongBracket(file, *token)
			scanner.at = int(token.End)
		case old:
			token.End = rescanForOldLua(file, *token)
			scanner.at = int(token.End)
		}
		if token.Kind.IsComment() {
			p.comments = append(p.comments, Comment{token.Span, token.Kind == TokenLongComment})
			startsLine = startsLine || token.StartsLine || token.Kind == TokenLongComment && hasLineBreak(file.Source(token))
			p.tokens = p.tokens[:len(p.tokens)-1]
			continue
		}
		token.StartsLine, startsLine = token.StartsLine || startsLine, false
		if token.Kind == TokenEOF {
			break
		} else if token.Kind == TokenComma && file.Options.AbridgeData {
			scanner.at = data.afterComma(file.Text, p.tokens)
		}
	}
	settleWords(p.tokens)
	file.Comments = append([]Comment(nil), p.comments...)
}

func hasLineBreak(text string) bool { return lineEnd(text, 0) < len(text) }

// inputOf sets p.input to some tokens as the grammar reads them.
func (p *parse) inputOf(tokens []Token) []byte {
	input, terminalOf := slices.Grow(p.input[:0], len(tokens))[:len(tokens)-1], terminals()
	for i := range input {
		input[i] = terminalOf[tokens[i].Kind].Byte()
	}
	p.input = input
	return input
}

// parseInput has tree-sitter parse p.input, which stands for the tokens.
func (p *parse) parseInput(file *File, tokens []Token) bool {
	var err error
	if p.nodes, err = grammar.Load().Parse(p.input, p.nodes); err != nil {
		file.refuse(Span{}, "internal error: "+err.Error())
		return false
	}
	for _, node := range p.nodes {
		if node.Depth > maxDepth {
			file.refuse(tokens[node.First].Span, fmt.Sprintf("this chain of operators or calls is too long; the limit is %d", maxDepth))
			return false
		}
	}
	return true
}

// refuse leaves a file with no statements and one error.
func (f *File) refuse(span Span, reason string) *File {
	*f = File{Text: f.Text, Options: f.Options, Body: &Block{Span: Span{0, int32(len(f.Text))}}, Refused: true}
	f.fail(span, reason)
	return f
}

func whyNotSource(text string) string {
	switch {
	case len(text) > MaxFileSize:
		return fmt.Sprintf("this file is too large to analyse; the limit is %d MiB", MaxFileSize>>20)
	case strings.HasPrefix(text, "\x1bLua"), strings.HasPrefix(text, "\x1bLJ"):
		return "this file is compiled bytecode, not source text"
	case strings.HasPrefix(text, "\xff\xfe\x00\x00"), strings.HasPrefix(text, "\x00\x00\xfe\xff"):
		return "this file is UTF-32 text, which Lua cannot read; save it as UTF-8"
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"), looksLikeUTF16(text):
		return "this file is UTF-16 text, which Lua cannot read; save it as UTF-8"
	}
	return ""
}

// looksLikeUTF16 reports whether a text starts with ASCII in which every other byte is zero.
func looksLikeUTF16(text string) bool {
	if len(text) < 4 {
		return false
	}
	zero := func(at int) bool { return text[at] == 0 }
	return zero(0) != zero(1) && zero(0) == zero(2) && zero(1) == zero(3)
}

// isGenerated reports whether `--!tua generated` stands alone on one of the first eight lines.
func isGenerated(text string) bool {
	text = strings.TrimPrefix(text, byteOrderMark)
	for range 8 {
		end := lineEnd(text, 0)
		if strings.TrimSpace(text[:end]) == "--!tua generated" {
			return true
		}
		if strings.HasPrefix(text[end:], "\r\n") {
			end++
		}
		text = text[min(end+1, len(text)):]
	}
	return false
}
