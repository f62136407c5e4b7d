package e2e

import (
	"encoding/json"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/notebooks"
)

type lessonCell struct {
	Type     string `json:"cell_type"`
	Source   []string
	Metadata struct{ Tags []string }
}

func (c lessonCell) code() string { return strings.Join(c.Source, "") }

var commentMark = regexp.MustCompile(`(?m)^// ?`)

// An exercise is a model answer, a commented-out start for the student's, and a check.
// That start compiles and is wrong, so the check must refuse it.
func TestExercisesRefuseWrongAnswers(t *testing.T) {
	lessons, err := fs.Glob(notebooks.Files, "*/*.ipynb")
	Must(t, err)
	for _, name := range append(lessons, "go-for-python.ipynb") {
		t.Run(name, func(t *testing.T) {
			cells, k, exercises := codeCellsOf(t, name), Start(t), 0
			for i, cell := range cells {
				if !slices.Contains(cell.Metadata.Tags, "your-answer") {
					k.Run(cell.code())
					continue
				}
				exercises++
				model, check := cells[i-1], cells[i+1]
				k.Run(commentMark.ReplaceAllString(cell.code(), ""))
				if r := k.Try(check.code()); r.Reply["ename"] != "AssertionError" {
					t.Errorf("exercise %d: a wrong answer gave %q, want a failed assertion", exercises, r.Failure())
				}
				k.Run(model.code())
			}
			if exercises == 0 {
				t.Error("the lesson has no exercise")
			}
		})
	}
}

func codeCellsOf(t *testing.T, name string) []lessonCell {
	text, err := notebooks.Files.ReadFile(name)
	Must(t, err)
	var lesson struct{ Cells []lessonCell }
	Must(t, json.Unmarshal(text, &lesson))
	return slices.DeleteFunc(lesson.Cells, func(c lessonCell) bool { return c.Type != "code" })
}
