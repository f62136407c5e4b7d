package asm

import "errors"

// A Piece is a run of code, and the label of its start. Unless it ends in a jump, it falls into the
// piece after it. Pieces may be written in any order.
type Piece struct {
	// Aligned asks for an address that suits the start of a loop.
	Aligned bool

	code       []byte
	references []reference
	jump       *Piece
	next       *Piece
	offset     int
}

// Offset returns where p is in the linked code.
func (p *Piece) Offset() int { return p.offset }

// A reference is four bytes that lead to a piece.
type reference struct {
	end int
	to  *Piece
}

// A Buffer holds the code of one function: first the pieces that usually run, then the cold ones.
type Buffer struct {
	// Current is the piece being written.
	Current *Piece

	first, last, cold *Piece
}

// NewBuffer returns an empty buffer.
func NewBuffer() *Buffer {
	cold := new(Piece)
	first := &Piece{next: cold}
	return &Buffer{Current: first, first: first, last: first, cold: cold}
}

func (p *Piece) insertNext() *Piece {
	p.next = &Piece{next: p.next}
	return p.next
}

// NewHot returns a piece after the other hot ones. It must end in a jump or a return.
func (b *Buffer) NewHot() *Piece {
	for b.last.next != b.cold {
		b.last = b.last.next
	}
	return b.last.insertNext()
}

// NewCold is NewHot for code that seldom runs.
func (b *Buffer) NewCold() *Piece { return b.cold.insertNext() }

// Split goes on in a new piece, and returns it.
func (b *Buffer) Split() *Piece {
	b.Current = b.Current.insertNext()
	return b.Current
}

// Aside fills another piece, and comes back.
func (b *Buffer) Aside(p *Piece, write func()) {
	current := b.Current
	b.Current = p
	write()
	b.Current = current
}

// Jump ends the current piece. A jump to the next one takes no code.
func (b *Buffer) Jump(to *Piece) { b.Current.jump = to }

func (b *Buffer) bytes(code ...byte) { b.Current.code = append(b.Current.code, code...) }

func (b *Buffer) word(w uint32) { b.bytes(byte(w), byte(w>>8), byte(w>>16), byte(w>>24)) }

// refer makes the last four bytes lead to a piece.
func (b *Buffer) refer(to *Piece) {
	b.Current.references = append(b.Current.references, reference{len(b.Current.code), to})
}

// Alignment is what the address of linked code should be a multiple of.
const Alignment = 32

// Link returns the code, which may be placed anywhere.
func (b *Buffer) Link(e Encoder) ([]byte, error) {
	var code []byte
	var references []reference
	for p := b.first; p != nil; p = p.next {
		if p.Aligned {
			code = e.appendPadding(code, -len(code)&(Alignment-1))
		}
		p.offset = len(code)
		code = append(code, p.code...)
		for _, r := range p.references {
			references = append(references, reference{p.offset + r.end, r.to})
		}
		if p.jump != nil && p.jump != p.next {
			code = e.appendJump(code)
			references = append(references, reference{len(code), p.jump})
		}
	}
	for _, r := range references {
		if !e.resolve(code[:r.end], r.to.offset-r.end) {
			return nil, errors.New("a branch does not reach")
		}
	}
	return code, nil
}
