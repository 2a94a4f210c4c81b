package api

import (
	"context"
	"errors"
	"strings"
	"unicode"

	"github.com/google/jsonschema-go/jsonschema"
)

// Tool is a method as a model sees it.
type Tool struct {
	Name, Title, Description  string
	InputSchema, OutputSchema *jsonschema.Schema
}

// ToolResult is a tool's answer in both its forms.
type ToolResult struct {
	// Text is compact and readable. Its lines and columns count from 1.
	Text string
	// Structured encodes as the JSON that the method gives on the API.
	Structured any
}

// ErrUnknownTool is the error for a name that Tools does not list.
var ErrUnknownTool = errors.New("unknown tool")

// Tools lists the methods that are offered to models.
func Tools() []Tool {
	var tools []Tool
	for _, m := range methods {
		if info := m.about(); info.description != "" {
			tools = append(tools, Tool{
				Name: toolName(info.name), Title: info.title, Description: info.description,
				InputSchema: schemaOf(info.params, true), OutputSchema: schemaOf(info.result, false),
			})
		}
	}
	return tools
}

// CallTool runs a tool with arguments given as a JSON object. It needs no initialize: source text is always allowed,
// positions count code points, and long results come in pages. The text of an error says what to do next.
func (s *Session) CallTool(ctx context.Context, name, arguments string) (ToolResult, error) {
	for _, m := range methods {
		if info := m.about(); info.description == "" || toolName(info.name) != name {
			continue
		}
		agreed := terms{sourceContext: true, encoding: utf32}
		result, err := m.call(&call{ctx: ctx, session: s, terms: agreed, overMCP: true}, arguments)
		if err != nil {
			return ToolResult{}, err
		}
		t := text{root: s.host.Root()}
		m.render(&t, result)
		return ToolResult{Text: t.String(), Structured: result}, nil
	}
	return ToolResult{}, ErrUnknownTool
}

// toolName turns projectSummary into tua_project_summary.
func toolName(method string) string {
	var name strings.Builder
	name.WriteString("tua_")
	for _, r := range method {
		if unicode.IsUpper(r) {
			name.WriteByte('_')
		}
		name.WriteRune(unicode.ToLower(r))
	}
	return name.String()
}
