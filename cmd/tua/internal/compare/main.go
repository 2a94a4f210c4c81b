//go:build unix

// Command compare runs a cold `tua check` beside selene, luacheck and lua-language-server on the same real code, and
// prints what each costs as a ratio to Tua. Run it from the repository, with the folder that corpus.sh has filled.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"
)

// tool is a program that checks the folder it is started in.
type tool struct {
	name    string
	command []string
	worst   int // the highest exit status that only means findings
}

func tools(scratch string) []tool {
	return []tool{
		{"tua", []string{filepath.Join(scratch, "tua"), "check"}, 1},
		{"selene", []string{"selene", "--display-style", "quiet", "."}, 1},
		{"luacheck", []string{"luacheck", "--no-config", "--std", "luajit", "--quiet", "."}, 2},
		{"lua-language-server", []string{
			"lua-language-server", "--check", ".", "--configpath", filepath.Join(scratch, "luals.json"),
			"--logpath", filepath.Join(scratch, "log"), "--metapath", filepath.Join(scratch, "meta"),
		}, 1},
	}
}

// cost is what a tool takes for all packages.
type cost struct {
	wall, cpu time.Duration
	peakBytes int64
}

func main() {
	rounds := flag.Int("rounds", 5, "how often to run each tool; the median round counts")
	only := flag.String("only", "", "the peers to run, separated by commas; all by default")
	flag.Parse()
	if err := compare(flag.Args(), *rounds, *only); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func compare(args []string, rounds int, only string) error {
	if len(args) != 1 || rounds < 1 {
		return errors.New("usage: compare [-rounds N] [-only PEERS] CORPUS")
	}
	packages, err := luaJITPackages(args[0])
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "tua-compare-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	chosen, err := prepare(scratch, only)
	if err != nil {
		return err
	}
	costs := make([][]cost, len(chosen))
	for range rounds { // The tools take turns, so that a busy moment falls on all of them.
		for i, t := range chosen {
			spent, err := t.run(packages)
			if err != nil {
				return err
			}
			costs[i] = append(costs[i], spent)
		}
	}
	fmt.Printf("%d packages, %d cores, median of %d rounds\n", len(packages), runtime.NumCPU(), rounds)
	return printTable(os.Stdout, chosen, costs)
}

// luaJITPackages leaves out the code for newer versions of Lua, which not every peer can read.
func luaJITPackages(corpus string) ([]string, error) {
	entries, err := os.ReadDir(corpus)
	if err != nil {
		return nil, err
	}
	var packages []string
	for _, entry := range entries {
		folder := filepath.Join(corpus, entry.Name())
		if config, err := os.ReadFile(filepath.Join(folder, "tua.toml")); entry.IsDir() && (err != nil || strings.Contains(string(config), "luajit")) {
			packages = append(packages, folder)
		}
	}
	if len(packages) == 0 {
		return nil, fmt.Errorf("%s holds no packages; fill it with corpus.sh", corpus)
	}
	return packages, nil
}

// prepare builds Tua, and returns it with the peers that are asked for and installed.
func prepare(scratch, only string) ([]tool, error) {
	all := tools(scratch)
	if output, err := exec.Command("go", "build", "-o", all[0].command[0], "tua/cmd/tua").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("cannot build tua: %w\n%s", err, output)
	}
	chosen := all[:1:1]
	for _, peer := range all[1:] {
		if only != "" && !slices.Contains(strings.Split(only, ","), peer.name) {
			continue
		}
		if _, err := exec.LookPath(peer.command[0]); err != nil {
			fmt.Fprintf(os.Stderr, "%s is not installed, and is left out\n", peer.name)
		} else {
			chosen = append(chosen, peer)
		}
	}
	if len(chosen) == 1 {
		return nil, errors.New("there is no peer to compare with")
	}
	return chosen, os.WriteFile(filepath.Join(scratch, "luals.json"), []byte(`{"runtime.version": "LuaJIT"}`), 0o600)
}

func (t tool) run(packages []string) (cost, error) {
	var total cost
	for _, folder := range packages {
		command := exec.Command(t.command[0], t.command[1:]...)
		command.Dir = folder
		started := time.Now()
		err := command.Run()
		total.wall += time.Since(started)
		state := command.ProcessState
		if state == nil || !state.Exited() || state.ExitCode() > t.worst {
			return total, fmt.Errorf("%s failed in %s: %w", t.name, folder, err)
		}
		total.cpu += state.UserTime() + state.SystemTime()
		total.peakBytes = max(total.peakBytes, peakBytes(state))
	}
	return total, nil
}

func peakBytes(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	switch {
	case !ok:
		return 0
	case runtime.GOOS == "darwin":
		return usage.Maxrss
	}
	return usage.Maxrss << 10
}

func printTable(out io.Writer, chosen []tool, costs [][]cost) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "tool\twall\tCPU\tpeak memory\twall / tua\tCPU / tua\tmemory / tua")
	ours := median(costs[0])
	for i, t := range chosen {
		c := median(costs[i])
		fmt.Fprintf(table, "%s\t%.2f s\t%.2f s\t%d MiB\t%.1f\t%.1f\t%.1f\n", t.name, c.wall.Seconds(), c.cpu.Seconds(), c.peakBytes>>20,
			c.wall.Seconds()/ours.wall.Seconds(), c.cpu.Seconds()/ours.cpu.Seconds(), float64(c.peakBytes)/float64(ours.peakBytes))
	}
	return table.Flush()
}

func median(rounds []cost) cost {
	slices.SortFunc(rounds, func(a, b cost) int { return int(a.wall - b.wall) })
	return rounds[len(rounds)/2]
}
