package vm

// FinishPlainly is [Builder.Finish] without the optimiser.
func FinishPlainly(b *Builder, owner Owner, _ Effects) *Function {
	b.layOut()
	f := &Function{signature: b.signature, owner: owner, registers: b.registers}
	b.assemble(f)
	return f
}

// LastOp is the last operation that there is.
const LastOp = label
