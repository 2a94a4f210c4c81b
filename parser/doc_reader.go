package parser

import "strings"

// docReader is a cursor in a run of doc comments.
type docReader struct {
	file     *File
	doc      Doc
	lines    []Comment // those after the current one
	at, end  int32     // in the current line
	brackets int       // open around the cursor
	nesting  int       // those, and the results of function types
	tagged   bool      // the run has a tag that we know
	// vagueResults is set after a result that cannot be read: nobody knows how many it stands for.
	vagueResults bool
	named        slab[NamedType]
}

// docPlace is a place that the reader can go back to.
type docPlace struct {
	lines   []Comment
	at, end int32
}

func (r *docReader) place() docPlace   { return docPlace{r.lines, r.at, r.end} }
func (r *docReader) moveTo(p docPlace) { r.lines, r.at, r.end = p.lines, p.at, p.end }

// read returns the tags of a run, or nil if it has none.
func (r *docReader) read(run []Comment) *Doc {
	if len(run) == 0 {
		return nil
	}
	r.doc, r.lines, r.tagged, r.vagueResults = Doc{Span: Span{run[0].Start, run[len(run)-1].End}}, run, false, false
	for r.nextLine() {
		start := r.at
		if !r.accept("@") {
			continue
		}
		tag := r.run(isDocNameByte)
		if run[0].Long && tag.Text != "as" && tag.Text != "cast" && tag.Text != "diagnostic" {
			continue
		}
		line := r.place()
		if known, ok := r.tag(tag); known && !ok {
			r.moveTo(line)
			r.doc.Malformed = append(r.doc.Malformed, Error{
				Span: Span{start, line.end}, Code: codeDoc, Message: "cannot read this `@" + tag.Text + "`; write " + tagForms[tag.Text],
			})
		}
	}
	if !r.tagged {
		return nil
	}
	doc := r.doc
	return &doc
}

// nextLine moves past the dashes of the next line.
func (r *docReader) nextLine() bool {
	if len(r.lines) == 0 {
		return false
	}
	line := r.lines[0]
	r.lines, r.at, r.end = r.lines[1:], line.Start+int32(len("---")), line.End
	if line.Long {
		bracket := int32(longBracketLevel(r.file.Text, int(line.Start)+2) + 2)
		r.at = line.Start + 2 + bracket
		r.end = max(r.at, line.End-bracket)
	}
	r.skipBlanks()
	return true
}

func (r *docReader) rest() string { return r.file.Text[r.at:r.end] }

func (r *docReader) peek() byte { return byteAt(r.rest(), 0) }

func (r *docReader) skipBlanks() {
	for r.at < r.end && isSpace(r.file.Text[r.at]) {
		r.at++
	}
}

// skip moves to the next word or sign. Inside brackets, that may be on a later line.
func (r *docReader) skip() {
	for r.skipBlanks(); r.brackets > 0 && r.at == r.end; {
		if here := r.place(); !r.nextLine() || r.peek() == '@' {
			r.moveTo(here)
			return
		}
	}
}

// touch takes a sign that stands right at the cursor.
func (r *docReader) touch(sign string) bool {
	if !strings.HasPrefix(r.rest(), sign) {
		return false
	}
	r.at += int32(len(sign))
	return true
}

// accept takes a sign that comes next, and otherwise stays where it is.
func (r *docReader) accept(sign string) bool {
	here := r.place()
	if r.skip(); r.touch(sign) {
		return true
	}
	r.moveTo(here)
	return false
}

// run takes the bytes at the cursor that pass a test.
func (r *docReader) run(test func(byte) bool) Ident {
	start := r.at
	for r.at < r.end && test(r.file.Text[r.at]) {
		r.at++
	}
	return Ident{Span{start, r.at}, r.file.Text[start:r.at]}
}

func isDocNameByte(c byte) bool { return inName[c] }

// name takes the next name, in which single dots and dashes may join words. Its Text is empty if there is none.
func (r *docReader) name() Ident {
	here := r.place()
	r.skip()
	name := r.run(isDocNameByte)
	if name.Text == "" {
		r.moveTo(here)
		return name
	}
	for (r.peek() == '.' || r.peek() == '-') && inName[byteAt(r.rest(), 1)] {
		r.at++
		name.End = r.run(isDocNameByte).End
	}
	name.Text = r.file.Source(name)
	return name
}

func (r *docReader) peekName() string {
	defer r.moveTo(r.place())
	return r.name().Text
}

// quoted takes a string that starts at the cursor, and returns what is between its quotes.
func (r *docReader) quoted() (Ident, bool) {
	rest := r.rest()
	if r.peek() != '"' && r.peek() != '\'' && r.peek() != '`' {
		return Ident{}, false
	}
	size, unclosed := quotedEnd(rest, 0)
	if unclosed {
		return Ident{}, false
	}
	r.at += int32(size)
	return Ident{Span{r.at - int32(size), r.at}, rest[1 : size-1]}, true
}

// attributes takes a list such as `(exact, partial)`.
func (r *docReader) attributes() []string {
	var names []string
	for more := r.accept("("); more; more = r.accept(",") {
		names = append(names, r.name().Text)
	}
	r.accept(")")
	return names
}
