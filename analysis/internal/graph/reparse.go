package graph

import "tua/parser"

// Reparse returns a new tree that the source does not keep. It is cheaper than Syntax for a caller that needs no names.
func (s *Source) Reparse() *parser.File {
	return parser.Reparse(s.layers.latest.Load(), s.layers.text, s.layers.options)
}
