package runner

import (
	"cmp"
	"regexp"
	"strings"
)

// kernelWords tell a kernel's language from a word in its name, as in "python3", "conda-env-ml-py" or "julia-1.11".
var kernelWords = [][2]string{
	{"go", "go|golang|lib3d|gonb|gophernotes"},
	{"Python", "[ix]?python|py|pypy|ipykernel|pyodide|pyspark|sage|sagemath"},
	{"R", "i?r|ark"},
	{"Julia", "i?julia"},
	{"C++", "xcpp|cling"},
	{"Rust", "rust|evcxr"},
	{"JavaScript", "i?javascript|typescript|tslab|deno"},
	{"a language of another kernel", "bash|zsh|octave|matlab|java|scala|kotlin|ruby|haskell|csharp|fsharp|powershell|sql|wolframlanguage|maxima|stata|sas"},
}

// language returns the language that a notebook's metadata gives, or "" if it gives none. The kernelspec
// comes first, since it says what is to run the notebook, and language_info only what last did.
func language(metadata object) string {
	named := languageOfKernel(field(metadata, "kernelspec", "name"))
	return cmp.Or(
		field(metadata, "kernelspec", "language"),
		named,
		field(metadata, "language_info", "name"),
		field(metadata, "jupytext", "main_language"),
		languageOfKernel(field(metadata, "kernelspec", "display_name")),
	)
}

func languageOfKernel(name string) string {
	for _, entry := range kernelWords {
		if regexp.MustCompile(`(^|[^a-z])(` + entry[1] + `)([^a-z]|$)`).MatchString(strings.ToLower(name)) {
			return entry[0]
		}
	}
	return ""
}

func field(metadata object, group, name string) string {
	fields, _ := metadata[group].(object)
	text, _ := fields[name].(string)
	return text
}
