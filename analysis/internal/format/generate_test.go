package format

import (
	"math/rand/v2"
	"strings"
	"testing"

	"tua/parser"
)

// A grammar maps a capital letter to its alternatives, parted by " ; ". The first of each leads to no recursion.
type grammar map[rune]string

var luaGrammar = grammar{
	'B': "S ; S S ; S return L ; return ; ",
	'S': "N() ; local N = L ; local N, N ; V = E ; V, V = L ; C ; C;(E)(L) ; V = E;(E).x = E ; do B end ; if E then B end ; " +
		"if E then B elseif E then B else B end ; while E do B end ; repeat B until E ; for N = E, E do B end ; " +
		"for N, N in L do B end ; function N.N:N(N, ...) B end ; local function N(...) B end",
	'L': "E ; E, E ; E, E, E",
	'E': "N ; 1 ; .5 ; 's' ; [[s]] ; nil ; (E) ; (E) ; ((E)) ; U E ; U E ; E O E ; E O E ; E O E ; V ; C ; T ; function(...) B end ; " +
		"function(...) return (...) end",
	'U': "- ; not ; #",
	'O': "+ ; - ; * ; ^ ; .. ; == ; < ; and ; or",
	'T': "{} ; {L} ; {N = E, [ E ] = E;E,}",
	'P': "N ; N ; (E) ; V ; C",
	'V': "N ; P.N ; P[ E ]",
	'C': "N() ; P(L) ; P:N(L) ; P T ; P's' ; P.N(E):N()",
	'N': "a ; type ; is ; class ; from ; global ; open ; continue ; a_rather_long_name",
}

func (g grammar) with(more grammar) grammar {
	all := grammar{}
	for _, part := range []grammar{g, more} {
		for name, alternatives := range part {
			all[name] = strings.TrimPrefix(all[name]+" ; "+alternatives, " ; ")
		}
	}
	return all
}

var tuaGrammar = luaGrammar.with(grammar{
	'S': "local N: Y = E ; local N: Y;(E)() ; V += E ; type t<k> = Y ; type t = Y;(E)() ; if N is t and E then B end ; " +
		"local function N<k: t>(N: Y, N?: Y, N: Y = E, ...: Y): R B end ; for N: Y in L do B end",
	'E': "function(N: Y): R B end",
	'Y': "t ; m.t ; 's' ; nil ; Y? ; Y[] ; Y | Y ; Y | Y | Y ; (| Y) ; (Y) ; t<Y, Y> ; {N: Y;[Y]: Y} ; {} ; (N: Y, Y, ...Y) -> R ; () -> R",
	'R': "t ; Y ; | Y ; () ; (Y) ; (Y, Y)",
	'D': "B ; class c {\nf: Y\ng: Y = E\nm(N: Y): R { B }\n} ; protocol p {\nm(N: Y): R,\nn(): R\n}",
})

func (g grammar) expand(out *strings.Builder, name rune, depth int, random *rand.Rand) {
	alternatives := strings.Split(g[name], " ; ")
	if depth <= 0 && name != 'N' {
		alternatives = alternatives[:1]
	}
	for _, r := range alternatives[random.IntN(len(alternatives))] {
		switch {
		case g[r] != "":
			g.expand(out, r, depth-1, random)
		case r == ' ' && random.IntN(40) == 0:
			out.WriteString(comments[random.IntN(len(comments))])
		default:
			out.WriteRune(r)
		}
	}
}

func TestGeneratedPrograms(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(*seed, 4))
	var count trialCount
	for round := range *rounds * 40 {
		var text strings.Builder
		if round%2 == 0 {
			luaGrammar.expand(&text, 'B', 3+random.IntN(5), random)
			count.try(t, text.String(), parser.Options{Dialect: parser.Dialect(random.IntN(6))}, randomOptions(random))
		} else {
			tuaGrammar.expand(&text, 'D', 3+random.IntN(5), random)
			count.try(t, text.String(), parser.Options{Kind: parser.Tua}, randomOptions(random))
		}
	}
	count.check(t)
}
