// A bytecode interpreter with a generic stack.
package main

import "fmt"

type Stack[T any] struct{ items []T }

func (s *Stack[T]) Push(v T) { s.items = append(s.items, v) }
func (s *Stack[T]) Pop() T {
	top := s.items[len(s.items)-1]
	s.items = s.items[:len(s.items)-1]
	return top
}

const (
	push = iota
	load
	store
	add
	xor
	jumpIf
)

type instruction struct {
	op      uint8
	operand int32
}

func run(code []instruction, memory []int32) {
	var s Stack[int32]
	for at := 0; at < len(code); at++ {
		switch in := code[at]; in.op {
		case push:
			s.Push(in.operand)
		case load:
			s.Push(memory[in.operand])
		case store:
			memory[in.operand] = s.Pop()
		case add:
			s.Push(s.Pop() + s.Pop())
		case xor:
			s.Push(s.Pop() ^ s.Pop())
		case jumpIf:
			if s.Pop() != 0 {
				at = int(in.operand) - 1
			}
		}
	}
}

func main() {
	memory := []int32{1_500_000, 0}
	run([]instruction{
		{load, 1}, {push, 7}, {add, 0}, {load, 0}, {xor, 0}, {store, 1},
		{load, 0}, {push, -1}, {add, 0}, {store, 0}, {load, 0}, {jumpIf, 0},
	}, memory)
	fmt.Println(memory[1])
}
