package recipe

import (
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A body is a basic solid in formulas of its sizes, A and B.
type body struct {
	inside string
	// Each face is x, y and z, in u and v from 0 to 1, with ∂u × ∂v pointing out.
	faces [][3]string
}

// revolved returns the face that a profile in v sweeps round the z axis.
func revolved(radius, height string) [3]string {
	return [3]string{"(" + radius + ")*cos(tau*u)", "(" + radius + ")*sin(tau*u)", height}
}

var (
	sphereBody = body{"x^2 + y^2 + z^2 <= A^2", [][3]string{revolved("A*sin(pi*v)", "-A*cos(pi*v)")}}
	torusBody  = body{"(r - A)^2 + z^2 <= B^2", [][3]string{revolved("A + B*cos(tau*v)", "B*sin(tau*v)")}}
	// A torus whose tube passes the axis has a part inside itself, which is none of its boundary.
	spindleBody  = body{torusBody.inside, [][3]string{revolved("A + B*cos((2v-1)*acos(-A/B))", "B*sin((2v-1)*acos(-A/B))")}}
	coneBody     = body{"-B/2 <= z <= B/2 - r*B/A", [][3]string{revolved("A*v", "-B/2"), revolved("A*(1-v)", "B*(v-0.5)")}}
	cylinderBody = body{"x^2 + y^2 <= A^2 && -B/2 <= z <= B/2", [][3]string{revolved("A*v", "-B/2"), revolved("A", "B*(v-0.5)"), revolved("A*(1-v)", "B/2")}}
	cubeBody     = body{"-A/2 <= x <= A/2 && -A/2 <= y <= A/2 && -A/2 <= z <= A/2", [][3]string{
		{"A*(u-0.5)", "A*(v-0.5)", "A/2"}, {"A/2", "A*(u-0.5)", "A*(v-0.5)"}, {"A*(v-0.5)", "A/2", "A*(u-0.5)"},
		{"A*(v-0.5)", "A*(u-0.5)", "-A/2"}, {"-A/2", "A*(v-0.5)", "A*(u-0.5)"}, {"A*(u-0.5)", "-A/2", "A*(v-0.5)"},
	}}
)

// of gives a recipe the form of the body at some sizes.
func (b body) of(r *Recipe, sizes ...float64) *Recipe {
	r.form = func(j *job, plot *drawing.Drawing) form {
		sized := strings.NewReplacer("A", literal(sizes[0]), "B", literal(sizes[len(sizes)-1])).Replace
		var faces []chart
		for _, face := range b.faces {
			point := numeric.Combine([]string{"u", "v"}, nil, sized(face[0]), sized(face[1]), sized(face[2]))
			faces = append(faces, j.chart(point, constant(2, 1), sample.Range{Max: 1}, sample.Range{Max: 1}))
		}
		f := form{dimension: 3, faces: faces, inside: numeric.Combine(SpaceVariables, nil, sized(b.inside))}
		bounds := plot.Bounds()
		room := bounds.Size().Scale(0.08)
		f.box = geom.Box{Min: bounds.Min.Sub(room), Max: bounds.Max.Add(room)}
		if j.where != nil {
			f.dimension, f.charts, f.faces = 2, faces, nil // Where cuts it open
		}
		return f
	}
	return r
}
