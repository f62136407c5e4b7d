package vm

// places returns, by label, the index of the first instruction after it.
func (b *Builder) places() []int {
	places, next := make([]int, b.labels), len(b.code)
	for i := len(b.code) - 1; i >= 0; i-- {
		if in := &b.code[i]; in.Op == label {
			places[in.To] = next
		} else {
			next = i
		}
	}
	return places
}

// tidyJumps removes jumps to jumps, over jumps and to the next instruction.
func (b *Builder) tidyJumps() {
	b.threadJumps()
	places := b.places()
	// Once a jump is gone the one before it may lead to the next instruction, so go backwards.
	for i, next := len(b.code)-1, len(b.code); i >= 0; i-- {
		in := &b.code[i]
		leadsPast := func(skipped int) bool {
			return places[in.To] > skipped && b.following(places[in.To]) == b.following(skipped+1)
		}
		switch {
		case in.Op == label:
			continue
		case in.Op.isJump() && leadsPast(i):
			in.Op = nop
			continue
		case in.Op.isBranch() && next == i+1 && b.code[next].Op == Jump && leadsPast(next):
			in.To, in.Unless, b.code[next].Op = b.code[next].To, !in.Unless, nop
		}
		next = i
	}
	b.dropNops()
}

// following returns the index of the first instruction from i on that does something.
func (b *Builder) following(i int) int {
	for i < len(b.code) && (b.code[i].Op == nop || b.code[i].Op == label) {
		i++
	}
	return i
}

// threadJumps sends jumps straight to where they end up, and drops what is then out of reach.
func (b *Builder) threadJumps() {
	const maxHops = 8 // an empty loop never ends up anywhere
	places, wanted := b.places(), make([]bool, b.labels)
	for i := range b.code {
		if in := &b.code[i]; in.Op.isJump() {
			for hops := 0; hops < maxHops && b.code[places[in.To]].Op == Jump; hops++ {
				in.To = b.code[places[in.To]].To
			}
			wanted[in.To] = true
		}
	}
	reachable := true
	for i := range b.code {
		switch in := &b.code[i]; {
		case in.Op == label && wanted[in.To]:
			reachable = true
		case in.Op == label || !reachable:
			in.Op = nop
		default:
			reachable = !in.Op.endsFlow()
		}
	}
	b.dropNops()
}

// rotateLoops repeats a loop's short test at its end, which saves a jump each time round.
func (b *Builder) rotateLoops() {
	places := b.places()
	bodies := map[int]Label{}  // by the index of a test's branch
	tests := map[int][]Instr{} // by the index of a jump back
	for i := range b.code {
		if in := &b.code[i]; in.Op == Jump && places[in.To] < i && !in.cold {
			if end := b.shortTest(places[in.To]); end >= 0 {
				if _, ok := bodies[end]; !ok {
					bodies[end] = b.NewLabel()
				}
				back := b.code[end]
				back.To, back.Unless = bodies[end], !back.Unless
				tests[i] = append(append(tests[i], b.code[places[in.To]:end]...), back)
				in.To = b.code[end].To
			}
		}
	}
	if len(tests) == 0 {
		return
	}
	code := make([]Instr, 0, len(b.code)+(maxTest+2)*len(tests))
	for i, in := range b.code {
		code = append(append(code, tests[i]...), in)
		if body, ok := bodies[i]; ok {
			code = append(code, Instr{Op: label, To: body})
		}
	}
	b.code = code
}

const maxTest = 4

// shortTest returns the index of the branch that ends a few plain instructions from start, or -1.
func (b *Builder) shortTest(start int) int {
	for i := start; i < start+maxTest; i++ {
		if op := b.code[i].Op; op.isBranch() {
			return i
		} else if op >= Call {
			break
		}
	}
	return -1
}
