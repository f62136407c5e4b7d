package interpret

import (
	"fmt"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// registers gives SSA values variables. yaegi allocates every variable at every call, so a value
// that dies in its own block passes its variable on.
type registers struct {
	names    map[ssa.Value][]variable // one, or one for each part of a tuple
	declared []variable
	special  map[string]bool
	free     map[reflect.Type][]string
	borrowed []variable          // temporaries of the instruction being written
	lastUse  map[int][]ssa.Value // by index in the block being written
}

type variable struct {
	name  string
	shape reflect.Type
}

func (r *registers) init() {
	r.names, r.special, r.free = map[ssa.Value][]variable{}, map[string]bool{}, map[reflect.Type][]string{}
}

func (r *registers) fresh(shape reflect.Type) variable {
	r.declared = append(r.declared, variable{fmt.Sprint("v", len(r.declared)), shape})
	return r.declared[len(r.declared)-1]
}

func (r *registers) take(shape reflect.Type) variable {
	free := r.free[shape]
	if len(free) == 0 {
		return r.fresh(shape)
	}
	r.free[shape] = free[:len(free)-1]
	return variable{free[len(free)-1], shape}
}

// temporary returns a variable that is the current instruction's alone.
func (r *registers) temporary(shape reflect.Type) string {
	v := r.take(shape)
	r.borrowed = append(r.borrowed, v)
	return v.name
}

// use declares a variable with a fixed name on first use.
func (r *registers) use(name string, shape reflect.Type) string {
	if !r.special[name] {
		r.special[name] = true
		r.declared = append(r.declared, variable{name, shape})
	}
	return name
}

func (w *writer) parameter(value ssa.Value) string {
	v := variable{fmt.Sprint("p", len(w.names)), w.Shape(value.Type())}
	w.names[value] = []variable{v}
	return v.name + " " + w.typeName(v.shape)
}

// result returns the variable of a value that is not a tuple.
func (w *writer) result(value ssa.Value) string {
	return w.results(value, []reflect.Type{w.Shape(value.Type())})[0]
}

// results returns a value's variables, which have these shapes.
func (w *writer) results(value ssa.Value, shapes []reflect.Type) []string {
	if w.names[value] == nil {
		allocate := w.fresh
		if diesInItsBlock(value) {
			allocate = w.take
		}
		for _, shape := range shapes {
			w.names[value] = append(w.names[value], allocate(shape))
		}
	}
	names := make([]string, len(shapes))
	for i := range names {
		names[i] = w.names[value][i].name
	}
	return names
}

func diesInItsBlock(value ssa.Value) bool {
	if _, isPhi := value.(*ssa.Phi); isPhi {
		return false
	}
	return !slices.ContainsFunc(*value.Referrers(), func(user ssa.Instruction) bool {
		_, isPhi := user.(*ssa.Phi)
		return isPhi || user.Block() != value.(ssa.Instruction).Block()
	})
}

// enterBlock finds where each of the block's own values dies.
func (r *registers) enterBlock(block *ssa.BasicBlock) {
	index := make(map[ssa.Instruction]int, len(block.Instrs))
	for i, instruction := range block.Instrs {
		index[instruction] = i
	}
	r.lastUse = map[int][]ssa.Value{}
	for last, instruction := range block.Instrs {
		if value, ok := instruction.(ssa.Value); ok && diesInItsBlock(value) {
			for _, user := range *value.Referrers() {
				last = max(last, index[user])
			}
			r.lastUse[last] = append(r.lastUse[last], value)
		}
	}
}

// release frees the variables that instruction i was the last to need, and those of any
// instruction fused into it.
func (r *registers) release(i int) {
	for _, at := range []int{i - 1, i} {
		for _, value := range r.lastUse[at] {
			r.borrowed = append(r.borrowed, r.names[value]...)
		}
		delete(r.lastUse, at)
	}
	for _, v := range r.borrowed {
		r.free[v.shape] = append(r.free[v.shape], v.name)
	}
	r.borrowed = r.borrowed[:0]
}
