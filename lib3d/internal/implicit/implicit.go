// Package implicit meshes the surfaces that equations give, and the solids that inequalities give.
//
// Either is a shape: some functions of x, y and z, called fields, and a logic that says from their signs what is inside.
// Products, max, min and abs are taken apart first, so that most fields are smooth and sharp edges lie where two of them are zero.
//
//  1. Frame. Slabs that bounds prove empty are shaved off a vast box, which leaves one that just holds the shape.
//  2. Search. Cubes of a lattice are halved until bounds show that each is empty, or holds one nearly flat sheet of each
//     field, or one fold: a pair of close sheets, or a sheet on which the field only touches zero.
//  3. Cut. The tetrahedra of those cubes are cut along folds, and then along each field's zeros in turn. The mesh is the faces
//     between the parts inside and the parts outside, so it is watertight whatever the search has judged.
//  4. Finish. Faces get their normals. Where cubes as small as pixels are still in doubt, lone lines and points are sought.
//
// A function that has no bounds goes the same way, with bounds that are guessed from its values.
package implicit

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// Options say where and how to look for a shape.
type Options struct {
	// Box is where to look. Along Free axes it is only a start, and grows to hold what is bounded.
	Box  geom.Box
	Free [3]bool
	// Samples fixes the number of lattice planes along each axis, at two or more. If it is zero, cubes are halved as needed.
	Samples [3]int
	// Where, if not nil, is a condition on the places to keep.
	Where *numeric.Func
	// Uncut takes a change of sign at a pole or a jump for part of a surface.
	Uncut bool
}

// A Result is a meshed shape. The mesh has normals, and each face has its own vertices.
type Result struct {
	Mesh *mesh.Mesh
	// Faces numbers, for each vertex, the field or the wall of the box that it lies on.
	Faces []int
	// Lines and Points are the solutions that have no area.
	Lines  [][]geom.Vector
	Points []geom.Vector
	// Endless says that a solid goes on beyond the box along a free axis.
	Endless bool
	// Notes say what was cut or left out, a clause each.
	Notes []string

	cut       sides // of the box, at which the shape is cut off
	leaps     bool  // changes of sign that are not zeros were left out
	exhausted bool
}

// Empty reports whether nothing was found.
func (r *Result) Empty() bool { return len(r.Mesh.Triangles)+len(r.Lines)+len(r.Points) == 0 }

// Surface meshes the surface f = 0. It is watertight but where it leaves the box, or meets a place where f is undefined
// or jumps. It faces the side on which f is positive.
func Surface(ctx context.Context, f *numeric.Func, o Options) (*Result, error) {
	all := &Result{Mesh: &mesh.Mesh{}}
	var cut []string
	solidly := false
	for i, factor := range f.Factors() {
		s := surfaceOf(factor, factor.Zero.Below(mostOwn), o.Where)
		r, err := s.mesh(ctx, o)
		if err == nil && r.Empty() && bits.OnesCount64(s.border) > 1 { // the parts of |x| + |y| enclose nothing
			r, err = surfaceOf(factor, whole(factor.Zero), o.Where).mesh(ctx, o)
		}
		if err != nil {
			return nil, err
		}
		solidly = solidly || count(ctx, factor.Zero, o.Box, 256, func(value float64) bool { return value == 0 }) > 2
		all.add(r, i*(mostFields+len(r.cut)))
		cut = list.AppendNew(cut, s.cutByRanges(ctx, o, r.cut)...)
	}
	if all.Empty() && count(ctx, f, o.Box, 4096, finite) == 0 {
		return nil, cmp.Or(ctx.Err(), sample.ErrUndefined)
	}
	all.note(solidly, "the equation holds throughout a volume, which is not drawn whole (Region draws solids)")
	all.note(all.Empty() && !solidly, "no surface was found: the equation holds nowhere in the box (set X, Y and Z to look elsewhere)")
	all.note(!all.Empty() && all.leaps, "changes of sign at poles and jumps are left out (Uncut draws them)")
	all.note(cut != nil, cutNote("surface", cut))
	all.note(all.exhausted, sample.BudgetNote)
	return all, ctx.Err()
}

// Solid meshes the border of the place where a condition holds within the box. It is watertight, and faces out.
func Solid(ctx context.Context, condition *numeric.Func, o Options) (*Result, error) {
	s := solidOf(condition, o.Where)
	r, err := s.mesh(ctx, o)
	if err != nil {
		return nil, err
	}
	cut, endless := s.cutByRanges(ctx, o, r.cut), r.cut.names(o.Free)
	r.Endless = endless != nil
	r.note(r.Empty(), "no solid was found: the inequalities enclose no volume in the box (set X, Y and Z to look elsewhere)")
	r.note(cut != nil, cutNote("solid", cut))
	r.note(r.Endless, fmt.Sprintf("the solid goes on beyond the box, and is closed off there (set %s to show more)", joined(endless)))
	r.note(r.exhausted, sample.BudgetNote)
	return r, ctx.Err()
}

