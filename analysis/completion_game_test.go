package analysis

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tua/parser"
)

// hole is a run of tokens hidden from a file of the sample game.
type hole struct {
	document *Document
	hidden   []parser.Token
}

func (h hole) span() Span { return Span{Start: h.hidden[0].Start, End: h.hidden[len(h.hidden)-1].End} }

// with returns the hidden text with one of its tokens replaced.
func (h hole) with(token parser.Token, text string) string {
	return h.document.Text[h.span().Start:token.Start] + text + h.document.Text[token.End:h.span().End]
}

func tokensOf(document *Document) (tokens []parser.Token) {
	scanner := parser.NewScanner(document.Text)
	for token := scanner.Next(); token.Kind != parser.TokenEOF; token = scanner.Next() {
		tokens = append(tokens, token)
	}
	return tokens
}

// dig hides the tokens from a random one to the end of its line, or of one of the next three.
func dig(random *rand.Rand, document *Document) hole {
	tokens := tokensOf(document)
	first, h := random.IntN(len(tokens)), hole{document: document}
	lastLine := document.Lines().Line(tokens[first].Start) + []int{0, 0, 1, 3}[random.IntN(4)]
	for _, token := range tokens[first:] {
		if token.Kind.IsComment() || document.Lines().Line(token.End) > lastLine {
			break
		}
		h.hidden = append(h.hidden, token)
	}
	return h
}

// spoilt returns the hidden text with a token dropped, a token added, a value of another type and a made-up name.
func (h hole) spoilt(random *rand.Rand) []string {
	victim := h.hidden[random.IntN(len(h.hidden))]
	extra := []string{" )", " then", " =", " {"}[random.IntN(4)]
	texts := []string{h.with(victim, ""), h.with(victim, h.document.Text[victim.Start:victim.End]+extra)}
	for kind, other := range []string{parser.TokenNumber: `"seven"`, parser.TokenString: "true", parser.TokenName: "zzInvented"} {
		if at := slices.IndexFunc(h.hidden, func(t parser.Token) bool { return int(t.Kind) == kind }); at >= 0 && other != "" {
			texts = append(texts, h.with(h.hidden[at], other))
		}
	}
	return texts
}

// TestHolesInTheSampleGame hides real Tua, and offers it back as it was and as models spoil it. A spoilt text is bad if
// a check of the whole file with it finds an error inside it, or any syntax error.
func TestHolesInTheSampleGame(t *testing.T) {
	ctx := t.Context()
	game := value(hostWith(t, Options{Root: "../testdata/game"}).Snapshot(ctx))
	documents := slices.DeleteFunc(game.Documents(), func(d *Document) bool { return d.Language != LanguageTua })
	random, bad, mistyped := rand.New(rand.NewPCG(1, 2)), 0, 0
	for range 200 {
		h := dig(random, documents[random.IntN(len(documents))])
		if h.hidden == nil {
			continue
		}
		path, text, at := h.document.Path, h.document.Text, h.span()
		prefix, truth, suffix := text[:at.Start], text[at.Start:at.End], text[at.End:]
		where := path + ": " + prefix[strings.LastIndex(prefix, "\n")+1:] + caret
		holed := value(game.With(path, prefix+suffix))
		verdictOn := func(candidate string) CompletionVerdict {
			return value(holed.ValidateCompletions(ctx, path, at.Start, candidate))[0]
		}
		errorWith := func(inserted string) (code string) {
			for _, d := range value(value(game.With(path, prefix+inserted+suffix)).Diagnostics(ctx, path)) {
				inside := at.Start <= d.Span.Start && d.Span.End <= at.Start+int32(len(inserted)) && !strings.Contains(d.Message, "can end here")
				if d.Severity == SeverityError && (inside || d.Code == "TL0001") {
					return d.Code
				}
			}
			return ""
		}

		noisy := []string{truth, truth + "<|endoftext|>local more = 1"}
		if lines := strings.SplitN(suffix, "\n", 3); len(lines) > 1 && errorWith(truth+lines[0]+"\n"+lines[1]) == "TL0001" {
			noisy = append(noisy, truth+lines[0]+"\n"+lines[1])
		}
		for _, candidate := range noisy {
			if got := verdictOn(candidate); got.Text != truth {
				t.Errorf("%s with %q: %s", where, candidate, summarize(got, candidate))
			}
		}
		for _, candidate := range h.spoilt(random) {
			code := errorWith(candidate)
			if code == "" {
				continue
			}
			if bad++; code == "TL1003" {
				mistyped++
			}
			if got := verdictOn(candidate); got.Reason == "" && errorWith(got.Text) != "" {
				t.Errorf("%s with %q, which has %s: %s", where, candidate, code, summarize(got, candidate))
			}
		}
	}
	if bad < 200 || mistyped < 15 {
		t.Errorf("only %d bad candidates were tried, %d of them of the wrong type", bad, mistyped)
	}
}

