package format

import (
	"strings"

	"tua/parser"
)

// The printer turns docs into text, and is the only code that writes comments. It keeps a cursor into the file's
// comments, and before it writes a token it writes every comment that comes earlier in the source. So no layout can
// lose, repeat or reorder a comment. After a line comment it starts a new line whether or not the layout asked for
// one, so no layout can comment out code either. Layouts only make the result look good.
//
// Spaces and line breaks stay pending until something follows them. That lets a comment that trailed code in the
// source trail it still, and keeps white space off the ends of lines.
type printer struct {
	*layout
	out  []byte
	unit string // one level of indentation

	comment    int   // the first comment not yet written
	done       int32 // the end of the last source text written
	lineIndent int32 // of the last line that a layout started
	pending    pendingBreak
	wantSpace  bool
	closed     bool // the line ends in a line comment
	afterLong  bool // the line ends in a long comment
	stack      []frame
}

type pendingBreak struct {
	set, loose bool
	indent     int32
}

type frame struct {
	doc    doc
	indent int32
}

func (p *printer) file(body *parser.Block) {
	first := line
	if p.out = append(p.out, p.src.shebang...); len(p.out) > 0 {
		first, p.closed = looseLine, true
	}
	p.print(p.concat(first, p.statements(body.Stmts), looseLine, p.commentsBefore(int32(len(p.src.text)), allComments)), 0)
	if p.options.FinalNewline && len(p.out) > 0 {
		p.out = append(p.out, p.newline...)
	}
}

// print writes d, or gives up once the output is too long to be proved. It recurses only into lazy docs, which nest as
// deeply as blocks do.
func (p *printer) print(d doc, indent int32) {
	base := len(p.stack)
	for {
		switch n := p.get(d); n.kind {
		case kindConcat:
			p.stack = append(p.stack, frame{doc(n.b), indent})
			d = doc(n.a)
			continue
		case kindNest:
			d, indent = doc(n.a), indent+n.b
			continue
		default:
			p.leaf(n.kind, n.a, n.b, indent)
		}
		if len(p.stack) == base || len(p.out) > parser.MaxFileSize {
			p.stack = p.stack[:base]
			return
		}
		top := p.stack[len(p.stack)-1]
		p.stack, d, indent = p.stack[:len(p.stack)-1], top.doc, top.indent
	}
}

func (p *printer) leaf(kind docKind, a, b, indent int32) {
	switch kind {
	case kindSpace:
		p.wantSpace = true
	case kindLine, kindLooseLine:
		p.pending = pendingBreak{set: true, loose: kind == kindLooseLine, indent: indent}
		p.lineIndent = indent
	case kindToken:
		p.token(a, p.src.text[a:b])
		p.done = b
	case kindRespelled:
		p.token(p.get(doc(a)).a, p.texts[b])
		p.done = p.get(doc(a)).b
	case kindText:
		p.begin(p.done, p.texts[b])
		p.out = append(p.out, p.texts[b]...)
	case kindVerbatim, kindInline:
		p.verbatim(parser.Span{Start: a, End: b}, kind == kindVerbatim)
	case kindComments:
		p.comments(a, commentFilter(b))
	case kindLazy:
		mark, trials := p.mark(), len(p.trials)
		p.print(p.lazy[a](indent), indent)
		p.release(mark)
		p.trials = p.trials[:trials]
	}
}

func (p *printer) token(at int32, text string) {
	if p.comment < len(p.src.comments) && p.src.comments[p.comment].Start < at {
		p.comments(at, allComments)
	}
	p.begin(at, text)
	p.out = append(p.out, text...)
}

// begin writes the white space that must come before text, which stands at the given offset in the source.
func (p *printer) begin(at int32, text string) {
	switch {
	case p.pending.set || p.closed:
		p.startLine(at)
	case p.wantSpace || p.afterLong && !hugsComment(text[0]):
		p.out = append(p.out, ' ')
	}
	p.wantSpace, p.afterLong = false, false
}

func hugsComment(b byte) bool { return b == ',' || b == ';' || b == ')' || b == ']' }

// startLine takes the pending break, or makes one that no layout foresaw.
func (p *printer) startLine(at int32) {
	if !p.pending.set {
		p.pending.indent = p.lineIndent + 1
	}
	p.endLine(at)
	for range p.pending.indent {
		p.out = append(p.out, p.unit...)
	}
}

func (p *printer) endLine(at int32) {
	if len(p.out) > 0 {
		p.out = append(p.out, p.newline...)
		if p.pending.loose && p.src.blankLineIn(p.done, at) {
			p.out = append(p.out, p.newline...)
		}
	}
	p.pending.set, p.pending.loose = false, false
	p.closed, p.wantSpace, p.afterLong = false, false, false
}

func (p *printer) comments(before int32, filter commentFilter) {
	for ; p.comment < len(p.src.comments); p.comment++ {
		c := p.src.comments[p.comment]
		if c.Start >= before {
			return
		}
		leads := p.src.leads(p.comment)
		if filter == inlineComments && (leads || !c.Long || p.closed) {
			return
		}
		if leads && (p.pending.set || !p.src.isInline(c)) || p.closed || len(p.out) == 0 {
			p.ownLineComment(c)
		} else {
			p.trailingComment(c)
		}
		p.done = max(p.done, c.End)
	}
}

func (p *printer) ownLineComment(c parser.Comment) {
	p.startLine(c.Start)
	p.out = appendLines(p.out, p.src.commentText(c), p.newline)
	p.pending.set, p.pending.loose = true, true
	p.closed = true
}

func (p *printer) trailingComment(c parser.Comment) {
	if !c.Long || p.out[len(p.out)-1] != '(' {
		p.out = append(p.out, ' ')
	}
	p.out = appendLines(p.out, p.src.commentText(c), p.newline)
	p.closed, p.afterLong = !c.Long, c.Long
}

// verbatim copies source text. If that starts a line, it may keep the line's indentation.
func (p *printer) verbatim(span parser.Span, keepIndent bool) {
	p.comments(span.Start, allComments)
	if start, ok := p.src.lineStart(span.Start); ok && keepIndent {
		p.endLine(span.Start)
		span.Start = start
	} else {
		p.begin(span.Start, p.src.text[span.Start:])
	}
	p.out = appendLines(p.out, p.src.text[span.Start:span.End], p.newline)
	for ; p.comment < len(p.src.comments) && p.src.comments[p.comment].Start < span.End; p.comment++ {
		c := p.src.comments[p.comment]
		p.closed = !c.Long && c.End >= span.End
	}
	p.done = span.End
}

// appendLines appends text with each of its line terminators replaced. Like Lua, it reads CRLF and LFCR as one.
func appendLines(out []byte, text, newline string) []byte {
	for {
		at := strings.IndexAny(text, "\r\n")
		if at < 0 {
			return append(out, text...)
		}
		out = append(append(out, text[:at]...), newline...)
		text = text[at+terminatorLength(text[at:]):]
	}
}

func terminatorLength(text string) int {
	if strings.HasPrefix(text, "\r\n") || strings.HasPrefix(text, "\n\r") {
		return 2
	}
	return 1
}
