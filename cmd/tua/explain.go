package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"tua/analysis"
)

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "explain [CODE]",
		Short:   "Explain a diagnostic code, or list them all",
		Long:    "Explain a diagnostic code, with a bad and a good example. CODE may also be a rule's name. Without one, list them all.",
		Example: "  tua explain TL4005\n  tua explain unused-local",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := explanation(args)
			if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), text)
			}
			return err
		},
	}
}

func explanation(args []string) (string, error) {
	var list strings.Builder
	for _, rule := range analysis.Rules() {
		if len(args) == 0 {
			fmt.Fprintf(&list, "%s %-25s %s\n", rule.Code, rule.Name, rule.Summary)
		} else if word := args[0]; strings.EqualFold(word, rule.Code) || "TL"+word == rule.Code || word == rule.Name {
			return "# " + rule.Code + " " + rule.Name + "\n\n" + rule.Explanation, nil
		}
	}
	if len(args) > 0 {
		return "", fmt.Errorf("this analyser reports no code `%s`; `tua explain` lists those it does", args[0])
	}
	return list.String(), nil
}
