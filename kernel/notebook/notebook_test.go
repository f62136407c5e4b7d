package notebook

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"example.com/lib3d-kernel/kernel/internal/display/displaytest"
	"example.com/lib3d-kernel/lib3d"
)

// failure returns how the notebook would report run's panic, or "" if there is none.
func failure(run func()) (report string) {
	defer func() {
		if err, ok := recover().(interface{ ErrorName() string }); ok {
			report = fmt.Sprint(err.ErrorName(), ": ", err)
		}
	}()
	run()
	return ""
}

func TestRichText(t *testing.T) {
	for _, c := range []struct {
		value      any
		mime, want string
	}{
		{HTML("<b>x</b>"), "text/html", "<b>x</b>"},
		{Markdown("# x"), "text/markdown", "# x"},
		{LaTeX(`\frac12`), "text/latex", `$\displaystyle \frac12$`},
		{LaTeX(`\$5`), "text/latex", `$\displaystyle \$5$`},
		{LaTeX(`so $x$`), "text/latex", `so $x$`},
		{"<b>", "text/plain", "<b>"},
		{[]int{1}, "text/plain", "[1]"},
	} {
		page := displaytest.Attach()
		Show(c.value)
		if got := page.Displays[0].Data[c.mime]; got != c.want {
			t.Errorf("%v: got %q, want %q", c.value, got, c.want)
		}
	}
}

func TestUpdateReplacesContentAndNotes(t *testing.T) {
	page := displaytest.Attach()
	out := Display(1)
	out.Update(Table(make([]int, 201)))
	out.Update(3)
	Show(out)
	var got []string
	for _, d := range page.Displays {
		got = append(got, fmt.Sprint(strings.TrimPrefix(d.ID, page.Displays[0].ID), d.Update, len(d.Data) > 0))
	}
	if want := []string{"false true", "true true", "-notesfalse true", "true true", "-notestrue false"}; !cmp.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestProgressSendsFewMessagesAndTheLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		page := displaytest.Attach()
		bar := Progress("<Work>", 4000)
		var workers sync.WaitGroup
		for range 4 {
			workers.Go(func() {
				for range 1001 {
					time.Sleep(time.Millisecond)
					bar.Add(1)
				}
			})
		}
		workers.Wait()
		last := page.Displays[len(page.Displays)-1].Data
		if len(page.Displays) > 12 || last["text/plain"] != "<Work> 4000/4000" || !strings.HasPrefix(last["text/html"].(string), "&lt;Work") {
			t.Errorf("got %q", page.Texts())
		}
	})
}

func TestTable(t *testing.T) {
	type peak struct {
		Name   string
		height float64
	}
	for want, table := range map[string]*TableView{
		"Name  height\nK2    8611":      Table([]peak{{"K2", 8611}}),
		"Name  height\nK2    1":         Table(&peak{"K2", 1}),
		"Name  height\n<nil>\nA 2":      Table([]*peak{nil, {"A", 2}}),
		"x  y\n1  2\n3":                 Table([][]int{{1, 2}, {3}}, "x", "y"),
		"a  1\nb  2":                    Table(map[string]int{"b": 2, "a": 1}),
		"   Name  height\n7  A    2":    Table(map[int]peak{7: {"A", 2}}),
		"1s\ntwo lines":                 Table([]any{time.Second, "two\nlines"}),
		"2000-01-01 00:00:00 +0000 UTC": Table([]time.Time{time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}),
		"x":                             Table([]int{}, "x"),
	} {
		words := func(s string) (lines [][]string) {
			for line := range strings.Lines(s) {
				lines = append(lines, strings.Fields(line))
			}
			return lines
		}
		if !cmp.Equal(words(table.String()), words(want)) {
			t.Errorf("got\n%s\nwant\n%s", table, want)
		}
	}
}

