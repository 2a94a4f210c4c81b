package assets

import (
	"cmp"
	"slices"
	"strings"

	"tua/parser"
)

// Asset is one file of the inventory.
type Asset struct {
	File     int    // its index in the layout
	Path     string // relative to the workspace
	GamePath string
	Category Category
	Sites    []Site // in the order of the sources
	// Computed is set when a path that is built at run time may lead to it.
	Computed bool
}

// Site is a reference in one of the sources given to Inventory.
type Site struct {
	Source int
	Span   parser.Span
}

// Inventory lists the assets by category and then path. isOutput tells build output, which is left out.
func (x *Index) Inventory(sources []*Uses, isOutput func(name string) bool) []Asset {
	sites := map[string][]Site{}
	loadedAs := map[string]Category{}
	reach := map[computed]bool{}
	for i, uses := range sources {
		for _, r := range uses.References {
			if file := x.find(r.Path).file; file != "" {
				sites[file] = append(sites[file], Site{i, r.Span})
				loadedAs[file] = cmp.Or(loadedAs[file], r.wants)
				if Extension(file) == "fnt" { // A bitmap font names its own images, which by custom start with its name.
					reach[computed{strings.ToLower(stem(file)), Image}] = true
				}
			}
		}
		for _, c := range uses.computed {
			reach[computed{strings.ToLower(normalize(c.prefix)), c.wants}] = true
		}
	}
	var assets []Asset
	for i, file := range x.Files {
		if category := cmp.Or(categoryOf(file), loadedAs[file]); category != None && !isOutput(file) {
			assets = append(assets, Asset{i, file, x.GamePath(file), category, sites[file], x.reached(file, category, reach)})
		}
	}
	slices.SortStableFunc(assets, func(a, b Asset) int {
		return cmp.Or(cmp.Compare(a.Category, b.Category), strings.Compare(a.GamePath, b.GamePath))
	})
	return assets
}

// reached reports whether a file lies under the prefix of a computed path that could load it.
func (x *Index) reached(file string, category Category, reach map[computed]bool) bool {
	if len(reach) == 0 {
		return false
	}
	for _, root := range x.Roots {
		name := strings.ToLower(relativeTo(root, file))
		for wants := None; wants <= Video && within(file, root); wants++ {
			for n := 0; n <= len(name) && wants.loads(category); n++ {
				if reach[computed{name[:n], wants}] {
					return true
				}
			}
		}
	}
	return false
}
