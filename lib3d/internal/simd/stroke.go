package simd

import "math/bits"

// Lines are drawn on patches: blocks of pixels that fill a vector, row by row.
const (
	PatchWidth, PatchHeight = 4, 2
	PatchesAcross           = Side / PatchWidth
	Patches                 = Area / Lanes
)

// A Patch is the number of one. In a list of work, the third byte is a set of its lanes and the fourth the number of a stroke.
type Patch uint32

// NextStroke is the step from a patch of one stroke to the same patch of the next.
const NextStroke Patch = 1 << 24

// Number returns the patch's place in a tile.
func (p Patch) Number() int { return int(p % Patches) }

// Stroke returns the stroke's place among those that are drawn together.
func (p Patch) Stroke() int { return int(p / NextStroke % MaxStrokes) }

// Lanes returns the set of lanes.
func (p Patch) Lanes() uint8 { return uint8(p >> 16) }

// Pixel returns the column and the row of a lane.
func (p Patch) Pixel(lane int) (column, row int) {
	return int(p%PatchesAcross)*PatchWidth + int(uint(lane)%PatchWidth), int(p%Patches/PatchesAcross)*PatchHeight + int(uint(lane)/PatchWidth)
}

// A Nib is the width and the dashes of a line, in pixels.
type Nib struct {
	// Reach is the distance from the middle at which coverage ends.
	Reach float32
	// Alpha includes the width of a line thinner than a pixel, which is drawn one pixel wide and fainter.
	Alpha        float32
	Dash, Period float32
}

func unit(x float32) float32 { return atMost(atLeast(x, 0), 1) }

// cover returns the alpha of a pixel at a distance from the middle of the line, and so far along it.
func (n *Nib) cover(distance, along float32) float32 {
	alpha := mul(unit(n.Reach-distance), n.Alpha)
	if n.Period > 0 {
		phase := along + mul(n.Period-n.Dash, 0.5)
		phase -= mul(floor(phase/n.Period), n.Period)
		alpha = mul(alpha, unit(mul(n.Dash, 0.5)+0.5-abs(phase-mul(n.Period, 0.5))))
	}
	return alpha
}

// A Stroke is a straight stretch of a line, or its arrowhead, in a tile's pixels.
type Stroke struct {
	// It starts at X, Y and the nearness Z. DX and DY are its unit direction, and DZ the change over its whole length.
	X, Y, Z, DX, DY, DZ float32
	Length, PerLength   float32
	// Along is the length of the line before it.
	Along float32
	// Flare is 0 for a stretch. For a head it is half the width at the start, and the distance is from its rim, negative inside.
	Flare float32
	// Steps, if not zero, is the number to a pixel, at least 8, that distances are rounded to.
	Steps    float32
	From, To uint32 // colours
	// Hidden is for the parts behind a surface.
	Seen, Hidden Nib
}

// MaxStrokes is the number of strokes that are drawn together.
const MaxStrokes = 64

// Strokes are some parts of one line.
type Strokes struct {
	List [MaxStrokes]Stroke
	// Slack is how far behind a surface they may be and still lie on it.
	Slack float32
	// Placed tells that the inks must say where their middle is. It is needed to mix several colours.
	Placed bool
}

// An Ink is what one line has left on a patch so far: the alpha, the colour and the middle of the line, for each lane.
type Ink struct {
	Alpha, X, Y, Z [Lanes]float32
	Color          [Lanes]uint32
}

// A Dab is a stroke at one pixel.
type Dab struct {
	// X, Y and Z are the nearest point of its middle.
	X, Y, Z float32
	// Seen and Hidden are its alpha in either case.
	Seen, Hidden   float32
	share, between float32 // of the stroke's length; from the pixel to the point
}

// near returns the lanes of a patch that may be within reach.
func (s *Stroke) near(p Patch) (lanes uint32) {
	if s.Flare > 0 {
		return 1<<Lanes - 1
	}
	column, row := p.Pixel(0)
	// What is added allows for the rounding of distances.
	reach := s.Seen.Reach + 0.1
	x, y := wholeNumbers[column%Side]-s.X, wholeNumbers[row%Side]-s.Y
	// The lanes are measured from the stroke's middle.
	aside, along, half := x*s.DY-y*s.DX, x*s.DX+y*s.DY-s.Length/2, s.Length/2+reach
	for lane := range PatchWidth {
		upper := over(reach*reach, aside*aside) & over(half*half, along*along)
		lower := over(reach*reach, (aside-s.DX)*(aside-s.DX)) & over(half*half, (along+s.DY)*(along+s.DY))
		lanes |= (upper | lower<<PatchWidth) << lane
		aside, along = aside+s.DY, along+s.DX
	}
	return lanes
}

