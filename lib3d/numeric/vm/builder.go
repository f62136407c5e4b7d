package vm

// A Label names a place in a function's code.
type Label int32
