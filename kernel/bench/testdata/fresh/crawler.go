// A goroutine for each page of a made-up site, with a limit on how many work at once.
package main

import (
	"fmt"
	"hash/fnv"
	"strconv"
	"sync"
)

type crawler struct {
	mutex   sync.Mutex
	seen    map[string]bool
	permits chan struct{}
	group   sync.WaitGroup
}

func links(page string) (list []string) {
	for i := range 5 {
		h := fnv.New32a()
		h.Write([]byte(page + "#" + strconv.Itoa(i)))
		list = append(list, "/page/"+strconv.Itoa(int(h.Sum32()%40_000)))
	}
	return list
}

func (c *crawler) isNew(page string) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	seen := c.seen[page]
	c.seen[page] = true
	return !seen
}

func (c *crawler) visit(page string) {
	defer c.group.Done()
	c.permits <- struct{}{}
	found := links(page)
	<-c.permits
	for _, next := range found {
		if c.isNew(next) {
			c.group.Add(1)
			go c.visit(next)
		}
	}
}

func main() {
	c := &crawler{seen: map[string]bool{}, permits: make(chan struct{}, 8)}
	c.group.Add(1)
	go c.visit("/")
	c.group.Wait()
	fmt.Println(len(c.seen))
}
