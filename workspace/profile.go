package workspace

import (
	"embed"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

//go:embed profiles/*.toml
var builtinProfiles embed.FS

// Host describes the program that runs a project's scripts, where that is not a plain interpreter or LÖVE.
type Host struct {
	Profile    Profile     // zero when none is named
	Catalogues []Catalogue // sorted by server
}

// Profile says how a host's Lua differs from the standard one.
type Profile struct {
	Name, Description string
	Target            string
	Remove, Add       []string // globals and their members, by dotted name
	Modules           []string // names that `require` finds, of unknown type
	// Tools is where a server's tools are: "require", "_G" or the dotted name of a table. Empty means "require".
	Tools string
	// MoreModules and MoreGlobals are set when the host has some that the profile cannot list.
	MoreModules, MoreGlobals bool
	// Declarations is LuaCATS text, with its place in File.
	Declarations Setting
	File         *File
}

// ProfileNames lists the built-in profiles.
func ProfileNames() []string {
	paths, _ := fs.Glob(builtinProfiles, "profiles/*.toml") // The pattern is valid.
	for i, name := range paths {
		paths[i] = strings.TrimSuffix(path.Base(name), ".toml")
	}
	slices.Sort(paths)
	return paths
}

// readHost interprets the profile and the catalogues. It reports false when the profile is bad:
// scripts checked against the wrong host would only give misleading findings.
func (s *scan) readHost() bool {
	p := s.Project
	if p.Config.Profile.Value != "" {
		file := s.profileFile()
		if file == nil || file.Fault != "" {
			return false
		}
		profile, problems := readProfile(file)
		if p.Problems = append(p.Problems, problems...); slices.ContainsFunc(problems, isError) {
			return false
		}
		if p.Host.Profile = profile; p.Config.Target == "" {
			p.Config.Target = profile.Target
		}
	}
	for _, server := range slices.Sorted(maps.Keys(p.Tools)) {
		catalogue, problems := readCatalogue(server, p.Tools[server])
		p.Host.Catalogues = append(p.Host.Catalogues, catalogue)
		p.Problems = append(p.Problems, problems...)
	}
	return true
}

func (s *scan) profileFile() *File {
	named := s.Project.Config.Profile
	if namesFile(named.Value) {
		return s.Project.Profile
	}
	name := "profiles/" + named.Value + ".toml"
	if text, err := builtinProfiles.ReadFile(name); err == nil {
		return &File{Path: name, Text: string(text)}
	}
	choices := ProfileNames()
	s.problem(&File{Path: "."}, named, "there is no built-in profile `"+named.Value+"`; name a .toml file or one of `"+strings.Join(choices, "`, `")+"`")
	problem := &s.Project.Problems[len(s.Project.Problems)-1]
	problem.Kind, problem.Word, problem.Choices = InvalidConfig, named.Value, choices
	return nil
}

var dottedName = regexp.MustCompile(`^[A-Za-z_]\w*(\.[A-Za-z_]\w*){0,15}$`)

func vetDottedName(name string) (string, objection) {
	if !dottedName.MatchString(name) {
		return name, objection{text: "must hold names such as `load` or `os.date`, not `" + name + "`"}
	}
	return name, objection{}
}

// readProfile gives at most one error, the first, with any warnings only when there is none.
func readProfile(file *File) (Profile, []Problem) {
	profile := Profile{Name: strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path)), File: file}
	doc := &tomlDocument{file: file, places: map[string]place{}}
	data := tidy(file.Text)
	var values map[string]any
	if err := toml.Unmarshal(data, &values); err != nil {
		doc.report(errorExtent(data, err), Problem{Message: "invalid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")})
	} else {
		doc.locate(data)
		(&table{doc: doc, values: values}).readWith(profile.read)
	}
	slices.SortStableFunc(doc.problems, func(a, b Problem) int { return a.Start - b.Start })
	if at := slices.IndexFunc(doc.problems, isError); at >= 0 {
		doc.problems[at].Message = "bad profile " + file.Path + ": " + doc.problems[at].Message
		return profile, doc.problems[at : at+1]
	}
	return profile, doc.problems[:min(len(doc.problems), maxConfigProblems)]
}

func (p *Profile) read(t *table) {
	t.text("name", &p.Name)
	t.text("description", &p.Description)
	t.choice("target", &p.Target, "love11-luajit", "luajit", "lua51", "lua52", "lua53", "lua54", "lua55")
	t.list("remove", &p.Remove, vetDottedName)
	t.list("add", &p.Add, vetDottedName)
	t.list("modules", &p.Modules, nil)
	if t.text("tools", &p.Tools); p.Tools != "" && !dottedName.MatchString(p.Tools) {
		t.refuse("tools", "must be `require`, `_G` or the name of a table, such as `app.mcp`")
	}
	t.flag("more_modules", &p.MoreModules)
	t.flag("more_globals", &p.MoreGlobals)
	t.setting("declarations", &p.Declarations)
}
