package bind

import (
	"slices"
	"sync"

	"tua/parser"
)

type binder struct {
	*File
	tua     bool
	special map[string]string

	fn     *Func
	flow   FlowID
	block  *blockState
	breaks *[]FlowID // the exits of the innermost loop

	inScope  map[string]SymbolID
	declared []SymbolID // the locals in scope, oldest first

	pathIDs     map[pathKey]PathID
	accesses    []access
	spareBlocks *blockState // closed ones, linked by parent

	keyUses   map[uint32]uint32
	owner     uint32 // the key that tables and functions bound now are named under
	defines   map[Key]ValueKind
	protected int          // how many functions given to pcall enclose this point
	importing *parser.Call // the call that initializes a top-level local
	nextDoc   int          // the first doc comment not yet looked at for casts
}

type blockState struct {
	parent *blockState
	end    int32
	labels map[string]FlowID   // labels already passed
	gotos  map[string][]FlowID // jumps that wait for their label
}

// scratch is where the lists of a file grow, so that each is then allocated once, at its exact size.
type scratch struct {
	symbols  []Symbol
	flow     []Flow
	paths    []Path
	inputs   [][]FlowID
	accesses []access
	inScope  map[string]SymbolID
	pathIDs  map[pathKey]PathID
	keyUses  map[uint32]uint32
}

var scratches = sync.Pool{New: func() any {
	return &scratch{inScope: map[string]SymbolID{}, pathIDs: map[pathKey]PathID{}, keyUses: map[uint32]uint32{}}
}}

// largestKept is the number of expressions from which a file's scratch is not used again.
const largestKept = 1 << 15

// keep returns a copy of a list, and hands its storage back empty.
func keep[T any](list []T, storage *[]T) []T {
	if len(list) > largestKept {
		*storage = nil
		return list
	}
	kept := make([]T, len(list))
	copy(kept, list)
	clear(list)
	*storage = list
	return kept
}

// Bind resolves the names of a file and builds its flow graph.
func Bind(syntax *parser.File) *File { return WithSpecial(syntax, nil) }

// WithSpecial is Bind for a host with functions that act as standard ones, such as an `import` that is a `require`.
// special maps their dotted names to the standard names.
func WithSpecial(syntax *parser.File, special map[string]string) *File {
	// Growing a list costs more than filling it, so each starts at about the size that usual code needs.
	room, exprs := scratches.Get().(*scratch), min(int(syntax.IDs), largestKept)
	b := &binder{
		File: &File{
			Syntax:        syntax,
			Symbols:       append(slices.Grow(room.symbols[:0], exprs/6), Symbol{}),
			Flow:          append(slices.Grow(room.flow[:0], exprs/3), Flow{}),
			Paths:         append(room.paths[:0], Path{}),
			inputs:        room.inputs[:0],
			FieldWrites:   map[string][]Write{},
			TestedOnParam: map[SymbolID][]string{},
			IndexedFields: map[string]bool{},
			slots:         make([]uint32, syntax.IDs),
			flowAt:        make([]FlowID, syntax.IDs),
			globals:       map[string]SymbolID{},
			requireAt:     map[parser.Node]int{},
			testedFields:  map[string]bool{},
		},
		tua:      syntax.Options.Kind != parser.Lua,
		special:  special,
		inScope:  room.inScope,
		pathIDs:  room.pathIDs,
		accesses: room.accesses[:0],
		keyUses:  room.keyUses,
		defines:  map[Key]ValueKind{},
	}
	b.fn = &Func{Start: b.newFlow(Flow{Kind: FlowStart})}
	b.Funcs = append(b.Funcs, b.fn)
	b.flow = b.fn.Start
	b.openBlock(int32(len(syntax.Text)))
	b.declareClasses(syntax.Body)
	b.statements(syntax.Body)
	b.fn.End = b.flow
	b.collectDefinitions()
	b.findPaths()
	b.Symbols, b.Flow, b.Paths = keep(b.Symbols, &room.symbols), keep(b.Flow, &room.flow), keep(b.Paths, &room.paths)
	b.inputs, room.accesses = keep(b.inputs, &room.inputs), b.accesses
	if syntax.IDs < largestKept { // Every later file would pay for emptying the maps of a huge one.
		clear(room.accesses)
		clear(room.inScope)
		clear(room.pathIDs)
		clear(room.keyUses)
		scratches.Put(room)
	}
	return b.File
}

// openBlock begins a scope that lasts to the offset end, and returns the mark that closeBlock needs.
func (b *binder) openBlock(end int32) int {
	opened := b.spareBlocks
	if opened == nil {
		opened = new(blockState)
	}
	b.spareBlocks, *opened = opened.parent, blockState{parent: b.block, end: end}
	b.block = opened
	return len(b.declared)
}

func (b *binder) closeBlock(mark int) {
	for i := len(b.declared) - 1; i >= mark; i-- {
		s := &b.Symbols[b.declared[i]]
		b.inScope[s.Name] = s.Shadows
	}
	b.declared = b.declared[:mark]
	closed := b.block
	b.block = closed.parent
	for label, flows := range closed.gotos {
		b.block.await(label, flows...)
	}
	closed.parent, b.spareBlocks = b.spareBlocks, closed
}

func (s *blockState) await(label string, flows ...FlowID) {
	if s == nil {
		return
	}
	if s.gotos == nil {
		s.gotos = map[string][]FlowID{}
	}
	s.gotos[label] = append(s.gotos[label], flows...)
}

