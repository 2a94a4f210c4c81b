package assets

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"tua/analysis/internal/diag"
)

// Check reports the references of one file that LÖVE would fail to load.
func (x *Index) Check(uses *Uses) []diag.Diagnostic {
	var found []diag.Diagnostic
	for _, reference := range uses.References {
		if reference.wants == None {
			continue
		}
		finding, faulty := x.judge(uses, reference, len(found) < mostSuggestions)
		if !faulty {
			continue
		}
		finding.Span, finding.Severity = reference.Span, diag.Error
		if finding.Code == diag.AssetCase || reference.extra && uses.tua {
			finding.Severity = diag.Warning
		}
		found = append(found, finding)
	}
	return found
}

// mostSuggestions bounds how many paths of one file are compared with every file of the project.
const mostSuggestions = 200

// judge applies the rules in order; the first failure wins.
func (x *Index) judge(uses *Uses, r Reference, suggest bool) (finding diag.Diagnostic, faulty bool) {
	if strings.TrimSpace(r.Path) == "" {
		return diag.Diagnostic{Code: diag.AssetNotFound, Message: "the path of " + r.wants.noun() + " is blank"}, true
	}
	m := x.find(r.Path)
	if finding, faulty = judgeExtension(r, !uses.tua && (m.file != "" || m.unseen)); faulty {
		if m.file == "" && suggest {
			x.suggest(&finding, r)
		}
		return finding, true
	}
	switch why := refusal(r.Path); {
	case why != "":
		finding = diag.Diagnostic{Code: diag.AssetNotFound, Message: fmt.Sprintf("`%s` cannot be loaded: %s", r.Path, why)}
	case m.exact || m.unseen:
		return finding, false
	case m.file != "":
		finding = diag.Diagnostic{Code: diag.AssetCase, Message: spellingFault(r.Path, m.spelling)}
		finding.Fixes = respell(r, m.spelling, true)
		return finding, true
	case r.protected || uses.expects(r.Path):
		return finding, false
	default:
		finding = diag.Diagnostic{Code: diag.AssetNotFound, Message: fmt.Sprintf("asset `%s` is not found", r.Path)}
	}
	if m.file != "" {
		finding.Message += diag.DidYouMean(m.spelling)
		finding.Fixes = respell(r, m.spelling, false)
	} else if suggest {
		x.suggest(&finding, r)
	}
	return finding, true
}

// judgeExtension holds the extension against the loader. LÖVE goes by a file's content, so an unknown extension is
// let through when trusted is set: the file is there, and plain Lua loads it.
func judgeExtension(r Reference, trusted bool) (finding diag.Diagnostic, faulty bool) {
	extension := Extension(r.Path)
	switch has := categories[extension]; {
	case r.wants.loads(has):
	case has == Video && r.wants == Audio && trusted: // LÖVE plays the sound track of a video.
	case has != None:
		message := fmt.Sprintf("`%s` is %s, but %s is needed here", r.Path, has.noun(), r.wants.noun())
		return diag.Diagnostic{Code: diag.AssetCategory, Message: message}, true
	case r.wants != Shader && !trusted:
		fault := "has no extension"
		if extension != "" {
			fault = "has an extension that LÖVE does not load"
		}
		message := fmt.Sprintf("`%s` %s; %s is usually one of %s", r.Path, fault, r.wants.noun(), r.wants.usualExtensions())
		return diag.Diagnostic{Code: diag.AssetExtension, Message: message}, true
	}
	return finding, false
}

func spellingFault(written, spelling string) string {
	if strings.Contains(written, `\`) {
		return fmt.Sprintf("`%s` has a backslash, which LÖVE refuses; the file is `%s`", written, spelling)
	}
	return fmt.Sprintf("`%s` differs in letter case from the file `%s`, so it fails on Linux and once packaged", written, spelling)
}

// expects reports whether the file shows that this path may be absent from the project.
func (u *Uses) expects(written string) bool {
	return slices.ContainsFunc(u.uncertain, func(start string) bool { return strings.HasPrefix(normalize(written), normalize(start)) })
}

// respell is the fix that writes another path, if that needs no escapes.
func respell(r Reference, spelling string, safe bool) []diag.Fix {
	if strings.ContainsAny(spelling, "\\\"'\r\n]") {
		return nil
	}
	fixes := diag.ReplaceWith(r.inside, spelling)
	fixes[0].Safe = safe
	return fixes
}

// suggest names the asset that was likely meant: the same path with another extension, a slip, or the same name elsewhere.
func (x *Index) suggest(finding *diag.Diagnostic, r Reference) {
	written := normalize(r.Path)
	var candidates []string
	for _, file := range x.Files {
		if r.wants.loads(categoryOf(file)) {
			candidates = append(candidates, x.GamePath(file))
		}
	}
	best := firstOf(candidates, func(name string) bool { return strings.EqualFold(stem(name), stem(written)) })
	if best == "" {
		// Only the names are compared, or a long folder would make every file in it a near miss.
		folder, name := path.Split(written)
		if near := diag.Nearest(stem(name), stemsIn(folder, candidates)); near != "" {
			best = firstOf(candidates, func(name string) bool { return stem(name) == folder+near })
		}
	}
	if best == "" {
		best = firstOf(candidates, func(name string) bool { return strings.EqualFold(path.Base(name), path.Base(written)) })
	}
	if best != "" {
		finding.Message += diag.DidYouMean(best)
		finding.Fixes = respell(r, best, false)
	}
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func stemsIn(folder string, names []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, name := range names {
			if dir, base := path.Split(name); dir == folder && !yield(stem(base)) {
				return
			}
		}
	}
}

func firstOf(names []string, matches func(string) bool) string {
	if at := slices.IndexFunc(names, matches); at >= 0 {
		return names[at]
	}
	return ""
}