// At sets d to the stroke at a pixel.
func (s *Stroke) At(d *Dab, column, row int) {
	x, y := float32(column)-s.X, float32(row)-s.Y
	along, aside := mul(x, s.DX)+mul(y, s.DY), abs(cross(x, y, s.DX, s.DY))
	within := atMost(atLeast(along, 0), s.Length)
	d.between, d.Seen, d.Hidden = aside, 0, 0
	// The root of a square is exact, unless that is too small to hold.
	if along != within || aside < 0x1p-60 {
		d.between = sqrt(mul(aside, aside) + mul(along-within, along-within))
	}
	distance := d.between
	if s.Flare > 0 {
		side := cross(aside, s.Length-along, s.Flare, s.Length) / sqrt(mul(s.Length, s.Length)+mul(s.Flare, s.Flare))
		distance = atLeast(side, -along)
	}
	if s.Steps > 0 {
		distance = floor(mul(distance, s.Steps)+0.5) / s.Steps
	}
	if distance >= s.Seen.Reach {
		return
	}
	d.share = mul(within, s.PerLength)
	d.X, d.Y, d.Z = s.X+mul(within, s.DX), s.Y+mul(within, s.DY), s.Z+mul(d.share, s.DZ)
	d.Seen = s.Seen.cover(distance, within+s.Along)
	if s.Hidden.Alpha > 0 {
		d.Hidden = s.Hidden.cover(distance, within+s.Along)
	}
}

// Draw inks some patches, each with its own stroke, whose hidden nib must not be the wider. The sights are nil if there is
// no surface. It leaves out the doubtful lanes, and lists the patches that have any in the memory of those given.
func (all *Strokes) Draw(inks *[Patches]Ink, sights *[Patches]Sight, patches []Patch) (doubtful []Patch) {
	if useVectors && len(patches) > 0 {
		return patches[:strokeAVX2(all, inks, sights, patches)]
	}
	var d Dab
	doubtful = patches[:0]
	for _, p := range patches {
		s := &all.List[p.Stroke()]
		for lanes := s.near(p); lanes != 0; lanes &= lanes - 1 {
			lane := bits.TrailingZeros32(lanes) % Lanes
			column, row := p.Pixel(lane)
			s.At(&d, column, row)
			if d.Seen+d.Hidden == 0 {
				continue
			}
			alpha := d.Seen
			if sights != nil {
				v := &sights[p.Number()]
				gap, tilt := v.Z[lane]-d.Z, mul(d.X-float32(column), v.DX[lane])+mul(d.Y-float32(row), v.DY[lane])
				// On the way to the line's middle, a curved surface may fall away twice as fast as its plane does.
				if gap > all.Slack && gap+tilt > mul(d.between, v.Slope[lane])+v.Slack[lane] {
					alpha = d.Hidden
					if v.Slack[lane] < 0 {
						p |= 1 << (16 + lane)
						continue
					}
				}
			}
			if k := &inks[p.Number()]; all.Placed {
				k.Add(lane, s, &d, alpha)
			} else {
				k.Alpha[lane], k.Color[lane] = atLeast(alpha, k.Alpha[lane]), s.From
			}
		}
		if p.Lanes() != 0 {
			doubtful = append(doubtful, p)
		}
	}
	return doubtful
}

// Add merges a dab with what the same line has already left, so that its joints are no darker than the rest.
// Of two colours, the nearer lies on the farther.
func (k *Ink) Add(lane int, s *Stroke, d *Dab, alpha float32) {
	if alpha <= 0 {
		return
	}
	color, old := s.From, k.Alpha[lane]
	if color != s.To {
		color = Mix(color, s.To, WeightOf(d.share))
	}
	if old == 0 {
		k.Alpha[lane], k.X[lane], k.Y[lane], k.Z[lane], k.Color[lane] = alpha, d.X, d.Y, d.Z, color
		return
	}
	wins := d.Z >= k.Z[lane]
	if color == k.Color[lane] && alpha != old {
		wins = alpha > old
	}
	k.Alpha[lane] = atLeast(alpha, old)
	if wins {
		k.X[lane], k.Y[lane], k.Z[lane] = d.X, d.Y, d.Z
	}
	if color == k.Color[lane] {
		return
	}
	if wins {
		k.Color[lane] = Mix(k.Color[lane], color, WeightOf(alpha/k.Alpha[lane]))
	} else {
		k.Color[lane] = Mix(color, k.Color[lane], WeightOf(old/k.Alpha[lane]))
	}
}
