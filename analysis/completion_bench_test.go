package analysis

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkCompletion times a context and each kind of verdict, in the last function of a file that is already checked.
func BenchmarkCompletion(b *testing.B) {
	eachProject(b, func(b *testing.B, host *AnalysisHost) {
		b.Helper()
		ctx := b.Context()
		file := busiest(value(host.Snapshot(ctx)))
		functions := file.Bound().Funcs
		at := functions[len(functions)-1].Node.Body.Start
		const typed = "\nprint(self."
		snapshot := value(host.SetOverlay(ctx, file.Path, file.Text[:at]+typed+")\n"+file.Text[at:]))
		member := at + int32(len(typed))
		argument := member - int32(len("self."))
		run := func(name string, work func(n int) error) {
			b.Run(name, func(b *testing.B) {
				b.ReportAllocs()
				succeed(b, work(0))
				for n := 1; b.Loop(); n++ {
					succeed(b, work(n))
				}
			})
		}
		for i, offset := range []int32{argument, member} {
			run([]string{"context", "context-at-member"}[i], func(int) error {
				_, err := snapshot.CompletionContext(ctx, file.Path, offset, DefaultCompletionBudget)
				return err
			})
		}
		for _, candidate := range []string{"accepted x%d", "echo x%d)", "invented x, madeUp%d"} {
			name, format, _ := strings.Cut(candidate, " ")
			run(name, func(n int) error {
				_, err := snapshot.ValidateCompletions(ctx, file.Path, member, fmt.Sprintf(format, n))
				return err
			})
		}
	})
}
