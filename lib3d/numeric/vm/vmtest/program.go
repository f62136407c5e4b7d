package vmtest

import (
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A node is the memory that random programs work on.
type node struct {
	word   int64
	float  float64
	i8     int8
	u8     uint8
	i16    int16
	u16    uint16
	i32    int32
	u32    uint32
	f32    float32
	next   *node
	words  []int64
	bytes  []uint8
	shorts []int16
	rows   [][]int64
	links  []*node
}

// elements is the length of a node's slices.
const elements = 8

func newNode(seed int64) *node {
	n := &node{word: seed, float: float64(seed%1000) / 8, i8: int8(seed), u16: uint16(seed), i32: int32(seed), f32: 1.5}
	n.next = n
	n.words, n.bytes, n.shorts = make([]int64, elements), make([]uint8, elements), make([]int16, elements)
	n.rows, n.links = make([][]int64, elements), make([]*node, elements)
	for i := range elements {
		seed = seed*6364136223846793005 + 1
		n.words[i], n.bytes[i], n.shorts[i] = seed, uint8(seed>>40), int16(seed>>30)
		n.rows[i], n.links[i] = n.words, n
	}
	return n
}

// describe writes all that can be reached from n, and which nodes are the same.
func (n *node) describe(w io.Writer, seen map[*node]int) {
	fmt.Fprint(w, seen[n], n == nil)
	if n == nil || seen[n] != 0 {
		return
	}
	seen[n] = len(seen) + 1
	fmt.Fprintln(w, n.word, n.float, n.i8, n.u8, n.i16, n.u16, n.i32, n.u32, n.f32, n.words, n.bytes, n.shorts)
	n.next.describe(w, seen)
	for _, link := range n.links {
		link.describe(w, seen)
	}
}

// A Program is some random functions, each of which may call those before it. They always end.
type Program struct {
	Functions []*vm.Function
	main      reflect.Value
	owner     *Owner
}

// A Finisher is [vm.Builder.Finish], or stands in for it.
type Finisher func(*vm.Builder, vm.Owner, vm.Effects) *vm.Function

// Generate returns the program of a seed.
func Generate(seed uint64, finish Finisher) *Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), finish: finish, stop: new(bool)}
	g.risk = pick(g, 40, 300, 3000)
	p := &Program{owner: &Owner{Stop: g.stop}}
	for range 1 + g.IntN(4) {
		c := g.addCallee(pick(g, 0, 0, 1, 3))
		p.Functions = append(p.Functions, c.function, c.twin)
	}
	params := []sort{integer, integer, float, float, pointer}
	main := g.function(params, nil, []sort{integer, integer, integer, float, float, float, pointer, pointer}, 3)
	p.Functions = append(p.Functions, main)
	p.main = abi.Func(main.Signature().Type, main.Bind(nil))
	return p
}

// Run calls the last function with the arguments of a seed. It describes the results or the panic
// with its trace, and the memory. It shows every bit of a number, except that all NaNs are one.
func (p *Program) Run(seed uint64) string {
	defer p.owner.Adopt()()
	r, root := rand.New(rand.NewPCG(seed, 1)), newNode(int64(seed))
	root.next = newNode(-7)
	var args []reflect.Value
	for _, arg := range []any{someInteger(r), someInteger(r), someFloat(r), someFloat(r), root} {
		args = append(args, reflect.ValueOf(arg))
	}
	var text strings.Builder
	var results []reflect.Value
	if failure := Catch(func() { results = p.main.Call(args) }); failure != nil {
		fmt.Fprint(&text, "panic: ", failure.Cause, failure.Trace, " ")
	}
	memory, seen := fnv.New64(), map[*node]int{}
	root.describe(memory, seen)
	for _, result := range results {
		if n, ok := result.Interface().(*node); ok {
			n.describe(memory, seen)
		} else {
			fmt.Fprint(&text, result, " ")
		}
	}
	fmt.Fprintf(&text, "memory %x", memory.Sum64())
	return text.String()
}

// String disassembles the program.
func (p *Program) String() string {
	var text strings.Builder
	for i, f := range p.Functions {
		fmt.Fprintf(&text, "f%d:\n%v", i, f)
	}
	return text.String()
}

// Integers lists numbers at which arithmetic and its encodings change their ways.
var Integers = []int64{
	0, 1, -1, 2, -2, 3, 5, 7, -7, 8, 10, 31, 32, 63, 64, 65, 127, 128, -128, -129, 255, 256, 4095, 4096, -4096, 65535, 1_000_000_007,
	math.MaxInt32, math.MinInt32, 1 << 31, math.MaxUint32, 1 << 32, 1<<53 + 1, 1<<62 + 1<<38 + 1, 0x5555_5555_5555_5555,
	math.MaxInt64, math.MinInt64, math.MinInt64 + 1<<39 + 1, math.MinInt64 + 1025,
}

// Floats is [Integers] for floats.
var Floats = []float64{
	0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 2, 2.5, -3.5, 0.1, math.Pi, 1e-40, 5e-324, 1e39, math.MaxFloat64,
	1 << 31, -(1 << 31) - 1, 1 << 32, 1 << 63, -(1 << 63), 1.5 * (1 << 63), 1 << 64, math.Inf(1), math.Inf(-1), math.NaN(),
}

func someInteger(r *rand.Rand) int64 {
	if r.IntN(3) == 0 {
		return int64(r.Uint64()) >> r.IntN(64)
	}
	return Integers[r.IntN(len(Integers))]
}

func someFloat(r *rand.Rand) float64 {
	if r.IntN(4) == 0 {
		return Floats[r.IntN(len(Floats))]
	}
	return r.NormFloat64() * 10
}
