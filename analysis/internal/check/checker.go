package check

import (
	"context"

	"tua/analysis/internal/types"
)

// File checks one file. It fails only when ctx is cancelled.
func File(ctx context.Context, in Input, _ Env) (*Result, error) {
	return &Result{
		Input:     in,
		Interface: &Interface{Value: types.Any},
		exprs:     make([]types.Type, in.Bound.Syntax.IDs),
		symbols:   make([]types.Type, len(in.Bound.Symbols)),
	}, ctx.Err()
}
