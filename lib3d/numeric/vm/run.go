package vm

import (
	"math"
	"sync/atomic"
	"unsafe"
)

// A frame points at the registers of one call.
type frame struct{ base unsafe.Pointer }

func frameAt(cells []Cell) frame { return frame{unsafe.Pointer(unsafe.SliceData(cells))} }

func (f frame) cell(r Reg) *Cell        { return (*Cell)(unsafe.Add(f.base, r)) }
func (f frame) u(r Reg) *uint64         { return (*uint64)(unsafe.Add(f.base, r)) }
func (f frame) i(r Reg) *int64          { return (*int64)(unsafe.Add(f.base, r)) }
func (f frame) f(r Reg) *float64        { return (*float64)(unsafe.Add(f.base, r)) }
func (f frame) p(r Reg) *unsafe.Pointer { return &f.cell(r).P }

// set copies by halves: reading 16 bytes just after writing 8 of them stalls the processor.
func (c *Cell) set(from *Cell) { c.W, c.P = from.W, from.P }

// setPair loads the pointer and length that start a slice or a string.
func (c *Cell) setPair(p unsafe.Pointer) {
	c.W, c.P = *(*uint64)(unsafe.Add(p, 8)), *(*unsafe.Pointer)(p)
}

// nth is regs[i] without the check, which would make spin set up a stack frame.
func nth(regs []Reg, i uint64) Reg {
	return *(*Reg)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(regs)), i*uint64(unsafe.Sizeof(Reg(0)))))
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// spin runs instructions until one needs [machine.assist], a loop finds the stop flag set, or the
// meter runs out. It returns the instruction that has not run yet.
//
// It is one long switch that calls nothing, because only then does Go keep ip and fp in registers.
func spin(ip *Instr, fp frame, m *machine) (_ *Instr, _ frame, stopped bool) {
	for ; ; ip = ip.next() {
		switch ip.Op {
		case Move:
			fp.cell(ip.D).set(fp.cell(ip.A))
		case Const:
			*fp.u(ip.D), *fp.p(ip.D) = ip.K, ip.P
		case Select:
			from := ip.B
			if *fp.u(ip.C) != 0 {
				from = ip.A
			}
			*fp.u(ip.D) = *fp.u(from)
		case Add:
			*fp.u(ip.D) = *fp.u(ip.A) + *fp.u(ip.B)
		case AddK:
			*fp.u(ip.D) = *fp.u(ip.A) + ip.K
		case Sub:
			*fp.u(ip.D) = *fp.u(ip.A) - *fp.u(ip.B)
		case Mul:
			*fp.u(ip.D) = *fp.u(ip.A) * *fp.u(ip.B)
		case And:
			*fp.u(ip.D) = *fp.u(ip.A) & *fp.u(ip.B)
		case Or:
			*fp.u(ip.D) = *fp.u(ip.A) | *fp.u(ip.B)
		case Xor:
			*fp.u(ip.D) = *fp.u(ip.A) ^ *fp.u(ip.B)
		case AndNot:
			*fp.u(ip.D) = *fp.u(ip.A) &^ *fp.u(ip.B)
		case Not:
			*fp.u(ip.D) = *fp.u(ip.A) ^ 1
		case Shl:
			*fp.u(ip.D) = *fp.u(ip.A) << *fp.u(ip.B)
		case Shr:
			*fp.i(ip.D) = *fp.i(ip.A) >> *fp.u(ip.B)
		case ShrU:
			*fp.u(ip.D) = *fp.u(ip.A) >> *fp.u(ip.B)
		case Extend:
			*fp.i(ip.D) = *fp.i(ip.A) << (ip.K & 63) >> (ip.K & 63)
		case Eq:
			*fp.u(ip.D) = bit(*fp.u(ip.A) == *fp.u(ip.B))
		case Less:
			*fp.u(ip.D) = bit(*fp.i(ip.A) < *fp.i(ip.B))
		case LessU:
			*fp.u(ip.D) = bit(*fp.u(ip.A) < *fp.u(ip.B))
		case FAdd:
			*fp.f(ip.D) = *fp.f(ip.A) + *fp.f(ip.B)
		case FSub:
			*fp.f(ip.D) = *fp.f(ip.A) - *fp.f(ip.B)
		case FMul:
			*fp.f(ip.D) = *fp.f(ip.A) * *fp.f(ip.B)
		case FDiv:
			*fp.f(ip.D) = *fp.f(ip.A) / *fp.f(ip.B)
		case FMulAdd:
			*fp.f(ip.D) = float64(*fp.f(ip.A)**fp.f(ip.B)) + *fp.f(ip.C)
		case FMin:
			*fp.f(ip.D) = min(*fp.f(ip.A), *fp.f(ip.B))
		case FMax:
			*fp.f(ip.D) = max(*fp.f(ip.A), *fp.f(ip.B))
		case FNeg:
			*fp.f(ip.D) = -*fp.f(ip.A)
		case FAbs:
			*fp.f(ip.D) = math.Abs(*fp.f(ip.A))
		case FSqrt:
			*fp.f(ip.D) = math.Sqrt(*fp.f(ip.A))
		case FEq:
			*fp.u(ip.D) = bit(*fp.f(ip.A) == *fp.f(ip.B))
		case FLess:
			*fp.u(ip.D) = bit(*fp.f(ip.A) < *fp.f(ip.B))
		case FLessEq:
			*fp.u(ip.D) = bit(*fp.f(ip.A) <= *fp.f(ip.B))
		case Round32:
			*fp.f(ip.D) = float64(float32(*fp.f(ip.A)))
		case IntToFloat:
			*fp.f(ip.D) = float64(*fp.i(ip.A))
		case IntToFloat32:
			*fp.f(ip.D) = float64(float32(*fp.i(ip.A)))
		case UintToFloat:
			*fp.f(ip.D) = float64(*fp.u(ip.A))
		case UintToFloat32:
			*fp.f(ip.D) = float64(float32(*fp.u(ip.A)))
		case FloatToInt:
			*fp.i(ip.D) = int64(*fp.f(ip.A))
		case FloatToInt32:
			*fp.i(ip.D) = int64(int32(*fp.f(ip.A)))
		case FloatToUint:
			*fp.u(ip.D) = uint64(*fp.f(ip.A))
		case EqPtr:
			*fp.u(ip.D) = bit(*fp.p(ip.A) == *fp.p(ip.B))
		case Advance:
			*fp.p(ip.D) = unsafe.Add(*fp.p(ip.A), *fp.u(ip.B)*ip.K*bit(*fp.u(ip.C) != 0))

		case Div:
			if *fp.i(ip.B) == 0 {
				return ip, fp, false
			}
			*fp.i(ip.D) = *fp.i(ip.A) / *fp.i(ip.B)
		case DivU:
			if *fp.u(ip.B) == 0 {
				return ip, fp, false
			}
			*fp.u(ip.D) = *fp.u(ip.A) / *fp.u(ip.B)
		case Rem:
			if *fp.i(ip.B) == 0 {
				return ip, fp, false
			}
			*fp.i(ip.D) = *fp.i(ip.A) % *fp.i(ip.B)
		case RemU:
			if *fp.u(ip.B) == 0 {
				return ip, fp, false
			}
			*fp.u(ip.D) = *fp.u(ip.A) % *fp.u(ip.B)
		case Check:
			if *fp.u(ip.A) > *fp.u(ip.B) {
				return ip, fp, false
			}

		case Offset:
			if *fp.p(ip.A) == nil {
				return ip, fp, false
			}
			*fp.p(ip.D) = unsafe.Add(*fp.p(ip.A), ip.K)
		case LoadWord:
			if *fp.p(ip.A) == nil {
				return ip, fp, false
			}
			*fp.u(ip.D) = *(*uint64)(unsafe.Add(*fp.p(ip.A), ip.K))
		case LoadPtr:
			if *fp.p(ip.A) == nil {
				return ip, fp, false
			}
			*fp.p(ip.D) = *(*unsafe.Pointer)(unsafe.Add(*fp.p(ip.A), ip.K))
		case LoadPair:
			if *fp.p(ip.A) == nil {
				return ip, fp, false
			}
			fp.cell(ip.D).setPair(unsafe.Add(*fp.p(ip.A), ip.K))
		case StoreWord:
			if *fp.p(ip.A) == nil {
				return ip, fp, false
			}
			*(*uint64)(unsafe.Add(*fp.p(ip.A), ip.K)) = *fp.u(ip.D)
		case StorePtr:
			if *fp.p(ip.A) == nil {
				return ip, fp, false
			}
			*(*unsafe.Pointer)(unsafe.Add(*fp.p(ip.A), ip.K)) = *fp.p(ip.D)
		case LoadSmall:
			if *fp.p(ip.A) == nil {
				return ip, fp, false
			}
			*fp.u(ip.D) = ip.Kind.load(unsafe.Add(*fp.p(ip.A), ip.K))
		case StoreSmall:
			if *fp.p(ip.A) == nil {
				return ip, fp, false
			}
			ip.Kind.store(unsafe.Add(*fp.p(ip.A), ip.K), *fp.u(ip.D))
		case Index:
			if *fp.u(ip.B) >= *fp.u(ip.C) {
				return ip, fp, false
			}
			*fp.p(ip.D) = unsafe.Add(*fp.p(ip.A), *fp.u(ip.B)*ip.K)
		case LoadWordElem:
			if *fp.u(ip.B) >= *fp.u(ip.C) {
				return ip, fp, false
			}
			*fp.u(ip.D) = *(*uint64)(unsafe.Add(*fp.p(ip.A), *fp.u(ip.B)*8))
		case LoadPairElem:
			if *fp.u(ip.B) >= *fp.u(ip.C) {
				return ip, fp, false
			}
			fp.cell(ip.D).setPair(unsafe.Add(*fp.p(ip.A), *fp.u(ip.B)*ip.K))
		case LoadByteElem:
			if *fp.u(ip.B) >= *fp.u(ip.C) {
				return ip, fp, false
			}
			*fp.u(ip.D) = uint64(*(*uint8)(unsafe.Add(*fp.p(ip.A), *fp.u(ip.B))))
		case StoreWordElem:
			if *fp.u(ip.B) >= *fp.u(ip.C) {
				return ip, fp, false
			}
			*(*uint64)(unsafe.Add(*fp.p(ip.A), *fp.u(ip.B)*8)) = *fp.u(ip.D)
		case StoreByteElem:
			if *fp.u(ip.B) >= *fp.u(ip.C) {
				return ip, fp, false
			}
			*(*uint8)(unsafe.Add(*fp.p(ip.A), *fp.u(ip.B))) = uint8(*fp.u(ip.D))

		case Keep:
			fp.cell(Reg(ip.K)).set(fp.cell(ip.A))
		case Deferrer:
			if m.deferrer != nil {
				return ip, fp, false
			}
			*fp.p(ip.D) = nil
		case Shelved:
			*fp.p(ip.D) = m.shelved(ip, fp)
		case Pick:
			site := ip.site()
			fp.cell(nth(site.Results, 0)).set(fp.cell(nth(site.Args, *fp.u(ip.A))))
		case Put:
			fp.cell(nth(ip.site().Results, *fp.u(ip.A))).set(fp.cell(ip.B))
		case CallSlot:
			site := ip.site()
			last := site.last.Load()
			if last.value != atomic.LoadPointer(site.Slot) || last.stop != m.stop || *m.stop || uintptr(fp.base)+last.reach > m.limit {
				return ip, fp, false
			}
			callee := frame{unsafe.Add(fp.base, ip.K)}
			*callee.p(0) = unsafe.Pointer(ip)
			callee.cell(reg(1)).set(fp.cell(ip.B))
			for i := 1; i < len(site.Args); i++ {
				callee.cell(reg(1 + i)).set(fp.cell(site.Args[i]))
			}
			ip, fp = last.header, callee
			m.meter.left -= (*Function)(ip.P).callWork()
			goto tick
		case ReturnOne:
			result := fp.cell(ip.A)
			ip = (*Instr)(*fp.p(0))
			fp.base = unsafe.Add(fp.base, -int(ip.K))
			fp.cell(ip.D).set(result)
		case Call:
			site := ip.site()
			c := ClosureOf(ip.callee(fp))
			if c == nil || *m.stop || c.function.admitted.Load() != m.stop || uintptr(fp.base)+uintptr(ip.K)+c.function.reach > m.limit {
				return ip, fp, false
			}
			callee := frame{unsafe.Add(fp.base, ip.K)}
			*callee.p(0) = unsafe.Pointer(ip)
			to := Reg(0)
			for _, from := range site.Args {
				to += cellSize
				callee.cell(to).set(fp.cell(from))
			}
			for i := range c.function.bindings {
				to += cellSize
				callee.cell(to).set(c.binding(i))
			}
			ip, fp = c.function.header, callee
			m.meter.left -= c.function.callWork()
			goto tick
		case Return:
			call := (*Instr)(*fp.p(0))
			caller := frame{unsafe.Add(fp.base, -int(call.K))}
			results := call.site().Results
			for i, from := range ip.site().Args {
				caller.cell(nth(results, uint64(i))).set(fp.cell(from))
			}
			ip, fp = call, caller

		case Jump:
			goto jump
		case JumpIf:
			if (*fp.u(ip.A) != 0) != ip.Unless {
				goto jump
			}
		case JumpEq:
			if (*fp.u(ip.A) == *fp.u(ip.B)) != ip.Unless {
				goto jump
			}
		case JumpEqK:
			if (*fp.u(ip.A) == ip.K) != ip.Unless {
				goto jump
			}
		case JumpLess:
			if (*fp.i(ip.A) < *fp.i(ip.B)) != ip.Unless {
				goto jump
			}
		case JumpLessK:
			if (*fp.i(ip.A) < int64(ip.K)) != ip.Unless {
				goto jump
			}
		case JumpFLess:
			if (*fp.f(ip.A) < *fp.f(ip.B)) != ip.Unless {
				goto jump
			}
		case JumpFLessEq:
			if (*fp.f(ip.A) <= *fp.f(ip.B)) != ip.Unless {
				goto jump
			}
		default:
			return ip, fp, false
		}
		continue
	jump:
		if ip.To >= 0 {
			ip = ip.beforeTarget()
			continue
		}
		if *m.stop {
			return ip, fp, true
		}
		m.meter.left += int(ip.To)
		ip = ip.beforeTarget()
	tick:
		if m.meter.left < 0 {
			return ip.next(), fp, false
		}
	}
}

// callee returns the func value that a Call calls.
func (in *Instr) callee(fp frame) unsafe.Pointer {
	if in.A != 0 {
		return *fp.p(in.A)
	}
	return atomic.LoadPointer(in.site().Slot)
}
