package analysis

import "context"

// Snapshot is the workspace at one revision. It is immutable and safe for concurrent use; answers are computed on
// demand and kept. A query about one file gives a *NotIndexedError when the snapshot does not hold that file.
type Snapshot struct{ revision int64 }

// Revision rises with every change that the host takes.
func (s *Snapshot) Revision() int64 { return s.revision }

// Root returns the absolute path of the workspace, with symlinks left as given.
func (s *Snapshot) Root() string { return "" }

// Rel folds `.` and `..` in path and returns it relative to the root, or ErrOutside. The path need not exist.
func (s *Snapshot) Rel(path string) (string, error) { return path, nil }

// Abs returns the absolute form of a path taken from a result.
func (s *Snapshot) Abs(path string) string { return path }

// Summary describes the project.
func (s *Snapshot) Summary() Summary { return Summary{} }

// Documents returns every Tua and Lua source, overlay-only files included, in path order.
func (s *Snapshot) Documents() []*Document { return nil }

// Document returns the source at path.
func (s *Snapshot) Document(path string) (*Document, error) { return nil, errPending }

// With returns a private snapshot in which path holds text. It has the same revision and changes nothing in the host.
func (s *Snapshot) With(path, text string) (*Snapshot, error) { return nil, errPending }

// LoadDiagnostics returns the trouble met in loading, without analysing anything: bad configuration, and files or
// folders that could not be read. AllDiagnostics includes these.
func (s *Snapshot) LoadDiagnostics() []Diagnostic { return nil }

// AllDiagnostics returns the findings of the whole project, by path and then position.
func (s *Snapshot) AllDiagnostics(ctx context.Context) ([]Diagnostic, error) { return nil, errPending }

// Diagnostics returns the findings of one source or configuration file, by position. A vendored file has none.
func (s *Snapshot) Diagnostics(ctx context.Context, path string) ([]Diagnostic, error) {
	return nil, errPending
}

// DiagnosticsOf returns the findings of several of the snapshot's documents, in their order, checking them in parallel.
func (s *Snapshot) DiagnosticsOf(ctx context.Context, documents []*Document) ([]Diagnostic, error) {
	return nil, errPending
}

// SyntaxDiagnosticsOf is DiagnosticsOf for syntax errors and unreadable files alone. It checks no types.
func (s *Snapshot) SyntaxDiagnosticsOf(ctx context.Context, documents []*Document) ([]Diagnostic, error) {
	return nil, errPending
}

// ModuleGraph returns every source with its exports and requires, in path order.
func (s *Snapshot) ModuleGraph(ctx context.Context) ([]Module, error) { return nil, errPending }

// Symbols returns the outline of one source, sorted by start.
func (s *Snapshot) Symbols(ctx context.Context, path string) ([]Symbol, error) {
	return nil, errPending
}
