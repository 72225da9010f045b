"""A step rewritten as one flat function, which numba compiles in about half the time."""

# numba makes machine code for a function, and again within each function that calls it. So the
# steps that a step calls are first pasted into it, with a number after each of their names.

import ast
import inspect
from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from textwrap import dedent
from types import FunctionType
from typing import Any, NamedTuple, TypeVar

Helper = TypeVar("Helper", bound=Callable[..., Any])

_meanings: dict[Any, str] = {}


def compiled_as(line: str) -> Callable[[Helper], Helper]:
    """Mark a helper that has this line for its body when it is compiled."""

    def mark(helper: Helper) -> Helper:
        _meanings[helper] = line
        return helper

    return mark


def _nodes(tree: ast.AST, kind: type) -> list[Any]:
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def _assigned(tree: ast.AST) -> set[str]:
    return {name.id for name in _nodes(tree, ast.Name) if isinstance(name.ctx, ast.Store)}


def _definition(function: Any) -> Any:
    lines, first = inspect.getsourcelines(function)
    tree: Any = ast.increment_lineno(ast.parse(dedent("".join(lines))), first - 1).body[0]
    if getattr(tree, "name", None) != function.__name__ or function.__closure__:
        raise ValueError(
            f"To be compiled, {function.__name__} needs a `def` that uses no variable of an outer "
            "function. If its file has changed since it was imported, restart Python."
        )
    if function in _meanings:
        tree.body = ast.parse(_meanings[function]).body
    tree.body = tree.body[ast.get_docstring(tree) is not None :]
    tree.args.defaults, tree.returns, tree.decorator_list = [], None, []
    return tree


class _Substitute(ast.NodeTransformer):
    def __init__(self, expressions: dict[str, ast.expr]) -> None:
        self.expressions = expressions

    def visit_Name(self, name: ast.Name) -> ast.expr:
        return self.expressions.get(name.id, name)


class _Paste(ast.NodeTransformer):
    """Pastes in one-liners, and steps with one exit that are called once, as a whole statement."""

    def __init__(self) -> None:
        self.definitions: dict[Any, Any] = {}
        self.names: dict[str, Any] = {}  # the functions, modules and constants that they use
        self.calls: Counter[Any] = Counter()

    def read(self, function: Any) -> None:
        """Note a function and all that it calls. A default that is a step counts as fixed."""
        suffix = f"__{len(self.definitions)}" if self.definitions else ""
        tree = self.definitions[function] = _definition(function)
        defaults = {p.name: p.default for p in inspect.signature(function).parameters.values()}
        fixed = {name: step for name, step in defaults.items() if inspect.isfunction(step)}
        variables = _assigned(tree) | defaults.keys() - fixed.keys()
        tree.args.args = [ast.arg(name + suffix) for name in defaults if name not in fixed]
        known = function.__globals__ | fixed
        for name in _nodes(tree, ast.Name):
            if name.id not in variables and name.id in known:
                value = self.names[name.id + suffix] = known[name.id]
                if inspect.isfunction(value):
                    self.calls[value] += 1
                    if value not in self.definitions:
                        self.read(value)
            if name.id in variables or name.id in known:
                name.id += suffix

    def callee(self, call: Any) -> Any:
        """The step that a call names, if it is given all its arguments one by one."""
        step = self.names.get(getattr(getattr(call, "func", None), "id", ""))
        if not inspect.isfunction(step) or call.keywords or _nodes(call, ast.Starred):
            return None
        return step if len(call.args) == len(self.definitions[step].args.args) else None

    def visit_Call(self, call: ast.Call) -> Any:
        self.generic_visit(call)
        tree = self.definitions.get(step := self.callee(call))
        if not tree or not isinstance(line := tree.body[0], ast.Return):
            return call
        if step not in _meanings and any(_nodes(each, ast.Call) for each in call.args):
            return call  # or that call might be made twice
        given = {each.arg: value for each, value in zip(tree.args.args, call.args, strict=True)}
        return self.visit(deepcopy(_Substitute(given).visit(deepcopy(line)).value))

    def visit_Assign(self, statement: Any) -> Any:
        self.generic_visit(statement)
        call = statement.value
        tree = self.definitions.get(step := self.callee(call))
        if not tree or (self.calls[step] > 1 and step not in _meanings):
            return statement
        returns = _nodes(tree, ast.Return)
        gives_value = returns == tree.body[-1:] and returns[0].value
        if not (gives_value or (not returns and isinstance(statement, ast.Expr))):
            return statement
        given, copies, changed = {}, [], _assigned(tree)
        for each, value in zip(tree.args.args, call.args, strict=True):
            if each.arg not in changed and (isinstance(value, ast.Name) or step in _meanings):
                given[each.arg] = value
            else:
                copies.append(ast.Assign([ast.Name(each.arg, ast.Store())], value))
        body = _Substitute(given).visit(self.visit(deepcopy(tree))).body
        if returns:
            statement.value, body[-1] = body[-1].value, statement
        return copies + body

    visit_Expr = visit_Return = visit_Assign  # type: ignore[assignment]


class Flat(NamedTuple):
    """A step with the steps that it calls pasted in."""

    function: Any
    callees: dict[str, Any]  # the steps that it still calls, by their names in it
    text: str  # all that its machine code is made from


def flatten(step: Any) -> Flat:
    """A function that does what the step does, with its helpers' loops taken one by one."""
    paste = _Paste()
    paste.read(step)
    parts = [*map(ast.unparse, paste.definitions.values())]
    parts += [repr(_others(each.__defaults__)) for each in paste.definitions]
    for name, value in paste.names.items():
        if isinstance(fields := getattr(value, "_fields", value), int | float | tuple):
            parts.append(f"{name} = {fields}")
    tree, names = paste.visit(paste.definitions[step]), step.__globals__ | paste.names
    module = ast.fix_missing_locations(ast.Module([tree], []))
    exec(compile(module, inspect.getfile(step), "exec"), names)
    function = names[tree.name]
    function.__defaults__ = _others(step.__defaults__)
    used = {name.id: paste.names.get(name.id) for name in _nodes(tree, ast.Name)}
    callees = {name: value for name, value in used.items() if isinstance(value, FunctionType)}
    return Flat(function, callees, "\n".join(parts))


def _others(defaults: Any) -> tuple[Any, ...]:
    return tuple(each for each in defaults or () if not inspect.isfunction(each))
