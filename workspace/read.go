package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"
	"unsafe"
)

// readOnly is how everything is opened. Without O_NONBLOCK, a FIFO that took a file's place would hang the scan.
const readOnly = os.O_RDONLY | syscall.O_NONBLOCK

// knownFile is a file with the stamp it had when it was read. File is nil when there was none.
type knownFile struct {
	*File
	stamp   stamp
	settled bool // the stamp was old enough that any later write must change it
}

func (k knownFile) vouches(now stamp) bool { return k.settled && k.stamp == now }

// folder is where files are opened from: an *os.Root, or anywhere.
type folder interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Lstat(name string) (fs.FileInfo, error)
	Stat(name string) (fs.FileInfo, error)
}

// anywhere opens the few files outside the workspace that the user named.
type anywhere struct{}

func (anywhere) OpenFile(name string, _ int, _ fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, readOnly, 0)
}
func (anywhere) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(name) }
func (anywhere) Stat(name string) (fs.FileInfo, error)  { return os.Stat(name) }

// followingLinks makes a symlink pass for its target. An os.Root still refuses one that leads outside.
type followingLinks struct{ folder }

func (f followingLinks) Lstat(name string) (fs.FileInfo, error) { return f.Stat(name) }

var errNotFolder = errors.New("it is not a folder")

func openFolder(name string) (*os.Root, error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		return nil, errNotFolder
	}
	return os.OpenRoot(name)
}

func openSubfolder(root *os.Root, name string) (*os.Root, error) {
	if info, err := root.Stat(name); err == nil && !info.IsDir() {
		return nil, errNotFolder
	}
	return root.OpenRoot(name)
}

// readNamed reads a configuration file, or returns nil when there is none.
func (s *scan) readNamed(from folder, name, as string, limit int64) *File {
	info, err := from.Stat(name)
	known := s.known[as]
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return s.faulty(as, cause(err))
	case !info.Mode().IsRegular():
		return s.faulty(as, whyIrregular)
	case !known.vouches(stampOf(info)):
		known = readFile(followingLinks{from}, name, as, limit, known.File)
	}
	if known.File != nil {
		s.seen[as] = known
	}
	return known.File
}

// readFile reads a regular file, and returns the previous one if nothing in it differs. A file that has vanished, or
// has become something else, gives no File at all.
func readFile(from folder, name, as string, limit int64, previous *File) knownFile {
	started := time.Now()
	file, info, err := openExactly(from, name, regular)
	if isGone(err) {
		return knownFile{}
	}
	result := knownFile{File: &File{Path: as}}
	if err == nil {
		defer release(file)
		result.stamp = stampOf(info)
		result.Text, err = readText(file, info.Size(), limit)
		result.settled = err == nil && result.stamp.settledAt(started)
	}
	if err != nil {
		result.Fault = cause(err)
	}
	result.File = reuse(previous, result.File)
	return result
}

func reuse(previous, next *File) *File {
	if previous != nil && *previous == *next {
		return previous
	}
	return next
}

var errOtherKind = errors.New("it is another kind of file")

// isGone reports whether an error means that there is no longer such a thing as was listed.
func isGone(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, errOtherKind) || errors.Is(err, syscall.ENOTDIR)
}

// regular is the type of a regular file.
const regular fs.FileMode = 0

// openExactly opens name only if it has this type and is no symlink, also when it is swapped at that very moment.
func openExactly(from folder, name string, kind fs.FileMode) (*os.File, fs.FileInfo, error) {
	const attempts = 5
	for range attempts {
		named, err := from.Lstat(name)
		if err != nil {
			return nil, nil, err
		}
		if named.Mode().Type() != kind {
			return nil, nil, errOtherKind
		}
		file, err := from.OpenFile(name, readOnly, 0)
		if err != nil {
			return nil, nil, err
		}
		if opened, err := file.Stat(); err == nil && opened.Mode().Type() == kind && os.SameFile(named, opened) {
			return file, opened, nil
		}
		release(file)
	}
	return nil, nil, errors.New("it keeps being replaced")
}

// readText reads to the end, which need not be where size says if the file is being written.
func readText(file io.Reader, size, limit int64) (string, error) {
	tooLarge := func() error { return fmt.Errorf("it is larger than the limit of %d MiB", limit>>20) }
	if size > limit {
		return "", tooLarge()
	}
	data := make([]byte, size+1)
	n, err := io.ReadFull(file, data)
	data = data[:n]
	if err == nil {
		var rest []byte
		rest, err = io.ReadAll(io.LimitReader(file, limit-size))
		data = slices.Concat(data, rest)
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return "", err
	case int64(len(data)) > limit:
		return "", tooLarge()
	}
	return unsafe.String(unsafe.SliceData(data), len(data)), nil //nolint:gosec // Nothing else holds data.
}

// folderCache keeps the last folder open, since files come sorted and a confined open costs a call for each level.
type folderCache struct {
	path string
	root *os.Root
}

func (c *folderCache) read(source foundSource, previous *File) knownFile {
	name := source.path
	if source.tree.path != "." {
		name = strings.TrimPrefix(name[len(source.tree.path):], "/")
	}
	if dir := path.Dir(source.path); c.root == nil || c.path != dir {
		c.close()
		root, err := enter(source.tree.root, path.Dir(name))
		if isGone(err) {
			return knownFile{}
		} else if err != nil {
			return knownFile{File: reuse(previous, &File{Path: source.path, Fault: cause(err)})}
		}
		c.path, c.root = dir, root
	}
	return readFile(c.root, path.Base(name), source.path, maxSourceBytes, previous)
}

// enter opens a folder unless a symlink has taken its place.
func enter(parent *os.Root, name string) (*os.Root, error) {
	root, err := parent.OpenRoot(name + "/.") // The last step keeps a FIFO from being opened.
	if err != nil {
		return nil, err
	}
	named, errNamed := parent.Lstat(name)
	opened, errOpened := root.Stat(".")
	if err = cmp.Or(errNamed, errOpened); err == nil && !os.SameFile(named, opened) {
		err = errOtherKind
	}
	if err != nil {
		release(root)
		return nil, err
	}
	return root, nil
}

func (c *folderCache) close() {
	if c.root != nil {
		release(c.root)
		c.root = nil
	}
}

// release closes something that was only read, where an error would change nothing.
func release(c io.Closer) { _ = c.Close() }

// cause is the part of an error that a user needs, without the call and the path.
func cause(err error) string {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if strings.Contains(err.Error(), "escapes from parent") {
		return "a symlink leads outside the workspace"
	}
	return err.Error()
}