// declare brings a symbol into scope from the offset visibleFrom.
func (b *binder) declare(s Symbol, visibleFrom int32) SymbolID {
	id := SymbolID(len(b.Symbols))
	if s.Binding != nil {
		s.Name, s.Decl = s.Binding.Name.Text, s.Binding.Name.Span
		b.slots[s.Binding.ID] = uint32(id)
	}
	s.Scope = parser.Span{Start: visibleFrom, End: b.block.end}
	s.Func, s.Shadows, s.Born = b.fn, b.inScope[s.Name], FlowID(len(b.Flow))
	b.Symbols = append(b.Symbols, s)
	b.inScope[s.Name] = id
	b.declared = append(b.declared, id)
	if s.Name == "_ENV" {
		b.replaceEnvironment(s.Scope)
	}
	return id
}

// resolve links a name to its symbol.
func (b *binder) resolve(name *parser.Name) *Symbol {
	id := b.inScope[name.Text]
	if id == 0 {
		id = b.global(name.Text, name.Span)
	}
	b.slots[name.ID] = uint32(id)
	b.flowAt[name.ID] = b.flow
	s := &b.Symbols[id]
	s.Captured = s.Captured || s.Func != b.fn
	return s
}

func (b *binder) global(name string, at parser.Span) SymbolID {
	id := b.globals[name]
	if id == 0 {
		id = SymbolID(len(b.Symbols))
		b.Symbols = append(b.Symbols, Symbol{Name: name, Kind: Global, Decl: at, Func: b.Funcs[0]})
		b.globals[name] = id
	}
	return id
}

// newKey names a table or function by its owner, the name it is given, and how many had that name before.
func (b *binder) newKey(name string) uint32 {
	key := hashKey(b.owner, name)
	uses := b.keyUses[key]
	b.keyUses[key]++
	return (key ^ uses*2654435761) * keyPrime
}

// function binds a function's parameters and body. A method gets an implicit self.
func (b *binder) function(node *parser.Function, name string, method bool, class *parser.Class) {
	if node.Body == nil {
		return
	}
	fn := &Func{Node: node, Parent: b.fn, Index: len(b.Funcs), Key: b.newKey(name), Class: class}
	b.slots[node.ID] = uint32(fn.Index)
	b.Funcs = append(b.Funcs, fn)
	fn.Start = b.newFlow(Flow{Kind: FlowStart, Prev: b.flow})

	flow, block, breaks, owner := b.flow, b.block, b.breaks, b.owner
	b.fn, b.flow, b.block, b.breaks, b.owner = fn, fn.Start, nil, nil, fn.Key
	mark := b.openBlock(node.Body.End)
	if method {
		at := parser.Span{Start: node.ParamSpan.Start, End: node.ParamSpan.Start}
		if class != nil {
			b.declare(Symbol{Name: "super", Kind: Super, Decl: at}, at.Start)
		}
		fn.Self = b.declare(Symbol{Name: "self", Kind: Self, Decl: at}, at.Start)
	}
	for _, param := range node.Params {
		if param.Default != nil {
			b.expr(param.Default)
		}
		b.declare(Symbol{Kind: Parameter, Binding: param}, param.End)
	}
	if rest := node.Vararg; rest != nil && rest.Name.Text != "..." {
		b.declare(Symbol{Kind: Parameter, Binding: rest}, rest.End)
	}
	b.statements(node.Body)
	fn.End = b.flow
	b.closeBlock(mark)
	b.fn, b.flow, b.block, b.breaks, b.owner = fn.Parent, flow, block, breaks, owner
}

// declareClasses puts every class in scope for the whole file, since a parent may come after its child.
func (b *binder) declareClasses(body *parser.Block) {
	if !b.tua {
		return
	}
	for _, stmt := range body.Stmts {
		if class, ok := stmt.(*parser.Class); ok {
			b.declare(Symbol{Kind: Class, Binding: class.Name, Stmt: class}, 0)
		}
	}
}

func (b *binder) class(class *parser.Class) {
	if id := b.Declared(class.Name); id == 0 {
		b.declare(Symbol{Kind: Class, Binding: class.Name, Stmt: class}, class.Start)
	} else {
		b.inScope[class.Name.Name.Text] = id
	}
	owner := b.owner
	b.owner = b.newKey(class.Name.Name.Text)
	if len(class.Fields) > 0 {
		mark := b.openBlock(class.Start)
		at := parser.Span{Start: class.Start, End: class.Start}
		self := b.declare(Symbol{Name: "self", Kind: Self, Decl: at, Stmt: class}, class.Start)
		b.Symbols[self].Scope = parser.Span{Start: -1, End: -1}
		for _, field := range class.Fields {
			if field.Default != nil {
				b.named(field.Default, field.Name.Text)
			}
		}
		b.closeBlock(mark)
	}
	for _, method := range class.Methods {
		b.function(method.Func, method.Name.Text, true, class)
	}
	b.owner = owner
}

// applyCasts adds the `@cast` comments that come before offset to the flow.
func (b *binder) applyCasts(offset int32) {
	for docs := b.Syntax.Docs; b.nextDoc < len(docs) && docs[b.nextDoc].Start < offset; b.nextDoc++ {
		if b.tua {
			continue
		}
		for _, cast := range docs[b.nextDoc].Casts {
			if path := b.symbolPath(b.inScope[cast.Name.Text]); path != 0 {
				b.Paths[path].Guarded, b.Paths[path].Retyped = true, true
				b.flow = b.after(b.flow, Flow{Kind: FlowCast, Path: path, Node: &Cast{cast.Name.Span, cast.Parts}})
			}
		}
	}
}
