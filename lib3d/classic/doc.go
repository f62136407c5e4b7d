// Package classic draws in 3D with nothing but 2D calls, in five ways that programmers used before
// graphics cards: Window, Eye, Cube, Cylinder and Horizon. It is written to be read.
//
// Each technique is a plain struct whose zero value is its demonstration. It shows as a picture
// when it ends a notebook cell, and its Draw method puts it on a Canvas, where you can add to it or
// write the technique yourself. The five disagree about which way the axes point, as their
// inventors did, so each says what it assumes. Angles are in degrees.
package classic
