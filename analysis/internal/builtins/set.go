// Package builtins holds the declarations of everything a program can use without defining it:
// the standard libraries, LÖVE, Tua's helpers and Busted.
//
// They are ordinary LuaCATS files, which the checker reads through the product's own parser. This package
// only picks the files and blocks that suit a target, and says which file declares a name. A class is
// declared in one file and names other classes by type only, so a file is parsed when it is first needed.
package builtins

import (
	"embed"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"tua/workspace"
)

//go:generate go run ./lovegen declarations/love

//go:embed declarations
var embedded embed.FS

// Options select a set of declarations.
type Options struct {
	Target string
	Tua    bool // the file is Tua, so it sees LuaJIT, LÖVE and Tua's helpers whatever the target
	Tests  bool // the file sees Busted
	ECS    bool
	I18n   bool
	Love   workspace.Love // the versions that the game is made for
	Host   *Host          // may be nil
}

// File is one declaration file. Embedded files of equal name and text are the same pointer.
type File struct {
	Name string // such as "love/graphics.lua"
	Text string
}

// Set is the declarations that one kind of file sees. It is immutable.
type Set struct {
	host    *Host // may be nil
	files   []*File
	globals map[string]*File
	types   map[string]*File
	modules map[string]*File // nil for a module of unknown type
}

var cache = struct {
	sync.Mutex
	sets map[features]*Set
}{sets: map[features]*Set{}}

var interned sync.Map // of File to *File

// intern returns the one pointer to a file of this name and text.
func intern(file File) *File {
	first, _ := interned.LoadOrStore(file, &file)
	return first.(*File) //nolint:forcetypeassert // Nothing else is stored.
}

// For returns the declarations that suit the options.
func For(options Options) *Set {
	if options.Host != nil {
		return options.Host.set(featuresOf(options))
	}
	return embeddedSet(featuresOf(options))
}

func embeddedSet(have features) *Set {
	cache.Lock()
	defer cache.Unlock()
	if set := cache.sets[have]; set != nil {
		return set
	}
	set := &Set{globals: map[string]*File{}, types: map[string]*File{}, modules: map[string]*File{}}
	for source := range have.sources {
		if text := have.filter(source); text != "" {
			set.add(intern(File{Name: source.Name, Text: text}))
		}
	}
	for _, name := range untypedModules(have) {
		set.modules[name] = nil
	}
	cache.sets[have] = set
	return set
}

// sources yields the embedded files of the folders that these features see, in name order.
func (have features) sources(yield func(File) bool) {
	// Neither call can fail: the pattern is valid and the files are compiled in.
	paths, _ := fs.Glob(embedded, "declarations/*/*.lua")
	for _, path := range paths {
		name := strings.TrimPrefix(path, "declarations/")
		if folder, _, _ := strings.Cut(name, "/"); folderNeeds[folder]&^have != 0 {
			continue
		}
		data, _ := embedded.ReadFile(path)
		if !yield(File{Name: name, Text: unsafe.String(unsafe.SliceData(data), len(data))}) { //nolint:gosec // Nothing else holds data.
			return
		}
	}
}

// Global returns the file that declares a global, or nil.
func (s *Set) Global(name string) *File { return s.globals[name] }

// Type returns the file that declares a class or alias, or nil.
func (s *Set) Type(name string) *File { return s.types[name] }

// Module reports whether `require` always finds name. The file returns the module's value;
// it is nil when the value's type is unknown.
func (s *Set) Module(name string) (file *File, ok bool) {
	name = strings.ReplaceAll(name, "/", ".")
	if file, ok = s.modules[name]; ok {
		return file, true
	}
	if i := strings.IndexAny(name, "._"); i > 0 {
		_, ok = s.modules[name[:i+1]+"*"]
	}
	return nil, ok || s.mayHaveModule(name)
}

// MayBundle reports whether some target brings a module of this name.
func MayBundle(name string) bool {
	_, ok := For(Options{Tests: true}).Module(name)
	return ok
}

// GlobalNames yields every global, sorted.
func (s *Set) GlobalNames() iter.Seq[string] { return sortedKeys(s.globals) }

// TypeNames yields every class and alias, sorted.
func (s *Set) TypeNames() iter.Seq[string] { return sortedKeys(s.types) }

// ModuleNames yields every name that `require` always finds, sorted. Families of names are left out.
func (s *Set) ModuleNames() iter.Seq[string] {
	names := slices.Sorted(maps.Keys(s.modules))
	return slices.Values(slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "*") }))
}

// Files yields every file, sorted by name.
func (s *Set) Files() iter.Seq[*File] { return slices.Values(s.files) }

func sortedKeys(m map[string]*File) iter.Seq[string] {
	return slices.Values(slices.Sorted(maps.Keys(m)))
}
