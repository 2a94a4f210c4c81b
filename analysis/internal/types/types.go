// Package types holds Tua's types and the operations on them that need no syntax: unions, members, assignability,
// inference of type arguments, printing and hashing.
//
// A table, function or definition changes only while the file that owns it is being checked. Two types are the same
// when their IDs are equal, never because their pointers are, since a reused result may hold an older copy.
package types

import (
	"encoding/binary"
	"strings"
)

// Type is a type. It holds no source position.
type Type interface {
	// ID is equal for equal types, in every process.
	ID() uint64
}

// Basic is a type with no parts.
type Basic uint8

// The basic types.
const (
	Never Basic = iota + 1 // of no value at all, such as the result of error()
	Nil
	Boolean
	True
	False
	Number
	String
	AnyTable
	AnyFunction
	Userdata
	Thread
)

// ID implements Type.
func (b Basic) ID() uint64 { return uint64(b) }

// Dynamic is `any`. It causes no finding.
type Dynamic struct {
	// Hint is what the value probably is, or nil. It serves references and completion, never a check.
	Hint Type
	Why  Reason // of one that has no hint; it plays no part in identity
}

// Any is the dynamic type with no hint and no particular reason. IsUnknown tests for any reason.
var Any = Unknown(Unstated)

var looseNumber, looseString, looseBoolean Type = &Dynamic{Hint: Number}, &Dynamic{Hint: String}, &Dynamic{Hint: Boolean}

// ID implements Type.
func (d *Dynamic) ID() uint64 {
	if d.Hint == nil {
		return seedDynamic
	}
	return mix(seedDynamic, d.Hint.ID())
}

// Loose returns `any` with t as its hint.
func Loose(t Type) Type {
	if IsDynamic(t) {
		return t
	}
	switch t = Truthy(Widen(t)); t {
	case Never:
		return Any
	case Number:
		return looseNumber
	case String:
		return looseString
	case Boolean:
		return looseBoolean
	}
	return &Dynamic{Hint: t}
}

// IsDynamic reports whether t is `any`.
func IsDynamic(t Type) bool {
	_, ok := t.(*Dynamic)
	return ok
}

// Likely returns the hint of a dynamic type that has one, and otherwise t.
func Likely(t Type) Type {
	if d, ok := t.(*Dynamic); ok && d.Hint != nil {
		return d.Hint
	}
	return t
}

// Literal is the type of one string.
type Literal struct {
	Value string
	Fresh bool // written as a value, so it widens when stored
	Wider Type // what it then widens to; nil for string
}

// ID implements Type.
func (l *Literal) ID() uint64 { return mixText(seedLiteral, l.Value) }

// Readonly is a deep view of a type that cannot be written through.
type Readonly struct{ Inner Type }

// ID implements Type.
func (r *Readonly) ID() uint64 { return mix(seedReadonly, r.Inner.ID()) }

// ReadonlyOf returns the view of t. What cannot be changed anyway stays as it is.
func ReadonlyOf(t Type) Type {
	switch t := t.(type) {
	case *Table, *Named, *TypeParam:
		return &Readonly{Inner: t}
	case *Union:
		return Map(t, ReadonlyOf)
	}
	return t
}

// TypeParam is the T of a generic function, alias or class.
type TypeParam struct {
	Name  string
	Key   Key  // of what declares it
	Bound Type // may be nil
}

// ID implements Type.
func (p *TypeParam) ID() uint64 { return mixText(p.Key.hash(seedTypeParam), p.Name) }

// Key identifies a table or function across stages and revisions.
type Key struct {
	Path  string
	Local uint32
}

func (k Key) hash(seed uint64) uint64 { return mix(mixText(seed, k.Path), uint64(k.Local)) }

// Derive returns the key of a part of k that has this name.
func (k Key) Derive(name string) Key {
	h := mixText(uint64(k.Local), name)
	return Key{k.Path, uint32(h ^ h>>32)}
}

// IsHelper reports whether what has the key is declared by one of Tua's gameplay helpers.
func (k Key) IsHelper() bool { return strings.HasPrefix(k.Path, BuiltinPath+"/tua/") }

// Unit is one check of one file. It owns the types that the check created.
type Unit struct {
	Hash uint64 // of the interface, once the check is over
}

// Values is a list of values, such as the results of a call.
type Values struct {
	Types []Type
	Rest  Type // the type of any number of further values, or nil when there are none
}

// AnyValues is a list of which nothing is known.
var AnyValues = Values{Rest: Any}

// One returns the list of one value.
func One(t Type) Values { return Values{Types: []Type{t}} }

// At returns the type of the value at index i, which is nil past the end.
func (v Values) At(i int) Type {
	switch {
	case i < len(v.Types):
		return v.Types[i]
	case v.Rest != nil:
		return v.Rest
	}
	return Nil
}

// Map returns the list with f applied to each type.
func (v Values) Map(f func(Type) Type) Values {
	mapped := Values{Types: make([]Type, len(v.Types))}
	for i, t := range v.Types {
		mapped.Types[i] = f(t)
	}
	if v.Rest != nil {
		mapped.Rest = f(v.Rest)
	}
	return mapped
}

const (
	seedDynamic uint64 = iota + 100
	seedLiteral
	seedReadonly
	seedTypeParam
	seedUnion
	seedTable
	seedFunc
	seedNamed
)

func mix(h, value uint64) uint64 {
	h = (h*0x9E3779B97F4A7C15 + value + 1) * 0xFF51AFD7ED558CCD
	return h ^ h>>32
}

func mixText(h uint64, text string) uint64 {
	h = mix(h, uint64(len(text)))
	for ; len(text) >= 8; text = text[8:] {
		h = mix(h, binary.LittleEndian.Uint64([]byte(text[:8])))
	}
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * 1099511628211
	}
	return h
}
