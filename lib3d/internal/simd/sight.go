package simd

import "math"

// A Sight is the opaque surfaces of a patch, as planes: the nearness, how it changes across, down and
// at most, and how far behind them a line may be at their tilt.
type Sight struct{ Z, DX, DY, Slope, Slack [Lanes]float32 }

// Doubt is for a lane that no one plane describes. A stroke that is behind the given front there is doubtful.
func (v *Sight) Doubt(lane int, front float32) {
	v.Z[lane], v.DX[lane], v.DY[lane], v.Slope[lane], v.Slack[lane] = front, 0, 0, 0, -math.MaxFloat32
}

// MaxGrazing bounds how much the slack grows on a surface seen edge on.
const MaxGrazing = 8

// A Tilt is how a triangle's nearness changes from pixel to pixel, and how much that adds to the slack.
type Tilt struct{ DX, DY, Slope, Grazing float32 }

// TiltOf returns the tilt of a triangle.
func TiltOf(a, b, c *Vertex) Tilt {
	ux, uy, uz := float32(b.X-a.X), float32(b.Y-a.Y), b.Z-a.Z
	vx, vy, vz := float32(c.X-a.X), float32(c.Y-a.Y), c.Z-a.Z
	perArea := (1 << SubpixelBits) / cross(ux, uy, vx, vy)
	dx, dy := mul(cross(uz, uy, vz, vy), perArea), mul(cross(ux, uz, vx, vz), perArea)
	square := mul(dx, dx) + mul(dy, dy)
	return Tilt{dx, dy, sqrt(square), atMost(sqrt(square+1), MaxGrazing)}
}

// Look fills in the sights of some patches, in the lanes whose keys are the mesh's or are nothing.
func (m *Mesh) Look(sights *[Patches]Sight, keys *[Area]Key, patches []Patch, slack float32) {
	if useVectors && len(patches) > 0 {
		lookAVX2(m, sights, keys, patches, slack)
		return
	}
	var tilt Tilt
	last := ^uint32(0)
	for _, p := range patches {
		v := &sights[p.Number()]
		for lane := range Lanes {
			column, row := p.Pixel(lane)
			k := keys[row*Side+column]
			if k == 0 {
				v.Z[lane] = -math.MaxFloat32
			} else if k.ID()-m.FirstID < uint32(len(m.Triangles)) {
				if k.ID() != last {
					tilt, last = TiltOf(m.corners(k.ID())), k.ID()
				}
				v.Z[lane], v.DX[lane], v.DY[lane], v.Slope[lane], v.Slack[lane] = k.Nearness(), tilt.DX, tilt.DY, tilt.Slope, mul(slack, tilt.Grazing)
			}
		}
	}
}
