package vm

import "sync"

// A plan evaluates a kernel on a block of points, one instruction at a time, so that the cost of
// decoding is shared. A term that varies over the block has a lane of values; the others stay in
// the runner's cells.
type plan struct {
	perRow   []Instr // terms that are the same all along a row
	perBlock []pass  // terms that are the same in every row
	perPoint []pass
	outputs  []operand
	lanes    int // the first are the varying inputs
}

// A pass runs one instruction over a block.
type pass struct {
	in      *Instr
	args    []operand
	results []int
}

// An operand is a lane, or else a register.
type operand struct {
	lane int
	cell Reg
}

type lazyPlan struct {
	once sync.Once
	plan *plan
}

// get returns the plan for blocks along which the first inputs vary. If fixed, they take the same
// values in every row.
func (l *lazyPlan) get(k *Kernel, inputs int, fixed bool) *plan {
	l.once.Do(func() { l.plan = newPlan(k, inputs, fixed) })
	return l.plan
}

type planner struct {
	plan
	graph   *Graph
	along   uint8 // the inputs that vary along a row
	fixed   bool
	lane    []int // by register
	readers []int // by register: the reads still to come
	free    []int
}

func newPlan(k *Kernel, inputs int, fixed bool) *plan {
	g := k.graph
	p := &planner{graph: g, along: 1<<inputs - 1, fixed: fixed}
	p.lane, p.readers, p.lanes = make([]int, len(g.cells)), make([]int, len(g.cells)), inputs
	for i := range inputs {
		p.lane[g.Input(i).index()] = i
		p.readers[g.Input(i).index()]++
	}
	for _, r := range k.outputs {
		p.readers[r.index()]++
	}
	for i := range g.code {
		g.code[i].eachUse(func(r *Reg) { p.readers[r.index()]++ })
	}
	for i := range g.code {
		switch in := &g.code[i]; {
		case g.variation(in)&p.along == 0:
			p.perRow = append(p.perRow, *in)
		case p.isPerBlock(g.variation(in)):
			p.perBlock = append(p.perBlock, p.pass(in, true))
		}
	}
	for i := range g.code {
		if varies := g.variation(&g.code[i]); varies&p.along != 0 && !p.isPerBlock(varies) {
			p.perPoint = append(p.perPoint, p.pass(&g.code[i], false))
		}
	}
	p.perRow = append(p.perRow, Instr{Op: halt})
	for _, r := range k.outputs {
		p.outputs = append(p.outputs, p.operand(r))
	}
	return &p.plan
}

func (p *planner) isPerBlock(varies uint8) bool { return p.fixed && varies == p.along }

func (p *planner) operand(r Reg) operand {
	if p.graph.varies[r.index()]&p.along == 0 {
		return operand{cell: r}
	}
	return operand{lane: p.lane[r.index()]}
}

// pass plans in. It reuses the lanes of terms that are done with, to stay within the cache.
func (p *planner) pass(in *Instr, perBlock bool) pass {
	s := pass{in: in}
	in.eachDef(func(r *Reg) {
		if last := len(p.free) - 1; last >= 0 {
			p.lane[r.index()], p.free = p.free[last], p.free[:last]
		} else {
			p.lane[r.index()] = p.lanes
			p.lanes++
		}
		s.results = append(s.results, p.lane[r.index()])
	})
	in.eachUse(func(r *Reg) {
		arg := p.operand(*r)
		s.args = append(s.args, arg)
		p.readers[r.index()]--
		nextRowReads := !perBlock && p.isPerBlock(p.graph.varies[r.index()])
		if arg.cell == 0 && p.readers[r.index()] == 0 && !nextRowReads {
			p.free = append(p.free, arg.lane)
		}
	})
	return s
}
