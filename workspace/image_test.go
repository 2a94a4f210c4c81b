package workspace

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
)

// samples returns an image of each format, by extension.
func samples(tb testing.TB, width, height int) map[string]string {
	tb.Helper()
	files := map[string]string{".tga": string([]byte{0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, byte(width), 0, byte(height), 0, 32, 8})}
	for extension, encode := range map[string]func(io.Writer, image.Image) error{
		".PNG": png.Encode, ".bmp": bmp.Encode,
		".jpg": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) },
	} {
		var data bytes.Buffer
		if err := encode(&data, image.NewRGBA(image.Rect(0, 0, width, height))); err != nil {
			tb.Fatal(err)
		}
		files[extension] = data.String()
	}
	return files
}

func TestImageSizesComeFromHeaders(t *testing.T) {
	images, files := samples(t, 24, 7), layout{}
	for extension, data := range images {
		files["cut"+extension] = data[:17]
		for label := range images {
			files[extension[1:]+label] = data
		}
	}
	p := scanned(t, files.open(t, Options{}))
	for name := range files {
		format, label, _ := strings.Cut(name, ".")
		if size, ok := p.ImageSize(name); ok != (format == label) || ok && size != (ImageSize{24, 7}) {
			t.Errorf("%s: %v, %v", name, size, ok)
		}
	}
}

func TestAResizedImageIsAChange(t *testing.T) {
	w := layout{"a.tga": samples(t, 1, 2)[".tga"]}.open(t, Options{})
	before := scanned(t, w)
	before.ImageSize("a.tga")
	layout{"a.tga": samples(t, 3, 4)[".tga"]}.writeTo(t, w.Root())
	old, _ := before.ImageSize("a.tga")
	after := scanned(t, w)
	size, _ := after.ImageSize("a.tga")
	wantEqual(t, []any{old, size, after != before}, "[{1 2} {3 4} true]")
}

func FuzzImageHeaders(f *testing.F) {
	extensions := samples(f, 3, 5)
	for _, data := range extensions {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for extension := range extensions {
			size := measure("a"+extension, bytes.NewReader(data))
			if size != (ImageSize{}) && (size.Width <= 0 || size.Height <= 0) {
				t.Errorf("%s: %v", extension, size)
			}
		}
		// Whatever the full decoder takes must have the same size here.
		if config, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && bytes.HasPrefix(data[12:], []byte("IHDR")) {
			if size := measure("a.png", bytes.NewReader(data)); size != (ImageSize{config.Width, config.Height}) {
				t.Errorf("%v, but the decoder says %+v", size, config)
			}
		}
	})
}
