package display

// A Failure is what package notebook panics with where other packages would return Err.
// To the user it is an ordinary cell error rather than a crash.
type Failure struct{ Err error }

// Error returns the message of Err.
func (f Failure) Error() string { return f.Err.Error() }

// Unwrap returns Err.
func (f Failure) Unwrap() error { return f.Err }

// ErrorName is the heading under which the notebook reports the failure.
func (f Failure) ErrorName() string {
	if named, ok := f.Err.(interface{ ErrorName() string }); ok {
		return named.ErrorName()
	}
	return "Error"
}
