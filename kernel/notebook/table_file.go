package notebook

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"example.com/lib3d-kernel/lib3d/atomicfile"
)

// Save writes the table as a CSV file in UTF-8, with every row and column of its data, however few are shown.
// Numbers have all their digits unless Digits is set, and times are written as in 2024-03-01T14:30:00Z.
func (t *TableView) Save(path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".csv") {
		return fmt.Errorf("Save(%q): a table's name must end in .csv", path)
	}
	whole := t.layOut(limits{rows: math.MaxInt, columns: math.MaxInt, text: savedText})
	return atomicfile.Write(path, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(whole.lines()) })
}

func savedText(v reflect.Value) string {
	inner := indirect(v)
	if !inner.IsValid() {
		return ""
	}
	if moment, ok := inner.Interface().(time.Time); ok {
		return moment.Format(time.RFC3339Nano)
	}
	switch own := v.Interface().(type) {
	case error, fmt.Stringer:
		return fmt.Sprint(own)
	}
	return fmt.Sprint(inner)
}
