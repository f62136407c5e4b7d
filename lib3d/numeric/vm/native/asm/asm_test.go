package asm

import (
	"fmt"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm/asmtest"
)

func listing(t *testing.T, arch string, write func(e Encoder, b *Buffer)) string {
	b := NewBuffer()
	e := New(arch, b)
	write(e, b)
	code, err := b.Link(e)
	if err != nil {
		t.Fatal(err)
	}
	lines, err := asmtest.Decode(arch, code)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(lines, "; ")
}

// Each register has quirks of its own as a base, an index or a byte.
func TestEveryX86Address(t *testing.T) {
	names := strings.Fields("rax rcx rdx rbx rsp rbp rsi rdi r8 r9 r10 r11 r12 r13 r14 r15")
	bytes := strings.Fields("al cl dl bl spl bpl sil dil r8b r9b r10b r11b r12b r13b r14b r15b")
	for base := range r15 + 1 {
		for index := range r15 + 1 {
			for _, offset := range []int32{0, 1, 127, 128, -128, 1 << 30} {
				a, want := At(base, offset), names[base]
				if index != rsp {
					a.Index, a.Shift = index, uint8(index%4)
					want += []string{"+", "+2*", "+4*", "+8*"}[a.Shift] + names[index]
				}
				if offset != 0 {
					want += fmt.Sprintf("%+#x", offset)
				}
				want = fmt.Sprintf("mov byte ptr [%s], %s", want, bytes[index])
				if got := listing(t, "amd64", func(e Encoder, _ *Buffer) { e.Store(vm.Uint8, index, a) }); got != want {
					t.Fatalf("got %s, want %s", got, want)
				}
			}
		}
	}
}

