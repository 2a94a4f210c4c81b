package parser

import (
	"slices"
	"sort"
	"strings"
)

// DocFor returns the tagged comment that describes the code starting at offset, or nil.
func (f *File) DocFor(offset int32) *Doc {
	at, found := slices.BinarySearch(f.docTargets, offset)
	if !found {
		return nil
	}
	return f.docsByTarget[at]
}

// startsLine reports whether only white space comes before an offset on its line.
func (f *File) startsLine(offset int32) bool {
	before := strings.TrimRight(f.Text[:offset], " \t\v\f")
	return before == "" || isLineBreak(before[len(before)-1]) || before == byteOrderMark
}

// isOneLineBreak reports whether the gap after a line comment leads to the very next line.
func isOneLineBreak(gap string) bool {
	rest := strings.TrimPrefix(strings.TrimPrefix(gap, "\r"), "\n")
	return len(rest) < len(gap) && strings.TrimLeft(rest, " \t\v\f") == ""
}

// readDocs fills in the file's Docs.
func readDocs(file *File, tokens []Token) {
	reader := docReader{file: file}
	for comments := file.Comments; len(comments) > 0; {
		run := comments[:docRunLength(file, comments)]
		comments = comments[max(len(run), 1):]
		if doc := reader.read(run); doc != nil {
			doc.Target = docTarget(file, tokens, run)
			file.Docs = append(file.Docs, doc)
			indexDoc(file, doc)
		}
	}
}

// docRunLength counts the comments that form one run with the first. It is 0 if that is no doc comment.
func docRunLength(file *File, comments []Comment) int {
	isDocLine := func(c Comment) bool { return byteAt(file.Text, int(c.Start)+2) == '-' }
	switch first := comments[0]; {
	case first.Long:
		return 1
	case !isDocLine(first):
		return 0
	case !file.startsLine(first.Start):
		return 1
	}
	length := 1
	for length < len(comments) && isDocLine(comments[length]) && isOneLineBreak(file.Text[comments[length-1].End:comments[length].Start]) {
		length++
	}
	return length
}

func docTarget(file *File, tokens []Token, run []Comment) int32 {
	last := run[len(run)-1]
	next := sort.Search(len(tokens)-1, func(i int) bool { return tokens[i].Start >= last.End })
	switch {
	case last.Long:
	case file.startsLine(last.Start):
		if tokens[next].Kind != TokenEOF && isOneLineBreak(file.Text[last.End:tokens[next].Start]) {
			return tokens[next].Start
		}
	case next > 0 && !hasLineBreak(file.Text[tokens[next-1].End:last.Start]):
		for next--; next > 0 && !tokens[next].StartsLine; {
			next--
		}
		return tokens[next].Start
	}
	return -1
}

// indexDoc lets DocFor find a run. Of a run above a line and one that trails it, the first wins if it gives any type.
func indexDoc(file *File, doc *Doc) {
	last := len(file.docsByTarget) - 1
	switch {
	case doc.Target < 0:
	case last < 0 || file.docsByTarget[last].Target < doc.Target:
		file.docsByTarget, file.docTargets = append(file.docsByTarget, doc), append(file.docTargets, doc.Target)
	case file.docsByTarget[last].Target == doc.Target && !file.docsByTarget[last].givesTypes() && doc.givesTypes():
		file.docsByTarget[last] = doc
	}
}

func (d *Doc) givesTypes() bool {
	return len(d.Types)+len(d.Params)+len(d.Returns)+len(d.Classes)+len(d.Overloads) > 0 || d.Enum != nil
}
