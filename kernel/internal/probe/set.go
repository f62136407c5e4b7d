package probe

import (
	"slices"
	"sync"
	"unsafe"
	"weak"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A Set has a notebook's routines, for as long as their code lives. Its zero value is ready.
type Set struct {
	// Mutex is held while slots are written.
	sync.Mutex
	routines []weak.Pointer[Routine]
}

// Add takes a routine that is complete.
func (s *Set) Add(routine *Routine) {
	s.Lock()
	defer s.Unlock()
	s.routines = append(s.routines, weak.Make(routine))
}

// A Plan says what a debugger wants of one routine.
type Plan struct {
	// Lines are armed, or else every line if Everywhere is set.
	Lines      []int
	Everywhere bool
	// Interpret sends new calls to yaegi.
	Interpret bool
}

// Arm puts each routine's plan into effect, also in calls that are under way.
func (s *Set) Arm(alarm func(*Statement), planOf func(*Routine) Plan) {
	s.Lock()
	defer s.Unlock()
	s.routines = slices.DeleteFunc(s.routines, func(pointer weak.Pointer[Routine]) bool {
		routine := pointer.Value()
		if routine != nil {
			routine.follow(planOf(routine), abi.FuncPointer(alarm))
		}
		return routine == nil
	})
}

// follow writes what running code reads without a lock. That sees either the old word or the new.
//
//go:norace
func (r *Routine) follow(plan Plan, alarm unsafe.Pointer) {
	for _, statement := range r.Stops {
		statement.IsArmed = plan.Everywhere || slices.Contains(plan.Lines, statement.Line)
		if statement.IsArmed {
			statement.Alarm = alarm
		} else {
			statement.Alarm = nil
		}
	}
	for _, twin := range r.Twins {
		unwanted, wanted := twin.Interpreted, twin.Fast
		if plan.Interpret {
			unwanted, wanted = wanted, unwanted
		}
		if twin.Slot.Target == unwanted { // or else the function has been redefined
			twin.Slot.Target = wanted
		}
	}
}
