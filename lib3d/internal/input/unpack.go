package input

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
)

// Unpack returns what gzip has packed into data, and any other data as it is.
func Unpack(ctx context.Context, data []byte) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte("\x1f\x8b\x08")) {
		return data, nil
	}
	var unpacked []byte
	packed, err := gzip.NewReader(Reader(ctx, data))
	if err == nil {
		unpacked, err = io.ReadAll(io.LimitReader(packed, MaxBytes+1))
	}
	switch {
	case err != nil:
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("it is a gzip file that is cut off or damaged: %w", err))
	case int64(len(unpacked)) > MaxBytes:
		return nil, fmt.Errorf("it unpacks to more than %d GiB, which is the limit", MaxBytes>>30)
	}
	return unpacked, nil
}
