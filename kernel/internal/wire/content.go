package wire

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/segmentio/asm/base64"
)

// appendJSON appends what json.Marshal gives. The bytes of a picture, in nested maps, are encoded once and in place.
func appendJSON(text []byte, value any) ([]byte, error) {
	switch value := value.(type) {
	case []byte:
		if value != nil {
			return appendBase64(text, value), nil
		}
	case map[string]any:
		if value != nil {
			return appendObject(text, value)
		}
	}
	encoded, err := json.Marshal(value)
	return append(text, encoded...), err
}

func appendObject(text []byte, object map[string]any) (_ []byte, err error) {
	text = append(text, '{')
	for i, key := range slices.Sorted(maps.Keys(object)) {
		if i > 0 {
			text = append(text, ',')
		}
		text, _ = appendJSON(text, key) // any string can be encoded
		text, err = appendJSON(append(text, ':'), object[key])
		if err != nil {
			return nil, err
		}
	}
	return append(text, '}'), nil
}

func appendBase64(text, data []byte) []byte {
	const restOfMessage = 1024 // so that what follows need not move the picture
	size := base64.StdEncoding.EncodedLen(len(data))
	text = append(slices.Grow(text, size+restOfMessage), '"')
	base64.StdEncoding.Encode(text[len(text):][:size], data)
	return append(text[:len(text)+size], '"')
}
