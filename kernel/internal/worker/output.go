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

	// A browser lays out all of a cell's text anew for each batch, so a flood would freeze it for minutes,
	// Stop button and all. Past burstBytes, text trickles out. While it pauses, each batch doubles what is shown.
	burstBytes   = 100_000
	trickleBytes = 16_000
	trickleDelay = time.Second
	tailBytes    = 1000 // of a flood that an interrupt ends
)

var streams = [2]engine.Stream{engine.Stdout, engine.Stderr}

// An output batches printed text, since Jupyter's server drops messages that come too fast.
type output struct {
	console engine.Console

	mu          sync.Mutex
	pending     [len(streams)][]byte
	timer       *time.Timer // set while a batch is due
	total, sent int         // bytes since the cell began
	written     time.Time
	interrupted bool
}

// renew gives a new cell its allowance.
func (o *output) renew() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.total, o.sent, o.interrupted = 0, 0, false
}

// interrupt says that the user wants no more of a flood.
func (o *output) interrupt() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.interrupted = true
}

func (o *output) write(stream int, text []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.total > maxOutputBytes || len(text) == 0 {
		return
	}
	o.total += len(text)
	o.written = time.Now()
	o.pending[stream] = append(o.pending[stream], text...)
	if o.total > maxOutputBytes {
		o.send(o.room(), false)
		o.pending = [len(streams)][]byte{}
		o.console.Print(engine.Stdout, fmt.Sprintf("\n[Output cut: the cell printed more than its limit of %d MB. The rest is not shown.]\n", maxOutputBytes/1_000_000))
	}
	o.schedule()
}

// room is how much of each stream the next batch can take.
func (o *output) room() int { return max(burstBytes-o.sent, trickleBytes) }

func (o *output) schedule() {
	if o.timer != nil {
		return
	}
	delay := batchDelay
	if o.sent >= burstBytes {
		delay = trickleDelay
	}
	o.timer = time.AfterFunc(delay, o.sendBatch)
}

func (o *output) sendBatch() {
	o.mu.Lock()
	defer o.mu.Unlock()
	room := o.room()
	if time.Since(o.written) >= trickleDelay && !o.interrupted {
		room = max(room, o.sent) // not all at once: on a busy machine, a flood may only have stalled
	}
	o.send(room, false)
	if len(o.pending[0]) >= utf8.UTFMax || len(o.pending[1]) >= utf8.UTFMax {
		o.schedule()
	}
}

// flush sends the pending text. Unless told to send all, it keeps a character that has only partly arrived.
func (o *output) flush(all bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for i, text := range o.pending {
		if o.interrupted && len(text) > burstBytes {
			tail := bytes.ToValidUTF8(text[len(text)-tailBytes:], nil)
			o.pending[i] = fmt.Appendf(nil, "\n[Output cut at the interrupt: %d bytes are not shown. The text ended with:]\n%s", len(text)-len(tail), tail)
		}
	}
	o.send(maxOutputBytes, all)
}

// send sends up to room bytes of each stream.
func (o *output) send(room int, all bool) {
	if o.timer != nil {
		o.timer.Stop()
		o.timer = nil
	}
	for i, text := range o.pending {
		n := min(len(text), room)
		if !all {
			n = wholeRunes(text[:n])
		}
		if n > 0 {
			o.console.Print(streams[i], string(text[:n]))
			o.sent += n
			o.pending[i] = bytes.Clone(text[n:])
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
