"""Which variable each name in a Python module stands for, by Python's own rules of scope."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from .python import Definition
from .python_versions import TYPE_PARAMETER

Function = ast.FunctionDef | ast.AsyncFunctionDef
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass(eq=False)
class Variable:
    """A variable's `bindings` and the places that read it. A binding is a name, a parameter, an import or a `def`."""

    bindings: list[ast.AST] = field(default_factory=list)
    reads: list[ast.Name] = field(default_factory=list)


class Variables:
    """The variables of a module, and the parent of each of its nodes. `attributes` has each `x.name` by its name."""

    def __init__(self, tree: ast.Module) -> None:
        self.calls: list[ast.Call] = []
        self.classes: list[ast.ClassDef] = []
        self.dicts: list[ast.Dict] = []
        self.imports: list[ast.alias] = []
        self.attributes: dict[str, list[ast.Attribute]] = defaultdict(list)
        self.star_imports: list[ast.ImportFrom] = []
        self._tree = tree
        self._parents: dict[ast.AST, ast.AST] = {}
        self._outer_scopes: dict[ast.AST, ast.AST] = {}
        self._by_scope: dict[tuple[ast.AST, str], Variable] = {}
        self._by_name_node: dict[ast.Name, Variable] = {}
        self._type_parameters: dict[tuple[ast.AST, str], Variable] = {}
        self._read_tree()

    def parent(self, node: ast.AST) -> ast.AST | None:
        """The node that holds a node, or None for the module."""
        return self._parents.get(node)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes around a node, innermost first."""
        while node in self._parents:
            node = self._parents[node]
            yield node

    def function_around(self, node: ast.AST) -> Function | None:
        """The innermost function that holds a node, or None."""
        return next((outer for outer in self.ancestors(node) if isinstance(outer, Function)), None)

    def variable(self, name: ast.Name) -> Variable | None:
        """The variable that a name reads or binds, or None for one that the module does not bind, such as `print`."""
        return self._by_name_node.get(name)

    def variable_in(self, scope: ast.AST, name: str) -> Variable | None:
        """The variable that a module, a class or a function itself binds under a name, or None."""
        return self._by_scope.get((scope, name))

    def variable_bound_by(self, binding: ast.AST, name: str) -> Variable | None:
        """The variable that a node, such as an import, binds under a name. None if it binds none."""
        for scope in self.ancestors(binding):
            variable = self.variable_in(scope, name)
            if variable is not None and binding in variable.bindings:
                return variable
        return None

    def variable_of_parameter(self, parameter: ast.arg) -> Variable | None:
        """The variable that a function's parameter binds."""
        return self.variable_in(self.function_around(parameter) or parameter, parameter.arg)

    def only_binding(self, name: ast.Name) -> ast.AST | None:
        """The binding of a variable that has exactly one, or else None."""
        variable = self.variable(name)
        if variable is None or len(variable.bindings) != 1:
            return None
        return variable.bindings[0]

    def reaching_bindings(self, name: ast.Name) -> list[ast.AST]:
        """The bindings that a read may see. That is one, if it always runs on the way there and no other follows it."""
        variable = self.variable(name)
        if variable is None:
            return []
        bindings = variable.bindings
        if len(bindings) == 1:
            return bindings
        function = self.function_around(name)
        path = [name, *self.ancestors(name)]
        is_in_loop = any(isinstance(node, ast.For | ast.AsyncFor | ast.While) for node in path)
        if is_in_loop or any(self.function_around(binding) is not function for binding in bindings):
            return bindings
        above = [binding for binding in bindings if self._last_line(binding) < name.lineno]
        if above and self._is_in_block_of(self._statement_of(above[-1]), path):
            return above[-1:]
        return bindings

    def assigned_value(self, target: ast.AST) -> ast.expr | None:
        """The expression that a plain assignment gives to a target, or None if no such assignment holds it."""
        match self.parent(target):
            case ast.Assign([only_target], value) if only_target is target:
                return value
            case ast.AnnAssign(only_target, _, value) if only_target is target:
                return value
        return None

    def variable_holding(self, expression: ast.AST) -> Variable | None:
        """The variable that is bound once, by assigning it this expression. None if there is none."""
        match self.parent(expression):
            case ast.Assign([ast.Name() as target]) | ast.AnnAssign(ast.Name() as target):
                if self.only_binding(target) is target and self.assigned_value(target) is expression:
                    return self.variable(target)
        return None

    def uses_of_value(self, expression: ast.expr) -> list[ast.expr]:
        """Where an expression's value is used: where it stands, or at each read of the variable that holds it."""
        uses: list[ast.expr] = []
        pending = [expression]
        seen = set()
        while pending:
            use = pending.pop()
            variable = self.variable_holding(use)
            if variable is None:
                uses.append(use)
            elif variable not in seen:
                seen.add(variable)
                pending.extend(reversed(variable.reads))
        return uses

    def parameter_receiving(self, argument: ast.expr) -> ast.arg | None:
        """The parameter of one of the module's functions that an expression is passed to, or None."""
        holder = self.parent(argument)
        call = self.parent(holder) if isinstance(holder, ast.keyword) else holder
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name):
            return None
        function = self.only_binding(call.func)
        if not isinstance(function, Function) or any(isinstance(given, ast.Starred) for given in call.args):
            return None
        positional = [*function.args.posonlyargs, *function.args.args]
        if isinstance(holder, ast.keyword):
            named = [*positional, *function.args.kwonlyargs]
            return next((parameter for parameter in named if parameter.arg == holder.arg), None)
        return dict(zip(call.args, positional, strict=False)).get(argument)

    def arguments_for(self, parameter: ast.arg) -> list[ast.expr]:
        """What the module's own calls pass for a parameter of one of its functions."""
        function = self.function_around(parameter)
        if function is None:
            return []
        variable = self.variable_in(self._outer_scopes[function], function.name) or Variable()
        arguments = []
        for read in variable.reads:
            call = self.parent(read)
            if isinstance(call, ast.Call):
                passed = [*call.args, *(keyword.value for keyword in call.keywords)]
                arguments += [given for given in passed if self.parameter_receiving(given) is parameter]
        return arguments

    def returned_values(self, function: Function) -> list[ast.expr | None]:
        """What each `return` of a function itself returns. A bare one gives None."""
        values = []
        pending: list[ast.AST] = list(function.body)
        while pending:
            node = pending.pop()
            if isinstance(node, ast.Return):
                values.append(node.value)
            elif not isinstance(node, Definition | ast.expr):
                pending.extend(ast.iter_child_nodes(node))
        return values

    def _statement_of(self, node: ast.AST) -> ast.stmt:
        return next(outer for outer in (node, *self.ancestors(node)) if isinstance(outer, ast.stmt))

    def _last_line(self, binding: ast.AST) -> int:
        """The line by which a binding has taken effect, which for an assignment is its last."""
        statement = self._statement_of(binding)
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            return statement.end_lineno or statement.lineno
        return getattr(binding, "lineno", statement.lineno)

    def _is_in_block_of(self, statement: ast.stmt, path: list[ast.AST]) -> bool:
        """Whether the block that holds a statement also holds one of the nodes of a path."""
        for _, block in ast.iter_fields(self._parents[statement]):
            if isinstance(block, list) and statement in block:
                return any(node in block for node in path)
        return False

    def _read_tree(self) -> None:
        bindings: list[tuple[ast.AST, str, ast.AST]] = []
        names: list[tuple[ast.AST, ast.Name]] = []
        declared_outside: set[tuple[ast.AST, str]] = set()
        for node, scope in self._nodes_with_scopes():
            if isinstance(node, ast.Name):
                names.append((scope, node))
            elif isinstance(node, ast.Attribute):
                self.attributes[node.attr].append(node)
            elif isinstance(node, ast.Call):
                self.calls.append(node)
            elif isinstance(node, ast.ClassDef):
                self.classes.append(node)
            elif isinstance(node, ast.Dict):
                self.dicts.append(node)
            elif isinstance(node, ast.alias):
                self.imports.append(node)
            elif isinstance(node, ast.Global | ast.Nonlocal):
                declared_outside.update((scope, name) for name in node.names)
            elif isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
                self.star_imports.append(node)
            elif isinstance(node, TYPE_PARAMETER):
                self._type_parameters[self._parents[node], vars(node)["name"]] = Variable([node])
            bound_name = self._name_bound_by(node)
            if bound_name is not None:
                bindings.append((scope, bound_name, node))

        # The variable that a `global` or `nonlocal` means must be there before it is looked for.
        bindings.sort(key=lambda binding: binding[:2] in declared_outside)
        for scope, name, node in bindings:
            variable = None
            if (scope, name) in declared_outside:
                variable = self._look_up(scope, name)
                scope = self._tree
            if variable is None:
                variable = self._by_scope.setdefault((scope, name), Variable())
            variable.bindings.append(node)
        for scope, name_node in names:
            self._link(scope, name_node)

    def _nodes_with_scopes(self) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Each node, in the order of the tree, with the scope that it is evaluated in. This records the parents."""
        pending: list[tuple[ast.AST, ast.AST]] = [(self._tree, self._tree)]
        while pending:
            node, scope = pending.pop()
            yield node, scope
            opens_scope = isinstance(node, Definition | ast.Lambda | _Comprehension)
            if opens_scope:
                self._outer_scopes[node] = scope
            for child in reversed(list(ast.iter_child_nodes(node))):
                self._parents[child] = node
                # Decorators and base classes are evaluated outside the definition.
                is_in_header = isinstance(node, Definition) and isinstance(child, ast.expr)
                if opens_scope and not is_in_header:
                    pending.append((child, node))
                elif isinstance(node, ast.arguments | ast.arg) and isinstance(child, ast.expr):
                    # So are the defaults and the annotations of parameters.
                    pending.append((child, self._outer_scopes[scope]))
                else:
                    pending.append((child, scope))

    def _name_bound_by(self, node: ast.AST) -> str | None:
        match node:
            case ast.Name(name, ast.Store() | ast.Del()):
                # `agents: list` alone gives the name no value.
                parent = self._parents[node]
                if isinstance(parent, ast.AnnAssign) and parent.value is None:
                    return None
                return name
            case ast.arg(name) | ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                return name
            case ast.alias(name, alias):
                return alias or name.partition(".")[0]
            case ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar():
                return node.name
            case ast.MatchMapping():
                return node.rest
        return None

    def _link(self, scope: ast.AST, name: ast.Name) -> None:
        is_read = isinstance(name.ctx, ast.Load)
        variable = self._look_up(scope, name.id)
        # In the body of a class, `@crew` above `def crew` still means the import.
        own = self.variable_in(scope, name.id)
        if is_read and own is not None and isinstance(scope, ast.ClassDef) and not _is_bound_above(own, name):
            variable = self._look_up(self._tree, name.id)
        if self._type_parameters:
            variable = self._type_parameter_hiding(variable, name) or variable
        if variable is None:
            return
        self._by_name_node[name] = variable
        if is_read:
            variable.reads.append(name)

    def _type_parameter_hiding(self, variable: Variable | None, name: ast.Name) -> Variable | None:
        """The `T` of a `class Box[T]` around a name, or None if there is none or the name's variable is nearer."""
        for outer in self.ancestors(name):
            if variable is not None and self.variable_in(outer, name.id) is variable:
                return None
            if (outer, name.id) in self._type_parameters:
                return self._type_parameters[outer, name.id]
        return None

    def _look_up(self, scope: ast.AST, name: str) -> Variable | None:
        variable = self.variable_in(scope, name)
        while variable is None and scope in self._outer_scopes:
            scope = self._outer_scopes[scope]
            # A method does not see the names of its class.
            if not isinstance(scope, ast.ClassDef):
                variable = self.variable_in(scope, name)
        return variable


def _is_bound_above(variable: Variable, name: ast.Name) -> bool:
    return getattr(variable.bindings[0], "lineno", 0) < name.lineno
