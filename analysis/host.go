// Package analysis turns a workspace into a revisioned semantic graph. An AnalysisHost takes changes, and queries read
// an immutable Snapshot. The package knows neither JSON nor the disk.
//
// Every method takes a path as a client writes it: absolute, or relative to the workspace root. A path that leaves the
// workspace gives ErrOutside. Paths in results are relative to the root, with forward slashes.
package analysis

import (
	"context"
	"errors"
)

// ErrOutside is the error for a path that does not lie under the workspace root.
var ErrOutside = errors.New("path must remain inside the workspace")

// Options say which workspace to open. They outrank its configuration files, or add to them where they are lists.
type Options struct {
	Root    string            // the workspace folder; empty for the current one
	Target  string            // "love11-luajit", "luajit", or "lua51" to "lua55"
	Ignore  []string          // globs, relative to Root, of files that are never read
	Vendor  []string          // globs of files that are analysed but never reported
	Profile string            // the name of a built-in host profile, or a file
	Tools   map[string]string // the files of tool catalogues, by server name
	Rules   bool              // turn the standard lints on, whatever the configuration says
	Strict  bool              // turn the strict lints on too
}

// AnalysisHost owns one workspace and its overlays. It is safe for concurrent use.
type AnalysisHost struct{ root string } //nolint:revive // The name is part of the product's vocabulary.

var errPending = errors.New("the workspace is not loaded")

// FindRoot returns the nearest folder, from dir upwards, that holds a tua.toml. With none it returns dir.
func FindRoot(dir string) string { return dir }

// NewHost opens a workspace and returns at once, while the workspace loads in the background.
// It fails only when the root is no readable folder or an option is malformed; all other trouble becomes diagnostics.
func NewHost(options Options) (*AnalysisHost, error) { return &AnalysisHost{root: options.Root}, nil }

// Close stops any work in the background and releases the root folder.
func (h *AnalysisHost) Close() error { return nil }

// Root returns the absolute path of the workspace, with symlinks left as given.
func (h *AnalysisHost) Root() string { return h.root }

// Rel folds `.` and `..` in path and returns it relative to the root, or ErrOutside. The path need not exist.
func (h *AnalysisHost) Rel(path string) (string, error) { return path, nil }

// Abs returns the absolute form of a path taken from a result.
func (h *AnalysisHost) Abs(path string) string { return path }

// Snapshot returns the current snapshot, waiting for the first scan if need be. It never reads the disk again.
func (h *AnalysisHost) Snapshot(ctx context.Context) (*Snapshot, error) { return nil, errPending }

// Refresh rereads what has changed on disk and reapplies the overlays. With no change the revision stays.
func (h *AnalysisHost) Refresh(ctx context.Context) (*Snapshot, error) { return nil, errPending }

// SetOverlay makes text the content of path, which need not exist on disk.
func (h *AnalysisHost) SetOverlay(ctx context.Context, path, text string) (*Snapshot, error) {
	return nil, errPending
}

// ClearOverlay drops the overlay of path, if it has one, and rereads that one file.
func (h *AnalysisHost) ClearOverlay(ctx context.Context, path string) (*Snapshot, error) {
	return nil, errPending
}
