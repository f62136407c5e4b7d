package vm

import (
	"fmt"
	"math"
	"strings"
)

var opNames = [...]string{
	nop: "nop", halt: "halt", label: "label",

	Move: "Move", Const: "Const", Select: "Select",
	Add: "Add", AddK: "AddK", Sub: "Sub", Mul: "Mul", Div: "Div", DivU: "DivU", Rem: "Rem", RemU: "RemU",
	And: "And", Or: "Or", Xor: "Xor", AndNot: "AndNot", Not: "Not", Shl: "Shl", Shr: "Shr", ShrU: "ShrU", Extend: "Extend",
	Eq: "Eq", Less: "Less", LessU: "LessU", EqPtr: "EqPtr", FEq: "FEq", FLess: "FLess", FLessEq: "FLessEq",

	FAdd: "FAdd", FSub: "FSub", FMul: "FMul", FDiv: "FDiv", FMulAdd: "FMulAdd", FMin: "FMin", FMax: "FMax",
	FNeg: "FNeg", FAbs: "FAbs", FSqrt: "FSqrt", Round32: "Round32", Math1: "Math1", Math2: "Math2",
	IntToFloat: "IntToFloat", IntToFloat32: "IntToFloat32", UintToFloat: "UintToFloat", UintToFloat32: "UintToFloat32",
	FloatToInt: "FloatToInt", FloatToInt32: "FloatToInt32", FloatToUint: "FloatToUint",

	Advance: "Advance", Offset: "Offset", Index: "Index", Check: "Check", Keep: "Keep", Deferrer: "Deferrer",
	Shelved: "Shelved", Shelve: "Shelve", Sweep: "Sweep", Throw: "Throw",
	LoadWord: "LoadWord", LoadPtr: "LoadPtr", LoadPair: "LoadPair", LoadSmall: "LoadSmall",
	LoadWordElem: "LoadWordElem", LoadByteElem: "LoadByteElem", LoadPairElem: "LoadPairElem",
	StoreWord: "StoreWord", StorePtr: "StorePtr", StoreSmall: "StoreSmall",
	StoreWordElem: "StoreWordElem", StoreByteElem: "StoreByteElem",

	Call: "Call", CallSlot: "CallSlot", Extern: "Extern", Return: "Return", ReturnOne: "ReturnOne", Pick: "Pick", Put: "Put",

	Jump: "Jump", JumpIf: "JumpIf", JumpEq: "JumpEq", JumpEqK: "JumpEqK", JumpLess: "JumpLess", JumpLessK: "JumpLessK",
	JumpFLess: "JumpFLess", JumpFLessEq: "JumpFLessEq",
}

var kindNames = [...]string{
	Word: "word", Float64: "float64", Pointer: "pointer", Int8: "int8", Int16: "int16", Int32: "int32",
	Uint8: "uint8", Uint16: "uint16", Uint32: "uint32", Float32: "float32",
}

// String returns the operation's name.
func (op Op) String() string {
	if int(op) >= len(opNames) || opNames[op] == "" {
		return fmt.Sprintf("Op(%d)", op)
	}
	return opNames[op]
}

// String returns the kind's name.
func (k Kind) String() string { return kindNames[k] }

// String returns r's place in its frame, such as "r3".
func (r Reg) String() string { return fmt.Sprintf("r%d", r.index()) }

// String disassembles f, an instruction to a line.
func (f *Function) String() string {
	var text strings.Builder
	code := f.Code()
	width := len(fmt.Sprint(len(code) - 1))
	for i := 1; i < len(code); i++ {
		fmt.Fprintf(&text, "%*d  %s\n", width, i, &code[i])
	}
	return text.String()
}

// String disassembles an instruction of a finished function. It shows no addresses, so that the
// same code always reads the same.
func (in *Instr) String() string {
	var words []string
	add := func(word any) { words = append(words, fmt.Sprint(word)) }
	site := in.Site()
	switch {
	case site != nil && len(site.Results) > 0:
		add(joinRegs(site.Results) + " =")
	case site == nil && in.D != 0 && !in.Op.isStore():
		add(in.D.String() + " =")
	}
	add(in.Op)
	if in.Unless {
		add("not")
	}
	if in.Kind != Word && (in.Op == LoadSmall || in.Op == StoreSmall) {
		add(in.Kind)
	}
	for _, r := range [...]Reg{in.A, in.B, in.C} {
		if r != 0 && in.Op != CallSlot && in.Op != ReturnOne { // which repeat an argument there
			add(r)
		}
	}
	switch {
	case site != nil:
		add("(" + joinRegs(site.Args) + ")")
	case in.Op == Math1 || in.Op == Math2:
		add(nativeName(in.P))
	case in.Op == Shelved || in.Op == Shelve:
	case in.Op == Const && in.P != nil:
		add("pointer")
	case in.K != 0 || in.Op == Const || in.Op == JumpEqK || in.Op == JumpLessK:
		add(constantText(in.K))
	}
	if in.Op.isStore() {
		add("<- " + in.D.String())
	}
	if target, ok := in.Target(); ok {
		add(fmt.Sprint("-> ", target))
	}
	return strings.Join(words, " ")
}

func joinRegs(regs []Reg) string { return strings.Trim(fmt.Sprint(regs), "[]") }

// constantText guesses the type: few integers have the bits of a float of everyday size.
func constantText(k uint64) string {
	x := math.Float64frombits(k)
	if size := math.Abs(x); size > 1e-30 && size < 1e30 {
		return fmt.Sprintf("float(%g)", x)
	}
	return fmt.Sprint(int64(k))
}
