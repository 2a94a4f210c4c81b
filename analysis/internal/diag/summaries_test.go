package diag

import "testing"

func TestEveryCodeHasASummary(t *testing.T) {
	for code := range Codes() {
		if code.Summary() == "" {
			t.Errorf("%s has no summary for searchDocs", code)
		}
	}
}
