package notebook

import (
	"fmt"
	"sync"

	"example.com/lib3d-kernel/kernel/internal/display"
)

// A ProgressBar shows how far a loop has come. It is safe to use from several goroutines, and
// cheap enough to call on every step.
type ProgressBar struct {
	mu          sync.Mutex
	bar         display.Bar
	label       string
	done, total int
}

// Progress shows a progress bar for a task of total steps.
//
//	bar := notebook.Progress("Solving", n)
//	for range n { step(); bar.Add(1) }
func Progress(label string, total int) *ProgressBar {
	if total < 0 {
		must(fmt.Errorf("notebook.Progress: the total is %d; it cannot be negative", total))
	}
	p := &ProgressBar{label: label, total: total}
	p.bar.Set(label, 0, total)
	return p
}

// Add counts some more steps as done.
func (p *ProgressBar) Add(steps int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.move(p.done + steps)
}

// Set says how many steps are done in all.
func (p *ProgressBar) Set(done int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.move(done)
}

func (p *ProgressBar) move(done int) {
	if done = min(max(done, 0), p.total); done != p.done {
		p.done = done
		p.bar.Set(p.label, done, p.total)
	}
}

// MIMEBundle is empty: the bar is in its place already.
func (p *ProgressBar) MIMEBundle() (map[string]any, error) { return nil, nil }
