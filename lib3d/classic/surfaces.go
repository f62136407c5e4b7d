package classic

import "math"

// Peak is a mountain in a ring of hills: 5·cos(r/1.5)·exp(−r/5), at a distance r from the origin.
func Peak(x, y float64) float64 {
	r := math.Hypot(x, y)
	return 5 * math.Cos(r/1.5) * math.Exp(-r/5)
}

// Ripple is sin(x²/16) + sin(y²/16).
func Ripple(x, y float64) float64 { return math.Sin(x*x/16) + math.Sin(y*y/16) }

// Saddle is 0.05·(x² − y²).
func Saddle(x, y float64) float64 { return 0.05 * (x*x - y*y) }
