package meshfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// A plyType is one of PLY's kinds of number.
type plyType struct {
	size          int
	signed, float bool
}

func parsePLYType(name []byte) (t plyType, ok bool) {
	switch string(name) {
	case "char", "int8", "uchar", "uint8":
		t.size = 1
	case "short", "int16", "ushort", "uint16":
		t.size = 2
	case "int", "int32", "uint", "uint32":
		t.size = 4
	case "int64", "uint64":
		t.size = 8
	case "float", "float32":
		t.size, t.float = 4, true
	case "double", "float64":
		t.size, t.float = 8, true
	default:
		return t, false
	}
	t.signed = name[0] != 'u'
	return t, true
}

type plyProperty struct {
	name   string
	value  plyType
	length plyType // of a list; zero for a single value
}

func (p plyProperty) isList() bool { return p.length.size > 0 }

type plyElement struct {
	name       string
	count      int
	properties []plyProperty
}

// find returns the index of the first list, or single value, with one of the names, or −1.
func (e *plyElement) find(list bool, names ...string) int {
	return slices.IndexFunc(e.properties, func(p plyProperty) bool { return p.isList() == list && slices.Contains(names, p.name) })
}

// plyValues reads the numbers after a PLY file's header, whichever way they are written.
type plyValues struct {
	*words
	order binary.ByteOrder // nil for text
	err   error            // the first; values are zero from then on
}

var errCutOff = errors.New("the file is cut off")

func (v *plyValues) read(t plyType) float64 {
	if v.err != nil {
		return 0
	}
	if v.order == nil {
		var x float64
		x, v.err = v.number(v.next())
		return x
	}
	b := v.text[v.at:]
	if len(b) < t.size {
		v.err = errCutOff
		return 0
	}
	v.at += t.size
	var bits uint64
	switch t.size {
	case 1:
		bits = uint64(b[0])
	case 2:
		bits = uint64(v.order.Uint16(b))
	case 4:
		if bits = uint64(v.order.Uint32(b)); t.float {
			return float64(math.Float32frombits(uint32(bits)))
		}
	default:
		if bits = v.order.Uint64(b); t.float {
			return math.Float64frombits(bits)
		}
	}
	if unused := 64 - 8*t.size; t.signed {
		return float64(int64(bits<<unused) >> unused)
	}
	return float64(bits)
}

// leastSize returns the fewest bytes in which the file can hold one of e.
func (v *plyValues) leastSize(e *plyElement) (size int) {
	for _, p := range e.properties {
		switch {
		case v.order == nil:
			size += 2
		case p.isList():
			size += p.length.size
		default:
			size += p.value.size
		}
	}
	return size
}

func (v *plyValues) readHeader() (elements []*plyElement, err error) {
	if !is(bytes.TrimPrefix(v.next(), []byte("\uFEFF")), "ply") {
		return nil, errors.New(`it is not a PLY file: it does not begin with "ply"`)
	}
	hasFormat, oldMac := false, bytes.HasPrefix(v.text[v.at:], []byte("\r")) && !bytes.HasPrefix(v.text[v.at:], []byte("\r\n"))
	for {
		v.nextLine()
		switch word := v.next(); string(word) {
		case "format":
			hasFormat, err = true, v.readFormat()
		case "element":
			e := &plyElement{name: string(v.inLine())}
			count := v.inLine()
			if e.count, err = strconv.Atoi(string(count)); err != nil || e.count < 0 {
				return nil, v.unexpected(count, "a count")
			}
			elements = append(elements, e)
		case "property":
			if len(elements) == 0 {
				return nil, v.errorf("a property comes before any element")
			}
			err = v.readProperty(elements[len(elements)-1])
		case "end_header":
			if !hasFormat {
				return nil, errors.New("the header gives no format")
			}
			if oldMac && !v.done() { // a line feed after this return would be data
				v.at, v.line = v.at+1, v.line+1
			} else {
				v.nextLine()
			}
			return elements, nil
		case "":
			return nil, v.unexpected(word, `"end_header"`)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (v *plyValues) readFormat() error {
	switch format := v.inLine(); string(format) {
	case "ascii":
	case "binary_little_endian":
		v.order = binary.LittleEndian
	case "binary_big_endian":
		v.order = binary.BigEndian
	default:
		return v.unexpected(format, "ascii, binary_little_endian or binary_big_endian")
	}
	return nil
}

func (v *plyValues) readProperty(e *plyElement) error {
	var p plyProperty
	types, word := []*plyType{&p.value}, v.inLine()
	if string(word) == "list" {
		types, word = []*plyType{&p.length, &p.value}, v.inLine()
	}
	for _, t := range types {
		var ok bool
		if *t, ok = parsePLYType(word); !ok {
			return v.unexpected(word, "a type such as float or uchar")
		}
		word = v.inLine()
	}
	p.name = string(bytes.ToLower(word))
	e.properties = append(e.properties, p)
	return nil
}

// checkRoom refuses a count that the rest of the file could not hold, before anything is allocated for it.
func (v *plyValues) checkRoom(e *plyElement) error {
	left := len(v.text) - v.at
	if size := v.leastSize(e); size > 0 && e.count > (left+1)/size {
		return fmt.Errorf("%w or its header is wrong: it counts %d of the element %q, but only %d bytes are left", errCutOff, e.count, e.name, left)
	}
	return nil
}
