package pointsto

import (
	"slices"
	"sync"

	"tua/analysis/internal/bind"
	"tua/parser"
)

// File is one file as terms. It is immutable.
type File struct {
	Summary *Summary

	code     *code
	byExpr   []termID // by parser.ID
	bySymbol []termID
	// These give the number that each local and name has in the summary, or zero.
	sharedLocals, sharedNames []int32
}

// lowering is the state of Lower.
type lowering struct {
	*bind.File
	*code
	library *Library
	tua     bool

	byExpr    []termID
	variables []variable // by symbol
	// protected holds what each pcall calls, or the module that it loads.
	protected map[*parser.Call]termID
	dependsIn []int32 // for each term, the function whose parameters its traits speak of
	fn        *bind.Func
	// emptyTable is the latest `{}` of the statement at hand. An instance that starts from it takes nothing over.
	emptyTable termID

	nameIDs   map[string]int32
	constants [(Primitives | Doubts) + 1]termID
	// hasMethods holds the variables and fields that are given a function, and whether by a function statement.
	hasMethods  map[bind.PathID]bool
	rows        map[rowKey]termID
	rowStores   map[term]bool
	docClasses  map[string]termID
	generics    map[string]bool
	casts       map[int32]parser.TypeExpr
	environment termID // the table of a module whose globals are its own, or zero

	plain           []plainStore
	words, patterns []string
	needs           map[bind.SymbolID]Need // of each parameter, so far
	gotos           []int32
}

// variable is how a symbol is read and written.
type variable struct {
	value termID // an opLocal if it is assigned more than once
	// copied is what a loop has copied into its table, which reads of it give too.
	copied termID
	// made and given split what a variable holds before it gets a metatable: a new table, or one from elsewhere.
	made, given termID
}

// buffers are the lists that Lower grows, kept from one file to the next.
type buffers struct {
	terms     []term
	effects   []effect
	dependsIn []int32
	names     []string
	nameIDs   map[string]int32
	needs     map[bind.SymbolID]Need
	sites     []site
	variables []variable
	slicer    slicer
}

var loweringBuffers = sync.Pool{New: func() any { return &buffers{nameIDs: map[string]int32{}, needs: map[bind.SymbolID]Need{}} }}

// largestKept spares the files after a huge one from emptying its map.
const largestKept = 1 << 15

// zeroed returns a list of zeros in the room of an old list.
func zeroed[T any](old []T, length int) []T {
	list := slices.Grow(old[:0], length)[:length]
	clear(list)
	return list
}

// Lower turns a file into terms. library is what the file sees built in.
func Lower(bound *bind.File, library *Library) *File {
	room, exprs := loweringBuffers.Get().(*buffers), int(bound.Syntax.IDs)
	l := &lowering{
		File: bound, library: library, tua: bound.Syntax.Options.Kind != parser.Lua, fn: bound.Funcs[0],
		code: &code{
			terms: append(slices.Grow(room.terms[:0], exprs), term{}), effects: room.effects[:0], names: append(room.names[:0], ""),
			assigned: []termID{0}, sites: append(room.sites[:0], site{name: "_G"}), functions: make([]function, len(bound.Funcs)),
		},
		byExpr: make([]termID, exprs), variables: zeroed(room.variables, len(bound.Symbols)), dependsIn: append(room.dependsIn[:0], 0),
		nameIDs: room.nameIDs, protected: map[*parser.Call]termID{}, needs: room.needs,
	}
	l.findMethods()
	l.docDeclarations()
	l.moduleEnvironment()
	l.block(bound.Syntax.Body)
	if len(bound.Syntax.Errors) > 0 || bound.Syntax.Refused {
		l.brokenFile()
	}

	file := &File{code: l.code, byExpr: l.byExpr, bySymbol: make([]termID, len(l.variables))}
	for i, v := range l.variables {
		file.bySymbol[i] = v.value
	}
	slices.Sort(l.words)
	room.sites, l.sites = l.sites, slices.Clone(l.sites)
	shared := room.slicer.slice(l.code)
	file.sharedLocals, file.sharedNames = room.slicer.locals, room.slicer.names
	file.Summary = &Summary{
		shared: shared, plain: l.plain, needs: needsOf(bound, l.needs, l.gotos),
		words: slices.Clone(slices.Compact(l.words)), patterns: l.patterns,
	}
	room.terms, room.effects, room.dependsIn, room.names, room.variables = l.terms, l.effects, l.dependsIn, l.names, l.variables
	l.terms, l.names, l.effects = slices.Clone(l.terms), slices.Clone(l.names), nil
	if exprs < largestKept {
		clear(room.names)
		clear(room.nameIDs)
		clear(room.needs)
		clear(room.sites)
		loweringBuffers.Put(room)
	}
	return file
}

