package notebooks

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"
)

// answers has a page for each lesson, with a block of Go for each of its exercises in turn.
//
//go:embed answers
var answers embed.FS

var goBlock = regexp.MustCompile("(?ms)^```go\n(.*?)\n```")

// Answered returns the teacher's edition: the lessons of [Files], with a model answer in each exercise.
func Answered() (fs.FS, error) {
	lessons := fstest.MapFS{}
	err := fs.WalkDir(answers, ".", func(page string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name := strings.TrimSuffix(strings.TrimPrefix(page, "answers/"), ".md") + ".ipynb"
		text, err := answer(name, page)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		lessons[name] = &fstest.MapFile{Data: text}
		return nil
	})
	return lessons, err
}

// An object is a JSON object. A lesson is kept as such, so that no field is lost.
type object = map[string]any

// answer returns a lesson with the answers on a page in place of the students' starting points.
func answer(name, page string) ([]byte, error) {
	text, err := Files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var lesson object
	if err := json.Unmarshal(text, &lesson); err != nil {
		return nil, err
	}
	var exercises []object
	for _, value := range lesson["cells"].([]any) {
		cell := value.(object)
		metadata := cell["metadata"].(object)
		role, _ := metadata["nbgrader"].(object)
		if role["solution"] == true {
			exercises = append(exercises, cell)
		}
		if role["grade"] == true {
			delete(metadata, "tags") // this check must now pass
			cell["outputs"] = []any{}
		}
	}
	text, err = answers.ReadFile(page)
	if err != nil {
		return nil, err
	}
	blocks := goBlock.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r", ""), -1)
	if len(blocks) != len(exercises) {
		return nil, fmt.Errorf("it has %d exercises and %d answers", len(exercises), len(blocks))
	}
	for i, cell := range exercises {
		forget := cell["source"].([]any)[0].(string)
		cell["source"] = slices.Collect(strings.Lines(forget + blocks[i][1]))
	}
	return json.MarshalIndent(lesson, "", " ")
}
