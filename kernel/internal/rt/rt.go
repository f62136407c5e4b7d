// Package rt is the runtime of cells, which both back ends call. It has what neither may do in its own
// way: tasks and their interrupts, panics and their traces, defer and recover, goroutines, channels,
// maps, slices and interfaces.
//
// A [Task] is one run of a cell. Code polls its flag at calls and loops, and waits end with it. A
// [Panic] is a Go panic that gathers a trace by cell and line as it leaves each [Function].
//
// Operations take their operands as compiled Go would pass them, or by address, and use no reflection
// where speed matters.
package rt
