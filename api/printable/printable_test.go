package printable

import "testing"

func TestString(t *testing.T) {
	for text, want := range map[string]string{
		`dossier d'été\🎲 �`:      `dossier d'été\🎲 �`,
		"a\r\n\tb":               `a\r\n\tb`,
		"\x1b[2J\x7f\x00":        `\x1b[2J\x7f\x00`,
		"caf\xe9 �":              `caf\xe9 �`,
		"\u009b\u202eaul.\u2028": `\u009b\u202eaul.\u2028`,
	} {
		if got := String(text); got != want {
			t.Errorf("String(%q) = %s, want %s", text, got, want)
		}
	}
}
