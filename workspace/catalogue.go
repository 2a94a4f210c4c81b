package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// Catalogue is the saved `tools/list` result of one MCP server.
type Catalogue struct {
	Server string
	File   *File
	Tools  []Tool
	// Partial is set when the server may have more tools: the file is bad, or is one page of several.
	Partial bool
}

// Tool is one tool of a catalogue.
type Tool struct {
	Name          Setting // with its place in the file
	Description   string
	Input, Output *Schema // nil when the tool gives none
}

// readCatalogue takes a whole JSON-RPC response, its result, or the bare list of tools. It gives at most one problem.
func readCatalogue(server string, file *File) (Catalogue, []Problem) {
	catalogue := Catalogue{Server: server, File: file, Partial: true}
	if file.Fault != "" {
		return catalogue, nil // Reading it has reported that.
	}
	bad := func(at int, why string) (Catalogue, []Problem) {
		at = min(max(at, 0), len(file.Text))
		return catalogue, []Problem{{File: file, Start: at, End: at, Message: "bad tool catalogue " + file.Path + ": " + why}}
	}
	if isUTF16(file.Text) {
		return bad(0, "it is saved as UTF-16; save it as UTF-8")
	}
	data := tidy(file.Text)
	// gjson neither says where a fault lies nor bounds its depth.
	if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		return bad(int(fault.Offset)-1, "invalid JSON: "+fault.Error())
	}
	list, more := findTools(gjson.ParseBytes(data))
	if !list.IsArray() {
		return bad(list.Index, "expected the result of `tools/list`, an object whose `tools` is an array")
	}
	var tools []Tool
	for _, item := range elements(list) {
		tool, at, why := readTool(item)
		if why != "" {
			return bad(at, why)
		}
		tools = append(tools, tool)
	}
	catalogue.Tools, catalogue.Partial = tools, more
	return catalogue, nil
}

func findTools(root gjson.Result) (list gjson.Result, more bool) {
	if root.IsArray() {
		return root, false
	}
	if result := root.Get("result"); result.IsObject() {
		root = result
	}
	return root.Get("tools"), root.Get("nextCursor").String() != ""
}

// elements returns the items of an array, each with its offset in the file.
func elements(array gjson.Result) []gjson.Result {
	var items []gjson.Result
	if array.IsArray() {
		array.ForEach(func(_, item gjson.Result) bool {
			items = append(items, item)
			return true
		})
	}
	return items
}

func readTool(item gjson.Result) (tool Tool, at int, why string) {
	name := item.Get("name")
	if !item.IsObject() || name.Type != gjson.String || strings.TrimSpace(name.Str) == "" {
		return tool, item.Index, "each tool must be an object with a `name` that is a string"
	}
	tool.Name = Setting{name.Str, name.Index, name.Index + len(name.Raw)}
	if tool.Description = item.Get("description").Str; tool.Description == "" {
		tool.Description = item.Get("title").Str
	}
	for i, into := range []**Schema{&tool.Input, &tool.Output} {
		key := [...]string{"inputSchema", "outputSchema"}[i]
		switch schema := item.Get(key); {
		case schema.IsObject():
			*into = readSchema(schema)
		case schema.Type != gjson.Null && !schema.IsBool():
			return tool, schema.Index, fmt.Sprintf("the `%s` of `%s` must be an object", key, name.Str)
		}
	}
	return tool, 0, ""
}
