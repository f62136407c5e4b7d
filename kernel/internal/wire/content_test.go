package wire

import (
	"encoding/json"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func contents(depth int) *rapid.Generator[any] {
	kinds := []*rapid.Generator[any]{
		rapid.SliceOfN(rapid.Byte(), 0, 300).AsAny(),
		rapid.String().AsAny(),
		rapid.SampledFrom([]any{nil, []byte(nil), map[string]any(nil), json.RawMessage(`{ "a": 1 }`), 1.5, math.NaN(), "<\xff>"}),
	}
	if depth > 0 {
		kinds = append(kinds, rapid.MapOfN(rapid.String(), contents(depth-1), 0, 4).AsAny())
	}
	return rapid.OneOf(kinds...)
}

func TestContentIsWhatPackageJSONWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		content := rapid.MapOfN(rapid.String(), contents(2), 0, 4).Draw(t, "content")
		got, err := appendJSON(nil, content)
		want, wantErr := json.Marshal(content)
		if string(got) != string(want) || (err == nil) != (wantErr == nil) {
			t.Fatalf("got %s, %v; want %s, %v", got, err, want, wantErr)
		}
	})
}
