package report

import (
	"fmt"
	"io"
	"strings"

	"tua/analysis"
)

// The escapes of a workflow command. Line breaks are gone already.
var (
	commandMessage  = strings.NewReplacer("%", "%25")
	commandProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// writeGitHub writes each finding as an annotation. The message repeats the place, since the job's log shows nothing else.
func (r *Report) writeGitHub(w io.Writer) {
	for f := range r.findings() {
		columns := ""
		if f.start.line == f.end.line { // GitHub refuses columns on a range of lines
			columns = fmt.Sprintf(",col=%d,endColumn=%d", f.start.column+1, f.end.column+1)
		}
		fmt.Fprintf(w, "::%s file=%s,line=%d,endLine=%d%s,title=%s::%s\n",
			level(f.Severity, "notice"), commandProperty.Replace(Escape(f.path)), f.start.line+1, f.end.line+1, columns, f.Code,
			commandMessage.Replace(f.location()+" "+f.Code+": "+Escape(f.Message)))
	}
	fmt.Fprintln(w, r.summary())
}

// level names a severity in a format that has one word for all below a warning.
func level(severity analysis.Severity, mild string) string {
	if severity > analysis.SeverityWarning {
		return mild
	}
	return severity.String()
}
