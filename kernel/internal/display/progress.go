package display

import (
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/google/uuid"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

const (
	barInterval = 100 * time.Millisecond // between updates, far below Jupyter's limit on messages
	longWork    = 700 * time.Millisecond // after which lib3d's own work gets a bar
)

// A Bar is a progress bar, which appears at its first Set.
type Bar struct {
	mu             sync.Mutex
	id             string
	task           string
	done, total    int
	started, drawn time.Time
	late           *time.Timer // set while a change waits to be drawn
}

// waiting holds each *Bar that has a change to draw.
var waiting sync.Map

// Set shows how much of a task is done. Calls in quick succession are drawn as one.
func (b *Bar) Set(task string, done, total int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.task, b.done, b.total = task, done, total
	if b.late != nil && done != total {
		return
	}
	wait := barInterval - time.Since(b.drawn)
	if underMyST() {
		wait = math.MaxInt64 // it keeps the bar as first drawn, so that waits for the end of the work or of the cell
	}
	if wait > 0 && done != total {
		b.late = time.AfterFunc(wait, b.flush)
		waiting.Store(b, nil)
		return
	}
	b.draw()
}

func (b *Bar) flush() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.late != nil {
		b.draw()
	}
}

func (b *Bar) draw() {
	if b.drawn = time.Now(); b.started.IsZero() {
		b.started = b.drawn
	}
	status := fmt.Sprintf("%d/%d", b.done, b.total)
	if elapsed := b.drawn.Sub(b.started); 0 < b.done && b.done < b.total && elapsed > time.Second {
		left := time.Duration(float64(elapsed) * float64(b.total-b.done) / float64(b.done))
		status += fmt.Sprintf(", about %v left", max(left.Round(time.Second), time.Second))
	}
	b.send(engine.Bundle{
		"text/plain": b.task + " " + status,
		"text/html": fmt.Sprintf(`%s <progress value="%d" max="%d" style="width:20em;vertical-align:middle"></progress> %s`,
			Escape(b.task), b.done, b.total, status),
	})
}

func (b *Bar) send(data engine.Bundle) {
	if b.late != nil {
		b.late.Stop()
		b.late = nil
		waiting.Delete(b)
	}
	update := b.id != ""
	if !update {
		b.id = uuid.NewString()
	}
	Send(engine.Display{ID: b.id, Update: update, Data: data})
}

// hide empties the bar's output, since Jupyter has no way to remove just one.
func (b *Bar) hide() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.send(engine.Bundle{})
}

// timeFrom sets the start from which the time left is estimated.
func (b *Bar) timeFrom(start time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.started = start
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
	if !Watched() || scripted() {
		return // an output cannot be taken back, and a document would keep it
	}
	w.showing = task
	w.bar.timeFrom(start)
	w.bar.Set(task, done, total)
}

// Close removes the bar of work that was interrupted or failed, and brings the cell's own bars up to date.
func (w *Watcher) Close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.showing != "" {
		w.hide()
	}
	clear(w.started)
	for bar := range waiting.Range {
		bar.(*Bar).flush()
	}
}

func (w *Watcher) hide() {
	w.showing = ""
	w.bar.hide()
}
