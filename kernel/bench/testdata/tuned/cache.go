// A generic cache that forgets what was least recently used.
package main

import (
	"container/list"
	"fmt"
	"strconv"
	"sync"
)

type entry[K comparable, V any] struct {
	key   K
	value V
}

type Cache[K comparable, V any] struct {
	mu    sync.Mutex
	order list.List
	index map[K]*list.Element
}

func (c *Cache[K, V]) Get(key K, load func(K) V) V {
	c.mu.Lock()
	defer c.mu.Unlock()
	if found, ok := c.index[key]; ok {
		c.order.MoveToFront(found)
		return found.Value.(entry[K, V]).value
	}
	if c.order.Len() == 500 {
		delete(c.index, c.order.Remove(c.order.Back()).(entry[K, V]).key)
	}
	value := load(key)
	c.index[key] = c.order.PushFront(entry[K, V]{key, value})
	return value
}

func main() {
	cache, misses := &Cache[int, string]{index: map[int]*list.Element{}}, 0
	for i, seed := 0, 1; i < 600_000; i++ {
		seed = seed * 48271 % 2147483647
		cache.Get(seed%(1+seed%1500), func(key int) string { misses++; return strconv.Itoa(key) })
	}
	fmt.Println(misses)
}
