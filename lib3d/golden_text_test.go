package lib3d

import "strings"

var _ = addGoldens(map[string]func() *Figure{
	"formulas": func() *Figure {
		return Row(Plot("x*y").Bare()).Size(820, 360).Title(strings.Join([]string{
			`$\frac{\partial f}{\partial x} = \sqrt[3]{x}, \quad x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}, \quad e^{-x^2/2\sigma^2}$ for $5`,
			`$\sum_{n=0}^\infty \frac{x^n}{n!} = \lim_{n \to \infty} \left(1 + \frac{x}{n}\right)^n, \quad \oint_C \vec F \cdot d\vec r = \iint_S (\nabla \times \mathbf F) \cdot \hat{\mathbf n}\,dS$`,
			`$\begin{bmatrix} \cos\theta & -\sin\theta \\ \sin\theta & \cos\theta \end{bmatrix}, \quad |x| = \begin{cases} x & \text{if } x \ge 0 \\ -x & \text{otherwise} \end{cases}, \quad \mathcal{L}\{f'\}$`,
		}, "\n"))
	},
	"tall-labels": func() *Figure {
		return Plot("x*y").Size(480, 400).Title(`$\int_0^1 \frac{dx}{\sqrt{1 - x^2}}$`).XLabel(`$\frac{x}{L}$`).YLabel(`$\sqrt{\frac{y}{L} + 1}$ (m)`).
			ZLabel(`$\frac{\partial u}{\partial t}$`).Colorbar().Mark(1, 1, `$\binom{1}{1}$`).Legend(`$\sum_{i=1}^n x_i$`)
	},
})
