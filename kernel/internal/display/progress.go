package display

import (
	"fmt"
	"sync"
	"time"

	"github.com/google/uuid"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

const (
	barInterval = 100 * time.Millisecond // between updates, far below Jupyter's limit on messages
	longWork    = 700 * time.Millisecond // after which lib3d's own work gets a bar
)

// A Bar is a progress bar, which appears at its first Set. It is not safe for concurrent use.
type Bar struct {
	id             string
	started, drawn time.Time
}

// Set shows how much of a task is done. Calls in quick succession are skipped, but not the last.
func (b *Bar) Set(task string, done, total int) {
	now := time.Now()
	if b.started.IsZero() {
		b.started = now
	}
	if done != total && now.Sub(b.drawn) < barInterval {
		return
	}
	b.drawn = now
	status := fmt.Sprintf("%d/%d", done, total)
	if elapsed := now.Sub(b.started); 0 < done && done < total && elapsed > time.Second {
		left := time.Duration(float64(elapsed) * float64(total-done) / float64(done))
		status += fmt.Sprintf(", about %v left", max(left.Round(time.Second), time.Second))
	}
	output := engine.Display{ID: b.id, Update: b.id != "", Data: engine.Bundle{
		"text/plain": task + " " + status,
		"text/html": fmt.Sprintf(`%s <progress value="%d" max="%d" style="width:20em;vertical-align:middle"></progress> %s`,
			Escape(task), done, total, status),
	}}
	if b.id == "" {
		b.id = uuid.NewString()
		output.ID = b.id
	}
	Send(output)
}

// A Watcher shows lib3d's progress, but only once the work has proved long. One serves one cell.
type Watcher struct {
	mu      sync.Mutex
	started map[string]time.Time
	showing string // the task that has the bar: the oldest, since the others are its steps
	bar     Bar
}

// Progress fits host.Host.Progress.
func (w *Watcher) Progress(task string, done, total int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if done >= total {
		delete(w.started, task)
		if task == w.showing {
			w.hide()
		}
		return
	}
	start, known := w.started[task]
	if !known {
		if w.started == nil {
			w.started = map[string]time.Time{}
		}
		w.started[task] = time.Now()
		return
	}
	if time.Since(start) < longWork || w.showing != "" && w.started[w.showing].Before(start) {
		return
	}
	w.showing, w.bar.started = task, start
	w.bar.Set(task, done, total)
}

// Close removes the bar of work that was interrupted or failed.
func (w *Watcher) Close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.showing != "" {
		w.hide()
	}
	clear(w.started)
}

// hide empties the bar's output, since Jupyter has no way to remove just one.
func (w *Watcher) hide() {
	w.showing = ""
	Send(engine.Display{ID: w.bar.id, Update: true, Data: engine.Bundle{}})
}
