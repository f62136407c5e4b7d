package session

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A numericProgram writes random numeric functions whose results Go defines, on amd64, bit for bit.
// Expressions have no effects and a statement has at most one way to panic, since the order of
// those is the compiler's choice.
type numericProgram struct {
	*rand.Rand
	strings.Builder
	function int
}

var (
	wholeTypes    = strings.Fields("int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64")
	floatTypes    = []string{"float32", "float64"}
	complexTypes  = []string{"complex64", "complex128"}
	weightedTypes = slices.Concat(wholeTypes, floatTypes, floatTypes, []string{"int", "int", "float64"}, complexTypes)
	everyType     = slices.Concat(wholeTypes, floatTypes, complexTypes)
)

const numericPrelude = `package main

import (
	"fmt"
	"math"
	"math/bits"
	"math/cmplx"
)

var _, _ = bits.Len, cmplx.Abs

type vec struct {
	X, Y float64
	N    int16
	A    [3]int32
}

func (v vec) plus(w vec) vec { return vec{v.X + w.X, v.Y + w.Y, v.N + w.N, w.A} }
func (v *vec) scale(k float64) { v.X *= k; v.N++ }

type large struct {
	K     int
	Cells [50]float32
}

var shared large

func digest(h uint64, x float64) uint64 {
	if x != x {
		return h*31 + 7
	}
	return bits.RotateLeft64(h, 5)*1099511628211 ^ math.Float64bits(x)
}

func gcd(a, b uint32) uint32 {
	if b == 0 {
		return a
	}
	return gcd(b, a%b)
}

func twice(f func(float64) float64, x float64) (float64, bool) { return f(f(x)), x > 0 }

func try(n int, f func(int64, uint64, float64, float64) uint64) {
	seeds := []int64{0, 1, -1, 2, 7, -100, 1 << 31, math.MinInt64, 0x123456789abcdef, 255, 3}
	reals := []float64{0, 1.5, -2.25, 0.1, 1e10, -1e-7, 1e300, math.Inf(1), math.NaN(), math.Copysign(0, -1), 300.7, 1e19, -3}
	for i := range 8 {
		func() {
			defer func() {
				if failure := recover(); failure != nil {
					fmt.Println(n, i, failure)
				}
			}()
			shared = large{}
			fmt.Println(n, i, f(seeds[(n+i)%11], uint64(seeds[(n+3*i)%11]), reals[(n+i)%13], reals[(2*n+5*i)%13]))
		}()
	}
}
`

// generateNumeric returns a program, in which every third function defers, so that only its loops
// can be accelerated. The others are listed in the variable whole.
func generateNumeric(seed uint64, functions int) string {
	g := &numericProgram{Rand: rand.New(rand.NewPCG(seed, 1))}
	g.WriteString(numericPrelude)
	var calls, whole []string
	for g.function = range functions {
		g.writeFunction(g.function%3 == 2)
		if calls = append(calls, fmt.Sprintf("try(%d, f%[1]d)", g.function)); g.function%3 != 2 {
			whole = append(whole, fmt.Sprint("f", g.function))
		}
	}
	g.line("var whole = []any{%s}\nfunc main() {\n%s\n}", strings.Join(whole, ", "), strings.Join(calls, "\n"))
	return g.String()
}

func (g *numericProgram) line(format string, args ...any) { fmt.Fprintf(g, format+"\n", args...) }

func (g *numericProgram) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *numericProgram) writeFunction(defers bool) {
	g.line("//go:noinline\nfunc f%d(a int64, b uint64, x, y float64) (h uint64) {", g.function)
	if defers {
		g.line("defer func() { h++ }()")
	}
	for _, t := range everyType {
		switch {
		case slices.Contains(wholeTypes, t):
			g.line("p%s, q%[1]s := %[1]s(a), %[1]s(b)", t)
		case slices.Contains(floatTypes, t):
			g.line("p%s, q%[1]s := %[1]s(x), %[1]s(y)", t)
		default:
			g.line("p%s, q%[1]s := %[1]s(complex(x, y)), %[1]s(complex(y, float64(a)))", t)
		}
	}
	g.line("v, w, array, s, bytes, memo := vec{X: x}, vec{Y: y}, [4]int{1, int(a)}, make([]float64, 5), []uint8{1, 2, 3}, map[int]float64{}")
	g.statements(3, 8)
	for _, t := range everyType {
		if slices.Contains(wholeTypes, t) {
			g.line("h = (h*31+uint64(p%s))*31 + uint64(q%[1]s)", t)
		} else if slices.Contains(floatTypes, t) {
			g.line("h = digest(digest(h, float64(p%s)), float64(q%[1]s))", t)
		} else {
			g.line("h = digest(digest(h, float64(real(p%s))), float64(imag(q%[1]s)))", t)
		}
	}
	g.line("for i, e := range s { h = digest(h, e) + uint64(array[i%%4]) + uint64(bytes[i%%3]) }")
	g.line("return digest(h+uint64(v.N)+uint64(w.A[1])+uint64(len(memo)+shared.K), v.X+w.Y+float64(shared.Cells[3]))\n}")
}

