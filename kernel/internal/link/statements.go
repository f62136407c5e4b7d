package link

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
)

// A prober edits syntax so that each statement follows a probe.
type prober struct {
	mark func(at spot) ast.Stmt
	line func(token.Pos) int // 0 for what the kernel has added
	info *types.Info
	undo []func()
}

// A spot is where a probe goes.
type spot struct {
	surroundings
	pos           token.Pos
	stops, defers bool
}

// surroundings is what a statement inherits from those around it.
type surroundings struct {
	function ast.Node
	scope    *types.Scope
	inYield  bool
	lastLine int // of the latest stop on the way to it in this turn of its loop, or 0
}

func (p *prober) restore() {
	for _, undo := range slices.Backward(p.undo) {
		undo()
	}
}

func edit[T any](p *prober, place *T, value T) {
	original := *place
	p.undo = append(p.undo, func() { *place = original })
	*place = value
}

func (p *prober) walk(node ast.Node, around surroundings) {
	if own := p.info.Scopes[node]; own != nil {
		around.scope = own
	}
	switch node := node.(type) {
	case *ast.FuncDecl:
		p.function(node, node.Type, node.Body)
	case *ast.FuncLit:
		p.function(node, node.Type, node.Body)
	case *ast.BlockStmt:
		edit(p, &node.List, p.list(node.List, around))
	case *ast.CaseClause:
		p.walkParts(node, node.Body, around)
		edit(p, &node.Body, p.list(node.Body, around))
	case *ast.CommClause:
		p.walkParts(node, node.Body, around)
		edit(p, &node.Body, p.list(node.Body, around))
	case *ast.IfStmt:
		if next, ok := node.Else.(*ast.IfStmt); ok {
			edit[ast.Stmt](p, &node.Else, &ast.BlockStmt{Lbrace: next.Pos(), List: []ast.Stmt{next}, Rbrace: next.End() - 1})
		}
		p.walkParts(node, nil, around)
	case *ast.ForStmt:
		p.loop(node, node.Body, around)
		p.afterTurn(node, around)
	case *ast.RangeStmt:
		if t := p.info.TypeOf(node.X); t != nil {
			_, overFunction := t.Underlying().(*types.Signature)
			around.inYield = around.inYield || overFunction
		}
		p.loop(node, node.Body, around)
	default:
		p.walkParts(node, nil, around)
	}
}

func (p *prober) walkParts(node ast.Node, except []ast.Stmt, around surroundings) {
	ast.Inspect(node, func(child ast.Node) bool {
		statement, _ := child.(ast.Stmt)
		if child != node && child != nil && !slices.Contains(except, statement) {
			p.walk(child, around)
		}
		return child == node
	})
}

// function also gives one that returns nothing a stop at its closing brace, where its last statement's effect shows.
func (p *prober) function(node ast.Node, signature *ast.FuncType, body *ast.BlockStmt) {
	if body == nil {
		return
	}
	around := surroundings{function: node, scope: p.info.Scopes[signature]}
	list := p.list(body.List, around)
	closing := p.line(body.Rbrace)
	if signature.Results.NumFields() == 0 && closing != 0 && (len(body.List) == 0 || closing != p.line(body.List[len(body.List)-1].End()-1)) {
		list = append(list, p.mark(spot{surroundings: around, pos: body.Rbrace, stops: true}))
	}
	edit(p, &body.List, list)
}

// loop sees to it that each turn has a stop, even on the loop's own line.
func (p *prober) loop(loop ast.Stmt, body *ast.BlockStmt, around surroundings) {
	around.lastLine = 0
	p.walkParts(loop, nil, around)
	if len(body.List) == 0 && p.line(body.Lbrace) != 0 {
		edit(p, &body.List, []ast.Stmt{p.mark(spot{surroundings: around, pos: body.Lbrace, stops: true})})
	}
}

// afterTurn keeps the variables up to date for any calls in a loop's header.
func (p *prober) afterTurn(loop *ast.ForStmt, around surroundings) {
	if p.line(loop.Body.Lbrace) == 0 {
		return
	}
	at := spot{surroundings: around, pos: loop.Body.Lbrace}
	list := []ast.Stmt{p.mark(at)}
	if loop.Post != nil {
		list = append(list, loop.Post, p.mark(at))
	}
	edit[ast.Stmt](p, &loop.Post, &ast.BlockStmt{List: list})
}

func (p *prober) list(statements []ast.Stmt, around surroundings) (probed []ast.Stmt) {
	for _, statement := range statements {
		if labelled, ok := statement.(*ast.LabeledStmt); ok && !canBeLeft(labelled.Stmt) { // so that a goto leads to the probe
			probed = append(probed, &ast.LabeledStmt{Label: labelled.Label, Colon: labelled.Colon, Stmt: &ast.EmptyStmt{Semicolon: labelled.Colon}})
			statement, around.lastLine = labelled.Stmt, 0
		}
		probed = append(probed, p.before(statement, &around)...)
		probed = append(probed, statement)
		p.walk(statement, around)
	}
	return probed
}

// canBeLeft reports whether break can name a statement's label.
func canBeLeft(statement ast.Stmt) bool {
	switch statement.(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return true
	}
	return false
}

// before returns a statement's probe, if it should have one.
func (p *prober) before(statement ast.Stmt, around *surroundings) []ast.Stmt {
	at := spot{surroundings: *around, pos: statement.Pos()}
	switch statement := statement.(type) {
	case *ast.CaseClause, *ast.CommClause, *ast.EmptyStmt:
		return nil
	case *ast.LabeledStmt:
		at.pos = statement.Stmt.Pos()
	case *ast.DeferStmt:
		at.defers = true
	}
	line := p.line(at.pos)
	if line == 0 {
		return nil
	}
	at.stops, around.lastLine = line != around.lastLine, line
	return []ast.Stmt{p.mark(at)}
}

// StopLines lists the lines on which a debugger can stop in a cell, which need not compile.
func StopLines(syntax *cell.Syntax) (lines []int) {
	p := &prober{info: new(types.Info), line: func(pos token.Pos) int { return lineIn(syntax.Source, pos) }}
	p.mark = func(at spot) ast.Stmt {
		if at.stops {
			lines = append(lines, p.line(at.pos))
		}
		return &ast.EmptyStmt{}
	}
	defer p.restore()
	for _, decl := range check.Outline(syntax) {
		p.walk(decl, surroundings{})
	}
	return lines
}

// lineIn counts lines from the start of a source, whatever files it was read from.
func lineIn(source *cell.Source, pos token.Pos) int {
	if source == nil || !source.Contains(pos) || cell.Offset(pos) < 0 || cell.Offset(pos) >= len(source.Text) {
		return 0
	}
	return source.File.PositionFor(pos, false).Line
}
