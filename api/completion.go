package api

import (
	"bufio"
	"errors"
	"fmt"
	"hash/fnv"

	"tua/analysis"
)

type cursorParams struct {
	fileParams
	Position position `json:"position" jsonschema:"The cursor, counted from 0, in code points."`
}

type contextParams struct {
	cursorParams
	ContextBytes *int `json:"contextBytes,omitempty" jsonschema:"The budget for prompt and suffix together: 1024 to 32768 bytes, 12288 by default."`
}

type contextResult struct {
	ContextID string `json:"contextId"`
	revision
	ContextBytes       int       `json:"contextBytes"`
	SourceFingerprint  string    `json:"sourceFingerprint"`
	Position           position  `json:"position"`
	Prompt             string    `json:"prompt" jsonschema:"Notes as comments, then the source before the cursor."`
	Suffix             string    `json:"suffix" jsonschema:"The source after the cursor."`
	CompletionScope    string    `json:"completionScope" enum:"local,function"`
	MaxCompletionBytes int       `json:"maxCompletionBytes"`
	MaxCompletionLines int       `json:"maxCompletionLines"`
	Range              textRange `json:"range"`

	offset int32
}

var completionContextMethod = method[contextParams, contextResult]{
	name:  "completionContext",
	title: "Get a completion prompt",
	description: "Get the prompt and suffix for a fill-in-the-middle model at a cursor: the nearest source, with the types, " +
		"members and signatures that matter there. Works in a file that does not parse. Check the model's text with tua_validate_completion.",
	gated: true,
	run: func(c *call, params contextParams) (contextResult, error) {
		budget := analysis.DefaultCompletionBudget
		if params.ContextBytes != nil {
			budget = *params.ContextBytes
		}
		result, err := c.contextAt(params.cursorParams, budget, c.snapshot.Revision())
		if why, ok := errors.AsType[noContext](err); ok {
			return result, invalidParams(analysis.ErrNoCompletion.Error(), string(why))
		}
		return result, err
	},
	text: contextText,
}

// noContext says why a position has no context.
type noContext string

func (why noContext) Error() string { return string(why) }

// contextAt builds the context of the present text, under the identity that it would have at a revision.
func (c *call) contextAt(at cursorParams, budget int, rev int64) (contextResult, error) {
	document, err := c.snapshot.Document(at.Path)
	if missing, ok := errors.AsType[*analysis.NotIndexedError](err); ok {
		return contextResult{}, noContext("The file is not indexed: " + missing.Reason + ". " + c.notIndexedHint())
	} else if err != nil {
		return contextResult{}, err
	}
	offset, inText := c.offsetOf(document, at.Position)
	if !inText {
		return contextResult{}, noContext("The line is past the end of the file. Lines count from 0.")
	}
	found, err := c.snapshot.CompletionContext(c.ctx, at.Path, offset, budget)
	if errors.Is(err, analysis.ErrNoCompletion) {
		return contextResult{}, noContext("The cursor is in a string or a comment, or the file cannot be read.")
	} else if err != nil {
		return contextResult{}, err
	}
	r := contextResult{
		revision: revision{rev}, ContextBytes: found.Budget, SourceFingerprint: digest(c.snapshot.Abs(document.Path), document.Text),
		Position: at.Position, Prompt: found.Prompt, Suffix: found.Suffix, CompletionScope: "local",
		MaxCompletionBytes: found.MaxBytes, MaxCompletionLines: found.MaxLines, Range: textRange{at.Position, at.Position}, offset: offset,
	}
	if found.InFunction {
		r.CompletionScope = "function"
	}
	r.ContextID = digest(fmt.Sprint(rev, r.ContextBytes, r.Position, offset), r.SourceFingerprint, r.Prompt, r.Suffix, r.CompletionScope)
	return r, nil
}

// digest returns 16 hex digits that are the same in every process.
func digest(parts ...string) string {
	hash := fnv.New64a()
	w := bufio.NewWriterSize(hash, 512) // so that a long text is not copied whole
	for _, part := range parts {
		fmt.Fprintf(w, "%d:", len(part))
		_, _ = w.WriteString(part) // A hash takes all that it is given.
	}
	_ = w.Flush()
	return fmt.Sprintf("%016x", hash.Sum64())
}

func contextText(t *text, r contextResult) {
	t.line("To validate, pass contextId %q, analysisRevision %d, contextBytes %d and sourceFingerprint %q.",
		r.ContextID, r.AnalysisRevision, r.ContextBytes, r.SourceFingerprint)
	t.line("The scope is %s: write at most %s and %d bytes at <CURSOR>.", r.CompletionScope, count(r.MaxCompletionLines, "line"), r.MaxCompletionBytes)
	t.verbatim(r.Prompt + "<CURSOR>" + r.Suffix)
}