func (g *numericProgram) statements(depth, most int) {
	for range 1 + g.IntN(most) {
		if depth > 0 && g.IntN(3) == 0 {
			g.control(depth)
		} else if g.IntN(2) == 0 {
			g.memoryStatement()
		} else {
			g.assignment()
		}
	}
}

func (g *numericProgram) control(depth int) {
	i := fmt.Sprint("i", depth)
	switch g.IntN(6) {
	case 0:
		g.line("if %s {", g.condition(2))
		g.statements(depth-1, 3)
		g.line("} else {")
	case 1:
		g.line("switch %s & 3 {\ncase 0, 2:", g.expression("int", 1))
		g.statements(depth-1, 2)
		g.line("%s\ndefault:", g.pick("", "fallthrough"))
	case 2:
		g.line("for %s := range %d {\nqint += %[1]s\nif %[3]s { continue }", i, g.IntN(4), g.condition(1))
	case 3:
		g.line("for %s := 0; %[1]s < int(quint8&3); %[1]s++ {\nif %s { %s }", i, g.condition(1), g.pick("break", "continue", "return digest(h, pfloat64)"))
	case 4:
		g.line("for %s, e := range %s {\npfloat64 += float64(e) * float64(%[1]s)", i, g.pick("s[:2]", "array", "v.A", "bytes"))
	default:
		g.line("for %s := 3; %[1]s > 0; %[1]s-- {\npint, qint, pfloat64, qfloat64 = qint, pint+%[1]s, qfloat64, pfloat64", i)
	}
	g.statements(depth-1, 3)
	g.line("}")
}

func (g *numericProgram) assignment() {
	t, integer := g.pick(weightedTypes...), g.pick(wholeTypes...)
	switch g.IntN(40) {
	case 0:
		g.line("p%s %s= q%[1]s", integer, g.pick("/", "%"))
	case 1:
		g.line("p%s %s= q%s", integer, g.pick("<<", ">>"), g.pick(wholeTypes...))
	case 2, 3, 4, 5:
		g.line("p%s, q%[1]s = %s, p%[1]s", t, g.expression(t, 1))
	default:
		g.line("%s = %s", g.variable(t), g.expression(t, 3))
	}
}

func (g *numericProgram) memoryStatement() {
	real, whole := g.expression("float64", 1), g.expression("int", 1)
	if g.IntN(25) == 0 {
		g.line(g.pick("h += uint64(bytes[%s])", "array[%s]++", "h += uint64(len(array[%s:]))", "h += uint64(len(bytes[1:%s]))",
			"h += uint64(cap(bytes[:2:%s]))", "h += uint64(len(make([]vec, int8(%s))))", "h += uint64([2]uint8(bytes[%s&3:])[1])"), g.variable(g.pick("int", "int8", "int64", "uint8", "uint32")))
		return
	}
	g.line("%s", strings.NewReplacer("REAL", real, "WHOLE", whole).Replace(g.pick(
		"s[uint(WHOLE)%uint(len(s))] += REAL", "array[WHOLE&3] = qint", "bytes[uint(WHOLE)%3] ^= puint8", "s = append(s, REAL)",
		"s = append(s[:3:3], s[1:4]...)", "pint += copy(s[1:], s)", "clear(s[3:])", "v = v.plus(w)", "v, w = w, v", "w.scale(REAL)",
		"v.A[uint(WHOLE)%3] = pint32", "w = vec{REAL, v.X, qint16, [3]int32{1: qint32}}", "if v == w || array != [4]int{1} { h++ }",
		"{ p := &v; if pint < qint { p = &w }; p.Y = REAL; p.A[1]++ }", "{ old := shared; shared.K += WHOLE; shared.Cells[3] += qfloat32; h += uint64(old.K) }",
		"memo[WHOLE&3] += REAL", "if e, ok := memo[WHOLE&3]; ok { pfloat64 = e }", "puint32 = gcd(puint32, quint32)",
		"{ k := REAL; e, ok := twice(func(t float64) float64 { k++; return t * k }, qfloat64); if ok { pfloat64 = e + k } }",
		"pfloat64, _ = twice(math.Cbrt, REAL)", "pfloat64, qfloat64 = math.Sincos(REAL)", "qfloat64, qint = math.Frexp(REAL)",
		"puint64, quint64 = bits.Mul64(puint64, quint64)", "{ list := []vec{v}; list = append(list, w, v); w = list[uint(WHOLE)%3] }",
	)))
}

