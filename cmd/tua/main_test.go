package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

const repository = "../.."

// binary is the real program, built once for all the tests.
var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "tua-test")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	binary = filepath.Join(folder, "tua")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s", "-o", binary, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	m.Run()
}

// TestScripts runs testdata/scripts. Beside testscript's commands, `exits N PROGRAM ARG...` wants that exit status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+env.Getenv("PATH"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				got := "exit status 0"
				if err := ts.Exec(args[1], args[2:]...); err != nil {
					got = err.Error()
				}
				if got != "exit status "+args[0] {
					ts.Fatalf("%s, want %s", got, args[0])
				}
			},
		},
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// project writes a txtar archive to a new folder.
func project(t *testing.T, archive string) string {
	t.Helper()
	root := t.TempDir()
	must(t, txtar.Write(txtar.Parse([]byte(archive)), root))
	return root
}

// sampleGame returns a private copy of the sample game.
func sampleGame(t *testing.T) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "game")
	must(t, os.CopyFS(root, os.DirFS(repository+"/testdata/game")))
	return root
}

// peer is a running server, seen through its pipes.
type peer struct {
	t       *testing.T
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     io.ReadCloser
	replies *bufio.Reader
}

// start runs a command line. A program that hangs is killed, which fails the test at its next read.
func start(t *testing.T, words ...string) *peer {
	t.Helper()
	p := &peer{t: t, cmd: exec.CommandContext(t.Context(), words[0], words[1:]...)}
	var err error
	p.in, err = p.cmd.StdinPipe()
	must(t, err)
	p.out, err = p.cmd.StdoutPipe()
	must(t, err)
	p.replies = bufio.NewReader(p.out)
	must(t, p.cmd.Start())
	watchdog := time.AfterFunc(2*time.Minute, func() { _ = p.cmd.Process.Kill() })
	t.Cleanup(func() {
		watchdog.Stop()
		_ = p.cmd.Wait()
	})
	return p
}

// serve starts `tua api` or `tua mcp`, and initializes it with source text allowed.
func serve(t *testing.T, protocol, root string, flags ...string) *peer {
	t.Helper()
	p := start(t, append([]string{binary, protocol, "--stdio", "--workspace", root}, flags...)...)
	p.ask("initialize", `{"capabilities":{"sourceContext":true}}`)
	return p
}

func (p *peer) send(line string) {
	p.t.Helper()
	_, err := io.WriteString(p.in, line+"\n")
	must(p.t, err)
}

func (p *peer) receive() string {
	p.t.Helper()
	line, err := p.replies.ReadString('\n')
	must(p.t, err)
	return strings.TrimSuffix(line, "\n")
}

// ask sends a request and returns the whole reply.
func (p *peer) ask(method, params string) string {
	p.t.Helper()
	p.send(fmt.Sprintf(`{"jsonrpc":"2.0","id":0,"method":%q,"params":%s}`, method, params))
	return p.receive()
}
