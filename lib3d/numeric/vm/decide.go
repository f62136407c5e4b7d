package vm

// decideBranches sends a path that has just set a flag straight to where the test of that flag leads.
// Inlined functions, assertions and conditions with && all end in such a test.
func (b *Builder) decideBranches() {
	const rounds = 3 // one decision can lead to the next
	for range rounds {
		if !b.decideOnce() {
			return
		}
		b.threadJumps()
	}
}

func (b *Builder) decideOnce() (changed bool) {
	places := b.places()
	jumps := map[int]Label{}  // to add before an instruction
	afters := map[int]Label{} // to add after a test
	for i := 1; i < len(b.code); i++ {
		in := &b.code[i]
		fallsIn := in.Op == label && b.code[i-1].Op != label && !b.code[i-1].Op.endsFlow()
		if in.Op != Jump && !fallsIn || b.code[places[in.To]].Op != JumpIf {
			continue
		}
		at := places[in.To]
		value, known := b.valueBefore(i, b.code[at].A)
		if !known {
			continue
		}
		jumps[i] = b.code[at].To
		if (value != 0) == b.code[at].Unless {
			if _, ok := afters[at]; !ok {
				afters[at] = b.NewLabel()
			}
			jumps[i] = afters[at]
		}
	}
	if len(jumps) == 0 {
		return false
	}
	code := make([]Instr, 0, len(b.code)+2*len(jumps))
	for i, in := range b.code {
		if to, ok := jumps[i]; ok {
			code = append(code, Instr{Op: Jump, To: to, pos: in.pos, cold: in.cold})
		}
		code = append(code, in)
		if after, ok := afters[i]; ok {
			code = append(code, Instr{Op: label, To: after, cold: in.cold})
		}
	}
	b.code = code
	return true
}

// valueBefore returns the constant that the straight code before instruction i leaves in r, if it does.
func (b *Builder) valueBefore(i int, r Reg) (value uint64, known bool) {
	const reach = 24
	for j := i - 1; j >= max(0, i-reach) && b.code[j].Op != label; j-- {
		in, writes := &b.code[j], false
		in.eachDef(func(written *Reg) { writes = writes || *written == r })
		switch {
		case !writes:
		case in.Op == Const:
			return in.K, true
		case in.Op == Move:
			r = in.A
		default:
			return 0, false
		}
	}
	value, known = b.constants[r]
	return value, known
}