// SurfaceBox returns a box that just holds the zeros of f within o.Box, once that has grown. It is empty if there are none,
// and has the sides of o.Box where they go on without end. If f has two inputs, z is left as it is.
func SurfaceBox(ctx context.Context, f *numeric.Func, o Options) geom.Box {
	box := geom.EmptyBox()
	for _, factor := range f.Factors() {
		own, _ := surfaceOf(factor, factor.Zero.Below(mostOwn), o.Where).grow(ctx, o)
		box = box.Union(own)
	}
	return box
}

// SolidBox is SurfaceBox for the place where a condition holds.
func SolidBox(ctx context.Context, condition *numeric.Func, o Options) geom.Box {
	box, _ := solidOf(condition, o.Where).grow(ctx, o)
	return box
}

// mesh takes a shape through all the steps.
func (s *shape) mesh(ctx context.Context, o Options) (*Result, error) {
	if most := slices.Max(o.Samples[:]); most > 100_000 {
		return nil, fmt.Errorf("%d samples along one variable are past a surface's limit of 100,000", most)
	}
	box, bounded := s.grow(ctx, o)
	for tries := 3; ; tries-- {
		l := o.frame(box)
		if l == nil {
			return &Result{Mesh: &mesh.Mesh{}}, ctx.Err()
		}
		r, err := s.meshIn(ctx, l, o.Uncut)
		if err == nil && r.Lines != nil && len(r.Mesh.Triangles) > 0 {
			return s.sharpened(ctx, r, l, o)
		}
		if err != nil || !s.guessed() || l.fixed || tries == 0 {
			return r, err
		}
		// A frame that was guessed may have missed a thin part, which the mesh has followed to a wall.
		box = o.widened(l.box, r.cut, bounded)
		if box == l.box {
			return r, nil
		}
	}
}

// sharpened meshes a surface again in a frame of its own, if it is small beside the lone lines that the first frame had to hold.
func (s *shape) sharpened(ctx context.Context, r *Result, first *lattice, o Options) (*Result, error) {
	own := r.Mesh.Bounds()
	cells := own.Size().Div(first.unit)
	longest := max(cells.X, cells.Y, cells.Z)
	if longest > usualCells/3 {
		return r, nil
	}
	room := first.unit.Scale(longest / 2) // a picture has some of the lines too
	o.Box = first.box
	closer, err := s.meshIn(ctx, o.frame(geom.Box{Min: own.Min.Sub(room), Max: own.Max.Add(room)}.Intersect(first.box)), o.Uncut)
	if err == nil && len(closer.Mesh.Triangles) > 0 && !closer.exhausted {
		r.Mesh, r.Faces = closer.Mesh, closer.Faces
	}
	return r, err
}

func (s *shape) meshIn(ctx context.Context, l *lattice, uncut bool) (*Result, error) {
	found, err := s.search(ctx, l, uncut)
	if err != nil {
		return nil, err
	}
	c := newCutter(s.gauge(ctx, l), found, uncut)
	c.cutAll()
	r := c.finish()
	r.leaps, r.exhausted = r.leaps || found.leaps, found.exhausted
	return r, c.err()
}

// add takes in another result, whose faces are numbered on from first.
func (r *Result) add(other *Result, first int) {
	if len(r.Mesh.Triangles) == 0 {
		r.Mesh = other.Mesh
	} else if len(other.Mesh.Triangles) > 0 {
		r.Mesh = mesh.Merge(r.Mesh, other.Mesh)
	}
	for _, face := range other.Faces {
		r.Faces = append(r.Faces, first+face)
	}
	r.Lines = append(r.Lines, other.Lines...)
	r.Points = append(r.Points, other.Points...)
	r.leaps = r.leaps || other.leaps
	r.exhausted = r.exhausted || other.exhausted
}

func (r *Result) note(applies bool, note string) {
	if applies {
		r.Notes = append(r.Notes, note)
	}
}

func cutNote(what string, ranges []string) string {
	return fmt.Sprintf("the %s is cut by the range of %s (with none, the box grows to hold it)", what, joined(ranges))
}

func joined(names []string) string {
	switch len(names) {
	case 0:
		return ""
	case 1:
		return names[0]
	case 2:
		return names[0] + " and " + names[1]
	}
	return names[0] + ", " + joined(names[1:])
}

// count tries f at so many scattered points of a box, and returns how many of its values pass a test.
func count(ctx context.Context, f *numeric.Func, box geom.Box, points int, passes func(float64) bool) (n int) {
	e := f.Evaluator()
	for k := 0; k < points && ctx.Err() == nil; k++ {
		if p := box.Min.Add(scattered(k).Mul(box.Size())); passes(e.At(p.X, p.Y, p.Z)) {
			n++
		}
	}
	return n
}
