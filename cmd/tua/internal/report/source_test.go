package report

import "testing"

func TestSourceIsHarmlessOnATerminal(t *testing.T) {
	if got, want := harmless("\ta\x1b[2J\r\nb\rc\xff"), "\ta\\x1b[2J\r\nb\\rc\\xff"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