func TestEncodings(t *testing.T) {
	const a, b, c, x, y = 1, 9, 3, F0 + 1, F0 + 10
	for i, row := range []struct {
		write        func(Encoder, *Buffer)
		amd64, arm64 string
	}{
		{
			func(e Encoder, _ *Buffer) {
				e.Move(a, b)
				e.Move(x, y)
				e.Move(x, b)
				e.Move(b, x)
				e.Move(a, a)
			},
			"mov rcx, r9; movaps xmm1, xmm10; movq xmm1, r9; movq r9, xmm1",
			"mov x1, x9; fmov d1, d10; fmov d1, x9; fmov x9, d1",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Const(b, 7)
				e.Const(b, 1<<64-2)
				e.Const(b, 0x1234_0000_5678)
				e.Const(y, 0)
			},
			"mov r9d, 0x7; mov r9, -0x2; mov r9, 0x123400005678; xorps xmm10, xmm10",
			"mov x9, #0x7; mov x9, #0xfffffffffffffffe; mov x9, #0x5678; movk x9, #0x1234, lsl #32; movz x17, #0x0, lsl #48; fmov d10, x17",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Load(vm.Int8, a, At(b, -1))
				e.Load(vm.Uint16, a, At(b, 2))
				e.Load(vm.Int32, a, Address{b, c, 2, 0})
				e.Load(vm.Uint32, a, At(b, 1<<20))
			},
			"movsx rcx, byte ptr [r9-0x1]; movzx ecx, word ptr [r9+0x2]; movsxd rcx, dword ptr [r9+4*rbx]; mov ecx, dword ptr [r9+0x100000]",
			"ldursb x1, [x9,#-1]; ldrh w1, [x9,#2]; ldrsw x1, [x9,x3,lsl #2]; mov x17, #0x100000; ldr w1, [x9,x17]",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Load(vm.Float32, y, Address{b, c, 3, 4})
				e.Store(vm.Float32, y, At(a, 0))
				e.Store(vm.Word, y, At(a, 8))
				e.Store(vm.Int16, b, At(a, 3))
			},
			"movss xmm10, dword ptr [r9+8*rbx+0x4]; cvtss2sd xmm10, xmm10; movaps xmm14, xmm10; cvtsd2ss xmm14, xmm14; movss dword ptr [rcx], xmm14; movsd qword ptr [rcx+0x8], xmm10; mov word ptr [rcx+0x3], r9w",
			"add x27, x9, x3, lsl #3; ldr s10, [x27,#4]; fcvt d10, s10; fcvt s31, d10; str s31, [x1]; str d10, [x1,#8]; sturh w9, [x1,#3]",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.LoadAddress(a, Address{b, c, 3, 24})
				e.LoadAddress(a, At(a, -5000))
			},
			"lea rcx, ptr [r9+8*rbx+0x18]; add rcx, -0x1388",
			"add x1, x9, x3, lsl #3; add x1, x1, #0x18; mov x17, #0x1388; sub x1, x1, x17",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Binary(Add, a, b, In(c))
				e.Binary(Sub, a, b, In(a))
				e.Binary(Xor, a, a, Imm(1000))
				e.Binary(And, a, b, Imm(255))
			},
			"lea rcx, ptr [r9+rbx]; neg rcx; add rcx, r9; xor rcx, 0x3e8; mov rcx, r9; and rcx, 0xff",
			"add x1, x9, x3; sub x1, x9, x1; mov x17, #0x3e8; eor x1, x1, x17; ubfx x1, x9, #0, #8",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Binary(Mul, a, b, Imm(3))
				e.Binary(Mul, a, b, Imm(-7))
				e.Binary(Mul, a, b, In(a))
			},
			"lea rcx, ptr [r9+2*r9]; imul rcx, r9, -0x7; imul rcx, r9",
			"mov x17, #0x3; mul x1, x9, x17; mov x17, #0xfffffffffffffff9; mul x1, x9, x17; mul x1, x9, x1",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Binary(Shl, a, a, Imm(3))
				e.Binary(Shr, a, a, Imm(63))
				e.Binary(ShrU, c, a, In(b))
			},
			"shl rcx, 0x3; sar rcx, 0x3f; mov r12, rcx; mov rdx, rcx; mov rcx, r9; shr r12, cl; mov rcx, rdx; mov rbx, r12",
			"lsl x1, x1, #3; asr x1, x1, #63; lsr x3, x1, x9",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Binary(Rem, a, b, In(0))
			},
			"mov r12, rax; mov rax, r9; cmp r12, -0x1; jnz .+0xa; neg rax; mov edx, 0x0; jmp .+0x5; cqo; idiv r12; mov rax, r12; mov rcx, rdx",
			"sdiv x17, x9, x0; msub x1, x17, x0, x9",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Binary(MulHighU, a, b, In(c))
			},
			"mov r12, rax; mov rax, r9; mul rbx; mov rax, r12; mov rcx, rdx",
			"umulh x1, x9, x3",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Binary(FAdd, x, y, In(x))
				e.Binary(FDiv, x, y, In(x))
			},
			"addsd xmm1, xmm10; movaps xmm14, xmm1; movaps xmm1, xmm10; divsd xmm1, xmm14",
			"fadd d1, d10, d1; fdiv d1, d10, d1",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Unary(SignExtend16, a, b)
				e.Unary(ZeroExtend32, a, b)
				e.Unary(OnesCount, a, b)
			},
			"movsx rcx, r9w; mov ecx, r9d; popcnt rcx, r9",
			"sxth x1, w9; ubfx x1, x9, #0, #32; fmov d31, x9; cnt v31.8b, v31.8b; addv b31, v31.8b; fmov x1, d31",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Unary(Floor, x, y)
				e.Unary(FSqrt, x, x)
				e.Unary(FNeg, x, x)
				e.Unary(IntToFloat, y, b)
				e.Unary(FloatToInt32, b, y)
			},
			"movaps xmm1, xmm10; roundsd xmm1, xmm1, 0x1; sqrtsd xmm1, xmm1; pcmpeqd xmm14, xmm14; psllq xmm14, 0x3f; xorps xmm1, xmm14; xorps xmm10, xmm10; cvtsi2sd xmm10, r9; cvttsd2si r9d, xmm10; movsxd r9, r9d",
			"frintm d1, d10; fsqrt d1, d1; fneg d1, d1; scvtf d10, x9; fcvtzs w9, d10; sxtw x9, w9",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Set(7, Test{Below, a, Imm(-1)})
				e.Set(a, Test{FLess, x, In(y)})
			},
			"cmp rcx, -0x1; setb dil; movzx edi, dil; ucomisd xmm10, xmm1; setnbe cl; movzx ecx, cl",
			"cmn x1, #0x1; cset x7, cc; fcmp d1, d10; cset x1, mi",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Select(a, Test{Greater, b, Imm(0)}, a, c)
			},
			"test r9, r9; cmovle rcx, rbx",
			"cmp x9, #0x0; csel x1, x1, x3, gt",
		},
		{
			func(e Encoder, p *Buffer) {
				e.Branch(Test{FEqual, x, In(y)}, p.Current)
				e.Branch(Test{NotEqual, a, Imm(0)}, p.Current)
			},
			"ucomisd xmm10, xmm1; jp .+0x6; jz .-0xd; test rcx, rcx; jnz .-0x16",
			"fcmp d1, d10; b.eq .+0xfffffffffffffffc; cbnz x1, .+0xfffffffffffffff8",
		},
		{
			func(e Encoder, p *Buffer) {
				e.BranchOnMemory(Below, At(e.Roles().Stack, 8), In(a), p.NewCold())
				e.Trap()
			},
			"cmp qword ptr [rsp+0x8], rcx; jb .+0x2; ud2",
			"ldr x27, [sp,#8]; cmp x27, x1; b.cc .+0x8; brk #0x0",
		},
		{
			func(e Encoder, p *Buffer) {
				e.SaveReturn(At(b, 0))
				e.Call(b)
				e.CallPiece(p.Current)
				e.Return(At(b, 0))
			},
			"pop qword ptr [r9]; call r9; call .-0xb; push qword ptr [r9]; ret",
			"str x30, [x9]; blr x9; bl .+0xfffffffffffffff8; ldr x30, [x9]; ret",
		},
		{
			func(e Encoder, _ *Buffer) {
				e.Reserve(32)
				e.Release(32)
				e.JumpTo(b)
			},
			"sub rsp, 0x30; add rsp, 0x30; jmp r9",
			"sub sp, sp, #0x40; str x30, [sp]; ldr x30, [sp]; add sp, sp, #0x40; br x9",
		},
	} {
		for arch, want := range map[string]string{"amd64": row.amd64, "arm64": row.arm64} {
			if got := listing(t, arch, row.write); got != want {
				t.Errorf("row %d for %s:\n got %s\nwant %s", i, arch, got, want)
			}
		}
	}
}

func TestABranchThatDoesNotReachIsAnError(t *testing.T) {
	b := NewBuffer()
	e, far := New("arm64", b), b.NewCold()
	e.Branch(Test{Less, 0, In(1)}, far)
	b.bytes(make([]byte, 1<<20)...)
	if _, err := b.Link(e); err == nil {
		t.Error("it was linked")
	}
}
