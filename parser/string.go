package parser

import (
	"strings"
	"unicode/utf8"
)

// stringValue decodes a string token, and reports its first bad escape.
func (b *builder) stringValue(token Token) string {
	text := b.text(token.Span)
	if token.supplied {
		return ""
	}
	if token.Kind == TokenLongString {
		return longStringValue(text, token.Unclosed)
	}
	if text = text[1:]; !token.Unclosed {
		text = text[:len(text)-1]
	}
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	value, fault := unescape(text, b.file.Options)
	if fault.Message != "" && !token.Unclosed {
		b.file.fail(Span{token.Start + 1 + fault.Start, token.Start + 1 + fault.End}, fault.Message)
	}
	return value
}

// unescape decodes what stands between quotes, and finds the first bad escape in it.
func unescape(text string, opts Options) (_ string, first Error) {
	value := make([]byte, 0, len(text))
	for at := 0; at < len(text); {
		if text[at] != '\\' {
			value = append(value, text[at])
			at++
			continue
		}
		var size int
		var fault string
		if value, size, fault = appendEscape(value, text[at:], opts); fault != "" && first.Message == "" {
			first.Span = Span{int32(at), int32(at + size)}
			first.Message = "invalid escape sequence " + quote(text[at:at+size]) + "; " + fault
		}
		at += size
	}
	return string(value), first
}

func longStringValue(text string, unclosed bool) string {
	bracket := longBracketLevel(text, 0) + 2
	if text = text[bracket:]; !unclosed {
		text = text[:len(text)-bracket]
	}
	if text != "" && isLineBreak(text[0]) {
		text = text[lineBreakSize(text, 0):]
	}
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	value := make([]byte, 0, len(text))
	for at := 0; at < len(text); {
		if isLineBreak(text[at]) {
			value, at = append(value, '\n'), at+lineBreakSize(text, at)
		} else {
			value, at = append(value, text[at]), at+1
		}
	}
	return string(value)
}

// appendEscape decodes the escape that text starts with. The fault says what is wrong with it, if anything.
func appendEscape(value []byte, text string, opts Options) (_ []byte, size int, fault string) {
	const letters, meanings = `abfnrtv\"'`, "\a\b\f\n\r\t\v\\\"'"
	c := byteAt(text, 1)
	if i := strings.IndexByte(letters, c); i >= 0 {
		return append(value, meanings[i]), 2, ""
	}
	switch {
	case len(text) == 1:
		return value, 1, ""
	case isLineBreak(c):
		return append(value, '\n'), 1 + lineBreakSize(text, 1), ""
	case isDigit(c):
		code, end := readDigits(text, 1, 10, 3)
		if code > 255 {
			fault = "a decimal escape is at most 255"
		}
		return append(value, byte(code)), end, fault
	case opts.Kind == Lua && opts.Dialect == Lua51:
		return append(value, c), 2, ""
	case c == 'z':
		for size = 2; size < len(text) && isSpace(text[size]); {
			size++
		}
		return value, size, ""
	case c == 'x':
		code, end := readDigits(text, 2, 16, 2)
		if end != 4 {
			fault = "it takes two hexadecimal digits"
		}
		return append(value, byte(code)), end, fault
	case c == 'u':
		return appendCodePoint(value, text, opts)
	}
	_, size = utf8.DecodeRuneInString(text[1:])
	return append(value, text[1:1+size]...), 1 + size, "write `\\\\` for a backslash, or `%` to escape in a pattern"
}

func appendCodePoint(value []byte, text string, opts Options) (_ []byte, size int, fault string) {
	if byteAt(text, 2) != '{' {
		return value, 2, "write a code point as `\\u{XXXX}`"
	}
	code, end := readDigits(text, 3, 16, len(text))
	switch {
	case end == 3 || byteAt(text, end) != '}':
		return value, end, "write a code point as `\\u{XXXX}`"
	case !opts.luaJIT() && !opts.since(Lua53):
		fault = "it needs Lua 5.3 or LuaJIT"
	case code > 0x7FFFFFFF || code > utf8.MaxRune && !opts.since(Lua54):
		fault = "the code point is too large"
	case 0xD800 <= code && code <= 0xDFFF && opts.luaJIT():
		fault = "LuaJIT takes no surrogate"
	}
	return utf8.AppendRune(value, rune(code)), end + 1, fault
}

// readDigits reads up to a number of digits. The value stops growing past 32 bits.
func readDigits(text string, at, radix, most int) (value int64, end int) {
	for end = at; end < len(text) && end-at < most && digitValue(text[end]) < radix; end++ {
		value = min(value*int64(radix)+int64(digitValue(text[end])), 1<<32)
	}
	return value, end
}
