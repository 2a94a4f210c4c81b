package analysis

import (
	"context"
	"slices"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
)

// Binding is a name that a file declares or assigns, with its type.
type Binding struct {
	Name string
	Type string // as Tua writes it, cut short where it is large
	Span Span   // the name, where it is declared
}

// Bindings returns one binding for each name in a file, sorted by name. Of several with one name, it is the first of
// those in the outermost function.
func (s *Snapshot) Bindings(ctx context.Context, path string) ([]Binding, error) {
	file, _, err := s.checked(ctx, path)
	if err != nil {
		return nil, err
	}
	symbols := file.Source.Bound().Symbols
	chosen := map[string]int{}
	for i := 1; i < len(symbols); i++ {
		symbol := &symbols[i]
		if symbol.Name == "" || symbol.Binding == nil && (symbol.Kind != bind.Global || len(symbol.Writes) == 0) {
			continue
		}
		if earlier, ok := chosen[symbol.Name]; !ok || nesting(symbol.Func) < nesting(symbols[earlier].Func) {
			chosen[symbol.Name] = i
		}
	}
	bindings := make([]Binding, 0, len(chosen))
	for name, i := range chosen {
		bindings = append(bindings, Binding{name, types.Print(file.Result.SymbolType(bind.SymbolID(i))), symbols[i].Decl})
	}
	slices.SortFunc(bindings, func(a, b Binding) int { return strings.Compare(a.Name, b.Name) })
	return bindings, nil
}

func nesting(fn *bind.Func) (depth int) {
	for ; fn.Parent != nil; fn = fn.Parent {
		depth++
	}
	return depth
}
