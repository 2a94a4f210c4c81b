package api

import (
	"fmt"
	"slices"
	"strings"

	"tua/analysis"
)

// boundedAssetReferences is how many references an asset lists on a default page over MCP.
const boundedAssetReferences = 20

type assetsParams struct {
	pathFilter
	Category string `json:"category,omitempty" enum:"image,audio,audioVideo,font,shader,video" jsonschema:"Only assets of this kind."`
	paging
}

type assetsResult struct {
	revision
	Assets      []asset      `json:"assets"`
	Diagnostics []diagnostic `json:"diagnostics" jsonschema:"A hint for each asset on this page that nothing loads."`
	page
}

type asset struct {
	Path         string           `json:"path"`
	RelativePath string           `json:"relativePath" jsonschema:"As a program writes it."`
	Category     string           `json:"category" enum:"image,audio,audioVideo,font,shader,video"`
	Extension    string           `json:"extension"`
	SizeBytes    int64            `json:"sizeBytes"`
	Dimensions   *dimensions      `json:"dimensions" jsonschema:"In pixels. Null unless it is a sound PNG, JPEG, BMP or TGA."`
	References   []assetReference `json:"references" jsonschema:"The literal paths that load it."`
	Computed     bool             `json:"computed,omitempty" jsonschema:"A path that is built at run time may load it."`
	Omitted      int              `json:"omitted,omitempty" jsonschema:"References left out to keep the page small. Pass limit to get them all."`
}

type dimensions struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

type assetReference struct {
	Path  string    `json:"path"`
	Range textRange `json:"range"`
}

var assetMetadataMethod = method[assetsParams, assetsResult]{
	name:  "assetMetadata",
	title: "Assets",
	description: "List the game's images, sounds, fonts, shaders and videos: the path to write in code, the size in bytes and " +
		"pixels, and where each is loaded. Use it before writing an asset path or a quad, or to find unused files.",
	run:  assetMetadata,
	text: assetsText,
}

// assetRow keeps an asset and its finding on one page.
type assetRow struct {
	Asset  asset
	Unused []diagnostic
}

func assetMetadata(c *call, params assetsParams) (assetsResult, error) {
	result := assetsResult{revision: c.revision(), Diagnostics: []diagnostic{}}
	assets, err := c.snapshot.Assets(c.ctx)
	if err == nil {
		assets, err = within(c, params.Path, assets, func(a analysis.Asset) string { return a.Path })
	}
	if err != nil {
		return result, err
	}
	assets = slices.DeleteFunc(assets, func(a analysis.Asset) bool { return params.Category != "" && a.Category != params.Category })
	rows, page, err := paginate(c, params.paging, len(assets), func(i int) assetRow {
		row := assetRow{Asset: c.asset(assets[i], c.bounded(params.paging))}
		if unused := assets[i].Unused; unused != nil {
			row.Unused = []diagnostic{c.diagnostic(*unused)}
		}
		return row
	})
	result.Assets, result.page = convert(rows, func(row assetRow) asset { return row.Asset }), page
	for _, row := range rows {
		result.Diagnostics = append(result.Diagnostics, row.Unused...)
	}
	return result, err
}

func (c *call) asset(a analysis.Asset, bounded bool) asset {
	references := a.References
	if bounded {
		references = references[:min(len(references), boundedAssetReferences)]
	}
	wire := asset{
		Path: c.snapshot.Abs(a.Path), RelativePath: a.GamePath, Category: a.Category, Extension: a.Extension, SizeBytes: a.Size,
		Computed: a.Computed, Omitted: len(a.References) - len(references),
		References: convert(references, func(r analysis.AssetReference) assetReference {
			return assetReference{c.snapshot.Abs(r.Document.Path), c.rangeOf(r.Document, r.Span)}
		}),
	}
	if width, height, ok := c.snapshot.ImageSize(a); ok {
		wire.Dimensions = &dimensions{width, height}
	}
	return wire
}

func assetsText(t *text, r assetsResult) {
	t.line("%s at revision %d.", count(r.Total, "asset"), r.AnalysisRevision)
	for _, a := range r.Assets {
		facts := a.Category
		if a.Dimensions != nil {
			facts += fmt.Sprintf(" %dx%d", a.Dimensions.Width, a.Dimensions.Height)
		}
		t.line("%s: %s, %s, %s", a.RelativePath, facts, count(int(a.SizeBytes), "byte"), a.usage(t))
	}
	t.more(r.page, "asset")
}

func (a asset) usage(t *text) string {
	places := convert(a.References, func(r assetReference) string { return t.at(r.Path, r.Range) })
	switch {
	case a.Omitted > 0:
		return fmt.Sprintf("loaded at %s and %d more", strings.Join(places, ", "), a.Omitted)
	case len(places) > 0:
		return "loaded at " + strings.Join(places, ", ")
	case a.Computed:
		return "may be loaded by a computed path"
	}
	return "unused"
}
