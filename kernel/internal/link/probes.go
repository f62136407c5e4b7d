package link

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/probe"
	"example.com/lib3d-kernel/lib3d/abi"
)

// To the SSA builder a probe is a call of println, the one function that takes any values as they are.
// Its first argument is a constant that no cell can write, and the rest are the variables in scope.

// probing is the part of a Linker that serves a debugger.
type probing struct {
	statements map[constant.Value]*probe.Statement
	routines   map[ast.Node]*probe.Routine
	captured   map[ast.Node]map[types.Object]bool // what each function uses
	twinning   *ssa.Function
}

// maxProbed keeps within the parameters that reflect's functions take.
const maxProbed = 100

// variableMode is how go/types marks an expression that is a variable.
var variableMode = sync.OnceValue(func() types.TypeAndValue {
	mode, _ := types.Eval(token.NewFileSet(), nil, token.NoPos, "*new(int)") // which is right
	return mode
})

// addProbes returns a function that puts the syntax back.
func (l *Linker) addProbes() (restore func()) {
	if l.Program.Probes == nil {
		return func() {}
	}
	l.probing = probing{statements: map[constant.Value]*probe.Statement{}, routines: map[ast.Node]*probe.Routine{}, captured: map[ast.Node]map[types.Object]bool{}}
	p := &prober{mark: l.probeAt, info: l.Unit.Info, line: l.lineAt}
	for _, file := range l.Unit.Files {
		p.walk(file, surroundings{})
	}
	return p.restore
}

func (l *Linker) lineAt(pos token.Pos) int { return lineIn(l.Unit.Place(pos).Source, pos) }

func (l *Linker) probeAt(at spot) ast.Stmt {
	if l.routines[at.function] == nil {
		l.routines[at.function] = &probe.Routine{Source: l.Unit.Place(at.pos).Source}
	}
	routine := l.routines[at.function]
	statement := &probe.Statement{Routine: routine, Line: l.lineAt(at.pos), InYield: at.inYield, Defers: at.defers}
	statement.Names, statement.Uncaptured = l.namesAt(at)
	if at.stops {
		routine.Stops = append(routine.Stops, statement)
	}
	key := constant.MakeString(fmt.Sprint("probe ", len(l.statements))) // a pointer, so equal to no other
	l.statements[key] = statement

	info := l.Unit.Info
	call := &ast.CallExpr{Fun: &ast.Ident{Name: "println", NamePos: at.pos}, Lparen: at.pos}
	var parameters []*types.Var
	pass := func(object types.Object, typed types.TypeAndValue) {
		argument := &ast.Ident{Name: object.Name(), NamePos: at.pos}
		typed.Type = object.Type()
		info.Uses[argument], info.Types[argument] = object, typed
		call.Args = append(call.Args, argument)
		parameters = append(parameters, types.NewParam(token.NoPos, nil, "", object.Type()))
	}
	pass(types.NewConst(token.NoPos, nil, "probe", types.Typ[types.String], key), types.TypeAndValue{Value: key})
	for _, variable := range variablesAmong(statement.Names) {
		pass(variable, variableMode())
	}
	info.Uses[call.Fun.(*ast.Ident)] = types.Universe.Lookup("println")
	info.Types[call.Fun] = types.TypeAndValue{Type: types.NewSignatureType(nil, nil, nil, types.NewTuple(parameters...), nil, false)}
	info.Types[call] = types.TypeAndValue{Type: types.NewTuple()}
	return &ast.ExprStmt{X: call}
}

func variablesAmong(names []types.Object) (variables []*types.Var) {
	for _, object := range names {
		if variable, ok := object.(*types.Var); ok {
			variables = append(variables, variable)
		}
	}
	return variables
}

