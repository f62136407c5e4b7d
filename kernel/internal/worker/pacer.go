package worker

import (
	"sync"
	"time"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

const (
	frameDelay   = 30 * time.Millisecond // between changes to what is shown
	messageDelay = 4 * time.Millisecond  // added for each message sent, to stay far below Jupyter's 1,000 a second
)

// A pacer is a Console that keeps a loop from flooding the client. A change to what is shown goes out at once
// if it is the first for a while. Those that follow closely wait, and whatever they replace meanwhile is never sent.
type pacer struct {
	engine.Console

	mu        sync.Mutex
	allowance engine.Allowance
	timer     *time.Timer // set while changes must wait
	frame     []func()    // sends a Clear and all that came after it
	clearing  bool        // a Clear waits for the next output
	updates   map[string]engine.Display
}

// renew gives a new cell its allowance.
func (p *pacer) renew() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.allowance = engine.Allowance{}
}

func (p *pacer) Print(stream engine.Stream, text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.add(func() { p.Console.Print(stream, text) })
}

func (p *pacer) Display(display engine.Display) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if display.Update {
		p.updates[display.ID] = display
		p.sendWhenDue()
		return
	}
	for _, admitted := range p.allowance.Admit(display) {
		p.add(func() { p.Console.Display(admitted) })
	}
}

func (p *pacer) Clear(wait bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.allowance = engine.Allowance{}
	p.clearing = wait
	if !wait {
		p.frame = []func(){func() { p.Console.Clear(false) }}
	}
	p.sendWhenDue()
}

// Comm keeps its order with outputs, since widgets capture those that come between their messages.
func (p *pacer) Comm(message engine.Comm) {
	p.flush()
	p.Console.Comm(message)
}

func (p *pacer) add(output func()) {
	if p.clearing {
		p.clearing = false
		p.frame = []func(){func() { p.Console.Clear(true) }}
	}
	if p.frame == nil {
		output()
		return
	}
	p.frame = append(p.frame, output)
}

func (p *pacer) sendWhenDue() {
	if p.timer != nil {
		return
	}
	sent := p.send()
	if sent == 0 {
		return
	}
	p.timer = time.AfterFunc(frameDelay+time.Duration(sent)*messageDelay, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.timer = nil
		p.sendWhenDue()
	})
}

// flush sends all that waits.
func (p *pacer) flush() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.send()
}

func (p *pacer) send() (messages int) {
	if p.clearing {
		p.frame = append(p.frame, func() { p.Console.Clear(true) })
	}
	for _, output := range p.frame {
		output()
	}
	for _, update := range p.updates {
		p.Console.Display(update)
	}
	messages = len(p.frame) + len(p.updates)
	p.frame, p.clearing = nil, false
	clear(p.updates)
	return messages
}
