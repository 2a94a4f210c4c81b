package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// onTerminal runs tua check with its output on a new pseudo-terminal, and returns what that shows.
func onTerminal(t *testing.T, root string, env ...string) string {
	t.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	defer screen.Close()
	must(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	must(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)

	cmd := exec.Command(binary, "check")
	cmd.Dir, cmd.Env, cmd.Stdout = root, env, terminal
	must(t, cmd.Start())
	must(t, terminal.Close())
	shown, _ := io.ReadAll(screen) // ends in EIO when the program does
	must(t, cmd.Wait())
	return strings.ReplaceAll(string(shown), "\r\n", "\n")
}

func TestATerminalGetsExcerptsAndColour(t *testing.T) {
	root := project(t, "-- main.lua --\nprint(nobody)\n")
	if got := onTerminal(t, root, "TERM=xterm"); !strings.Contains(got, "\x1b[1;33m^^^^^^\x1b[0m") {
		t.Errorf("%q", got)
	}
	got := onTerminal(t, root, "TERM=xterm", "NO_COLOR=1")
	if strings.Contains(got, "\x1b") || !strings.Contains(got, "\n 1 | print(nobody)\n   |       ^^^^^^\n") {
		t.Errorf("%q", got)
	}
}
