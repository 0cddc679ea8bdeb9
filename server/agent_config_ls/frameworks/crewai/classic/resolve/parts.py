"""What `diff` compares of a crew: the effective values, with the variables and methods among them followed.

`llm=llm` stays the same text while the model behind it changes, which is what a reviewer most needs to see.
"""

from __future__ import annotations

import ast

from agent_config_ls.model.effective_parts import EffectiveParts, NamedPart
from agent_config_ls.model.merging import make_entry, mapping_of, with_entries
from agent_config_ls.model.python_values import Code
from agent_config_ls.syntax.python_nodes import Expression
from agent_config_ls.syntax.tree import Entry, Node

from ...catalog.constants import MODEL_KEYS
from ..python.classes import Member
from .builds import Build
from .configs import Config
from .crew import Crew
from .effective import effective_build, effective_of_entry

# Methods may return each other's results in a circle.
_MAX_STEPS = 10


def class_parts(crews: list[Crew]) -> EffectiveParts:
    """What the methods of a file's crew classes build."""
    parts = []
    for crew in crews:
        # The first class goes without its name, so that adding another renames nothing.
        prefix = "" if crew is crews[0] else f"{crew.name}."
        for method in crew.python_class.members.values():
            build = crew.built_by(method)
            if build is not None:
                kind = build.class_name.lower()
                parts.append(NamedPart(kind, prefix + method.name, build.name_span, _followed_values(crew, build)))
    return EffectiveParts(named=parts)


def file_parts(crews: list[Crew], config: Config) -> EffectiveParts:
    """Each entry of a YAML file, as the first call that gets it builds it."""
    parts = []
    for entry in config.root.pairs():
        builds = [(crew, build) for crew in crews for build in crew.builds_of(crew.configs[config.section], entry.name)]
        values = _followed_values(*builds[0]) if builds else effective_of_entry(crews, config, entry)
        parts.append(NamedPart(config.section.kind, str(entry.name), entry.key.span, values))
    return EffectiveParts(named=parts, is_secondary=True)


def _followed_values(crew: Crew, build: Build) -> Node:
    values = effective_build(crew, build)
    followed = []
    for entry in values.pairs():
        code = _code_behind(crew, build, entry)
        if code is not None:
            followed.append(Entry(entry.key, _value_of(crew, code)))
    return with_entries(values, *followed)


def _code_behind(crew: Crew, build: Build, entry: Entry) -> Code | None:
    """The expression of a keyword argument, or that of the method which a model's name in YAML stands for."""
    argument = build.argument(entry.name)
    if argument is not None and isinstance(entry.value, Expression):
        return Code(build.document, argument)
    method = crew.python_class.members.get(entry.value.string or "")
    if argument is None and entry.name in MODEL_KEYS and method is not None and method.decorator == "llm":
        return _returned_by(method)
    return None


def _value_of(crew: Crew, written: Code) -> Node:
    """What an expression stands for: the arguments of a call of `LLM`, or else a literal or code."""
    code = _definition_of(crew, written)
    call = code.node
    if not isinstance(call, ast.Call) or crew.code.crewai_name(code.document, call.func) != "LLM":
        return _tree_of(code)
    arguments = {keyword.arg: keyword.value for keyword in call.keywords}
    if None in arguments or len(call.args) > 1:
        return _tree_of(code)
    if call.args:
        arguments["model"] = call.args[0]
    entries = []
    for name, argument in arguments.items():
        entries.append(make_entry(name, _tree_of(_definition_of(crew, Code(code.document, argument)))))
    return mapping_of(entries, like=_tree_of(code))


def _tree_of(code: Code) -> Node:
    assert isinstance(code.node, ast.expr)
    return code.document.value(code.node)


def _definition_of(crew: Crew, code: Code) -> Code:
    """The last expression that a variable, an attribute of `self` or a call of a method surely leads to."""
    for _ in range(_MAX_STEPS):
        following = _behind_self(crew, code) or crew.code.resolver.resolve(*code)
        if not isinstance(following, Code) or not isinstance(following.node, ast.expr) or following == code:
            break
        code = following
    return code


def _behind_self(crew: Crew, code: Code) -> Code | None:
    """What `self.name` holds if it is assigned once, or what `self.name()` returns. Otherwise None."""
    match code.node:
        case ast.Call(args=[], keywords=[]):
            return _returned_by(crew.method_called_by(code))
        case ast.Attribute(ast.Name("self"), name):
            uses = crew.python_class.own_attributes.get(name, [])
            targets = [Code(method.document, use) for method, use in uses if isinstance(use.ctx, ast.Store)]
            member = crew.python_class.members.get(name)
            if not targets and member is not None:
                targets = [Code(member.document, member.node)]
            if len(targets) == 1:
                return _assigned_to(targets[0])
    return None


def _assigned_to(target: Code) -> Code | None:
    value = target.document.variables.assigned_value(target.node)
    if value is None:
        return None
    return Code(target.document, value)


def _returned_by(method: Member | None) -> Code | None:
    """What a method returns. None for an agent or a task, which is compared by itself."""
    if method is None or method.decorator in ("agent", "task", "crew") or method.returned_value is None:
        return None
    return Code(method.document, method.returned_value)
