package link

import (
	"reflect"
	"strings"
	"unsafe"

	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/lib3d/abi"
)

// Refresh gives the values that variables hold in interfaces the latest forms of their types, so
// that fmt and the rest find methods that were declared after the values were made.
func (p *Program) Refresh(variables []reflect.Value) {
	r := refresher{p, map[visit]bool{}, map[reflect.Type]bool{}, variables}
	for len(r.queue) > 0 {
		last := r.queue[len(r.queue)-1]
		r.queue = r.queue[:len(r.queue)-1]
		r.refresh(last)
	}
}

type refresher struct {
	*Program
	visited       map[visit]bool
	hasInterfaces map[reflect.Type]bool
	queue         []reflect.Value // what pointers lead to, so that a long list is not a deep recursion
}

type visit struct {
	address unsafe.Pointer
	typ     reflect.Type
	length  int
}

// refresh takes an addressable value.
func (r *refresher) refresh(v reflect.Value) {
	if !r.leadsToInterface(v.Type(), map[reflect.Type]bool{}) {
		return
	}
	v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem() // private fields too
	switch v.Kind() {
	case reflect.Interface:
		if !v.IsNil() {
			held := r.refreshedCopy(v.Elem()).Interface()
			if table := abi.Table(v.Type(), r.Latest(v.Elem().Type())); table != nil {
				*(*abi.Interface)(v.Addr().UnsafePointer()) = abi.Interface{Table: table, Data: abi.Words(held).Data}
			}
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			r.refresh(field)
		}
	case reflect.Pointer:
		if r.first(v, 0) {
			r.queue = append(r.queue, v.Elem())
		}
	case reflect.Array, reflect.Slice:
		if v.Kind() == reflect.Array || r.first(v, v.Len()) {
			for i := range v.Len() {
				r.refresh(v.Index(i))
			}
		}
	case reflect.Map:
		if r.first(v, 0) {
			r.refreshMap(v)
		}
	}
}

func (r *refresher) refreshMap(m reflect.Value) {
	var entries [][2]reflect.Value
	for key, element := range m.Seq2() {
		entries = append(entries, [2]reflect.Value{r.refreshedCopy(key), r.refreshedCopy(element)})
	}
	m.Clear()
	for _, entry := range entries {
		m.SetMapIndex(entry[0], entry[1])
	}
}

func (r *refresher) refreshedCopy(v reflect.Value) reflect.Value {
	duplicate := reflect.New(v.Type()).Elem()
	duplicate.Set(v)
	r.refresh(duplicate)
	return duplicate
}

func (r *refresher) first(v reflect.Value, length int) bool {
	key := visit{v.UnsafePointer(), v.Type(), length}
	seen := r.visited[key]
	r.visited[key] = true
	return !seen && !v.IsNil()
}

// leadsToInterface keeps out of the library's own types, other than its containers.
func (r *refresher) leadsToInterface(t reflect.Type, entered map[reflect.Type]bool) (leads bool) {
	if known, ok := r.hasInterfaces[t]; ok || entered[t] {
		return known
	}
	outermost := len(entered) == 0 // only its answer does not rest on a cycle left open
	entered[t] = true
	switch path := t.PkgPath(); {
	case t.Kind() == reflect.Interface:
		leads = true
	case path != "" && path != identity.NotebookPath && !strings.HasPrefix(path, "container/"):
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			leads = leads || r.leadsToInterface(field.Type, entered)
		}
	case t.Kind() == reflect.Map:
		leads = r.leadsToInterface(t.Key(), entered) || r.leadsToInterface(t.Elem(), entered)
	case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		leads = r.leadsToInterface(t.Elem(), entered)
	}
	if outermost {
		r.hasInterfaces[t] = leads
	}
	return leads
}