// namesAt lists the local names in scope. A probe must not make a literal capture more than it does.
func (l *Linker) namesAt(at spot) (names []types.Object, uncaptured []string) {
	_, isLiteral := at.function.(*ast.FuncLit)
	for scope := at.scope; scope != nil && scope.Parent() != l.Unit.Package.Scope(); scope = scope.Parent() {
		for _, name := range scope.Names() {
			found, object := at.scope.LookupParent(name, at.pos)
			_, isVariable := object.(*types.Var)
			switch {
			case found != scope || name == "_" || !token.IsIdentifier(name):
			case isVariable && isLiteral && object.Pos() < at.function.Pos() && !l.usedIn(at.function)[object]:
				uncaptured = append(uncaptured, name)
			default:
				names = append(names, object)
			}
		}
	}
	for _, variable := range l.Unit.Redefined(at.pos) {
		if _, local := at.scope.LookupParent(check.Visible(variable.Name()), at.pos); !slices.Contains(names, local) {
			names = append(names, variable)
		}
	}
	slices.SortFunc(names, func(a, b types.Object) int { return int(a.Pos() - b.Pos()) })
	for ; len(names) > maxProbed; names = names[1:] {
		uncaptured = append(uncaptured, names[0].Name())
	}
	return names, uncaptured
}

func (l *Linker) usedIn(function ast.Node) map[types.Object]bool {
	if l.captured[function] == nil {
		l.captured[function] = map[types.Object]bool{}
		for node := range ast.Preorder(function) {
			if ident, ok := node.(*ast.Ident); ok {
				l.captured[function][l.Unit.Info.Uses[ident]] = true
			}
		}
	}
	return l.captured[function]
}

func (l *Linker) statementOf(instruction ssa.Instruction) *probe.Statement {
	call, ok := instruction.(*ssa.Call)
	if !ok || l.statements == nil || len(call.Call.Args) == 0 {
		return nil
	}
	if key, ok := call.Call.Args[0].(*ssa.Const); ok {
		return l.statements[key.Value]
	}
	return nil
}

// Probe returns nil unless an instruction is one. It has an operand for each local: its value if that is a copy, or else its address.
func (l *Linker) Probe(instruction ssa.Instruction) (site *probe.Site, operands []ssa.Value) {
	statement := l.statementOf(instruction)
	if statement == nil {
		return nil, nil
	}
	site = &probe.Site{Statement: statement}
	for i, variable := range variablesAmong(statement.Names) {
		operand := instruction.(*ssa.Call).Call.Args[1+i]
		local := probe.Local{Name: check.Visible(variable.Name()), Declared: operand.Type(), Type: l.Type(operand.Type()), IsCopy: true}
		if load, ok := operand.(*ssa.UnOp); ok && l.IsProbed(load) {
			operand, local.IsCopy = load.X, false
		}
		site.Locals, operands = append(site.Locals, local), append(operands, operand)
	}
	return site, operands
}

// IsProbed reports whether an instruction loads a variable only for a probe. It is to be left out, as the probe takes the address.
func (l *Linker) IsProbed(instruction ssa.Instruction) bool {
	load, ok := instruction.(*ssa.UnOp)
	if !ok || l.statements == nil || load.Op != token.MUL || len(*load.Referrers()) != 1 {
		return false
	}
	user := (*load.Referrers())[0]
	return user.Pos() == load.Pos() && l.statementOf(user) != nil
}

// addTwin also compiles a declared function for yaegi alone, where it runs while it has a breakpoint or is stepped into.
func (l *Linker) addTwin(f *ssa.Function, slot *abi.Slot, fast unsafe.Pointer) {
	routine := l.routines[f.Syntax()]
	if routine == nil || f.Parent() != nil || f.Name() == check.Body || l.Program.InterpretOnly {
		return
	}
	defer l.keepPos()()
	l.twinning = f
	routine.Twins = append(routine.Twins, probe.Twin{Slot: slot, Fast: fast, Interpreted: l.interpreter.Function(f)(nil)})
}

func (l *Linker) registerProbes() {
	for _, routine := range l.routines {
		l.Program.Probes.Add(routine)
	}
}
