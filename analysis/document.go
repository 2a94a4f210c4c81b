package analysis

// Language says what a document is written in.
type Language uint8

// The languages.
const (
	LanguageOther Language = iota // a config file, an asset, or a folder that could not be read
	LanguageLua
	LanguageTua // declaration files included
)

// Document is one file as a snapshot sees it: its overlay if it has one, else what was last read from disk.
// It is immutable, and snapshots share it for as long as the file is unchanged.
type Document struct {
	Path     string // relative to the root, with forward slashes
	Text     string // byte for byte, so it may start with a byte-order mark or hold invalid UTF-8
	Language Language
	Vendored bool // analysed, but never reported
}

// NotIndexedError is the answer to a question about a file that the snapshot does not hold.
type NotIndexedError struct {
	Path   string // relative to the root
	Reason string // such as "it matches an ignore pattern"
}

func (e *NotIndexedError) Error() string { return "path is not indexed: " + e.Reason }
