package classic_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/lib3d-kernel/lib3d/classic"
	"example.com/lib3d-kernel/lib3d/geom"
)

func TestCubeProjects(t *testing.T) {
	x, y, _ := classic.Cube{Focal: 300}.Project(50, 50, -50)
	near(t, "corner", x, 60, y, 60)
	if _, _, ok := (classic.Cube{}).Project(1, 1, -300); ok {
		t.Error("a point level with the eye projects")
	}
	if got := inked(render(t, classic.Cube{Width: 200, Height: 200})); got != image.Rect(39, 39, 161, 161) {
		t.Errorf("the front and its outline fill %v", got)
	}
}

func TestCubeCullsAfterProjection(t *testing.T) {
	for _, test := range []struct {
		cube classic.Cube
		want string
	}{
		{classic.Cube{Side: 100, Focal: 300, TurnY: 5}, "[front]"},
		{classic.Cube{TurnY: 9.593}, "[front]"},
		{classic.Cube{TurnY: 9.595}, "[front right]"},
		{classic.Cube{X: 100}, "[front left]"},
		{classic.Cube{TurnY: 5, CullByNormal: true}, "[front right]"},
		{classic.Cube{X: 100, CullByNormal: true}, "[front]"},
	} {
		if got := fmt.Sprint(test.cube.VisibleFaces()); got != test.want {
			t.Errorf("%+v shows %s, want %s", test.cube, got, test.want)
		}
	}
}

func TestCubeShowsTheFacesThatFaceTheEye(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	spread := func(limit float64) float64 { return limit * (2*random.Float64() - 1) }
	for i := range 300 {
		cube := classic.Cube{TurnX: spread(180), TurnY: spread(180), TurnZ: spread(180), X: spread(150), Y: spread(150), Z: spread(100)}
		want := slices.DeleteFunc(cube.Faces(), func(f classic.Face) bool { return f.Normal.Dot(geom.V(0, 0, -300).Sub(f.Corners[0])) <= 0 })
		if got := cube.VisibleFaces(); !slices.Equal(got, want) {
			t.Fatalf("%+v shows %v, want %v", cube, got, want)
		}
		if i < 20 {
			if img := render(t, cube); !inked(img).In(img.Rect.Inset(1)) {
				t.Errorf("%+v runs off its picture", cube)
			}
		}
	}
}

func TestCubeShadesByNormal(t *testing.T) {
	c := classic.Cube{TurnY: 45, Color: red, Width: 200, Height: 200}.Canvas()
	lit, shaded := c.At(70, 100), c.At(130, 100)
	if lit != c.At(50, 80) || lit.G != 0 || lit.R <= shaded.R || shaded.R == 0 {
		t.Errorf("the faces are %v and %v", lit, shaded)
	}
}

func TestCubeTexture(t *testing.T) {
	halves := image.NewRGBA(image.Rect(0, 0, 400, 1))
	for x := range 400 {
		halves.SetRGBA(x, 0, classic.Mix(red, black, float64(x/200)))
	}
	// The left face lies in x = 150, from z = 300 to 0: on the screen, from 75 to 150.
	// Its middle is at 100, and affine mapping puts it at 112.5.
	cube := classic.Cube{Side: 300, X: 300, Z: 150, Texture: halves, Width: 400, Height: 400}
	wantPixel(t, cube.Canvas(), 200+98, 200, red)
	wantPixel(t, cube.Canvas(), 200+101, 200, black)
	cube.Affine = true
	wantPixel(t, cube.Canvas(), 200+101, 200+90, red)
}

func TestCubeTurns(t *testing.T) {
	cube := classic.Cube{Side: 40, TurnX: -20}
	for name, test := range map[string]struct {
		animation classic.Animation
		second    classic.Cube
	}{
		"spin":   {cube.Spin(), classic.Cube{Side: 40, TurnX: -20, TurnY: 6}},
		"tumble": {cube.Tumble(), classic.Cube{Side: 40, TurnX: -14, TurnY: 6, TurnZ: 6}},
	} {
		bundle, err := test.animation.MIMEBundle()
		if err != nil || !bytes.Contains(bundle["image/png"].([]byte), []byte("acTL")) {
			t.Errorf("%s is not an animated PNG (error: %v)", name, err)
		}
		if !bytes.Equal(render(t, test.animation).Pix, render(t, cube).Pix) {
			t.Errorf("%s does not start from the cube as it is", name)
		}
		frames := savedFrames(t, test.animation)
		if len(frames) != 60 {
			t.Fatalf("%s has %d frames", name, len(frames))
		}
		shown := image.NewRGBA(frames[0].Rect)
		for _, frame := range frames[:2] {
			draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		}
		want := render(t, test.second)
		for i := range want.Pix {
			if a, b := shown.Pix[i], want.Pix[i]; max(a, b)-min(a, b) > 60 {
				t.Fatalf("%s: the second frame is not the cube turned by 6°", name)
			}
		}
	}
}

func savedFrames(t *testing.T, animation classic.Animation) []*image.Paletted {
	path := filepath.Join(t.TempDir(), "cube.gif")
	if err := animation.Save(path); err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(path)
	decoded, err := gif.DecodeAll(bytes.NewReader(saved))
	if err != nil {
		t.Fatal(err)
	}
	return decoded.Image
}
