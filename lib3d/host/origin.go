package host

// Sign tells a figure, table or animation which call has just made it. Whatever that call added then
// blames its mistakes on origin, however late they come to light. Package lib3d sets it.
var Sign = func(made, origin any) {}

// A Mistake is an error with the origin of what caused it.
type Mistake struct {
	Err    error
	Origin any
}

func (m *Mistake) Error() string { return m.Err.Error() }

// Unwrap returns Err.
func (m *Mistake) Unwrap() error { return m.Err }

// Blame gives err an origin, unless it has one. Either may be nil.
func Blame(err error, origin any) error {
	if _, blamed := err.(*Mistake); blamed || err == nil || origin == nil {
		return err
	}
	return &Mistake{err, origin}
}
