package numeric

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

var constants = map[string]float64{"pi": math.Pi, "tau": 2 * math.Pi, "e": math.E}

// greek spells the letters that are also typed as words.
var greek = map[string]string{
	"α": "alpha", "β": "beta", "γ": "gamma", "Γ": "gamma", "δ": "delta", "ε": "epsilon", "θ": "theta", "ϑ": "theta",
	"λ": "lambda", "μ": "mu", "π": "pi", "ρ": "rho", "σ": "sigma", "τ": "tau", "φ": "phi", "ϕ": "phi", "ω": "omega",
}

// spell returns the one spelling of a name that starts with a Greek letter.
func spell(name string) string {
	_, size := utf8.DecodeRuneInString(name)
	if word, ok := greek[name[:size]]; ok {
		return word + name[size:]
	}
	return name
}

func spellLets(lets map[string]float64) map[string]float64 {
	spelt := make(map[string]float64, len(lets))
	for _, name := range slices.Sorted(maps.Keys(lets)) {
		spelt[spell(name)] = lets[name]
	}
	return spelt
}

// fold returns the form under which built-in names are listed.
func fold(name string) string { return strings.ToLower(name) }

// coordinates returns the names that follow from the formula's variables.
func (f *Formula) coordinates() []string {
	has := func(name string) bool { return slices.Contains(f.variables, name) }
	switch {
	case f.kind == Complex:
		return []string{"i", "x", "y", "r", "theta"}
	case has("x") && has("y") && has("z"):
		return []string{"r", "theta", "rho", "phi"}
	case has("x") && has("y"):
		return []string{"r", "theta"}
	case has("r") && has("theta"):
		return []string{"x", "y"}
	}
	return nil
}

// isKnown reports whether a folded name has a value without a Let.
func (f *Formula) isKnown(name string) bool {
	return slices.Contains(f.variables, name) || slices.Contains(f.coordinates(), name) || constants[name] != 0
}

// checkFreeName refuses at once the names that no one means to set.
func (f *Formula) checkFreeName(t token, beforeBracket, beforeOperand bool) {
	name := fold(t.text)
	notVariable := func(r rune) bool {
		return !slices.Contains(f.variables, string(r)) && !(f.kind == Complex && r == 'i')
	}
	switch {
	case isFunction(name) && (beforeOperand || !slices.Contains(parameterLike, name)):
		f.fail(t, "%s is a function; write %[1]s(%s)", name, f.variables[0])
	case !strings.ContainsFunc(name, notVariable):
		f.fail(t, "unknown name %v; for a product write %s", t, strings.Join(strings.Split(name, ""), "*"))
	case beforeBracket:
		f.fail(t, "unknown function %v; %s", t, f.functionHint(t.text))
	}
}

// parameterLike are the functions whose names people also give to numbers.
var parameterLike = []string{"gamma", "rad", "deg", "step", "min", "max", "re", "im", "arg", "phase", "sign", "mod"}

func (f *Formula) functionHint(name string) string {
	if slices.Contains([]string{"sum", "prod", "product"}, fold(name)) {
		return "a formula has no loops, so write a Go function and plot it with a Func twin, such as Plot2DFunc"
	}
	if product := f.asProduct(fold(name), nil); isFunction(product[len(product)-1]) {
		return "did you mean " + strings.Join(product, "*") + "(...)?"
	}
	if near := Nearest(fold(name), functionNames()); near != "" && len(name) > 2 {
		return "did you mean " + near + "?"
	}
	return "for a product write " + name + "*(...)"
}

// unset explains a free name that has no value.
func (f *Formula) unset(t token, lets map[string]float64) *Error {
	set := slices.Sorted(maps.Keys(lets))
	hint := "the variables here are " + listOf(f.variables)
	product := f.asProduct(fold(t.text), set)
	last := len(product) - 1
	switch near := Nearest(t.text, slices.Concat(set, f.variables, f.coordinates(), []string{"pi"})); {
	case fold(t.text) == "i":
		hint = "i is the imaginary unit only in Complex"
	case last == 1 && isFunction(product[0]):
		hint = "did you mean " + product[0] + "(" + product[1] + ")?"
	case last == 1 && isDigit(rune(product[1][0])):
		hint = "did you mean " + product[0] + "^" + product[1] + "?"
	case last > 0:
		hint = "did you mean " + strings.Join(product, "*") + "?"
	case near != "" && (len(t.text) > 2 || strings.EqualFold(near, t.text)):
		hint = "did you mean " + near + "?"
	}
	err := f.errorAt(t, "unknown name %v (%s); to give it a value use Let(%[1]v, ...)", t, hint)
	err.cause = ErrUnset
	return err
}

// asProduct splits a name into two that mean something, as "ax" or "xsin". Failing that, it returns
// the name alone.
func (f *Formula) asProduct(name string, set []string) []string {
	means := func(part string) bool { return f.isKnown(part) || isFunction(part) || slices.Contains(set, part) }
	const longest = 20
	for i := range name[:min(len(name), longest)] {
		left, right := name[:i], name[i:]
		isPower := means(left) && strings.Trim(right, "0123456789") == ""
		if isPower || means(right) && (means(left) || i == 1 && slices.Contains(f.variables, right)) {
			return []string{left, right}
		}
	}
	return []string{name}
}

// Nearest returns the first candidate that one slip of the fingers turns into name, or "".
func Nearest(name string, candidates []string) string {
	for _, candidate := range candidates {
		a, b := fold(name), fold(candidate)
		for a != "" && b != "" && a[0] == b[0] {
			a, b = a[1:], b[1:]
		}
		for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		if len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0] {
			return candidate
		}
	}
	return ""
}