func TestDigits(t *testing.T) {
	got := strings.Fields(Table([]any{11.159375, 0.5, -1234.56, 9.996, 1.234e-7, 6.02214e23, 0.0, math.NaN(), 123456, float32(0.1)}).Digits(3).String())
	if want := strings.Fields("11.2 0.500 -1235 10.0 1.23e-07 6.02e+23 0.00 NaN 123456 0.100"); !cmp.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSavedTableIsWhole(t *testing.T) {
	type reading struct {
		when  time.Time
		Site  string
		Level float64
		Error *float64
	}
	long := `"Süd", ` + strings.Repeat("x", 20_000)
	readings := map[int]reading{}
	for i := range 300 {
		readings[i] = reading{time.Unix(int64(i)*86400, 0).UTC(), long, 1 / float64(i+3), new(0.5)}
	}
	readings[299] = reading{when: time.Unix(0, 0).UTC(), Level: math.NaN()}
	path := filepath.Join(t.TempDir(), "results.csv")
	if err := Table(readings).Save(path); err != nil {
		t.Fatal(err)
	}
	saved := lib3d.ReadTable(path)
	got := []any{saved.Names(), saved.Len(), saved.Column("when")[298], saved.Strings("site")[0], saved.Column("level")[0], saved.Strings("error")[298:]}
	if diff := cmp.Diff([]any{[]string{"index", "when", "Site", "Level", "Error"}, 300, 298 * 86400.0, long, 1.0 / 3, []string{"0.5", ""}}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if err := Table(saved.Complete()).Save(path); err != nil || lib3d.ReadTable(path).Len() != 299 {
		t.Errorf("saving the complete rows gave %v and %v", err, lib3d.ReadTable(path))
	}
	if err := Table(readings).Save("results.xlsx"); !strings.Contains(fmt.Sprint(err), "must end in .csv") {
		t.Errorf("got %v", err)
	}
}

func TestTableTextStaysText(t *testing.T) {
	const text = `</td><script>"$5 & $6" \(x\)`
	bundle, _ := Table([]string{text}, text).MIMEBundle()
	page, _ := html.Parse(strings.NewReader(bundle["text/html"].(string)))
	var read string
	for node := range page.Descendants() {
		if node.Type == html.TextNode {
			read += strings.Trim(node.Data, "\n")
			if len(node.Data) > 1 && strings.ContainsAny(node.Data, `$\`) {
				t.Errorf("MathJax could read a formula in %q", node.Data)
			}
		}
	}
	if read != text+text {
		t.Errorf("a browser reads %q", read)
	}
}

func TestHugeTableSaysWhatItLeavesOut(t *testing.T) {
	rows, row := make([][]float64, 100_000), make([]float64, 100_000)
	for i := range rows {
		rows[i] = row
	}
	table := Table(rows)
	notes := strings.Join(table.Notes(), " ")
	if strings.Count(table.String(), "0") != 200*50 || !strings.Contains(notes, "200 of 100000 rows") || !strings.Contains(notes, "50 of 100000 columns") {
		t.Errorf("notes %q", notes)
	}
}

func TestFailures(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for i, c := range []struct {
		run  func()
		want string
	}{
		{func() { Assert(true, "x") }, ""},
		{func() { Assert(false) }, "AssertionError: assertion failed"},
		{func() { Assert(false, "got", 2) }, "AssertionError: assertion failed: got 2"},
		{func() { AssertClose(1, 1.5, 0.5) }, ""},
		{func() { AssertClose(inf, inf, 0) }, ""},
		{func() { AssertClose(1, 2, 0.5, "area") }, "AssertionError: got 1, want 2 within 0.5: area"},
		{func() { AssertClose(nan, nan, inf) }, "AssertionError: got NaN, want NaN within +Inf"},
		{func() { AssertClose(nan, 1, 1) }, "AssertionError: got NaN, want 1 within 1"},
		{func() { AssertClose(1, nan, 1) }, "AssertionError: got 1, want NaN within 1"},
		{func() { AssertClose(inf, 1, inf) }, "AssertionError: got +Inf, want 1 within +Inf"},
		{func() { AssertClose(1, 1, nan) }, "AssertionError: the tolerance is NaN; it must be zero or more"},
		{func() { Table(3) }, "Error: notebook.Table needs a slice, array, map or struct, not int"},
		{func() { Table([][]int{{1, 2}}, "x") }, "Error: notebook.Table: the header names 1 columns, but the data has 2"},
		{func() { Progress("x", -1) }, "Error: notebook.Progress: the total is -1; it cannot be negative"},
	} {
		if got := failure(c.run); got != c.want {
			t.Errorf("case %d: got %q, want %q", i, got, c.want)
		}
	}
}

func TestInput(t *testing.T) {
	displaytest.Attach()
	if got := Input("Name? "); got != "answer to Name? " {
		t.Errorf("got %q", got)
	}
}
