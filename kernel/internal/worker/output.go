package worker

import (
	"bytes"
	"fmt"
	"io"
	"sync"
	"time"
	"unicode/utf8"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

const (
	maxOutputBytes = 10_000_000 // of text, for each cell
	batchDelay     = 50 * time.Millisecond
)

var streams = [2]engine.Stream{engine.Stdout, engine.Stderr}

// An output batches printed text, since Jupyter's server drops messages that come too fast.
type output struct {
	console engine.Console

	mu      sync.Mutex
	pending [len(streams)][]byte
	timer   *time.Timer // set while a flush is due
	total   int         // bytes since the cell began
}

// renew gives a new cell its allowance.
func (o *output) renew() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.total = 0
}

func (o *output) write(stream int, text []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	room := maxOutputBytes - o.total
	if room < 0 || len(text) == 0 {
		return
	}
	o.total += len(text)
	o.pending[stream] = append(o.pending[stream], text[:min(len(text), room)]...)
	if len(text) > room {
		o.pending[stream] = o.pending[stream][:wholeRunes(o.pending[stream])]
		o.pending[0] = fmt.Appendf(o.pending[0], "\n[Output cut at the limit of %d MB a cell. The rest is not shown.]\n", maxOutputBytes/1_000_000)
	}
	if o.timer == nil {
		o.timer = time.AfterFunc(batchDelay, func() { o.flush(false) })
	}
}

// flush sends the pending text. Unless told to send all, it keeps a character that has only partly arrived.
func (o *output) flush(all bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.timer != nil {
		o.timer.Stop()
		o.timer = nil
	}
	for i, text := range o.pending {
		n := len(text)
		if !all {
			n = wholeRunes(text)
		}
		if n > 0 {
			o.console.Print(streams[i], string(text[:n]))
			o.pending[i] = append([]byte(nil), text[n:]...)
		}
	}
}

// wholeRunes returns the length of text without an unfinished last character.
func wholeRunes(text []byte) int {
	for start := len(text) - 1; start >= max(0, len(text)-utf8.UTFMax); start-- {
		if utf8.RuneStart(text[start]) && !utf8.FullRune(text[start:]) {
			return start
		}
	}
	return len(text)
}

// splitAtMarkers reads r to its end. It calls text with what lies between markers, and mark at each.
func splitAtMarkers(r io.Reader, marker []byte, text func([]byte), mark func()) {
	buffer, held := make([]byte, 64<<10), 0
	for {
		n, err := r.Read(buffer[held:])
		rest := buffer[:held+n]
		for {
			before, after, found := bytes.Cut(rest, marker)
			if !found {
				break
			}
			text(before)
			mark()
			rest = after
		}
		if err != nil {
			text(rest)
			return
		}
		held = min(len(rest), len(marker)-1)
		for !bytes.HasSuffix(rest, marker[:held]) {
			held--
		}
		text(rest[:len(rest)-held])
		copy(buffer, marker[:held])
	}
}
