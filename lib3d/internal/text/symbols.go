package text

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// symbols maps the names of TeX commands without arguments to their text.
var symbols = sync.OnceValue(func() map[string]string {
	const pairs = `alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ
		lambda λ mu μ nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ phi ϕ varphi φ
		chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω
		nabla ∇ partial ∂ infty ∞ int ∫ iint ∬ iiint ∭ oint ∮ sum ∑ prod ∏ times × cdot · div ÷ pm ± mp ∓
		le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ sim ∼ simeq ≃ equiv ≡ propto ∝ ll ≪ gg ≫ in ∈ notin ∉ subset ⊂
		subseteq ⊆ cup ∪ cap ∩ emptyset ∅ forall ∀ exists ∃ to → rightarrow → leftarrow ← Rightarrow ⇒ mapsto ↦
		leftrightarrow ↔ circ ∘ degree ° prime ′ perp ⊥ parallel ∥ angle ∠ ell ℓ hbar ℏ Re Re Im Im langle ⟨ rangle ⟩
		ldots … dots … cdots ⋯ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ | ‖ AA Å star ⋆ odot ⊙ oplus ⊕ otimes ⊗`
	const functions = "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh exp ln log min max arg det lim"
	table := map[string]string{",": "\u2009", ";": " ", " ": " ", "quad": "\u2003", "!": "", "left": "", "right": ""}
	fields := strings.Fields(pairs)
	for i := 0; i < len(fields); i += 2 {
		table[fields[i]] = fields[i+1]
	}
	for name := range strings.FieldsSeq(functions) {
		table[name] = name
	}
	return table
})

// expand rewrites a command whose arguments start s as simpler markup, which fits on one line.
func expand(name, s string) (expansion, rest string, ok bool) {
	argument, rest, ok := bracketed(s, '{', '}')
	if !ok {
		return "", "", false
	}
	switch name {
	case "mathrm", "mathit", "mathbf", "text", "operatorname":
		return argument, rest, true
	case "mathbb":
		return strings.NewReplacer("R", "ℝ", "C", "ℂ", "N", "ℕ", "Z", "ℤ", "Q", "ℚ").Replace(argument), rest, true
	case "sqrt":
		return "√" + operand(argument), rest, true
	case "frac":
		denominator, rest, ok := bracketed(rest, '{', '}')
		return operand(argument) + "/" + operand(denominator), rest, ok
	}
	accent, ok := map[string]string{"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "dot": "\u0307", "ddot": "\u0308", "vec": "\u20d7"}[name]
	return argument + accent, rest, ok
}

// operand brackets s unless it is one letter, number or command.
func operand(s string) string {
	if utf8.RuneCountInString(s) == 1 || strings.Trim(s, "0123456789.") == "" || s == `\`+commandName(s[1:]) {
		return s
	}
	return "(" + s + ")"
}
