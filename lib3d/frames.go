package lib3d

import (
	"context"
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/movie"
)

// Frames returns an animation of pictures of one size: figures, images, the classic techniques, anything with an
// Image method, or slices of these. If all are figures they share their axes and colours, as in Animate.
// Images are not copied, so do not draw on them afterwards.
func Frames(pictures ...any) *Animation {
	pictures = flattened(pictures)
	var figures []*Figure
	for i, picture := range pictures {
		if f, ok := picture.(*Figure); ok {
			figures = append(figures, f)
		} else if _, err := painterOf(picture); err != nil {
			return &Animation{err: frameError(i, err)}
		}
	}
	if len(figures) == len(pictures) {
		return steadyAnimation(len(figures), func(i int) *Figure { return figures[i] })
	}
	a := pictureAnimation(len(pictures), func(i int) any { return pictures[i] })
	a.movie.Transparent = slices.ContainsFunc(pictures, func(picture any) bool {
		img, ok := picture.(interface{ Opaque() bool })
		return ok && !img.Opaque()
	})
	return a
}

// AnimatePictures is Animate for any pictures that Frames takes. It keeps none of them: the function is
// called whenever a frame is drawn, perhaps more than once and not in order, so it should depend only on t.
func AnimatePictures(frames int, frame func(t float64) any) *Animation {
	if frame == nil {
		return &Animation{err: errors.New("AnimatePictures: the function is nil")}
	}
	return pictureAnimation(frames, func(i int) any { return frame(float64(i) / float64(frames)) })
}

func pictureAnimation(n int, picture func(i int) any) *Animation {
	m := movie.Movie{Frames: n, Draw: func(_ context.Context, i int) (img image.Image, err error) {
		paint, err := painterOf(picture(i))
		if err == nil {
			img, err = paint()
		}
		if err != nil {
			return nil, frameError(i, err)
		}
		return img, nil
	}}
	return &Animation{err: m.Check(), movie: m}
}

func painterOf(picture any) (func() (image.Image, error), error) {
	if isNil(picture) {
		return nil, errors.New("the picture is nil")
	}
	switch picture := picture.(type) {
	case interface{ Image() (image.Image, error) }:
		return picture.Image, nil
	case image.Image:
		return func() (image.Image, error) { return picture, nil }, nil
	}
	return nil, fmt.Errorf("a %T is not a picture: give a figure, an image.Image, or a value with an Image method", picture)
}

// isNil is also true of a nil pointer in an interface.
func isNil(value any) bool {
	v := reflect.ValueOf(value)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

// flattened returns a new list, in which each slice is replaced by its elements.
func flattened(values []any) (flat []any) {
	for _, value := range values {
		list := reflect.ValueOf(value)
		if list.Kind() != reflect.Slice {
			flat = append(flat, value)
			continue
		}
		for i := range list.Len() {
			flat = append(flat, list.Index(i).Interface())
		}
	}
	return flat
}
