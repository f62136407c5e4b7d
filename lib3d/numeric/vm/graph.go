package vm

import (
	"slices"
	"unsafe"
)

// A Graph collects straight-line arithmetic on numbers. It computes at once what depends on no
// input, and computes no term twice.
type Graph struct {
	inputs int
	code   []Instr
	cells  []Cell  // by register: the value, if constant
	varies []uint8 // by register: the set of inputs it depends on
	source []int32 // by register: the place in code that computes it
	args   [][]Reg // by place in code
	spare  []Reg   // room for more args
	known  map[termKey]Reg
}

// A termKey tells terms apart. It has no padding, so it is hashed in one step.
type termKey struct {
	op, a, b, c Reg
	k           uint64
	p           unsafe.Pointer
}

// NewGraph starts a graph of float inputs. Only [Runner.AtMany] takes more than three.
func NewGraph(inputs int) *Graph {
	g := &Graph{inputs: inputs, known: map[termKey]Reg{}}
	g.newReg(0, 0)
	for i := range inputs {
		g.newReg(0, 1<<min(i, 7))
	}
	return g
}

func (g *Graph) newReg(w uint64, varies uint8) Reg {
	g.cells, g.varies = append(g.cells, Cell{W: w}), append(g.varies, varies)
	g.source = append(g.source, int32(len(g.code)))
	return reg(len(g.cells) - 1)
}

// Inputs returns how many inputs the graph has.
func (g *Graph) Inputs() int { return g.inputs }

// Input returns the register of input i.
func (g *Graph) Input(i int) Reg { return reg(1 + i) }

// Const returns a register that holds the number in c.
func (g *Graph) Const(c Cell) Reg {
	key := termKey{op: Reg(Const), k: c.W}
	r, ok := g.known[key]
	if !ok {
		r = g.newReg(c.W, 0)
		g.known[key] = r
	}
	return r
}

// Constant returns the value of r, if it depends on no input.
func (g *Graph) Constant(r Reg) (Cell, bool) { return g.cells[r.index()], g.varies[r.index()] == 0 }

// Add returns the result of in, which must be arithmetic that cannot panic. It ignores D.
func (g *Graph) Add(in Instr) Reg {
	in = Instr{Op: in.Op, A: in.A, B: in.B, C: in.C, K: in.K, P: in.P}
	key := termKey{Reg(in.Op), in.A, in.B, in.C, in.K, in.P}
	if r, ok := g.known[key]; ok {
		return r
	}
	varies := g.variation(&in)
	if varies == 0 {
		cells := [...]Cell{1: g.cells[in.A.index()], g.cells[in.B.index()], g.cells[in.C.index()]}
		step(in, &cells)
		return g.Const(cells[0])
	}
	r := g.newReg(0, varies)
	g.known[key] = r
	in.D = r
	g.append(in)
	return r
}

func (g *Graph) append(in Instr) {
	if cap(g.spare) < 3 {
		g.spare = make([]Reg, 0, 8+len(g.code))
	}
	args := g.spare
	in.eachUse(func(arg *Reg) { args = append(args, *arg) })
	g.code = append(g.code, in)
	g.args = append(g.args, slices.Clip(args))
	g.spare = args[len(args):]
}

// Extern returns the results of do, which is a [Site.Do] of [Total] reach that applies native.
func (g *Graph) Extern(do func([]Cell), native Native, results int, args ...Reg) []Reg {
	site := &Site{Args: slices.Clone(args), Results: make([]Reg, results), Do: do, Reach: Total, Native: native}
	in := site.Instr(Extern)
	if varies := g.variation(&in); varies != 0 {
		for i := range site.Results {
			site.Results[i] = g.newReg(0, varies)
		}
		g.append(in)
		return site.Results
	}
	cells := make([]Cell, site.width())
	for i, r := range args {
		cells[i] = g.cells[r.index()]
	}
	do(cells)
	for i := range site.Results {
		site.Results[i] = g.Const(cells[i])
	}
	return site.Results
}

func (g *Graph) variation(in *Instr) (varies uint8) {
	in.eachUse(func(r *Reg) { varies |= g.varies[r.index()] })
	return varies
}

// alone returns code for one instruction that neither jumps nor calls, on four cells: D, A, B and C.
func alone(in Instr) [2]Instr {
	in.D, in.A, in.B, in.C = reg(0), reg(1), reg(2), reg(3)
	return [2]Instr{in, {Op: halt}}
}

