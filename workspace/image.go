package workspace

import (
	"bytes"
	"encoding/binary"
	"image/jpeg"
	"io"
	"math"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

// ImageSize is the size of an image in pixels.
type ImageSize struct{ Width, Height int }

// ImageSize reads the size of a PNG, JPEG, BMP or TGA file among Entries from its header, on first use.
// It reports false for any other file, and for one that is truncated or is not what its extension says.
func (p *Project) ImageSize(name string) (ImageSize, bool) {
	if headerReader(name) == nil || !p.Exists(name) {
		return ImageSize{}, false
	}
	size := p.workspace.images.get(p.workspace, name)
	return size, size != ImageSize{}
}

// imageCache holds the headers read so far. They stay as they are until the next scan.
type imageCache struct {
	mu    sync.Mutex
	known map[string]knownImage
}

type knownImage struct {
	size    ImageSize // zero when it could not be read
	stamp   stamp
	settled bool
}

func (c *imageCache) get(w *Workspace, name string) ImageSize {
	c.mu.Lock()
	defer c.mu.Unlock()
	if known, ok := c.known[name]; ok {
		return known.size
	}
	root, err := w.openRoot()
	if err != nil {
		return ImageSize{}
	}
	defer release(root)
	if c.known == nil {
		c.known = map[string]knownImage{}
	}
	c.known[name] = readImage(root, name)
	return c.known[name].size
}

// recheck rereads the headers that may have changed, and reports whether any size did.
func (c *imageCache) recheck(root *os.Root, p *Project) (resized bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for name, known := range c.known {
		if !p.Exists(name) {
			delete(c.known, name)
			continue
		}
		if info, err := root.Lstat(name); err != nil || !known.settled || stampOf(info) != known.stamp {
			c.known[name] = readImage(root, name)
			resized = resized || c.known[name].size != known.size
		}
	}
	return resized
}

func readImage(root *os.Root, name string) knownImage {
	started := time.Now()
	file, info, err := openExactly(root, name, regular)
	if err != nil {
		return knownImage{}
	}
	defer release(file)
	stamp := stampOf(info)
	return knownImage{measure(name, file), stamp, stamp.settledAt(started)}
}

// measure returns the size that a header gives, or zero.
func measure(name string, r io.Reader) ImageSize {
	width, height := headerReader(name)(r)
	if width <= 0 || height <= 0 || width > math.MaxInt32 || height > math.MaxInt32 {
		return ImageSize{}
	}
	return ImageSize{int(width), int(height)}
}

// Only JPEG goes through a library. The Go decoders of PNG and BMP read on past the header, or refuse variants that
// LÖVE loads, and the size is at a fixed offset in both.
func headerReader(name string) func(io.Reader) (width, height int64) {
	switch strings.ToLower(path.Ext(name)) {
	case ".png":
		return pngSize
	case ".jpg", ".jpeg":
		return jpegSize
	case ".bmp":
		return bmpSize
	case ".tga":
		return tgaSize
	}
	return nil
}

func header(r io.Reader, length int, magic string) []byte {
	data := make([]byte, length)
	if _, err := io.ReadFull(r, data); err != nil || !bytes.HasPrefix(data, []byte(magic)) {
		return nil
	}
	return data
}

func pngSize(r io.Reader) (width, height int64) {
	h := header(r, 24, "\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR")
	if h == nil {
		return 0, 0
	}
	return int64(binary.BigEndian.Uint32(h[16:])), int64(binary.BigEndian.Uint32(h[20:]))
}

func jpegSize(r io.Reader) (width, height int64) {
	const longestHeader = 4 << 20 // Thumbnails and colour profiles come first.
	config, err := jpeg.DecodeConfig(io.LimitReader(r, longestHeader))
	if err != nil {
		return 0, 0
	}
	return int64(config.Width), int64(config.Height)
}

func bmpSize(r io.Reader) (width, height int64) {
	h := header(r, 26, "BM")
	if h == nil {
		return 0, 0
	}
	le := binary.LittleEndian
	switch le.Uint32(h[14:]) { // The length of the header tells its version.
	case 12:
		return int64(le.Uint16(h[18:])), int64(le.Uint16(h[20:]))
	case 40, 52, 56, 64, 108, 124:
		height = int64(int32(le.Uint32(h[22:]))) // negative when the rows run downwards
		return int64(int32(le.Uint32(h[18:]))), max(height, -height)
	}
	return 0, 0
}

// tgaSize has no signature to go by, so it wants every field to be plausible.
func tgaSize(r io.Reader) (width, height int64) {
	h := header(r, 18, "")
	if h == nil {
		return 0, 0
	}
	const compressed = 8
	palette, kind, depth := h[1], h[2]&^compressed, h[16]
	if palette > 1 || kind < 1 || kind > 3 || kind == 1 && palette == 0 || !slices.Contains([]byte{8, 15, 16, 24, 32}, depth) {
		return 0, 0
	}
	return int64(binary.LittleEndian.Uint16(h[12:])), int64(binary.LittleEndian.Uint16(h[14:]))
}
