package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// ErrOutside is the error for a path that does not lie under the root.
var ErrOutside = errors.New("path must remain inside the workspace")

// FindRoot returns the nearest folder, from dir upwards, that holds a tua.toml. With none it returns dir.
func FindRoot(dir string) string {
	at, err := filepath.Abs(dir)
	for ; err == nil; at = filepath.Dir(at) {
		if info, err := os.Lstat(filepath.Join(at, ConfigName)); err == nil && !info.IsDir() {
			return at
		}
		if at == filepath.Dir(at) {
			break
		}
	}
	return dir
}

// Root returns the absolute path of the workspace, with symlinks left as given.
func (w *Workspace) Root() string { return w.dir }

// Rel folds `.` and `..` in name and returns it relative to the root, with forward slashes, or ErrOutside.
// It works on the text alone. If the root was reached through a symlink, both of its spellings are understood.
func (w *Workspace) Rel(name string) (string, error) {
	if strings.ContainsRune(name, 0) {
		return "", errors.New("path holds a NUL character")
	}
	if !filepath.IsAbs(name) {
		// On Windows, `\x` and `C:x` are neither absolute nor relative to us.
		if filepath.VolumeName(name) != "" || name != "" && os.IsPathSeparator(name[0]) {
			return "", ErrOutside
		}
		name = filepath.Join(w.dir, name)
	}
	for _, root := range [...]string{w.dir, w.realDir} {
		if rel, err := filepath.Rel(root, name); err == nil && !Within(filepath.ToSlash(rel), "..") {
			return filepath.ToSlash(rel), nil
		}
	}
	return "", ErrOutside
}

// Abs returns the absolute form of a path of this package, in the host's spelling.
func (w *Workspace) Abs(name string) string {
	name = filepath.FromSlash(name)
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(w.dir, name)
}

// locate turns a path from the configuration into a relative one if it lies inside, and else into an absolute one.
func (w *Workspace) locate(written string) string {
	abs := filepath.Clean(w.Abs(slashed(written)))
	if rel, err := w.Rel(abs); err == nil {
		return rel
	}
	// A way back in through a symlink must not get round the ignores.
	if target, err := filepath.EvalSymlinks(abs); err == nil {
		if rel, err := w.Rel(target); err == nil {
			return rel
		}
	}
	return filepath.ToSlash(abs)
}

// followed returns where a relative path really lies, if that is inside the workspace, and else the path itself.
func (w *Workspace) followed(name string) string {
	if target, err := filepath.EvalSymlinks(w.Abs(name)); err == nil {
		if rel, err := w.Rel(target); err == nil {
			return rel
		}
	}
	return name
}

// Within reports whether name is folder or lies below it. Both are clean paths with forward slashes.
func Within(name, folder string) bool {
	if folder == "." {
		return !isAbsolute(name)
	}
	return strings.HasPrefix(name, folder) && (len(name) == len(folder) || name[len(folder)] == '/')
}

func isAbsolute(name string) bool { return strings.HasPrefix(name, "/") || filepath.IsAbs(name) }

// slashed reads a path from a configuration file the same way on every host.
func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// join is path.Join for a clean folder and one plain name.
func join(folder, name string) string {
	if folder == "." {
		return name
	}
	return strings.TrimSuffix(folder, "/") + "/" + name
}
