package display

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Limits on the text of one value.
const (
	maxText     = 10_000 // bytes, after which open brackets are only closed
	maxElements = 100    // of one slice, array or map
	lastShown   = 3      // of a slice that is cut
	maxDepth    = 30
)

// Text formats a value as fmt's %+v does, except that a lone string is quoted, pointers are
// followed, and whatever is huge or cyclic is abridged.
func Text(value any) string {
	if s, ok := value.(string); ok {
		head, rest := cut(s)
		return strconv.Quote(head) + rest
	}
	if m, ok := asGonumMatrix(value); ok {
		return matrixText(m)
	}
	return ValueText(reflect.ValueOf(value))
}

// ValueText is Text without the quotes, for a value that may be an unexported field.
func ValueText(v reflect.Value) string {
	p := printer{open: map[reference]bool{}}
	p.value(v, 0)
	return p.String()
}

// InertText is ValueText without calls to the methods of one package's types, or of types that have no name.
func InertText(v reflect.Value, packagePath string) string {
	p := printer{open: map[reference]bool{}, inert: []string{packagePath, ""}}
	p.value(v, 0)
	return p.String()
}

func abridge(s string) string {
	head, rest := cut(s)
	return head + rest
}

// cut returns as much of s as is shown, and a remark if that is not all.
func cut(s string) (head, remark string) {
	if len(s) <= maxText {
		return s, ""
	}
	end := maxText
	for end > maxText-utf8.UTFMax && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end], fmt.Sprintf("… (%d bytes)", len(s))
}

// A reference identifies what a pointer, map or slice refers to.
type reference struct {
	address uintptr
	length  int
	kind    reflect.Type
}

type printer struct {
	strings.Builder
	open  map[reference]bool // being printed, further out
	inert []string           // the packages whose methods are not called
}

func (p *printer) full() bool { return p.Len() >= maxText }

func (p *printer) value(v reflect.Value, depth int) {
	switch kind := v.Kind(); {
	case kind == reflect.Interface:
		p.value(v.Elem(), depth)
	case !v.IsValid() || kind == reflect.Pointer && v.IsNil():
		p.WriteString("<nil>")
	case depth > maxDepth:
		p.WriteString("…")
	case p.ownText(v):
	case kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice:
		p.referent(v, depth)
	case kind == reflect.Array:
		p.list(v, depth)
	case kind == reflect.Struct:
		p.fields(v, depth)
	case kind == reflect.String:
		p.WriteString(abridge(v.String()))
	case (kind == reflect.Func || kind == reflect.Chan) && !v.IsNil():
		p.WriteString(v.Type().String()) // says more than an address, and is the same on every run
	default:
		fmt.Fprint(p, v)
	}
}

func (p *printer) ownText(v reflect.Value) bool {
	if !v.CanInterface() || slices.Contains(p.inert, reflect.Indirect(v).Type().PkgPath()) {
		return false
	}
	switch own := v.Interface().(type) {
	case error:
		p.WriteString(abridge(own.Error()))
	case fmt.Stringer:
		p.WriteString(abridge(own.String()))
	case fmt.Formatter:
		p.WriteString(abridge(fmt.Sprint(own)))
	default:
		return false
	}
	return true
}

func (p *printer) referent(v reflect.Value, depth int) {
	ref := reference{address: v.Pointer(), kind: v.Type()}
	if v.Kind() == reflect.Slice {
		ref.length = v.Len()
	}
	if p.open[ref] {
		p.WriteString("<cycle>")
		return
	}
	p.open[ref] = true
	defer delete(p.open, ref)
	switch v.Kind() {
	case reflect.Pointer:
		p.WriteByte('&')
		p.value(v.Elem(), depth+1)
	case reflect.Map:
		p.entries(v, depth)
	default:
		p.list(v, depth)
	}
}

// sequence writes up to limit of n items, and reports whether that was all of them.
func (p *printer) sequence(n, limit int, item func(i int)) (whole bool) {
	for i := range n {
		if i > 0 {
			p.WriteByte(' ')
		}
		if i == limit || p.full() {
			p.WriteString("…")
			return false
		}
		item(i)
	}
	return true
}

func (p *printer) list(v reflect.Value, depth int) {
	n, limit := v.Len(), maxElements
	if n > maxElements {
		limit -= lastShown
	}
	p.WriteByte('[')
	if p.sequence(n, limit, func(i int) { p.value(v.Index(i), depth+1) }) {
		p.WriteByte(']')
		return
	}
	for i := n - lastShown; i < n && !p.full(); i++ {
		p.WriteByte(' ')
		p.value(v.Index(i), depth+1)
	}
	fmt.Fprintf(p, "] (%d elements)", n)
}

func (p *printer) fields(v reflect.Value, depth int) {
	p.WriteByte('{')
	p.sequence(v.NumField(), v.NumField(), func(i int) {
		p.WriteString(v.Type().Field(i).Name + ":")
		p.value(v.Field(i), depth+1)
	})
	p.WriteByte('}')
}

func (p *printer) entries(v reflect.Value, depth int) {
	first := FirstEntries(v, maxElements)
	p.WriteString("map[")
	whole := p.sequence(v.Len(), len(first), func(i int) {
		p.value(first[i].Key, depth+1)
		p.WriteByte(':')
		p.value(first[i].Value, depth+1)
	})
	p.WriteByte(']')
	if !whole {
		fmt.Fprintf(p, " (%d entries)", v.Len())
	}
}

// An Entry is a key of a map and its value.
type Entry struct{ Key, Value reflect.Value }

// FirstEntries returns the n entries of a map with the least keys, in order, without sorting the rest.
func FirstEntries(m reflect.Value, n int) []Entry {
	var first []Entry
	if n >= m.Len() { // inserting each in its place would take quadratic time
		for key, value := range m.Seq2() {
			first = append(first, Entry{key, value})
		}
		slices.SortFunc(first, func(a, b Entry) int { return compareKeys(a.Key, b.Key) })
		return first
	}
	for iter := m.MapRange(); iter.Next(); {
		key := iter.Key()
		if len(first) == n && compareKeys(key, first[n-1].Key) >= 0 {
			continue
		}
		i, _ := slices.BinarySearchFunc(first, key, func(e Entry, key reflect.Value) int { return compareKeys(e.Key, key) })
		first = slices.Insert(first, i, Entry{key, iter.Value()})
		first = first[:min(n, len(first))]
	}
	return first
}

func compareKeys(a, b reflect.Value) int {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.Kind() == reflect.Pointer:
		return cmp.Compare(a.Pointer(), b.Pointer())
	case a.Kind() == reflect.Struct:
		return compareParts(a, b, a.NumField(), reflect.Value.Field)
	case a.Kind() == reflect.Array:
		return compareParts(a, b, a.Len(), reflect.Value.Index)
	case a.Kind() == reflect.Interface && !a.IsNil() && !b.IsNil() && a.Elem().Type() == b.Elem().Type():
		return compareKeys(a.Elem(), b.Elem())
	}
	return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
}

func compareParts(a, b reflect.Value, n int, part func(reflect.Value, int) reflect.Value) int {
	for i := range n {
		if order := compareKeys(part(a, i), part(b, i)); order != 0 {
			return order
		}
	}
	return 0
}