// add appends a term, which depends on whatever parameters its operands do.
func (l *lowering) add(t term) termID {
	for i, operand := range [3]int32{t.a, t.b, t.c} {
		if layouts[t.op][i] == isTerm {
			t.traits |= l.dependence(operand)
		}
	}
	l.terms, l.dependsIn = append(l.terms, t), append(l.dependsIn, int32(l.fn.Index))
	return termID(len(l.terms) - 1)
}

// dependence says which parameters of the function being lowered a term's value depends on.
func (l *lowering) dependence(id termID) traits {
	if l.dependsIn[id] != int32(l.fn.Index) {
		return 0
	}
	return l.terms[id].traits & dependent
}

func (l *lowering) emit(t term) termID {
	id := l.add(t)
	l.effects = append(l.effects, effect{id, int32(l.fn.Index)})
	return id
}

// relate emits an effect between two tables. If both come from the caller, it runs for each call.
func (l *lowering) relate(kind op, a, b termID) {
	if a == 0 || b == 0 {
		return
	}
	t := term{op: kind, a: a, b: b}
	if l.dependence(a) != 0 && l.dependence(b) != 0 {
		t.traits = perCall
	}
	l.emit(t)
}

func (l *lowering) name(text string) int32 {
	id, ok := l.nameIDs[text]
	if !ok && text != "" {
		id = int32(len(l.names))
		l.names, l.nameIDs[text] = append(l.names, text), id
	}
	return id
}

func (l *lowering) constant(flags Flags) termID {
	if l.constants[flags] == 0 && flags != 0 {
		l.constants[flags] = l.add(term{op: opConstant, a: int32(flags)})
	}
	return l.constants[flags]
}

func (l *lowering) isConstant(id termID) bool { return l.terms[id].op == opConstant }

func (l *lowering) either(a, b termID) termID {
	switch {
	case a == 0 || a == b:
		return b
	case b == 0:
		return a
	case l.isConstant(a) && l.isConstant(b):
		return l.constant(Flags(l.terms[a].a | l.terms[b].a))
	}
	return l.add(term{op: opEither, a: a, b: b})
}

func (l *lowering) newLocal() termID {
	l.assigned = append(l.assigned, 0)
	return l.add(term{op: opLocal, a: int32(len(l.assigned) - 1)})
}

func (l *lowering) assign(local, value termID) {
	if value == 0 || value == local {
		return
	}
	if l.dependsIn[local] == int32(l.fn.Index) {
		l.terms[local].traits |= l.dependence(value)
	}
	index := l.terms[local].a
	l.assigned[index] = l.emit(term{op: opAssign, a: index, b: value, c: l.assigned[index]})
}

// shared returns a term for a value that is used many times, so that it is computed once.
func (l *lowering) shared(value termID) termID {
	if l.terms[value].op <= opLocal {
		return value
	}
	local := l.newLocal()
	l.assign(local, value)
	return local
}

func (l *lowering) newObject(s site) termID {
	l.sites = append(l.sites, s)
	return l.add(term{op: opObject, a: int32(len(l.sites) - 1)})
}

// declare gives a symbol its first value.
func (l *lowering) declare(id bind.SymbolID, value termID) {
	s, v := &l.Symbols[id], &l.variables[id]
	switch {
	case id == 0:
	case l.becomesInstance(s):
		v.value, v.made, v.given = l.newLocal(), l.newLocal(), l.newLocal()
		l.terms[v.value].traits |= onParam // The class is not known yet, and mostly is a parameter.
		l.assignVariable(v, value)
	case len(s.Writes) > 0:
		v.value = l.newLocal()
		l.assign(v.value, value)
	default:
		v.value = l.shared(value)
	}
}

func (l *lowering) assignVariable(v *variable, value termID) {
	if v.made == 0 {
		l.assign(v.value, value)
		return
	}
	made, given := l.splitMade(value, v.value)
	if made != l.emptyTable {
		l.assign(v.made, made)
	}
	l.assign(v.given, given)
	l.assign(v.value, given)
}

// moduleEnvironment makes the table of a file that `module`, `setfenv` or `_ENV` gives globals of its own.
func (l *lowering) moduleEnvironment() {
	if slices.ContainsFunc(l.Environments, func(e bind.Environment) bool { return e.Module }) {
		l.environment = l.newObject(site{key: bind.EnvironmentKey, name: "_ENV"})
		l.relate(opCopy, l.environment, l.constant(Unfollowed))
		if len(l.Funcs[0].Returns) == 0 {
			l.emit(term{op: opReturn, b: l.environment})
		}
	}
}

// brokenFile allows for what recovery may have lost: a definition of any word in the text that was skipped.
func (l *lowering) brokenFile() {
	for _, span := range l.Syntax.Skipped {
		for word := range bind.Words(l.Syntax.Source(span)) {
			l.emit(term{op: opStore, a: l.constant(Unfollowed), b: l.constant(Unfollowed), c: l.name(word)})
		}
	}
	if l.Syntax.Refused {
		l.emit(term{op: opReturn, b: l.constant(Outside)})
	}
}
