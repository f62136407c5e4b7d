package e2e

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/notebooks"
)

type lessonCell struct {
	Type     string `json:"cell_type"`
	Source   []string
	Metadata struct {
		Tags     []string
		Nbgrader struct{ Solution bool }
	}
}

func (c lessonCell) code() string { return strings.Join(c.Source, "") }

// nearMisses are wrong answers that a careless check would pass, as changes to the right ones.
var nearMisses = map[string]string{"= 16, 4, 2": "= 16, -4, -2"}

// An exercise is a start for the student's answer, which compiles and is wrong, and then a check.
func TestChecksPassOnlyRightAnswers(t *testing.T) {
	t.Parallel()
	k := Start(t)
	dir := t.TempDir()
	Output(t, bare(t, dir, "answers", "."))
	lessons, err := fs.Glob(notebooks.Files, "*/*.ipynb")
	Must(t, err)
	for _, name := range append(lessons, "go-for-python.ipynb") {
		t.Log(name)
		cells, answered := codeCellsOf(t, notebooks.Files, name), codeCellsOf(t, os.DirFS(dir), name)
		exercises := 0
		k.Run("%reset")
		for i, cell := range cells {
			if strings.Contains(cell.code(), "SOLUTION") {
				t.Errorf("students get an answer:\n%s", cell.code())
			}
			if !cell.Metadata.Nbgrader.Solution {
				k.Run(cell.code())
				continue
			}
			exercises++
			tryExercise(t, k, cell.code(), answered[i].code(), cells[i+1].code())
			if slices.Contains(answered[i+1].Metadata.Tags, "raises-exception") {
				t.Error("the teacher's check is allowed to fail")
			}
		}
		if exercises == 0 {
			t.Error(name, "has no exercise")
		}
	}
}

// tryExercise follows a right answer with each kind of wrong one, and leaves the right one.
func tryExercise(t *testing.T, k *Kernel, start, model, check string) {
	k.Run(start)
	wantEqual(t, k.Try(check).Reply["ename"], any("AssertionError"))
	forget, body, _ := strings.Cut(model, "\n")
	attempts := []string{start, forget, model + "\n}", model + "\nnothing()"}
	for _, name := range strings.Fields(forget)[1:] {
		attempts = append(attempts, forget+"\n"+regexp.MustCompile(`\b`+name+`\b`).ReplaceAllString(body, name+"Misspelt"))
	}
	for right, wrong := range nearMisses {
		if strings.Contains(model, right) {
			attempts = append(attempts, strings.Replace(model, right, wrong, 1))
		}
	}
	for _, attempt := range attempts {
		k.Run(model)
		k.Try(attempt)
		if r := k.Try(check); r.Failure() == "" || strings.Contains(r.Stream("stdout"), "Correct") {
			t.Errorf("the check passed this:\n%s", attempt)
		}
	}
	k.Run(model)
	wantText(t, k.Run(check).Stream("stdout"), "Correct.")
}

func TestAnswersStayOutOfTheStudentsFolder(t *testing.T) {
	dir := t.TempDir()
	writeText(t, "{}", dir, "notebooks", notebooks.Tour)
	wantFailure(t, bare(t, dir, "answers", filepath.Join(dir, "notebooks")), "another folder")
	if _, err := fs.Stat(notebooks.Files, "answers"); err == nil {
		t.Error("lab hands out the answers")
	}
}

func codeCellsOf(t *testing.T, files fs.FS, name string) []lessonCell {
	text, err := fs.ReadFile(files, name)
	Must(t, err)
	var lesson struct{ Cells []lessonCell }
	Must(t, json.Unmarshal(text, &lesson))
	return slices.DeleteFunc(lesson.Cells, func(c lessonCell) bool { return c.Type != "code" })
}
