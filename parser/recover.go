package parser

// mend keeps the statements before the first error.
func (p *parse) mend(file *File) []Token {
	bad := p.tokens[min(len(p.settled), len(p.tokens)-1)]
	file.fail(bad.Span, "unexpected "+quote(file.Source(bad)))
	file.Skipped = []Span{{bad.Start, int32(len(file.Text))}}
	file.Repaired = []Span{file.Skipped[0]}
	kept := append([]Token(nil), p.settled...)
	_, stack, _ := p.settle(nil, kept)
	for !p.takes(stack, TokenEOF) {
		token := Token{Span: Span{bad.Start, bad.Start}, supplied: true}
		for _, token.Kind = range completions {
			if p.takes(stack, token.Kind) {
				break
			}
		}
		if len(kept) > len(p.settled)+maxNesting {
			file.refuse(bad.Span, tooDeep)
			break
		}
		stack, _ = p.step(stack, &token)
		kept = append(kept, token)
	}
	return append(kept, p.tokens[len(p.tokens)-1])
}

var completions = [...]TokenKind{
	TokenRightParen, TokenRightBracket, TokenRightBrace, TokenEnd, TokenThen, TokenDo, TokenUntil, TokenElse, tokenCut,
	TokenIn, TokenName, TokenGreater, TokenAssign, TokenComma, TokenLeftParen, TokenLeftBrace, TokenColon,
	TokenDoubleColon, wordFrom, TokenString, wordType,
}
