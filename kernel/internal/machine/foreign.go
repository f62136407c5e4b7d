package machine

// EnterForeign starts a call of a cell's function that runs on another engine, and returns the
// flag that it must poll. A wrapper is a call that recover must not notice.
func EnterForeign(wrapper bool) (stop *bool) {
	g := currentGoroutine()
	if g.deferring == nil { // an interrupted cell still cleans up
		g.task.Poll()
	} else if !wrapper {
		g.deferring = nil
	}
	checkStack()
	return g.task.Flag()
}
