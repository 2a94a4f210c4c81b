package pointsto

import "slices"

// Flags are the primitives that a Set may be, and the reasons why it may be more than it lists.
type Flags uint16

// The flags.
const (
	Boolean Flags = 1 << iota
	Number
	String

	// Outside is an origin: a missing module, a host's global, loaded code or decoded data. It may have any member.
	Outside
	// Unfollowed stands for a value of the project or a library whose way here was lost.
	Unfollowed
	// Crowded replaces the values of a set that has more than mostValues.
	Crowded
	// FromCallers is set for what a parameter was seen to be given. Other callers may give it more.
	FromCallers
	// FromContainer is set for what was stored in a list, or under a computed key.
	FromContainer
	// ByName is set for a guess from the name of a member alone.
	ByName

	// Primitives are the flags that are kinds of value.
	Primitives = Boolean | Number | String
	// Doubts are the flags that make a set only likely.
	Doubts = Outside | Unfollowed | Crowded | FromCallers | FromContainer | ByName
	// unknown are the doubts that stand for values which the set does not list.
	unknown = Outside | Unfollowed | Crowded
)

// mostValues bounds a set. A place that holds more says little of any one use.
const mostValues = 40

// Set is what an expression may be, apart from nil. It is immutable.
type Set struct {
	Values []*Value
	Flags  Flags
}

// IsEmpty reports whether nothing at all is known, not even a reason.
func (s Set) IsEmpty() bool { return s.Flags == 0 && len(s.Values) == 0 }

// IsCertain reports whether the set lists all that the expression can be.
func (s Set) IsCertain() bool { return s.Flags&Doubts == 0 && !s.IsEmpty() }

func (s Set) with(flags Flags) Set { return Set{s.Values, s.Flags | flags} }

func (s Set) union(other Set) Set {
	flags := s.Flags | other.Flags
	switch {
	case flags&Crowded != 0:
		return Set{Flags: flags}
	case len(s.Values) == 0:
		return Set{other.Values, flags}
	case len(other.Values) == 0:
		return Set{s.Values, flags}
	}
	var all gathering
	all.add(s)
	all.add(other)
	return all.set()
}

// beyond returns the values of other after those that both start with. A set mostly meets a longer version of itself.
func beyond(values, other []*Value) []*Value {
	if len(other) == 0 || len(values) >= len(other) && &values[0] == &other[0] {
		return nil
	}
	at := 0
	for at < len(values) && at < len(other) && values[at] == other[at] {
		at++
	}
	return other[at:]
}

func (s Set) covers(other Set) bool {
	if other.Flags&^s.Flags != 0 || s.Flags&Crowded != 0 {
		return other.Flags&^s.Flags == 0
	}
	for _, v := range beyond(s.Values, other.Values) {
		if !slices.Contains(s.Values, v) {
			return false
		}
	}
	return true
}

// gathering is the union of several sets. It takes memory once, and none if one of them has all the values.
type gathering struct {
	flags   Flags
	longest []*Value // of the sets that were added
	count   int      // of values; zero until a second set has any
	values  [mostValues]*Value
}

func (g *gathering) add(s Set) {
	if g.flags |= s.Flags; len(s.Values) == 0 || g.flags&Crowded != 0 {
		return
	}
	if g.count == 0 {
		if len(g.longest) == 0 || len(beyond(g.longest, s.Values)) == 0 {
			g.keepIfLongest(s.Values)
			return
		}
		g.count = copy(g.values[:], g.longest)
	}
	known := g.values[:g.count]
	for _, v := range beyond(known, s.Values) {
		switch {
		case slices.Contains(known, v):
		case g.count == mostValues:
			g.flags |= Crowded
		default:
			g.values[g.count] = v
			g.count++
		}
	}
	g.keepIfLongest(s.Values)
}

func (g *gathering) keepIfLongest(values []*Value) {
	if len(values) > len(g.longest) {
		g.longest = values
	}
}

func (g *gathering) set() Set {
	switch {
	case g.flags&Crowded != 0:
		return Set{Flags: g.flags}
	case g.count <= len(g.longest):
		return Set{g.longest, g.flags}
	}
	values := make([]*Value, g.count)
	copy(values, g.values[:])
	return Set{values, g.flags}
}

// Functions returns the functions of the project among the values.
func (s Set) Functions() []*Function {
	var functions []*Function
	for _, v := range s.Values {
		if v.Function != nil {
			functions = append(functions, v.Function)
		}
	}
	return functions
}

func (s Set) hasFunction() bool {
	return slices.ContainsFunc(s.Values, func(v *Value) bool { return v.Function != nil })
}

// cell is a set that grows while the project is solved. It holds no Set, whose padding would make it a quarter larger.
type cell struct {
	values  []*Value
	flags   Flags
	readers readers // to be rerun when it next grows
}

func (c *cell) set() Set { return Set{c.values, c.flags} }

func (s Set) withIfAny(flags Flags) Set {
	if s.IsEmpty() {
		return s
	}
	return s.with(flags)
}

// hasNoValue reports whether the set has nothing but doubts that qualify values.
func (s Set) hasNoValue() bool { return len(s.Values) == 0 && s.Flags&(Primitives|unknown) == 0 }

// mapped returns the set with each value replaced, and with no primitives.
func (s Set) mapped(replace func(*Value) *Value) Set {
	if len(s.Values) == 0 {
		return Set{Flags: s.Flags & Doubts}
	}
	result := gathering{flags: s.Flags & Doubts}
	for _, v := range s.Values {
		if v = replace(v); v != nil {
			result.add(v.Alone())
		}
	}
	return result.set()
}

// isForeign reports whether a set is something from outside, and no mixture that merely has some of that in it.
func (s Set) isForeign() bool {
	isMixture := s.Flags&(Crowded|ByName) != 0 || s.Flags&Unfollowed != 0 && s.Flags&(FromCallers|FromContainer) != 0
	return s.Flags&Outside != 0 && len(s.Values) == 0 && !isMixture
}

// isBlurred reports whether a set is the mixture that a shared helper sees, of which any one use has only a part.
// What is done to it must not be taken to happen to each of its values.
func (s Set) isBlurred() bool { return s.Flags&Doubts != 0 && len(s.Values) > mostApart }
