package text

import (
	"slices"
	"strings"
	"sync"
)

// symbols maps the names of TeX commands that stand for a character to that character.
var symbols = sync.OnceValue(func() map[string]string {
	const pairs = `alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ
		varkappa ϰ lambda λ mu μ nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ
		phi ϕ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω

		int ∫ iint ∬ iiint ∭ oint ∮ oiint ∯ sum ∑ prod ∏ coprod ∐ bigcup ⋃ bigcap ⋂ bigoplus ⨁ bigotimes ⨂ bigvee ⋁ bigwedge ⋀

		times × cdot · div ÷ pm ± mp ∓ cup ∪ cap ∩ setminus ∖ circ ∘ star ⋆ ast ∗ bullet ∙ odot ⊙ oplus ⊕ ominus ⊖ otimes ⊗
		wedge ∧ land ∧ vee ∨ lor ∨ diamond ⋄ sqcup ⊔ sqcap ⊓ uplus ⊎ smallsetminus ∖ ltimes ⋉ rtimes ⋊ boxtimes ⊠ wr ≀

		le ≤ leq ≤ ge ≥ geq ≥ leqslant ⩽ geqslant ⩾ lt < gt > ne ≠ neq ≠ approx ≈ sim ∼ simeq ≃ cong ≅ equiv ≡ propto ∝
		ll ≪ gg ≫ lesssim ≲ gtrsim ≳ prec ≺ succ ≻ preceq ⪯ succeq ⪰ asymp ≍ doteq ≐ coloneqq ≔ triangleq ≜ nleq ≰ ngeq ≱
		in ∈ notin ∉ ni ∋ subset ⊂ supset ⊃ subseteq ⊆ supseteq ⊇ subsetneq ⊊ perp ⊥ parallel ∥ mid ∣ nmid ∤ vdash ⊢ models ⊨
		nsubseteq ⊈ supsetneq ⊋ sqsubseteq ⊑ nparallel ∦ ncong ≇ nsim ≁ nless ≮ ngtr ≯ leqq ≦ geqq ≧ approxeq ≊ gtrless ≷ dashv ⊣ vDash ⊨

		to → rightarrow → gets ← leftarrow ← leftrightarrow ↔ Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ mapsto ↦
		longrightarrow ⟶ longleftarrow ⟵ longleftrightarrow ⟷ longmapsto ⟼ Longrightarrow ⟹ implies ⟹ Longleftarrow ⟸
		impliedby ⟸ Longleftrightarrow ⟺ iff ⟺ uparrow ↑ downarrow ↓ updownarrow ↕ Uparrow ⇑ Downarrow ⇓ nearrow ↗
		searrow ↘ swarrow ↙ nwarrow ↖ hookrightarrow ↪ rightleftharpoons ⇌ rightharpoonup ⇀ rightrightarrows ⇉ leftrightarrows ⇆
		twoheadrightarrow ↠ nrightarrow ↛ nRightarrow ⇏ leadsto ⇝ rightsquigarrow ⇝ circlearrowleft ↺ circlearrowright ↻ Updownarrow ⇕

		langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ lbrace { rbrace } lbrack [ rbrack ] vert | Vert ‖ | ‖ backslash \

		nabla ∇ partial ∂ infty ∞ emptyset ∅ varnothing ∅ forall ∀ exists ∃ nexists ∄ neg ¬ lnot ¬ degree ° prime ′
		angle ∠ measuredangle ∡ triangle △ square □ Box □ blacksquare ■ top ⊤ bot ⊥ dagger † ddagger ‡ checkmark ✓
		ell ℓ hbar ℏ imath ı jmath ȷ aleph ℵ wp ℘ AA Å therefore ∴ because ∵ surd √
		textdegree ° textmu µ upmu μ permil ‰ pounds £ euro € copyright © dotsc … dotsb ⋯
		celsius ℃ textcelsius ℃ ohm Ω micro µ textperthousand ‰ mho ℧ dag † complement ∁ intercal ⊺ sphericalangle ∢
		lozenge ◊ Diamond ◇ bigcirc ◯ bigtriangleup △ triangledown ▽ sharp ♯ flat ♭ natural ♮ clubsuit ♣ diamondsuit ♢ heartsuit ♡ spadesuit ♠
		ldots … dots … cdots ⋯ vdots ⋮ ddots ⋱`
	table := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(pairs), 2) {
		table[pair[0]] = pair[1]
	}
	return table
})

// signOf returns the character that a token stands for, or the token itself.
func signOf(token string) string {
	if name, isCommand := strings.CutPrefix(token, `\`); isCommand && symbols()[name] != "" {
		return symbols()[name]
	}
	return token
}

func classOf(char rune) class {
	members := [...]string{
		binary:      "+−×·⋅÷±∓∪∩∖∘⋆∗∙⊙⊕⊖⊗∧∨⋄⊔⊓⊎⋉⋊⊠≀",
		relation:    "=<>:≤≥⩽⩾≠≈∼≃≅≡∝≪≫≲≳≺≻⪯⪰≍≐≔≜≰≱∈∉∋⊂⊃⊆⊇⊊⊥∥∣∤⊢⊨→←↔⇒⇐⇔↦⟶⟵⟷⟼⟹⟸⟺↑↓↕⇑⇓↗↘↙↖↪⇌⊈⊋⊑∦≇≁≮≯≦≧≊≷⊣⇀⇉⇆↠↛⇏⇝⇕",
		opening:     "([{⟨⌊⌈",
		closing:     ")]}⟩⌋⌉!?",
		punctuation: ",;",
	}
	for i, signs := range members {
		if strings.ContainsRune(signs, char) {
			return class(i)
		}
	}
	return ordinary
}

// An alphabet is one of Unicode's styles of mathematical letters.
type alphabet struct {
	// capitals is where A is, and the small letters follow Z. digits is where 0 is, if there are any.
	capitals, digits rune
	// older pairs the letters that Unicode already had elsewhere with those.
	older string
}

var (
	doubleStruck = alphabet{0x1D538, 0x1D7D8, "CℂHℍNℕPℙQℚRℝZℤ"}
	calligraphic = alphabet{0x1D49C, 0, "BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ"}
	fraktur      = alphabet{0x1D504, 0, "CℭHℌIℑRℜZℨ"}
)

// letter returns the alphabet's form of a character. A nil alphabet changes none.
func (a *alphabet) letter(char rune) rune {
	if a == nil || char > 'z' {
		return char
	}
	if _, after, found := strings.Cut(a.older, string(char)); found {
		return []rune(after)[0]
	}
	switch {
	case 'A' <= char && char <= 'Z':
		return a.capitals + char - 'A'
	case 'a' <= char:
		return a.capitals + 26 + char - 'a'
	case '0' <= char && char <= '9' && a.digits != 0:
		return a.digits + char - '0'
	}
	return char
}
