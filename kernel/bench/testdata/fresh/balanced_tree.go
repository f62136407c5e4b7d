// A generic ordered map, kept balanced by rotations.
package main

import (
	"cmp"
	"fmt"
)

type node[K cmp.Ordered, V any] struct {
	key         K
	value       V
	height      int
	left, right *node[K, V]
}

func (n *node[K, V]) depth() int {
	if n == nil {
		return 0
	}
	return n.height
}

func (n *node[K, V]) measured() *node[K, V] {
	n.height = 1 + max(n.left.depth(), n.right.depth())
	return n
}

func (n *node[K, V]) turnLeft() *node[K, V] {
	top := n.right
	n.right = top.left
	top.left = n.measured()
	return top.measured()
}

func (n *node[K, V]) turnRight() *node[K, V] {
	top := n.left
	n.left = top.right
	top.right = n.measured()
	return top.measured()
}

func (n *node[K, V]) put(key K, value V) *node[K, V] {
	switch {
	case n == nil:
		return &node[K, V]{key: key, value: value, height: 1}
	case key < n.key:
		n.left = n.left.put(key, value)
	case key > n.key:
		n.right = n.right.put(key, value)
	default:
		n.value = value
	}
	switch lean := n.left.depth() - n.right.depth(); {
	case lean > 1:
		if key > n.left.key {
			n.left = n.left.turnLeft()
		}
		return n.turnRight()
	case lean < -1:
		if key < n.right.key {
			n.right = n.right.turnRight()
		}
		return n.turnLeft()
	}
	return n.measured()
}

func main() {
	var root *node[int, string]
	for i := range 300_000 {
		root = root.put(i*i%50_021, "seen")
	}
	fmt.Println(root.height, root.key)
}
