package workspace

import (
	"encoding/json"
	"errors"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"
)

var luarcTargets = map[string]string{
	"Lua 5.1": "lua51", "Lua 5.2": "lua52", "Lua 5.3": "lua53", "Lua 5.4": "lua54", "Lua 5.5": "lua55",
}

// luarc holds the settings of lua-language-server by dotted name, however the file nests them.
type luarc map[string]gjson.Result

// fillFromLuarc gives the keys that tua.toml leaves unset their values from .luarc.json.
// The file belongs to another tool, so trouble with it is only a warning.
func (c *Config) fillFromLuarc(file *File) []Problem {
	settings, problems := readLuarc(file)
	libraries := settings.list("workspace.library")
	if c.Checks.Globals == nil {
		c.Checks.Globals = settings.list("diagnostics.globals")
	}
	// A LÖVE game runs on LuaJIT, whatever version its author told the editor.
	isGame := slices.Contains(c.Checks.Globals, "love") ||
		slices.ContainsFunc(libraries, func(library string) bool { return strings.Contains(library, "love2d") })
	if c.Target == "" && !isGame {
		c.Target = luarcTargets[settings["runtime.version"].String()]
	}
	c.Checks.Disabled = settings.list("diagnostics.disable")
	c.RequirePaths = settings.list("runtime.path")
	if c.Libraries == nil {
		c.Libraries = borrowedLibraries(libraries)
	}
	if c.Ignore == nil {
		c.Ignore = borrowedIgnores(settings.list("workspace.ignoreDir"), c.Source.Value)
	}
	return problems
}

func readLuarc(file *File) (luarc, []Problem) {
	warn := func(kind ProblemKind, at int, message string) (luarc, []Problem) {
		return nil, []Problem{{Kind: kind, Warning: true, File: file, Start: at, End: at, Message: message}}
	}
	if file.Fault != "" {
		return warn(UnreadableConfig, 0, "cannot read "+file.Path+": "+file.Fault)
	}
	if isUTF16(file.Text) {
		return warn(InvalidConfig, 0, file.Path+" is saved as UTF-16, so it is not used; save it as UTF-8")
	}
	data := pretty.SpecInPlace(tidy(file.Text))
	if strings.TrimSpace(string(data)) == "" {
		return nil, nil
	}
	// gjson neither says where a fault lies nor bounds its depth.
	if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		return warn(InvalidConfig, min(max(int(fault.Offset)-1, 0), len(file.Text)), "invalid JSON, so the file is not used: "+fault.Error())
	}
	root := gjson.ParseBytes(data)
	if !root.IsObject() {
		return warn(InvalidConfig, 0, file.Path+" must hold an object")
	}
	settings := luarc{}
	settings.add("", root, 3)
	return settings, nil
}

func (l luarc) add(prefix string, object gjson.Result, depth int) {
	object.ForEach(func(key, value gjson.Result) bool {
		name := prefix + key.String()
		if value.IsObject() && depth > 1 {
			l.add(name+".", value, depth-1)
		}
		l[strings.TrimPrefix(name, "Lua.")] = value
		return true
	})
}

// list reads a list of strings, or the older spelling of one as an object whose values are true.
func (l luarc) list(name string) []string {
	var items []string
	l[name].ForEach(func(key, value gjson.Result) bool {
		if value.Type == gjson.String {
			items = append(items, value.Str)
		} else if value.Type == gjson.True && key.Type == gjson.String {
			items = append(items, key.Str)
		}
		return true
	})
	return items
}

func borrowedLibraries(paths []string) []Library {
	var libraries []Library
	for _, written := range paths {
		written = strings.Replace(written, "${workspaceFolder}", ".", 1)
		if rest, ok := strings.CutPrefix(written, "~/"); ok {
			if home, err := os.UserHomeDir(); err == nil {
				written = path.Join(slashed(home), rest)
			}
		}
		// Other variables name folders of the editor's own installation.
		if written != "" && !strings.Contains(written, "$") {
			libraries = append(libraries, Library{Path: Setting{Value: written}, Borrowed: true})
		}
	}
	return libraries
}

// borrowedIgnores turns patterns in the style of .gitignore into globs. A Tua project may hide its sources from
// lua-language-server, which cannot read them, so a pattern that covers the source root or all Tua files is dropped.
func borrowedIgnores(patterns []string, source string) []string {
	var globs []string
	for _, pattern := range patterns {
		pattern = strings.TrimSuffix(slashed(pattern), "/")
		if pattern == "" || pattern[0] == '!' || strings.HasSuffix(pattern, "*.tua") {
			continue
		}
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		set, err := compileGlobs([]string{pattern})
		if err == nil && (source == "" || !set.covers(path.Clean(slashed(source)), true)) {
			globs = append(globs, pattern)
		}
	}
	return globs
}