func (g *numericProgram) variable(t string) string { return g.pick("p", "q") + t }

func (g *numericProgram) condition(depth int) string {
	if depth > 0 && g.IntN(3) == 0 {
		return fmt.Sprintf("%s(%s %s %s)", g.pick("", "!"), g.condition(depth-1), g.pick("&&", "||"), g.condition(depth-1))
	}
	t, op := g.pick(weightedTypes...), g.pick("==", "!=", "<", "<=", ">", ">=")
	if slices.Contains(complexTypes, t) {
		op = g.pick("==", "!=")
	}
	sides := []string{g.expression(t, 1), g.operand(t, 0)}
	first := g.IntN(2)
	return fmt.Sprint(sides[first], " ", op, " ", sides[1-first])
}

// operand may be a constant, so it never stands without an expression beside it.
func (g *numericProgram) operand(t string, depth int) string {
	switch {
	case g.IntN(3) > 0:
		return g.expression(t, depth)
	case slices.Contains(wholeTypes, t):
		return g.pick("1", "2", "3", "8", "100", "127")
	}
	return g.pick("0.1", "2", "3", "1e-3", "-7.5")
}

func (g *numericProgram) expression(t string, depth int) string {
	if depth == 0 {
		return g.variable(t)
	}
	a, b := g.expression(t, depth-1), g.operand(t, depth-1)
	forms := []string{"(A + B)", "(A - B)", "(B - A)", "(A * B)", "(-A)"}
	from := g.pick(slices.Concat(wholeTypes, floatTypes)...)
	switch {
	case slices.Contains(wholeTypes, t):
		forms = append(forms, "(A & B)", "(A | B)", "(A ^ B)", "(A &^ B)", "(^A)", "(A / (B | 1))", "(A % (B | 1))", "min(A, B)", "max(B, A)",
			"(A << (quint8 % 70))", "(A >> (puint8 % 70))", "(A >> 3)", "(A << 2)", "T(C)", "T(C)", "T(bits.OnesCount64(uint64(A)))")
	case slices.Contains(floatTypes, t):
		forms = append(forms, "(A / B)", "(A*B + A)", "min(A, B)", "max(A, B)", "T(C)", "T(C)", "T(real(pcomplex128))", "T(imag(qcomplex64))",
			"T(math."+g.pick("Sin", "Cos", "Exp", "Sqrt", "Abs", "Floor", "Log", "Tanh")+"(float64(A)))",
			"T(math."+g.pick("Pow", "Hypot", "Atan2", "Max")+"(float64(A), float64(B)))", "T(math.Pow(float64(A), "+g.pick("2", "3", "-2", "7")+"))")
	default:
		from = g.pick(complexTypes...)
		forms = append(forms, "(A / B)", "T(C)", "T(cmplx."+g.pick("Exp", "Sqrt", "Conj")+"(complex128(A)))")
	}
	form := g.pick(forms...)
	var text strings.Builder
	for i, r := range form {
		alone := i+1 == len(form) || !('a' <= form[i+1] && form[i+1] <= 'z')
		switch {
		case alone && r == 'A':
			text.WriteString(a)
		case alone && r == 'B':
			text.WriteString(b)
		case alone && r == 'C':
			text.WriteString(g.expression(from, depth-1))
		case alone && r == 'T':
			text.WriteString(t)
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}