// TestHiddenMembersOfTheSampleGameAreInTheContext hides the rest of the line after each `.` and `:` of a member.
func TestHiddenMembersOfTheSampleGameAreInTheContext(t *testing.T) {
	game := value(hostWith(t, Options{Root: "../testdata/game"}).Snapshot(t.Context()))
	var notInFile, notInContext int
	for _, document := range game.Documents() {
		tokens, text := tokensOf(document), document.Text
		for i, token := range tokens[1:] {
			if before := tokens[i]; before.Kind != parser.TokenDot && before.Kind != parser.TokenColon || before.End != token.Start {
				continue
			}
			name := regexp.MustCompile(`\b` + text[token.Start:token.End] + `\b`)
			holed := text[:token.Start] + text[document.Lines().Span(document.Lines().Line(token.Start)).End:]
			if name.MatchString(holed) {
				continue
			}
			context := value(value(game.With(document.Path, holed)).CompletionContext(t.Context(), document.Path, token.Start, DefaultCompletionBudget))
			if notInFile++; !name.MatchString(context.Prompt + " " + context.Suffix) {
				notInContext++
			}
		}
	}
	if notInFile < 50 || 4*notInContext > notInFile {
		t.Errorf("of %d members that the file does not show, the context lacks %d", notInFile, notInContext)
	}
}

// FuzzCompletion holds that any cursor in any text gets a context within its budget, and that what is accepted never
// breaks a file that parsed.
func FuzzCompletion(f *testing.F) {
	game := value(hostWith(f, Options{Root: "../testdata/game"}).Snapshot(f.Context()))
	random := rand.New(rand.NewPCG(3, 4))
	for _, document := range game.Documents() {
		for range 8 {
			from := random.IntN(len(document.Text))
			to := min(from+random.IntN(60), len(document.Text))
			text := document.Text[:from] + document.Text[to:]
			f.Add(text[:from+random.IntN(len(text)-from+1)], uint16(from), document.Text[from:to], document.Language == LanguageTua)
		}
	}
	f.Fuzz(func(t *testing.T, text string, at uint16, candidate string, isTua bool) {
		path, offset := map[bool]string{true: "src/fuzz.tua", false: "src/fuzz.lua"}[isTua], min(int32(at), int32(len(text)))
		snapshot := value(game.With(path, text))
		context, err := snapshot.CompletionContext(t.Context(), path, offset, 3000)
		if errors.Is(err, ErrNoCompletion) {
			return
		}
		if succeed(t, err); len(context.Prompt)+len(context.Suffix) > 3000 {
			t.Errorf("the context has %d bytes", len(context.Prompt)+len(context.Suffix))
		}
		verdict := value(snapshot.ValidateCompletions(t.Context(), path, offset, candidate))[0]
		after := value(game.With(path, text[:offset]+verdict.Text+text[offset:]))
		if value(snapshot.source(path)).Syntax().Errors == nil && len(value(after.source(path)).Syntax().Errors) > 0 {
			t.Errorf("%q is accepted, and breaks the file", verdict.Text)
		}
	})
}
