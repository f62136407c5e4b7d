package display

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"image"
	"image/png"
	"reflect"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/lib3d/host"
)

// maxPixels refuses images, such as the endless image.Uniform, that no browser would show.
const maxPixels = 1 << 27

// What a value can offer, besides being an image.Image.
type (
	bundler interface {
		MIMEBundle() (map[string]any, error)
	}
	imager interface{ Image() (image.Image, error) }
	noter  interface{ Notes() []string }
	sizer  interface{ DisplaySize() (width, height int) }
)

// Render returns the outputs that show a value: its richest form, then its notes if it has any.
// A string stands for itself, without quotes.
func Render(value any) ([]engine.Display, error) {
	outputs, rich, err := renderRich(value)
	if rich {
		return outputs, err
	}
	if s, ok := value.(string); ok {
		return []engine.Display{{Data: plain(abridge(s))}}, nil
	}
	return []engine.Display{{Data: plain(Text(value))}}, nil
}

// renderRich is Render for values that are more than text. An empty bundle shows nothing.
func renderRich(value any) (outputs []engine.Display, rich bool, err error) {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, false, nil
	}
	if plot, ok := asGonumPlot(value); ok {
		value = plot
	}
	var data engine.Bundle
	switch v := value.(type) {
	case bundler:
		data, err = ownBundle(v)
	case imager:
		var img image.Image
		if img, err = v.Image(); err == nil {
			data, err = imageBundle(img)
		}
	case image.Image:
		data, err = imageBundle(v)
	default:
		if v := reflect.ValueOf(value); v.IsValid() && v.MethodByName("MIMEBundle").IsValid() {
			return nil, true, fmt.Errorf("cannot show %T: its method must be MIMEBundle() (map[string]any, error)", value)
		}
		return nil, false, nil
	}
	if err != nil || len(data) == 0 {
		return nil, true, err
	}
	return append([]engine.Display{{Data: data, Metadata: sizeMetadata(value, data)}}, notes(value)...), true, nil
}

func plain(text string) engine.Bundle { return engine.Bundle{"text/plain": text} }

func ownBundle(value bundler) (engine.Bundle, error) {
	given, err := value.MIMEBundle()
	if err != nil || len(given) == 0 {
		return nil, err
	}
	data := engine.Bundle{}
	for mime, content := range given {
		if data[mime], err = wireForm(mime, content); err != nil {
			return nil, fmt.Errorf("MIMEBundle of %T: %q: %w", value, mime, err)
		}
	}
	if data["text/plain"] == nil {
		data["text/plain"] = Text(value)
	}
	return data, nil
}

// wireForm gives content the Go type by which the server knows how to encode it.
func wireForm(mime string, content any) (any, error) {
	isJSON := mime == "application/json" || strings.HasSuffix(mime, "+json")
	isText := strings.HasPrefix(mime, "text/") || strings.HasSuffix(mime, "+xml") || mime == "application/javascript"
	if raw, ok := content.([]byte); ok && (isJSON || isText) {
		content = string(raw)
	}
	switch c := content.(type) {
	case []byte:
		return c, nil
	case string:
		if !isJSON {
			return c, nil
		}
		content = json.RawMessage(c)
	}
	if !isJSON {
		return nil, fmt.Errorf("the content must be a string or a []byte, not %T", content)
	}
	encoded, err := json.Marshal(content)
	return json.RawMessage(encoded), err
}

func imageBundle(img image.Image) (engine.Bundle, error) {
	if img == nil {
		return nil, fmt.Errorf("cannot show a nil image")
	}
	size := img.Bounds().Size()
	if size.X <= 0 || size.Y <= 0 || size.X > maxPixels/size.Y {
		return nil, fmt.Errorf("cannot show an image of %d × %d pixels: it must have from 1 to %d", size.X, size.Y, maxPixels)
	}
	// If the image has fewer pixels than its bounds claim, let it panic here, where the cell can recover.
	img.At(img.Bounds().Max.X-1, img.Bounds().Max.Y-1)
	encoded, err := host.PNG(img)
	if err != nil {
		return nil, err
	}
	return engine.Bundle{"image/png": encoded, "text/plain": fmt.Sprintf("Image, %d × %d", size.X, size.Y)}, nil
}

// A Size is the room that a picture takes on the page, in CSS pixels.
type Size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Picture returns an output's PNG and the size at which it shows.
func Picture(output engine.Display) (encoded []byte, size Size, ok bool) {
	encoded, _ = output.Data["image/png"].([]byte)
	config, err := png.DecodeConfig(bytes.NewReader(encoded))
	if err != nil {
		return nil, Size{}, false
	}
	var sizes map[string]Size
	if json.Unmarshal(output.Metadata, &sizes) == nil {
		return encoded, sizes["image/png"], true
	}
	return encoded, Size{config.Width, config.Height}, true
}

// sizeMetadata makes a picture drawn for dense screens take only its nominal room.
func sizeMetadata(value any, data engine.Bundle) json.RawMessage {
	sized, ok := value.(sizer)
	if !ok {
		return nil
	}
	width, height := sized.DisplaySize()
	if _, actual, ok := Picture(engine.Display{Data: data}); !ok || actual == (Size{width, height}) {
		return nil
	}
	return fmt.Appendf(nil, `{"image/png":{"width":%d,"height":%d}}`, width, height)
}

func notes(value any) []engine.Display {
	noted, ok := value.(noter)
	if !ok {
		return nil
	}
	shown := noted.Notes()
	markSeen(shown)
	line := strings.Join(shown, " · ")
	if line == "" {
		return nil
	}
	return []engine.Display{noteLine(line)}
}

func noteLine(line string) engine.Display {
	return engine.Display{Aside: true, Data: engine.Bundle{
		"text/plain": line,
		"text/html":  `<div style="opacity:0.7;font-size:90%">` + Escape(line) + `</div>`,
	}}
}

// Escape makes text safe to put in HTML. MathJax runs over HTML outputs, and does not pair
// delimiters across elements, so each one that could open a formula gets an element of its own.
func Escape(text string) string { return mathDelimiters.Replace(html.EscapeString(text)) }

var mathDelimiters = strings.NewReplacer("$", "<span>$</span>", `\`, `<span>\</span>`)
