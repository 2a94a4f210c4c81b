package main

// TestManual replays the examples in README.md and docs/*.md on the real binary, against a private copy of the sample
// game in testdata/game, which the pages call /game. It reads three kinds of fenced block, from the top of a page down:
//
//	```jsonc api          (or: jsonc mcp)
//	--> {"jsonrpc": "2.0", "id": 1, "method": "tua.api/diagnostics", "params": {"path": "src/main.tua"}}
//	<-- {"id": 1, "result": {"diagnostics": [], "analysisRevision": "..."}}
//	```
//
// A page has one session for each protocol, already initialized with sourceContext. A message may span lines. A reply
// must hold all that is shown, and may hold more fields. "..." matches any value, in an array any run of elements, and
// inside a string any text. In a request, a param that is "..." takes the value of the latest result field of its name.
//
//	```console
//	$ tua check src/main.tua
//	checked 1 file(s)
//	```
//
// Each command runs in the game's folder, split at spaces, and must print what follows it; `...` matches any text.
// Use a `sh` block for commands that are not to be run.
//
//	```tua file=src/draft.tua
//
// A block of any language with file= is written into the game. A session that has started sees it after a refresh.

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	wildcard  = "..."
	shownRoot = "/game"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
	arrow       = regexp.MustCompile(`(?m)^(-->|<--) `)
	prompt      = regexp.MustCompile(`(?m)^\$ `)
)

func TestManual(t *testing.T) {
	pages, err := filepath.Glob(repository + "/docs/*.md")
	must(t, err)
	for _, page := range append(pages, repository+"/README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			must(t, err)
			r := replay{t: t, root: sampleGame(t), peers: map[string]*peer{}, latest: map[string]any{}}
			for _, block := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
				r.block(block[1], block[2])
			}
		})
	}
}

type replay struct {
	t      *testing.T
	root   string
	peers  map[string]*peer
	latest map[string]any // the fields of the results so far
}

func (r *replay) block(info, body string) {
	_, role, _ := strings.Cut(info, " ")
	file, isFile := strings.CutPrefix(role, "file=")
	switch {
	case isFile:
		path := filepath.Join(r.root, file)
		must(r.t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(r.t, os.WriteFile(path, []byte(body), 0o666))
	case role == "api" || role == "mcp":
		r.messages(role, body)
	case info == "console":
		r.commands(body)
	case arrow.MatchString(body):
		r.t.Errorf("a block of messages must be marked `jsonc api` or `jsonc mcp`:\n%s", body)
	}
}

func (r *replay) messages(protocol, body string) {
	if r.peers[protocol] == nil {
		r.peers[protocol] = serve(r.t, protocol, r.root)
	}
	server, unanswered := r.peers[protocol], 0
	arrows := arrow.FindAllString(body, -1)
	for i, shown := range arrow.Split(body, -1)[1:] {
		message := r.decode(shown)
		if arrows[i] == "--> " {
			if _, isRequest := message["id"]; isRequest {
				unanswered++
			}
			line, err := json.Marshal(r.fill("", message))
			must(r.t, err)
			server.send(string(line))
			continue
		}
		if unanswered--; unanswered < 0 {
			r.t.Fatalf("no request asks for %s", shown)
		}
		line := r.asShown(server.receive())
		reply := r.decode(line)
		if !matches(message, reply) {
			r.t.Errorf("the page shows\n%s\nbut the reply is\n%s", shown, line)
		}
		result, _ := reply["result"].(map[string]any)
		structured, _ := result["structuredContent"].(map[string]any)
		maps.Copy(r.latest, result)
		maps.Copy(r.latest, structured)
	}
	for range unanswered {
		if reply := server.receive(); r.decode(reply)["error"] != nil {
			r.t.Errorf("a request shown without its reply failed: %s", reply)
		}
	}
}

func (r *replay) commands(body string) {
	for _, shown := range prompt.Split(body, -1)[1:] {
		line, want, _ := strings.Cut(shown, "\n")
		words := strings.Fields(strings.ReplaceAll(line, "'", ""))
		if words[0] != "tua" {
			r.t.Fatalf("a console block runs only tua, not %s", line)
		}
		cmd := exec.Command(binary, words[1:]...)
		cmd.Dir = r.root
		out, _ := cmd.CombinedOutput() // a page may show a failing run
		if got := r.asShown(string(out)); !matchesText(strings.TrimSpace(want), strings.TrimSpace(got)) {
			r.t.Errorf("the page shows\n$ %sbut it prints\n%s", shown, got)
		}
	}
}

func (r *replay) asShown(text string) string { return strings.ReplaceAll(text, r.root, shownRoot) }

func (r *replay) decode(text string) (message map[string]any) {
	if err := json.Unmarshal([]byte(text), &message); err != nil {
		r.t.Fatalf("%v in %s", err, text)
	}
	return message
}

// fill makes a request as shown into one that can be sent.
func (r *replay) fill(name string, value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			value[key] = r.fill(key, member)
		}
	case string:
		if known, ok := r.latest[name]; ok && value == wildcard {
			return r.fill("", known)
		}
		if rest, ok := strings.CutPrefix(value, shownRoot+"/"); ok {
			return filepath.Join(r.root, rest)
		}
	}
	return value
}

func matches(shown, actual any) bool {
	switch shown := shown.(type) {
	case map[string]any:
		object, ok := actual.(map[string]any)
		for key, value := range shown {
			member, present := object[key]
			ok = ok && present && matches(value, member)
		}
		return ok
	case []any:
		array, ok := actual.([]any)
		return ok && matchesArray(shown, array)
	case string:
		text, ok := actual.(string)
		return shown == wildcard || ok && matchesText(shown, text)
	}
	return shown == actual
}

func matchesArray(shown, actual []any) bool {
	switch {
	case len(shown) == 0:
		return len(actual) == 0
	case shown[0] == wildcard:
		return matchesArray(shown[1:], actual) || len(actual) > 0 && matchesArray(shown, actual[1:])
	}
	return len(actual) > 0 && matches(shown[0], actual[0]) && matchesArray(shown[1:], actual[1:])
}

func matchesText(shown, actual string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(shown), regexp.QuoteMeta(wildcard), ".*")
	return regexp.MustCompile("(?s)^" + pattern + "$").MatchString(actual)
}

func TestAWrongExampleIsNoticed(t *testing.T) {
	r := replay{t: t}
	actual := r.decode(`{"a": [1, 2, 3], "b": "one two", "c": null}`)
	right := []string{`{}`, `{"a": ["...", 3]}`, `{"a": [1, "..."], "b": "one...", "c": "..."}`}
	wrong := []string{`{"a": [1, 2]}`, `{"a": ["...", 2]}`, `{"b": "...one"}`, `{"c": 0}`, `{"d": "..."}`, `{"b": {}}`}
	for _, shown := range slices.Concat(right, wrong) {
		if got := matches(r.decode(shown), actual); got != slices.Contains(right, shown) {
			t.Errorf("%s: matches is %v", shown, got)
		}
	}
}