// step runs an instruction [alone].
func step(in Instr, cells *[4]Cell) {
	code := alone(in)
	new(machine).run(&code[0], frameAt(cells[:]))
}

// A Kernel is a finished graph. It is safe for concurrent use; each goroutine takes a [Runner].
type Kernel struct {
	graph   *Graph // without unused terms, and with spare cells for Extern
	outputs []Reg
	point   []Instr
	batch   lazyPlan
	grid    lazyPlan
}

// Same reports whether two kernels do the same to the same constants, and call nothing that could hold more.
func (k *Kernel) Same(other *Kernel) bool {
	a, b := k.graph, other.graph
	return slices.Equal(k.outputs, other.outputs) && slices.Equal(a.code, b.code) &&
		slices.EqualFunc(a.cells, b.cells, func(c, d Cell) bool { return c.W == d.W }) &&
		!slices.ContainsFunc(a.code, func(in Instr) bool { return in.Op == Extern })
}

// Finish returns the kernel that computes the given floats. The graph is of no further use.
func (g *Graph) Finish(outputs ...Reg) *Kernel {
	needed := make([]bool, len(g.cells))
	for _, r := range outputs {
		needed[r.index()] = true
	}
	spare := 0
	for i := range slices.Backward(g.code) {
		in, used := &g.code[i], false
		in.eachDef(func(r *Reg) { used = used || needed[r.index()] })
		if !used {
			in.Op = nop
			continue
		}
		in.eachUse(func(r *Reg) { needed[r.index()] = true })
		if in.Op == Extern {
			in.K, spare = uint64(reg(len(g.cells))), max(spare, in.site().width())
		}
	}
	g.code = slices.DeleteFunc(g.code, func(in Instr) bool { return in.Op == nop })
	g.cells = append(g.cells, make([]Cell, spare)...)
	g.known, g.source, g.args, g.spare = nil, nil, nil, nil
	return &Kernel{graph: g, outputs: outputs, point: append(slices.Clip(g.code), Instr{Op: halt})}
}

// Uses reports whether any output depends on an input.
func (k *Kernel) Uses(input int) bool {
	return slices.ContainsFunc(k.outputs, func(r Reg) bool { return k.graph.varies[r.index()]>>min(input, 7)&1 != 0 })
}

// A Runner evaluates a kernel on one goroutine.
type Runner struct {
	kernel  *Kernel
	machine machine
	cells   []Cell
	lanes   [][]float64
}

// cacheLine is the padding, in cells, that keeps two goroutines' registers from sharing a line.
const cacheLine = int(128 / unsafe.Sizeof(Cell{}))

// Runner returns a new runner.
func (k *Kernel) Runner() *Runner {
	cells := append(make([]Cell, 0, len(k.graph.cells)+cacheLine), k.graph.cells...)
	return &Runner{kernel: k, cells: cells}
}

// At evaluates one point. Inputs that the kernel lacks are ignored.
func (r *Runner) At(a, b, c float64) (outputs [3]float64) {
	r.runAt(r.kernel.point, a, b, c)
	for i, from := range r.kernel.outputs {
		outputs[i] = r.cells[from.index()].Float()
	}
	return outputs
}

// First is [Runner.At] for the first output alone, which stays in a register.
func (r *Runner) First(a, b, c float64) float64 {
	r.runAt(r.kernel.point, a, b, c)
	return r.cells[r.kernel.outputs[0].index()].Float()
}

// AtMany is [Runner.At] for a kernel with any number of inputs.
func (r *Runner) AtMany(inputs []float64) [3]float64 {
	for i, x := range inputs {
		r.cells[1+i].W = Float(x).W
	}
	var first [3]float64
	copy(first[:], inputs)
	return r.At(first[0], first[1], first[2])
}

func (r *Runner) runAt(code []Instr, a, b, c float64) {
	fp := frameAt(r.cells)
	switch r.kernel.graph.inputs {
	case 3:
		*fp.f(reg(3)) = c
		fallthrough
	case 2:
		*fp.f(reg(2)) = b
		fallthrough
	case 1:
		*fp.f(reg(1)) = a
	}
	r.machine.run(&code[0], fp)
}
