package text

import (
	"fmt"
	"strings"
)

// controls are the characters that Go's double quotes make of a backslash and each of controlLetters.
const controls, controlLetters = "\a\b\f\v\t\r\n", "abfvtrn"

// checkQuotes finds a command whose backslash Go's double quotes have taken: there, \theta is a tab and "heta".
func checkQuotes(text string) error {
	text = joinEnvironments(text)
	formulaEnd := 0
	for i := range len(text) {
		if text[i] == '$' && i >= formulaEnd && !strings.HasSuffix(text[:i], `\`) {
			if _, rest, ok := dollars(text[i:]); ok {
				formulaEnd = len(text) - len(rest)
			}
		}
		control := strings.IndexByte(controls, text[i])
		if control < 0 {
			continue
		}
		name := controlLetters[control:control+1] + commandName(text[i+1:])
		// Outside a formula, a tab or a new line may well come before a short word, such as "an" or "u".
		plausible := strings.Contains("\t\r\n", text[i:i+1]) && i >= formulaEnd && i > 0 && len(name) < len("theta")
		if known(name) && !plausible {
			return fmt.Errorf(`\%s needs backquotes round the text, or a second backslash`, name)
		}
	}
	return nil
}
