package text

import "sync"

// cacheEntries bounds each cache: the labels of many pictures, and a few megabytes.
const cacheEntries = 1024

// A cache remembers computed values, and forgets them all when it is full.
type cache[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]V
}

func (c *cache[K, V]) get(key K, compute func() V) V {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	value, ok := c.values[key]
	if !ok {
		if c.values == nil || len(c.values) >= cacheEntries {
			c.values = map[K]V{}
		}
		value = compute()
		c.values[key] = value
	}
	return value
}
