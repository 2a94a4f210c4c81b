package parser

// A contextual word is a keyword when the tokens after it allow that, and the grammar takes the keyword where it
// stands. The first test is made here, once for each token; the second by the recognizer, which falls back on plainKind.

type word struct {
	text string
	kind TokenKind
}

// words holds the reserved and contextual words by length and first letter.
var words [11][26][]word

func init() {
	add := func(text string, kind TokenKind) {
		bucket := &words[len(text)][text[0]-'a']
		*bucket = append(*bucket, word{text, kind})
	}
	for kind := TokenAnd; kind <= TokenWhile; kind++ {
		add(tokenNames[kind], kind)
	}
	for _, w := range []word{
		{"read", wordAccess}, {"write", wordAccess}, {"as", wordAs}, {"class", wordClass}, {"const", wordConst},
		{"continue", wordContinue}, {"enum", wordEnum}, {"export", wordExport}, {"extends", wordExtends},
		{"final", wordFinal}, {"from", wordFrom}, {"global", wordGlobal}, {"goto", wordGoto},
		{"implements", wordImplements}, {"import", wordImport}, {"is", wordIs}, {"open", wordOpen},
		{"override", wordOverride}, {"protocol", wordProtocol}, {"type", wordType}, {"typeof", wordTypeof},
	} {
		add(w.text, w.kind)
	}
}

func wordKind(text string) TokenKind {
	if letter := text[0] - 'a'; letter < 26 && len(text) < len(words) {
		for _, w := range words[len(text)][letter] {
			if w.text == text {
				return w.kind
			}
		}
	}
	return TokenName
}

// plainKind returns what a contextual token is where it has no special meaning.
func plainKind(kind TokenKind) TokenKind {
	switch {
	case kind == tokenLabelStart:
		return TokenDoubleColon
	case kind == tokenOptionalMark:
		return TokenQuestion
	case wordAccess <= kind && kind <= wordTypeof:
		return TokenName
	}
	return kind
}

// settleWords leaves a contextual kind only on the tokens whose neighbours allow it. The last token is TokenEOF.
func settleWords(tokens []Token) {
	for i := range len(tokens) - 1 {
		switch kind := tokens[i].Kind; {
		case kind < TokenDoubleColon:
		case kind == TokenDoubleColon:
			if plainKind(tokens[i+1].Kind) == TokenName && tokens[i+2].Kind == TokenDoubleColon {
				tokens[i].Kind = tokenLabelStart
			}
		case kind == TokenQuestion:
			if tokens[i+1].Kind == TokenColon {
				tokens[i].Kind = tokenOptionalMark
			}
		case kind >= wordAccess && !mayBeKeyword(tokens, i):
			tokens[i].Kind = TokenName
		}
	}
}

func mayBeKeyword(tokens []Token, at int) bool {
	next := tokens[at+1].Kind
	beforeName := plainKind(next) == TokenName
	switch tokens[at].Kind {
	case wordAs, wordExtends, wordFrom, wordImplements:
		return at > 0 && endsTypeName(tokens[at-1].Kind)
	case wordAccess:
		return beforeName || next == TokenLeftBracket && tokens[at+2].Kind != TokenRightBracket
	case wordConst:
		return beforeName || next == TokenFunction
	case wordContinue:
		return !continuesPrefix(next)
	case wordExport:
		return next == wordType || next == wordProtocol
	case wordGlobal:
		return beforeName || next == TokenFunction || next == TokenStar || next == TokenLess
	case wordImport:
		return next == wordType
	case wordIs:
		return beforeName || next == TokenNil
	case wordOpen:
		return next == wordClass
	case wordType:
		return beforeName || next == TokenFunction || at > 0 && (tokens[at-1].Kind == wordImport || tokens[at-1].Kind == wordExport)
	case wordTypeof:
		return next == TokenLeftParen
	}
	return beforeName
}

func endsTypeName(kind TokenKind) bool {
	return plainKind(kind) == TokenName || kind == TokenRightBrace || kind == TokenGreater || kind == TokenShiftRight
}

// continuesPrefix reports whether a token can follow the name that starts a call or an assignment.
func continuesPrefix(kind TokenKind) bool {
	switch kind {
	case TokenLeftParen, TokenLeftBrace, TokenLeftBracket, TokenString, TokenLongString, TokenDot, TokenColon, TokenComma:
		return true
	}
	return isAssignment(kind)
}

func isAssignment(kind TokenKind) bool { return TokenAssign <= kind && kind <= TokenDoubleSlashAssign }
