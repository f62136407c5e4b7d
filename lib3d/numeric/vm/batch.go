package vm

import (
	"math"
	"reflect"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// blockSize keeps a dozen lanes within the first-level cache.
const blockSize = 256

// spareLanes follow a plan's own, for operands that must be spread over a block.
const spareLanes = 3

// Batch sets out[k][i] to output k at the point whose inputs are in[0][i], in[1][i] and so on.
func (r *Runner) Batch(in, out [][]float64) {
	p := r.kernel.batch.get(r.kernel, r.kernel.graph.inputs, false)
	r.growLanes(p, len(in[0]))
	for start := 0; start < len(in[0]); start += blockSize {
		n := min(blockSize, len(in[0])-start)
		for k := range r.kernel.graph.inputs {
			copy(r.lanes[k], in[k][start:start+n])
		}
		r.runPasses(p.perPoint, n)
		r.deliver(p, out, start, n)
	}
}

// Grid sets out[k][j*len(as)+i] to output k at (as[i], bs[j], c).
func (r *Runner) Grid(as, bs []float64, c float64, out [][]float64) {
	p := r.kernel.grid.get(r.kernel, 1, true)
	r.growLanes(p, len(as))
	for start := 0; start < len(as); start += blockSize {
		n := copy(r.lanes[0], as[start:])
		r.runPasses(p.perBlock, n)
		for j, b := range bs {
			r.runAt(p.perRow, 0, b, c)
			r.runPasses(p.perPoint, n)
			r.deliver(p, out, j*len(as)+start, n)
		}
	}
}

func (r *Runner) growLanes(p *plan, points int) {
	count, size := p.lanes+spareLanes, min(points, blockSize)
	if len(r.lanes) > 0 {
		if len(r.lanes) >= count && len(r.lanes[0]) >= size {
			return
		}
		count, size = max(count, len(r.lanes)), blockSize
	}
	r.lanes = make([][]float64, count)
	all := make([]float64, count*size)
	for i := range r.lanes {
		r.lanes[i] = all[i*size : (i+1)*size]
	}
}

func (r *Runner) deliver(p *plan, out [][]float64, start, n int) {
	for k, from := range p.outputs {
		copy(out[k][start:start+n], r.lane(from, 0, n))
	}
}

// lane returns the values of an operand, spread over the given spare lane if it has only one.
func (r *Runner) lane(o operand, spare, n int) []float64 {
	if o.cell == 0 {
		return r.lanes[o.lane][:n]
	}
	lane, x := r.lanes[len(r.lanes)-1-spare][:n], r.cells[o.cell.index()].Float()
	for i := range lane {
		lane[i] = x
	}
	return lane
}

func (r *Runner) runPasses(passes []pass, n int) {
	for i := range passes {
		s := &passes[i]
		if s.in.Op == Extern {
			r.runExtern(s, n)
			continue
		}
		d := r.lanes[s.results[0]][:n]
		if r.runWithScalar(s, d) {
			continue
		}
		args := [3][]float64{d, d, d}
		for k, arg := range s.args {
			args[k] = r.lane(arg, k, n)
		}
		runLanes(s.in, d, args[0], args[1], args[2])
	}
}

func (r *Runner) runExtern(s *pass, n int) {
	site := s.in.site()
	cells := r.cells[Reg(s.in.K).index():]
	for i := range n {
		for k, arg := range s.args {
			if arg.cell != 0 {
				cells[k].W = r.cells[arg.cell.index()].W
			} else {
				cells[k].W = math.Float64bits(r.lanes[arg.lane][i])
			}
		}
		site.Do(cells)
		for k, lane := range s.results {
			r.lanes[lane][i] = cells[k].Float()
		}
	}
}

// runWithScalar does the four operations when one operand is the same for the whole block.
func (r *Runner) runWithScalar(s *pass, d []float64) bool {
	op := s.in.Op
	if op < FAdd || op > FDiv || s.args[0].cell == 0 && s.args[1].cell == 0 {
		return false
	}
	lane, scalar := s.args[0], s.args[1]
	scalarFirst := lane.cell != 0
	if scalarFirst {
		lane, scalar = scalar, lane
	}
	a, k := r.lanes[lane.lane][:len(d)], r.cells[scalar.cell.index()].Float()
	switch {
	case op == FAdd:
		each1(d, a, func(x float64) float64 { return x + k })
	case op == FMul:
		simd.Multiply(d, a, k)
	case op == FSub && scalarFirst:
		each1(d, a, func(x float64) float64 { return k - x })
	case op == FSub:
		each1(d, a, func(x float64) float64 { return x - k })
	case scalarFirst:
		each1(d, a, func(x float64) float64 { return k / x })
	default:
		simd.Divide(d, a, k)
	}
	return true
}

func runLanes(in *Instr, d, a, b, c []float64) {
	switch in.Op {
	case FAdd:
		each2(d, a, b, func(x, y float64) float64 { return x + y })
	case FSub:
		each2(d, a, b, func(x, y float64) float64 { return x - y })
	case FMul:
		each2(d, a, b, func(x, y float64) float64 { return x * y })
	case FDiv:
		each2(d, a, b, func(x, y float64) float64 { return x / y })
	case FMin:
		each2(d, a, b, func(x, y float64) float64 { return min(x, y) })
	case FMax:
		each2(d, a, b, func(x, y float64) float64 { return max(x, y) })
	case FNeg:
		each1(d, a, func(x float64) float64 { return -x })
	case FAbs:
		each1(d, a, math.Abs)
	case FSqrt:
		simd.Sqrt(d, a)
	case FLess:
		each2(words(d), a, b, func(x, y float64) uint64 { return bit(x < y) })
	case FLessEq:
		each2(words(d), a, b, func(x, y float64) uint64 { return bit(x <= y) })
	case FEq:
		each2(words(d), a, b, func(x, y float64) uint64 { return bit(x == y) })
	case And:
		each2(words(d), words(a), words(b), func(x, y uint64) uint64 { return x & y })
	case Or:
		each2(words(d), words(a), words(b), func(x, y uint64) uint64 { return x | y })
	case Not:
		each1(words(d), words(a), func(x uint64) uint64 { return x ^ 1 })
	case IntToFloat:
		each1(d, words(a), func(x uint64) float64 { return float64(int64(x)) })
	case Math1:
		applyMath1(d, a, abi.FuncAt[func(float64) float64](in.P))
	case Math2:
		applyMath2(d, a, b, abi.FuncAt[func(x, y float64) float64](in.P))
	case Select:
		for i, condition := range words(c) {
			words(d)[i] = words(a)[i]&-condition | words(b)[i]&^-condition
		}
	default:
		stepLanes(*in, d, a, b, c)
	}
}

func codeOf(f any) uintptr { return reflect.ValueOf(f).Pointer() }

// applyMath1 and applyMath2 know the functions that can be run on vectors by their code.
func applyMath1(d, a []float64, f func(float64) float64) {
	switch codeOf(f) {
	case codeOf(math.Sin):
		simd.Sin(d, a)
	case codeOf(math.Cos):
		simd.Cos(d, a)
	case codeOf(math.Exp):
		simd.Exp(d, a)
	default:
		each1(d, a, f)
	}
}

func applyMath2(d, a, b []float64, f func(x, y float64) float64) {
	if codeOf(f) == codeOf(math.Hypot) {
		simd.Hypot(d, a, b)
	} else {
		each2(d, a, b, f)
	}
}

// stepLanes runs a rarer instruction a point at a time.
func stepLanes(in Instr, d, a, b, c []float64) {
	code, cells, m := alone(in), [4]Cell{}, machine{}
	for i := range d {
		cells[1].W, cells[2].W, cells[3].W = words(a)[i], words(b)[i], words(c)[i]
		m.run(&code[0], frameAt(cells[:]))
		d[i] = cells[0].Float()
	}
}

// words views a lane as the integers or booleans it holds.
func words(lane []float64) []uint64 { return *(*[]uint64)(unsafe.Pointer(&lane)) }

// each1 and each2 are small enough for the compiler to inline, and f with them.
func each1[D, A any](d []D, a []A, f func(A) D) {
	for i, x := range a[:len(d)] {
		d[i] = f(x)
	}
}

func each2[D, A any](d []D, a, b []A, f func(x, y A) D) {
	b = b[:len(d)]
	for i, x := range a[:len(d)] {
		d[i] = f(x, b[i])
	}
}
