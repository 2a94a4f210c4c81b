package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"tua/analysis"
)

// libraryFolders are where, by custom, other people's code is kept. A name may start with an underscore too.
var libraryFolders = strings.Fields(`lib libs library libraries vendor vendors vendored ext extern external externals deps dependencies
	thirdparty third-party third_party 3rdparty 3rd-party 3rd_party`)

// libraryFolder returns the start of a path that lies in such a folder, or "". The folders above it must have names
// that need no escape in a shell or a glob.
func libraryFolder(path string) string {
	needsEscape := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune("_. -", r)
	}
	for folder, rest, ok := strings.Cut(path, "/"); ok && !strings.ContainsFunc(folder, needsEscape); folder, rest, ok = strings.Cut(rest, "/") {
		if slices.Contains(libraryFolders, strings.ToLower(strings.TrimPrefix(folder, "_"))) {
			return strings.TrimSuffix(path, rest)
		}
	}
	return ""
}

// fewestForVendorHint is the number of findings below which reading them is quicker than adding a flag.
const fewestForVendorHint = 5

// vendorHint names the flags that hide the findings in library folders, if those are most of them. Otherwise it is "".
func vendorHint(found []analysis.Diagnostic, checked []*analysis.Document) string {
	folders, inLibraries := map[string]bool{}, 0
	for _, d := range found {
		if folder := libraryFolder(d.Document.Path); folder != "" {
			folders[folder] = true
			inLibraries++
		}
	}
	// A project that is itself a library keeps all its own code in such a folder.
	hasOwnCode := slices.ContainsFunc(checked, func(d *analysis.Document) bool { return libraryFolder(d.Path) == "" })
	if inLibraries < fewestForVendorHint || 2*inLibraries <= len(found) || !hasOwnCode {
		return ""
	}
	var flags []string
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		flags = append(flags, `--vendor "`+folder+`**"`)
	}
	return fmt.Sprintf("%d of these are in library folders: `%s` hides them", inLibraries, strings.Join(flags, " "))
}
