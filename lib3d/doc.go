// Package lib3d draws functions, data and solids in three dimensions.
//
// A constructor such as [Plot] returns a [Figure]. Each method of a figure returns a new one:
//
//	fig := lib3d.Plot("x^2 - y^2").X(-1, 1).Y(-1, 1).Contours(10).Title("A saddle")
//	err := fig.Save("saddle.png")
//
// A constructor takes a formula, and its Func twin a Go function. Style methods apply to the newest
// layer; ranges, axes and the camera apply to the whole figure. z is up and angles are in degrees.
// A figure carries its first mistake, which [Figure.Err], [Figure.Image] and [Figure.Save] report.
package lib3d
