package parser

// Token is one token or comment of a text.
type Token struct {
	Span
	Kind       TokenKind
	StartsLine bool // only white space comes before it on its line
	Unclosed   bool // a string or long comment that lacks its closing delimiter
	supplied   bool // by recovery, so it is not in the text
}

// TokenKind says what a token is. Contextual words, `goto` among them, are names.
type TokenKind uint8

// The kinds of token.
const (
	TokenEOF     TokenKind = iota
	TokenUnknown           // one byte that starts no token
	TokenShebang
	TokenComment
	TokenLongComment
	TokenName
	TokenNumber // perhaps malformed
	TokenString
	TokenLongString
	TokenBackticks // Luau's interpolated string

	TokenAnd
	TokenBreak
	TokenDo
	TokenElse
	TokenElseif
	TokenEnd
	TokenFalse
	TokenFor
	TokenFunction
	TokenIf
	TokenIn
	TokenLocal
	TokenNil
	TokenNot
	TokenOr
	TokenRepeat
	TokenReturn
	TokenThen
	TokenTrue
	TokenUntil
	TokenWhile

	TokenPlus
	TokenMinus
	TokenStar
	TokenSlash
	TokenDoubleSlash
	TokenPercent
	TokenCaret
	TokenHash
	TokenAmpersand
	TokenTilde
	TokenPipe
	TokenShiftLeft
	TokenShiftRight
	TokenConcat
	TokenEqual
	TokenNotEqual
	TokenLess
	TokenLessEqual
	TokenGreater
	TokenGreaterEqual
	TokenAssign
	TokenPlusAssign
	TokenMinusAssign
	TokenStarAssign
	TokenSlashAssign
	TokenPercentAssign
	TokenConcatAssign
	TokenCaretAssign
	TokenDoubleSlashAssign
	TokenLeftParen
	TokenRightParen
	TokenLeftBrace
	TokenRightBrace
	TokenLeftBracket
	TokenRightBracket
	TokenSemicolon
	TokenColon
	TokenDoubleColon
	TokenComma
	TokenDot
	TokenEllipsis
	TokenArrow
	TokenQuestion
	TokenAt

	// The Scanner returns none of the rest: see words.go.

	wordAccess
	wordAs
	wordClass
	wordConst
	wordContinue
	wordEnum
	wordExport
	wordExtends
	wordFinal
	wordFrom
	wordGlobal
	wordGoto
	wordImplements
	wordImport
	wordIs
	wordOpen
	wordOverride
	wordProtocol
	wordType
	wordTypeof
	tokenLabelStart
	tokenOptionalMark
	tokenCut
	tokenKinds
)

// tokenNames holds the name of each kind in grammar.js, which for most is its text.
var tokenNames = [tokenKinds]string{
	TokenEOF: "end of file", TokenUnknown: "unknown", TokenShebang: "shebang", TokenComment: "comment",
	TokenLongComment: "long_comment", TokenName: "identifier", TokenNumber: "number", TokenString: "string",
	TokenLongString: "long_string", TokenBackticks: "interpolated_string",

	TokenAnd: "and", TokenBreak: "break", TokenDo: "do", TokenElse: "else", TokenElseif: "elseif", TokenEnd: "end",
	TokenFalse: "false", TokenFor: "for", TokenFunction: "function", TokenIf: "if", TokenIn: "in", TokenLocal: "local",
	TokenNil: "nil", TokenNot: "not", TokenOr: "or", TokenRepeat: "repeat", TokenReturn: "return", TokenThen: "then",
	TokenTrue: "true", TokenUntil: "until", TokenWhile: "while",

	TokenPlus: "+", TokenMinus: "-", TokenStar: "*", TokenSlash: "/", TokenDoubleSlash: "//", TokenPercent: "%",
	TokenCaret: "^", TokenHash: "#", TokenAmpersand: "&", TokenTilde: "~", TokenPipe: "|", TokenShiftLeft: "<<",
	TokenShiftRight: ">>", TokenConcat: "..", TokenEqual: "==", TokenNotEqual: "~=", TokenLess: "<",
	TokenLessEqual: "<=", TokenGreater: ">", TokenGreaterEqual: ">=", TokenAssign: "=", TokenPlusAssign: "+=",
	TokenMinusAssign: "-=", TokenStarAssign: "*=", TokenSlashAssign: "/=", TokenPercentAssign: "%=",
	TokenConcatAssign: "..=", TokenCaretAssign: "^=", TokenDoubleSlashAssign: "//=", TokenLeftParen: "(",
	TokenRightParen: ")", TokenLeftBrace: "{", TokenRightBrace: "}", TokenLeftBracket: "[", TokenRightBracket: "]",
	TokenSemicolon: ";", TokenColon: ":", TokenDoubleColon: "::", TokenComma: ",", TokenDot: ".", TokenEllipsis: "...",
	TokenArrow: "->", TokenQuestion: "?", TokenAt: "@",

	wordAccess: "access_keyword", wordAs: "as", wordClass: "class_keyword", wordConst: "const_keyword",
	wordContinue: "continue_keyword", wordEnum: "enum_keyword", wordExport: "export_keyword", wordExtends: "extends",
	wordFinal: "final_keyword", wordFrom: "from", wordGlobal: "global_keyword", wordGoto: "goto_keyword",
	wordImplements: "implements", wordImport: "import_keyword", wordIs: "is_keyword", wordOpen: "open_keyword",
	wordOverride: "override_keyword", wordProtocol: "protocol_keyword", wordType: "type_keyword",
	wordTypeof: "typeof_keyword", tokenLabelStart: "label_start", tokenOptionalMark: "optional_mark", tokenCut: "cut",
}

// String returns the text of a keyword or symbol, and a name for any other kind.
func (k TokenKind) String() string { return tokenNames[k] }

// IsKeyword reports whether k is a reserved word.
func (k TokenKind) IsKeyword() bool { return TokenAnd <= k && k <= TokenWhile }

// IsComment reports whether k is a comment of either form.
func (k TokenKind) IsComment() bool { return k == TokenComment || k == TokenLongComment }

// IsKeyword reports whether word is one of Lua 5.1's 21 reserved words.
func IsKeyword(word string) bool { return word != "" && wordKind(word).IsKeyword() }

// IsName reports whether text can be written as a name in Tua and in every Lua. `goto` counts as one.
func IsName(text string) bool {
	for i := range len(text) {
		if c := text[i]; c >= 0x80 || !inName[c] {
			return false
		}
	}
	return text != "" && !isDigit(text[0]) && !IsKeyword(text)
}
