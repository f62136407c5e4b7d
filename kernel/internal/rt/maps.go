package rt

import "reflect"

// MakeMap is make(map[K]V, size).
func MakeMap(t reflect.Type) reflect.Value {
	return unary(intType, t, func(size reflect.Value) reflect.Value { return NewMap(t, int(size.Int())) })
}

// NewMap makes a map with room for some entries.
func NewMap(t reflect.Type, room int) reflect.Value {
	const slack = 2 // a table is between a half and seven eighths full
	ReserveRoom(room, slack*int(t.Key().Size()+t.Elem().Size()+1))
	return reflect.MakeMapWithSize(t, room)
}

// Lookup is m[key], with its second result.
func Lookup(t reflect.Type) reflect.Value {
	missing, present := values{reflect.Zero(t.Elem()), reflect.ValueOf(false)}, reflect.ValueOf(true)
	return function(list{t, t.Key()}, list{t.Elem(), boolType}, func(v values) values {
		if element := v[0].MapIndex(v[1]); element.IsValid() {
			return values{element, present}
		}
		return missing
	})
}

// Update is m[key] = element.
func Update(t reflect.Type) reflect.Value {
	return action(list{t, t.Key(), t.Elem()}, func(v values) { v[0].SetMapIndex(v[1], v[2]) })
}

// Delete is the built-in delete.
func Delete(t reflect.Type) reflect.Value {
	return action(list{t, t.Key()}, func(v values) { v[0].SetMapIndex(v[1], reflect.Value{}) })
}

// Clear is the built-in clear.
func Clear(t reflect.Type) reflect.Value { return action(list{t}, func(v values) { v[0].Clear() }) }

// Length is the built-in len.
func Length(t reflect.Type) reflect.Value {
	return unary(t, intType, func(v reflect.Value) reflect.Value { return reflect.ValueOf(v.Len()) })
}

// RangeMap starts a loop over a map.
func RangeMap(t reflect.Type) reflect.Value {
	return unary(t, reflect.TypeFor[*reflect.MapIter](), func(m reflect.Value) reflect.Value { return reflect.ValueOf(m.MapRange()) })
}

// NextEntry is a step of a loop over a map.
func NextEntry(t reflect.Type) reflect.Value {
	done := values{reflect.ValueOf(false), reflect.Zero(t.Key()), reflect.Zero(t.Elem())}
	return function(list{reflect.TypeFor[*reflect.MapIter]()}, list{boolType, t.Key(), t.Elem()}, func(v values) values {
		if it := (*reflect.MapIter)(v[0].UnsafePointer()); it.Next() {
			return values{reflect.ValueOf(true), it.Key(), it.Value()}
		}
		return done
	})
}
