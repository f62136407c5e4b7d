// Package list has the operations on slices that package slices lacks.
package list

import "slices"

// Map returns what f makes of each element.
func Map[From, To any](in []From, f func(From) To) []To {
	out := make([]To, len(in))
	for i, element := range in {
		out[i] = f(element)
	}
	return out
}

// AppendNew appends the elements that the list lacks.
func AppendNew[T comparable](list []T, elements ...T) []T {
	for _, element := range elements {
		if !slices.Contains(list, element) {
			list = append(list, element)
		}
	}
	return list
}

// Sorted returns a sorted copy.
func Sorted(values []float64) []float64 { return slices.Sorted(slices.Values(values)) }

// Zip joins the elements of a and b in pairs, and keeps the rest of the longer.
func Zip[T any](a, b []T, join func(T, T) T) []T {
	out := slices.Clone(a)
	for i, element := range b {
		if i < len(out) {
			out[i] = join(out[i], element)
		} else {
			out = append(out, element)
		}
	}
	return out
}
