package worker

import (
	"sync"
	"time"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// When a cell keeps a thousand goroutines busy, the one that listens for an interrupt waits seconds for its
// turn. Go runs the function of a timer ahead of that queue, so timers look into the pipe as well.
const (
	alarmInterval = 50 * time.Millisecond
	alarms        = 8 // one loses its place in the queue if another timer fires in the same time slice
)

// watchForInterrupt halts the Engine as soon as a request arrives that can only be an interrupt.
func (c *child) watchForInterrupt(call *call) (stop func()) {
	halter, ok := c.engine.(engine.Halter)
	if !ok {
		return func() {}
	}
	var mutex sync.Mutex // keeps a late alarm from halting the next call
	mutex.Lock()
	defer mutex.Unlock()
	timers := make([]*time.Timer, alarms)
	for i := range timers {
		timers[i] = time.AfterFunc(time.Duration(i+1)*alarmInterval, func() {
			mutex.Lock()
			defer mutex.Unlock()
			if timers == nil {
				return
			}
			prompts := call.prompts.Load()
			if prompts == call.answers.Load() && hasUnreadBytes(c.requests) && prompts == call.prompts.Load() {
				halter.Halt()
			}
			timers[i].Reset(alarms * alarmInterval)
		})
	}
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		for _, timer := range timers {
			timer.Stop()
		}
		timers = nil
	}
}
