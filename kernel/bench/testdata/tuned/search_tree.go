// A generic binary search tree, walked by an iterator.
package main

import (
	"cmp"
	"fmt"
	"iter"
)

type Tree[K cmp.Ordered] struct {
	key         K
	left, right *Tree[K]
}

func (t *Tree[K]) Insert(key K) *Tree[K] {
	switch {
	case t == nil:
		return &Tree[K]{key: key}
	case key < t.key:
		t.left = t.left.Insert(key)
	case key > t.key:
		t.right = t.right.Insert(key)
	}
	return t
}

func (t *Tree[K]) walk(yield func(K) bool) bool {
	return t == nil || t.left.walk(yield) && yield(t.key) && t.right.walk(yield)
}

func (t *Tree[K]) All() iter.Seq[K] { return func(yield func(K) bool) { t.walk(yield) } }

func main() {
	var tree *Tree[int]
	for i, seed := 0, 1; i < 150_000; i++ {
		seed = seed * 48271 % 2147483647
		tree = tree.Insert(seed % 1_000_000)
	}
	digest := 0
	for key := range tree.All() {
		digest = (digest*31 + key) % 1_000_003
	}
	fmt.Println(digest)
}
