package lib3d

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/host"
)

func init() {
	host.Sign = func(made, origin any) {
		if signed, ok := made.(interface{ sign(origin any) }); ok {
			signed.sign(origin)
		}
	}
}

// sign writes only to a figure that is new, since an older one has been signed.
func (f *Figure) sign(origin any) {
	blame(&f.err, origin)
	if len(f.layers) == 0 || f.layers[f.newest.layer].Part(f.newest.part).Origin != nil {
		return
	}
	f.layers = slices.Clone(f.layers)
	f.layers[f.newest.layer] = f.layers[f.newest.layer].Copy()
	f.layers[f.newest.layer].Sign(f.newest.part, origin)
}

func (t *Table) sign(origin any)     { blame(&t.err, origin) }
func (a *Animation) sign(origin any) { blame(&a.err, origin) }

func blame(err *error, origin any) {
	if blamed := host.Blame(*err, origin); blamed != *err {
		*err = blamed
	}
}
