package lib3d

import (
	"fmt"
	"path/filepath"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/input"
	"example.com/lib3d-kernel/lib3d/internal/meshfile"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// ReadMesh draws an STL, OBJ, PLY or GLB file, text or binary, with its own colours if it has any.
// A file with no faces is a cloud of points. A GLB stands as viewers show it. In the others
// z is up: RotateX(90) stands up a model that was made with y up.
func ReadMesh(path string) *Figure {
	data, err := input.ReadFile(path)
	var model *meshfile.Model
	if err == nil {
		model, err = meshfile.Read(host.Context(), data, filepath.Ext(path))
	}
	if err != nil {
		return failed(fmt.Errorf("ReadMesh(%q): %w", path, err))
	}
	return newFigure(recipe.Mesh(filepath.Base(path)+", a mesh", &model.Mesh, model.Notes))
}

// Mesh returns a copy of the surfaces that f shows, in data units and with their colours: what Save writes
// to a mesh file. If f shows no surface, it returns f's points.
func (f *Figure) Mesh() (*mesh.Mesh, error) {
	m, err := f.surfacesShown()
	if err != nil {
		return nil, err
	}
	return m.Clone(), nil
}
