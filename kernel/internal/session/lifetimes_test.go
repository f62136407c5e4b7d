package session

import (
	"fmt"
	"strings"
	"testing"
)

// Each cell gives true in compiled Go, where only what is still to be used keeps memory alive.
func TestDeadVariablesKeepNothingAlive(t *testing.T) {
	const prelude = `
type node struct { next *node; load [64]int }
func length(n *node) (count int) { for ; n != nil; n = n.next { count++ }; if count < 0 { return length(n) }; return count }
func collect(depth int) { if depth > 0 { collect(depth - 1) } else { runtime.GC() } }
func soon(gone func() bool) bool { for range 200 { if runtime.GC(); gone() { return true }; time.Sleep(time.Millisecond) }; return false }`
	for name, body := range map[string]string{
		"in the same call":  "n := new(node); w := weak.Make(n); length(n); runtime.GC(); return w.Value() == nil",
		"in a caller":       "n := new(node); w := weak.Make(n); length(n); collect(50); return w.Value() == nil",
		"only the length":   "s := make([]node, rand.IntN(1)+5); w := weak.Make(&s[0]); runtime.GC(); return w.Value() == nil && len(s) == 5",
		"still in use":      "n := new(node); w := weak.Make(n); collect(50); return w.Value() == n && length(n) == 1",
		"kept for a defer":  "n := new(node); w := weak.Make(n); ok := false; func(n *node) { defer func() { recover(); ok = w.Value() == n }(); collect(3); panic(1) }(n); return ok",
		"of a go statement": "n, done := new(node), make(chan int); w := weak.Make(n); defer close(done); go func(n *node) { length(n); <-done }(n); return soon(func() bool { return w.Value() == nil })",
		"while another collects": `head := new(node); w := weak.Make(head); length(head)
			var cycles atomic.Int32
			go func() { for cycles.Add(1) < 50 && w.Value() != nil { runtime.GC() }; cycles.Store(50) }()
			for n := head; cycles.Load() < 50; { n.next = new(node); n = n.next }
			return w.Value() == nil`,
	} {
		t.Run(name, func(t *testing.T) {
			for _, tier := range tiers[:2] {
				if tier.translator != nil && strings.Contains(body, "<-") { // hot code does not sweep before a wait
					continue
				}
				s := tier.newTester(t)
				s.mustRun(prelude)
				if got := s.mustRun("func() bool {\n" + body + "\n}()"); got != "true" {
					t.Errorf("on %s: got %s", tier.name, got)
				}
			}
		})
	}
}

func TestLocalVariablesAreNotAllocatedAtEachCall(t *testing.T) {
	const functions = `
type pair struct { name string; n int }
func (p *pair) bump() { p.n++ }
func addressed(depth int) int { p := pair{"p", depth}; p.bump(); if depth > 0 { p.n += addressed(depth - 1) }; return p.n }
func literal(depth int) (sum int) { for _, k := range []int{1, 2, depth} { if depth > 0 { sum += literal(depth - 1) }; sum += k }; return sum }
func boxed(counts [50]int, depth int) int { counts[depth]++; if depth == 0 { return counts[1] }; return boxed(counts, depth-1) + counts[depth-1] }
func deferring(n int) (sum int) { defer func() { sum += n }(); return n }
func allocations() uint64 { var stats runtime.MemStats; runtime.ReadMemStats(&stats); return stats.Mallocs }
`
	for call, want := range map[string]int{"addressed(2)": 6, "literal(1)": 13, "boxed([50]int{}, 2)": 1, "deferring(4)": 8} {
		for _, tier := range tiers[:2] {
			s := tier.newTester(t)
			s.mustRun(functions + "func work() (sum int) { for range 5000 { sum += " + call + " }; return sum }\nwork()")
			got := s.mustRun("before := allocations()\nfmt.Print(work()/5000, allocations()-before < 2500)")
			if got != fmt.Sprint(want, true) {
				t.Errorf("%s on %s: got %s, want %d and few allocations", call, tier.name, got, want)
			}
		}
	}
}
