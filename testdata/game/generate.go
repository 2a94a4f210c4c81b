//go:build ignore

// This program draws the game's images and synthesizes its sounds. Run `go run generate.go` in this folder.
package main

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"log"
	"math"
	"os"
)

func main() {
	for path, data := range map[string][]byte{
		"src/art/keeper.png": discs(16, color.NRGBA{90, 150, 230, 255}),
		"src/art/moth.png":   discs(8, color.NRGBA{220, 220, 200, 255}),
		"src/art/lamp.png":   discs(16, color.NRGBA{80, 80, 90, 255}, color.NRGBA{255, 210, 90, 255}),
		"src/sfx/light.wav":  sweep(440, 880),
		"src/sfx/snuff.wav":  sweep(330, 110),
	} {
		if err := os.WriteFile(path, data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// discs draws a row of square frames, each holding a disc of one colour.
func discs(size int, colors ...color.NRGBA) []byte {
	sheet := image.NewNRGBA(image.Rect(0, 0, size*len(colors), size))
	radius := float64(size) / 2
	for y := range size {
		for x := range size * len(colors) {
			if math.Hypot(float64(x%size)+0.5-radius, float64(y)+0.5-radius) <= radius {
				sheet.SetNRGBA(x, y, colors[x/size])
			}
		}
	}
	var out bytes.Buffer
	if err := png.Encode(&out, sheet); err != nil {
		log.Fatal(err)
	}
	return out.Bytes()
}

// sweep makes a short 8-bit mono WAV of a fading tone that slides between two frequencies.
func sweep(from, to float64) []byte {
	const rate, samples = 8000, 1600
	le := binary.LittleEndian
	out := le.AppendUint32([]byte("RIFF"), 36+samples)
	out = le.AppendUint32(append(out, "WAVEfmt "...), 16)
	out = le.AppendUint16(le.AppendUint16(out, 1), 1) // PCM, one channel
	out = le.AppendUint32(le.AppendUint32(out, rate), rate)
	out = le.AppendUint16(le.AppendUint16(out, 1), 8) // one byte, eight bits
	out = le.AppendUint32(append(out, "data"...), samples)
	phase := 0.0
	for i := range samples {
		progress := float64(i) / samples
		phase += 2 * math.Pi * (from + (to-from)*progress) / rate
		out = append(out, byte(128+100*(1-progress)*math.Sin(phase)))
	}
	return out
}
