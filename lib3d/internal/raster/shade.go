package raster

// Shading runs in batches, one simple step at a time over a whole batch. The steps have no
// branches to speak of, so the processor overlaps their divisions and their waits for memory.
const batchSize = 128

// A request asks for the colour of a triangle at a subpixel.
type request struct {
	id   uint32
	x, y int32
}

// A fragment is a request on its way to a colour.
type fragment struct {
	a, b, c int32 // the vertices
	weights weights
	// side is positive if the triangle is anticlockwise on the picture, and so shows its outside.
	side   float32
	color  blend // not premultiplied
	normal normal
}

func (t *tile) request(k key, x, y int32) { t.requests = append(t.requests, request{k.id(), x, y}) }

// shadeRequests answers the requests that have no shade yet.
func (t *tile) shadeRequests() {
	for len(t.shades) < len(t.requests) {
		requests := t.requests[len(t.shades):min(len(t.requests), len(t.shades)+batchSize)]
		s := t.surfaceAt(requests[0].id)
		fragments := s.locate(t.fragments[:], requests)
		s.shade(fragments, requests, take(&t.shades, len(fragments)))
	}
}

func (t *tile) surfaceAt(id uint32) *surface {
	if t.lastSurface == nil || !t.lastSurface.holds(id) {
		t.lastSurface = t.surfaceOf(id)
	}
	return t.lastSurface
}

// weights are the shares of a triangle's corners in a point of it.
type weights struct{ a, b, c float32 }

// weigh returns weights on the picture, not yet divided by their sum.
func weigh(a, b, c *vertex, x, y int32) weights {
	ax, ay, bx, by, cx, cy := int64(a.x-x), int64(a.y-y), int64(b.x-x), int64(b.y-y), int64(c.x-x), int64(c.y-y)
	return weights{float32(by*cx - bx*cy), float32(cy*ax - cx*ay), float32(ay*bx - ax*by)}
}

// inPerspective converts weights on the picture to weights in space, where nearer corners count for more.
func (w weights) inPerspective(a, b, c *vertex, convergence float32) weights {
	return weights{w.a * (1 + a.z*convergence), w.b * (1 + b.z*convergence), w.c * (1 + c.z*convergence)}
}

func (w weights) sum() float32 { return w.a + w.b + w.c }

func (w weights) scale(k float32) weights { return weights{w.a * k, w.b * k, w.c * k} }

func (w weights) of(a, b, c float32) float32 { return w.a*a + w.b*b + w.c*c }

// locate starts a fragment for each request, up to the first that is for another surface.
func (s *surface) locate(fragments []fragment, requests []request) []fragment {
	fragments = fragments[:len(requests)]
	for i := range requests {
		n := requests[i].id - s.firstID
		if uint(n) >= uint(len(s.Triangles)) {
			fragments = fragments[:i]
			break
		}
		t := &s.Triangles[n]
		fragments[i].a, fragments[i].b, fragments[i].c = t[0], t[1], t[2]
	}
	vertices, convergence := s.vertices, float32(s.projection.Convergence)
	requests = requests[:len(fragments)]
	for i := range fragments {
		f := &fragments[i]
		a, b, c := &vertices[f.a], &vertices[f.b], &vertices[f.c]
		w := weigh(a, b, c, requests[i].x, requests[i].y).inPerspective(a, b, c, convergence)
		f.side = w.sum()
		f.weights = w.scale(1 / f.side)
	}
	return fragments
}

func (s *surface) shade(fragments []fragment, requests []request, colors []uint32) {
	switch s.pigment {
	case flatPigment:
		color := unpack(s.color)
		for i := range fragments {
			fragments[i].color = color
		}
	case rampPigment:
		s.rampColors(fragments)
	case vertexPigment:
		s.vertexColors(fragments)
	case texturePigment:
		s.textureColors(fragments, requests)
	}
	if s.lighting == nil {
		for i := range fragments {
			colors[i] = fragments[i].color.packed()
		}
		return
	}
	if s.normals == nil || !s.smoothNormals(fragments) {
		s.mendNormals(fragments, requests)
	}
	s.lighting.apply(fragments, s.shine, colors)
}

func (s *surface) vertexColors(fragments []fragment) {
	for i := range fragments {
		f := &fragments[i]
		f.color = blend{}.plus(unpack(pack(s.Colors[f.a])), f.weights.a).
			plus(unpack(pack(s.Colors[f.b])), f.weights.b).
			plus(unpack(pack(s.Colors[f.c])), f.weights.c)
	}
}

// horizon is how far a normal may point away from the eye. Smooth normals tip a little
// past the horizon at a silhouette, and turning those round would speckle it.
const horizon = -0.3

// smoothNormals interpolates the normal of the side that is seen, and reports whether all are beyond doubt.
// Normals that cancel, as on the seam of a one-sided surface, leave zero.
func (s *surface) smoothNormals(fragments []fragment) (sound bool) {
	normals := s.normals
	sound = true
	for i := range fragments {
		f := &fragments[i]
		a, b, c, w := &normals[f.a], &normals[f.b], &normals[f.c], f.weights
		n := normal{w.of(a.x, b.x, c.x), w.of(a.y, b.y, c.y), w.of(a.z, b.z, c.z)}
		square := n.dot(n)
		k := 1 / sqrt(square)
		if f.side < 0 {
			k = -k
		}
		if f.normal = n.scale(k); square < 0.25 {
			f.normal, sound = normal{}, false
		} else if f.normal.z < horizon {
			sound = false
		}
	}
	return sound
}

// mendNormals gives a fragment with no normal that of its facet, and turns round one that disagrees with its triangle's winding.
func (s *surface) mendNormals(fragments []fragment, requests []request) {
	p := &s.projection
	for i := range fragments {
		f := &fragments[i]
		if s.normals == nil || f.normal == (normal{}) {
			a := s.Positions[f.a]
			if f.normal = s.cameraNormal(s.Positions[f.b].Sub(a).Cross(s.Positions[f.c].Sub(a))); f.side < 0 {
				f.normal = f.normal.scale(-1)
			}
		} else if f.normal.z < horizon {
			x, y := float64(requests[i].x)/subpixels, float64(requests[i].y)/subpixels
			toEye := normal{float32((p.Center.X - x) * p.Convergence), float32((y - p.Center.Y) * p.Convergence), 1}
			if f.normal.dot(toEye) < horizon*sqrt(toEye.dot(toEye)) {
				f.normal = f.normal.scale(-1)
			}
		}
	}
}
