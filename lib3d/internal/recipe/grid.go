package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/heights"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

const maxGridNodes = 25_000_000

const (
	spikeWidth = 1.3  // pixels
	fineGrid   = 8000 // triangles
)

// Grid returns the surface whose height at xs[i], ys[j] is z[j][i]. A nil xs or ys counts from 0.
func Grid(xs, ys []float64, z [][]float64) (*Recipe, error) {
	xs, ys, err := gridAxes(xs, ys, z)
	if err != nil {
		return nil, fmt.Errorf("Grid: %w", err)
	}
	form := drawing.Surface{Lattice: drawing.LatticeXY, Rulings: [2][]float64{list.Sorted(xs), list.Sorted(ys)}}
	return netOf(heights.Nodes(xs, ys, z), len(xs), form)
}

// Net returns the surface that joins nodes, given row by row, to their neighbours.
func Net(nodes []geom.Vector, columns int) (*Recipe, error) {
	return netOf(nodes, columns, drawing.Surface{Lattice: drawing.LatticeUV})
}

// netOf draws nodes, given row by row, as a surface of the given form.
func netOf(nodes []geom.Vector, columns int, form drawing.Surface) (*Recipe, error) {
	gaps := countNotFinite(nodes)
	if gaps == len(nodes) {
		return nil, errors.New("the grid has no finite height: all are missing, NaN or infinite")
	}
	net := heights.Net(nodes, columns, form.Lattice == drawing.LatticeUV)
	if n := len(net.Mesh.Triangles); gaps == 0 && form.Lattice == drawing.LatticeXY && n > fineGrid && n < drawing.SmoothBelow {
		net.Mesh.Normals = heights.SlopeNormals(nodes, columns)
	}
	d := drawHeights(net, form)
	for _, spike := range heights.Spikes(nodes, columns) {
		d.Curves = append(d.Curves, drawing.Curve{Points: spike, Width: spikeWidth, Thread: true})
	}
	if gaps > 0 {
		d.Notes = slices.Insert(d.Notes, 0, fmt.Sprintf("left holes for %d of %d heights that are missing or not finite (Scattered bridges them)", gaps, len(nodes)))
	}
	return &Recipe{Name: fmt.Sprintf("grid of %d × %d heights", columns, len(nodes)/columns), draw: ready(d)}, nil
}

func drawHeights(s heights.Surface, form drawing.Surface) *drawing.Drawing {
	d := &drawing.Drawing{Tint: drawing.ByHeight}
	form.Mesh, form.Graph = s.Mesh, form.Lattice != drawing.LatticeUV
	if len(s.Mesh.Triangles) > 0 {
		d.Surfaces = []drawing.Surface{form}
	}
	if len(s.Lone) > 0 {
		d.Dots = []drawing.Dots{{Points: s.Lone}}
		d.Notes = []string{fmt.Sprintf("drew %s with no neighbours to join as dots", phrase.Count(len(s.Lone), "point"))}
	}
	return d
}

// gridAxes checks a grid's shape and order, and fills in the axes that are nil.
func gridAxes(xs, ys []float64, z [][]float64) (_, _ []float64, err error) {
	columns, err := matrixWidth(z)
	if err != nil {
		return nil, nil, err
	}
	if xs == nil {
		xs = countTo(columns)
	}
	if ys == nil {
		ys = countTo(len(z))
	}
	if len(xs) != columns || len(ys) != len(z) {
		hint := ""
		if len(xs) == len(z) && len(ys) == columns {
			hint = ", so it seems to be transposed"
		}
		return nil, nil, fmt.Errorf("%d xs and %d ys need z to be %d × %d (rows × columns: z[j][i] is the height at xs[i], ys[j]), but it is %d × %d%s",
			len(xs), len(ys), len(ys), len(xs), len(z), columns, hint)
	}
	if err := CheckGridSize(columns, len(z)); err != nil {
		return nil, nil, err
	}
	return xs, ys, cmp.Or(checkOrder("xs", xs), checkOrder("ys", ys))
}

// CheckGridSize refuses more heights than a grid may have.
func CheckGridSize(columns, rows int) error {
	if float64(columns)*float64(rows) > maxGridNodes {
		return fmt.Errorf("%d × %d heights are more than the limit of %d million", columns, rows, maxGridNodes/1_000_000)
	}
	return nil
}

func matrixWidth(z [][]float64) (int, error) {
	for j, row := range z {
		if len(row) != len(z[0]) {
			return 0, fmt.Errorf("z[%d] has %d values, but z[0] has %d", j, len(row), len(z[0]))
		}
	}
	if len(z) == 0 || len(z[0]) == 0 {
		return 0, errors.New("z is empty")
	}
	return len(z[0]), nil
}

func countTo(n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = float64(i)
	}
	return values
}

func checkOrder(name string, values []float64) error {
	for i, v := range values {
		if !scale.Finite(v) {
			return fmt.Errorf("%s[%d] is %g, which is not finite", name, i, v)
		}
		if i > 0 && (v == values[i-1] || (v > values[i-1]) != (values[1] > values[0])) {
			return fmt.Errorf("%s must rise or fall throughout, but %[1]s[%d] = %g follows %g; Scattered takes points in any order", name, i, v, values[i-1])
		}
	}
	return nil
}
