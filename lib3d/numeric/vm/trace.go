package vm

import (
	"reflect"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// Past these a kernel would cost more to make or to run than it saves.
const (
	maxTraceSteps = 20_000
	maxTraceForks = 16 // whose ways have not met again
)

// Trace returns a kernel that computes what c would compute now, or nil if it finds none. The
// parameters of c must be floats, and its results floats or one bool.
//
// It runs c on symbols. That unrolls loops, inlines calls and reads variables once; at a branch
// that depends on the inputs it follows both ways and selects the result. It has no effect: it follows
// a write only to memory that it has just made, or if c is known to be pure.
func (c *Closure) Trace(pure bool) *Kernel {
	if kernel := c.trace(pure, true); kernel != nil {
		return kernel
	}
	// Apart, each way knows the indexes and pointers that it has chosen.
	return c.trace(pure, false)
}

func (c *Closure) trace(pure, joins bool) (kernel *Kernel) {
	defer func() {
		switch failure := recover().(type) {
		case nil, untraceable, abi.RuntimeError:
		default:
			panic(failure)
		}
	}()
	s := c.function.signature
	t := &tracer{Graph: NewGraph(s.params), mayWrite: pure, joins: joins, fresh: map[unsafe.Pointer]bool{}, written: map[unsafe.Pointer]Reg{}}
	args := make([]symbol, s.params)
	for i := range args {
		args[i].word = t.Input(i)
	}
	var outputs []Reg
	for _, result := range t.call(c, args) {
		outputs = append(outputs, result.word)
	}
	if s.givesBool() {
		outputs[0] = t.Add(Instr{Op: IntToFloat, A: outputs[0]})
	}
	return t.Finish(outputs...)
}

// TraceNative returns the kernel that calls a function of one or two floats from package math, or nil for any other.
func TraceNative(function reflect.Value) *Kernel {
	s := SignatureOf(function.Type())
	g := NewGraph(s.params)
	call, ok := s.totalCall(abi.Resolve(abi.FuncWord(function)), []Reg{g.Input(0), g.Input(1)})
	if !ok || call.Op == Extern {
		return nil
	}
	return g.Finish(g.Add(call))
}

type untraceable struct{}

func require(condition bool) {
	if !condition {
		panic(untraceable{})
	}
}

// A symbol is a register's value while tracing: its word is a term of the graph, and its pointer is real.
type symbol struct {
	word    Reg
	pointer unsafe.Pointer
}

type symbols []symbol

func symbolsOf(terms []Reg) symbols {
	all := make(symbols, len(terms))
	for i, term := range terms {
		all[i].word = term
	}
	return all
}

func (s symbols) at(r Reg) *symbol { return &s[r.index()] }

func (s symbols) pick(regs []Reg) symbols {
	picked := make(symbols, len(regs))
	for i, r := range regs {
		picked[i] = *s.at(r)
	}
	return picked
}

type tracer struct {
	*Graph
	steps    int
	open     int  // forks whose ways have not met
	joins    bool // ways that meet go on as one
	mayWrite bool
	fresh    map[unsafe.Pointer]bool // pointers into memory made since the latest fork, which no other way can see
	written  map[unsafe.Pointer]Reg  // the words of memory that hold terms
}

func (t *tracer) symbol(c Cell) symbol { return symbol{t.Const(c), c.P} }

func (t *tracer) concrete(s symbol) Cell {
	c, ok := t.Constant(s.word)
	require(ok && s.pointer != mixed)
	return Cell{c.W, s.pointer}
}

func (t *tracer) call(c *Closure, args symbols) symbols {
	require(c.function.outdated() == nil)
	regs := make(symbols, c.function.registers)
	copy(regs[1:], args)
	for i, binding := range c.bindings() {
		regs[1+len(args)+i] = t.symbol(binding)
		if term, ok := t.written[unsafe.Pointer(c.binding(i))]; ok {
			regs[1+len(args)+i].word = term
		}
	}
	return t.finish(&path{ip: c.function.header.next(), regs: regs})
}

// finish follows a path to its end, and returns the function's results.
func (t *tracer) finish(p *path) symbols {
	for p.results == nil {
		t.advance(p)
	}
	return p.results
}

// advance takes a path past one instruction, or past a whole branch that depends on the inputs.
func (t *tracer) advance(p *path) {
	ip := p.ip
	t.steps++
	require(t.steps < maxTraceSteps)
	switch {
	case ip.Op == Return || ip.Op == ReturnOne:
		p.results = p.regs.pick(ip.site().Args)
	case !ip.Op.isJump():
		t.execute(ip, p.regs)
		p.ip = ip.next()
	case ip.Op == Jump:
		p.jump(ip.beforeTarget().next())
	default:
		t.branch(p)
	}
}

func (t *tracer) branch(p *path) {
	ifTrue, ifFalse := p.ip.beforeTarget().next(), p.ip.next()
	if p.ip.Unless {
		ifTrue, ifFalse = ifFalse, ifTrue
	}
	condition := t.condition(p.ip, p.regs)
	switch known, isKnown := t.Constant(condition); {
	case !isKnown:
		t.fork(p, condition, ifTrue, ifFalse)
	case known.W != 0:
		p.jump(ifTrue)
	default:
		p.jump(ifFalse)
	}
}

func (t *tracer) condition(branch *Instr, regs symbols) Reg {
	test := Instr{A: regs.at(branch.A).word, B: regs.at(branch.B).word}
	switch branch.Op {
	case JumpIf:
		return test.A
	case JumpEqK:
		test.Op, test.B = Eq, t.Const(Cell{W: branch.K})
	case JumpLessK:
		test.Op, test.B = Less, t.Const(Cell{W: branch.K})
	}
	for op, fused := range fusedJumps {
		if fused == branch.Op {
			test.Op = op
		}
	}
	return t.Add(test)
}

func (t *tracer) execute(in *Instr, regs symbols) {
	term := Instr{Op: in.Op, A: regs.at(in.A).word, B: regs.at(in.B).word, C: regs.at(in.C).word, K: in.K, P: in.P}
	switch op := in.Op; {
	case op == Move:
		*regs.at(in.D) = *regs.at(in.A)
	case op == FMulAdd:
		product := t.Add(Instr{Op: FMul, A: term.A, B: term.B})
		*regs.at(in.D) = symbol{word: t.Add(Instr{Op: FAdd, A: product, B: term.C})}
	case op >= Div && op <= RemU:
		require(t.concrete(*regs.at(in.B)).W != 0)
		fallthrough
	case op.isTotal() && op != Const && op != EqPtr && op != Advance:
		*regs.at(in.D) = symbol{word: t.Add(term)}
	case op == Keep: // nothing that is traced panics
	case op == Shelve: // old memory may hold terms
	case op == Deferrer || op == Shelved:
		*regs.at(in.D) = t.symbol(Cell{})
	case op == Pick:
		*regs.at(in.site().Results[0]) = *regs.at(in.site().Args[t.concrete(*regs.at(in.A)).W])
	case op == Put:
		*regs.at(in.site().Results[t.concrete(*regs.at(in.A)).W]) = *regs.at(in.B)
	case op == Call || op == CallSlot || op == Extern:
		for i, result := range t.site(in, regs) {
			*regs.at(in.site().Results[i]) = result
		}
	default:
		t.access(in, regs)
	}
}

// site traces a Call or an Extern, and returns its results.
func (t *tracer) site(in *Instr, regs symbols) symbols {
	site := in.site()
	args, results := regs.pick(site.Args), make(symbols, len(site.Results))
	terms := make([]Reg, len(args))
	for i, arg := range args {
		terms[i] = arg.word
	}
	if in.Op != Extern {
		callee := regs.at(in.A).pointer
		if in.A == 0 {
			callee = *site.Slot
		}
		require(callee != mixed)
		if c := ClosureOf(callee); c != nil {
			return t.call(c, args)
		}
		callee = abi.Resolve(callee)
		require(callee != nil)
		if retell := retellings()[nativeAt(callee)]; retell != nil {
			return symbolsOf(retell(t, terms))
		}
		native, ok := site.Signature.totalCall(callee, terms)
		if require(ok); native.Op != Extern {
			return symbols{{word: t.Add(native)}}
		}
		site = native.site()
	}
	if site.Reach == Total {
		return symbolsOf(t.Extern(site.Do, site.Native, len(results), terms...))
	}
	if site.makes != nil {
		return symbols{t.bind(site.makes, args)}
	}
	require(site.Reach == Allocates)
	cells := make([]Cell, site.width())
	for i, arg := range args {
		cells[i] = t.concrete(arg)
	}
	site.Do(cells)
	for i := range results {
		results[i] = t.symbol(cells[i])
		t.fresh[cells[i].P] = true
	}
	return results
}

// bind makes a closure whose bindings may be terms.
func (t *tracer) bind(f *Function, bindings symbols) symbol {
	cells := make([]Cell, len(bindings))
	for i, binding := range bindings {
		cells[i], _ = t.Constant(binding.word)
		cells[i].P = binding.pointer
	}
	value := f.Bind(cells)
	for i, binding := range bindings {
		t.written[unsafe.Pointer((*Closure)(value).binding(i))] = binding.word
	}
	return t.symbol(Cell{P: value})
}
