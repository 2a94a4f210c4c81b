package api

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
)

const assetProject = `
-- src/main.tua --
local level = tostring(os.time())
local FOLDER = "tiles/"
print(image "art/hero.png", image("art/Hero.png"), image(FOLDER .. level .. ".png"))
print(sound(string.format("sfx/step%d.wav", 1)), shader("fx/wave.shader"), font("ui/pixel.fnt", 8))
print(love.graphics.newImage(love.image.newImageData(8, 8)), love.graphics.newFont(12))
-- src/old.lua --
return love.graphics.newImage("/art//hero.png")
-- src/art/hero.png --
-- src/art/cut.png --
not an image
-- src/tiles/1.png --
-- src/tiles/notes.wav --
-- src/sfx/step1.wav --
-- src/sfx/boom.WAV --
-- src/fx/wave.shader --
-- src/ui/pixel.fnt --
-- src/ui/pixel_0.png --
-- src/theme.ogg --
-- build/art/hero.png --
-- go.mod --
`

func TestAssetInventory(t *testing.T) {
	s := open(t, assetProject)
	var hero bytes.Buffer
	if err := png.Encode(&hero, image.NewGray(image.Rect(0, 0, 24, 8))); err != nil {
		t.Fatal(err)
	}
	s.write("src/art/hero.png", hero.String())
	s.ask("refresh", `{}`)
	s.want("assetMetadata", `{}`, "result.assets.#.relativePath", `["art/cut.png","art/hero.png","tiles/1.png","ui/pixel_0.png",`+
		`"sfx/boom.WAV","sfx/step1.wav","tiles/notes.wav","theme.ogg","ui/pixel.fnt","fx/wave.shader"]`)
	s.want("assetMetadata", `{}`, "result.diagnostics.#.path",
		`["/g/src/art/cut.png","/g/src/sfx/boom.WAV","/g/src/tiles/notes.wav","/g/src/theme.ogg"]`)
	s.want("assetMetadata", `{"limit":1}`, "result.diagnostics.#.[code,severity,range]",
		`[["TL2009","hint",{"start":{"line":0,"character":0},"end":{"line":0,"character":1}}]]`)
	s.want("assetMetadata", `{"path":"src/art"}`, "result.assets.#.dimensions", `[null,{"width":24,"height":8}]`)
	s.want("assetMetadata", `{"path":"src/art"}`, "result.assets.0.[sizeBytes,extension,references]", `[13,"png",[]]`)
	s.want("assetMetadata", `{"category":"audio"}`, "result.assets.#.extension", `["wav","wav","wav"]`)
	s.want("diagnostics", `{}`, `result.diagnostics.#(code%"TL2*")#.code`, `["TL2008"]`)

	text, _ := s.tool("tua_asset_metadata", `{"category":"image"}`)
	for _, line := range []string{
		"art/cut.png: image, 13 bytes, unused",
		"loaded at src/main.tua:3:13, src/main.tua:3:35, src/old.lua:1:31",
		"tiles/1.png: image, 0 bytes, may be loaded by a computed path",
	} {
		if !strings.Contains(text, line) {
			t.Errorf("no %q in:\n%s", line, text)
		}
	}
}

func TestAssetFindingsFollowTheDisk(t *testing.T) {
	s := open(t, "-- main.lua --\nlove.graphics.newImage('a.png')\n")
	s.want("diagnostics", `{}`, "result.diagnostics.#.code", `["TL2004"]`)
	s.write("a.png", "")
	s.want("diagnostics", `{}`, "result.diagnostics.#.code", `["TL2004"]`)
	s.want("diagnostics", `{"refresh":true}`, "result.diagnostics.#.code", `[]`)
	s.ask("setOverlay", `{"path":"main.lua","source":""}`)
	s.want("assetMetadata", `{}`, "result.diagnostics.#.code", `["TL2009"]`)
	s.ask("setOverlay", `{"path":"main.lua","source":"return function(path) return love.graphics.newImage(path) end"}`)
	s.want("assetMetadata", `{}`, "result.[diagnostics,assets.0.computed]", `[[],true]`)
}
