package docs

// A query is split into words, and so are names, at dots, underscores and humps. Each word of the query earns the
// points of its best match: in the last part of the name, in the rest of it, or in the description. Entries that match
// more of the words always come first. Among those, a name with nothing to spare beats a longer one.

import (
	"slices"
	"strings"
	"unicode"

	"tua/analysis/internal/diag"
)

// words is an entry prepared for ranking.
type words struct {
	name, member                string // in lower case
	inMember, inOwner, inDetail []string
	inComment                   []string
}

// wordsOf prepares an entry.
func wordsOf(e *Entry) words {
	member := e.Member()
	comment := e.Comment
	if strings.HasPrefix(comment, "https://") {
		comment = "" // A link repeats the name.
	}
	return words{
		name: strings.ToLower(e.Name), member: strings.ToLower(member),
		inMember: split(member), inOwner: split(strings.TrimSuffix(e.Name, member)),
		inDetail: distinct(split(e.Detail)), inComment: distinct(split(comment)),
	}
}

func distinct(words []string) []string {
	slices.Sort(words)
	return slices.Compact(words)
}

// split returns the stems of the words of text. "getDPIScale" is get, dpi, scale.
func split(text string) []string {
	var words []string
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		start := 0
		for i := 1; i < len(field); i++ {
			if isUpper(field[i]) && (!isUpper(field[i-1]) || i+1 < len(field) && isLower(field[i+1])) {
				words, start = append(words, stem(field[start:i])), i
			}
		}
		words = append(words, stem(field[start:]))
	}
	return words
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

// stem makes "draws", "drawing" and "Draw" one word. It need not be right, only the same on both sides.
func stem(word string) string {
	word = strings.ToLower(word)
	if word == "colour" || word == "colours" {
		return "color"
	}
	for _, ending := range []string{"ing", "ed", "s", "e"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= 4-len(ending)%2 {
			word = rest
		}
	}
	return word
}

// fillers are dropped from a query that has other words.
var fillers = split("a an the to of in on for from with how do i is it and or what")

// synonyms give the word that the APIs use for a word that people search by.
var synonyms = func() map[string][]string {
	table := map[string][]string{}
	for word, others := range map[string]string{
		"create": "new", "make": "new", "load": "new", "open": "new", "sound": "source audio", "music": "source audio",
		"sprite": "image", "picture": "image", "text": "print string", "size": "dimensions", "screen": "window graphics",
		"delete": "remove", "append": "insert", "join": "concat", "replace": "gsub", "exit": "quit", "exists": "info",
		"save": "write", "held": "down", "pressed": "down", "list": "table", "array": "table", "vector": "vec2",
	} {
		table[stem(word)] = split(others)
	}
	return table
}()

// Query is a parsed search.
type Query struct {
	whole, joined string
	words         []string
}

// mostWords bounds the work that a query can cause.
const mostWords = 12

// NewQuery parses a search.
func NewQuery(text string) Query {
	whole := strings.ToLower(strings.TrimSpace(text))
	words := split(text)
	if kept := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(fillers, word) }); len(kept) > 0 {
		words = kept
	}
	words = distinct(words[:min(len(words), mostWords)])
	return Query{whole: whole, joined: strings.Join(strings.Fields(whole), ""), words: words}
}

// The points of a match.
const (
	perWord     = 1000
	wholeName   = 400
	wholeMember = 100
	inMember    = 40
	inOwner     = 24
	inComment   = 14
	inDetail    = 4
	spareWord   = 5
)

// score says how well an entry matches: zero for not at all. Its comment counts only when comments is set.
func (q Query) score(w *words, comments bool) int {
	score, matched, named, faint := 0, 0, 0, 0
	for _, word := range q.words {
		member := points(word, w.inMember, inMember)
		best := max(member, points(word, w.inOwner, inOwner))
		if _, found := slices.BinarySearch(w.inComment, word); found && comments {
			best += inComment
		} else if _, found := slices.BinarySearch(w.inDetail, word); found && best == 0 {
			best = inDetail
		}
		if member > 0 {
			named++
		}
		if score += best; best > inDetail {
			matched++
		} else if best > 0 {
			faint++
		}
	}
	if named > 0 { // "draw rectangle" is rectangle(mode: DrawMode).
		matched += faint
	}
	switch {
	case strings.ReplaceAll(w.name, ":", ".") == strings.ReplaceAll(q.whole, ":", "."):
		score, matched = score+wholeName, max(len(q.words), 1)
	case w.member == q.joined:
		score, matched = score+wholeMember, max(len(q.words), 1)
	}
	if matched == 0 || 2*matched < len(q.words) {
		return 0
	}
	return perWord*(matched+1) + score - spareWord*min(max(len(w.inMember)-named, 0), 20)
}

// points gives full for the word itself, and less for a synonym, the start of a word, or a slip.
func points(word string, among []string, full int) int {
	best := 0
	for _, other := range among {
		switch {
		case other == word:
			return full
		case slices.Contains(synonyms[word], other):
			best = max(best, full*3/4)
		case len(word) >= 3 && strings.HasPrefix(other, word):
			best = max(best, full/2)
		case isSlip(word, other):
			best = max(best, full/3)
		}
	}
	return best
}

func isSlip(word, other string) bool {
	return len(word) >= 4 && len(other) >= 4 && word[0] == other[0] && max(len(word)-len(other), len(other)-len(word)) <= 1 &&
		!strings.ContainsAny(word, "0123456789") && diag.Distance(word, other) == 1
}
