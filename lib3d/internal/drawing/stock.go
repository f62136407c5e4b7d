package drawing

import "example.com/lib3d-kernel/lib3d/geom"

// FullDetail is the number of segments round a solid that keeps its outline within a quarter of a pixel when it fills a picture.
const FullDetail = 96

// A Form is a round solid of one size. Equal forms give the same surfaces, so that copies can share them.
type Form interface {
	// Surfaces returns the solid with so many segments round it.
	Surfaces(segments int) []Surface
}

// A Stock is a form that has been stretched and moved. It costs no mesh of its own until one is asked for.
type Stock struct {
	Form   Form
	Matrix geom.Matrix
}

// A Store keeps the surfaces of forms, for the copies that share them.
type Store map[storeKey][]Surface

type storeKey struct {
	Form
	segments int
}

// Surfaces returns those of a form, which must not be changed.
func (s Store) Surfaces(form Form, segments int) []Surface {
	key := storeKey{form, segments}
	if s[key] == nil {
		s[key] = (&Drawing{Surfaces: form.Surfaces(segments)}).Finished().Surfaces
	}
	return s[key]
}

// Built returns the surfaces of a stock where it stands.
func (s Stock) Built(store Store, segments int) []Surface {
	return (&Drawing{Surfaces: store.Surfaces(s.Form, segments)}).Transformed(s.Matrix).Surfaces
}
