//go:build external

package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestTheNeovimClient(t *testing.T) {
	root := project(t, `
-- tua.toml --
source = "src"
-- src/main.tua --
local hud = require("hud")
print("🎲", hud.title())
-- src/hud.tua --
local M = {}
function M.title(): string
  return "Gull"
end
return M
`)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	script, err := filepath.Abs("testdata/nvim.lua")
	must(t, err)
	client, err := filepath.Abs(repository + "/docs/nvim")
	must(t, err)
	if steps := output(t, root, "nvim", "--clean", "--headless", "-n", "-l", script, binary, client); !strings.HasSuffix(steps, "code actions\n") {
		t.Errorf("only these steps ran:\n%s", steps)
	}
}
