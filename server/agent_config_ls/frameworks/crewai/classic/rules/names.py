"""Findings for the names in YAML. CrewAI looks up those of every entry, used or not, for each class that reads it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.editing import remove_entry, set_value
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix
from agent_config_ls.model.symbols import Reference
from agent_config_ls.model.wording import code, describe_value, sentences
from agent_config_ls.syntax.tree import Collection, Entry, Mapping, Scalar

from ...catalog import changes
from ...catalog.constants import DROPPED, OUTPUT_MODEL_KEYS
from ..resolve.configs import Config, WrittenName
from ..resolve.crew import Crew
from ..scopes.crew_scopes import CrewScopes
from ..scopes.new_code import add_decorator


def name_findings(scopes: CrewScopes, config: Config) -> Iterator[Finding]:
    """Findings for values that cannot be looked up, for names that are not there, and for hits that are lost."""
    crew = scopes.crew
    for entry in config.root.pairs():
        for inner in entry.value.pairs():
            if config.is_looked_up(inner.name, inner.value):
                yield from _shape_findings(crew, config, inner)
    for name in config.names:
        if config.is_looked_up(name.key, name.entry.value.get(name.key)):
            yield from _lookup_findings(scopes, config, name)


def _shape_findings(crew: Crew, config: Config, entry: Entry) -> Iterator[Finding]:
    name_key = config.name_keys[entry.name]
    value = entry.value
    method = f"`@{name_key.decorator}` method"
    raises = f"{crew.instantiation} raises."
    if not name_key.is_list:
        if value.string is None:
            expected = f"the name of one {method}"
            advice = ""
            if name_key.may_be_a_model:
                expected = f"a model's name or {expected}"
                advice = "For settings, return an `LLM(...)` from such a method."
            problem = f"{code(entry.name)} must be {expected}, but this is {describe_value(value)}."
            fixes = _only_item_fix(entry)
            yield Finding(
                "wrong-type", ERROR, entry.value_span, sentences(problem, raises, advice), fixes, is_local=True
            )
    elif isinstance(value, Scalar):
        problem = f"{code(entry.name)} must be a list of names, but this is {describe_value(value)}."
        reading = "CrewAI reads it letter by letter." if value.string else ""
        message = sentences(problem, reading, raises)
        yield Finding("wrong-type", ERROR, entry.value_span, message, _list_fix(entry), is_local=True)
    else:
        for item in value.elements():
            if item.string is None:
                problem = f"Each item of {code(entry.name)} must name a {method}, but this is {describe_value(item)}."
                span = item.span.first_line if item.end > item.start else entry.key.span
                yield Finding("wrong-type", ERROR, span, f"{problem} {raises}", is_local=not item.is_null)


def _only_item_fix(entry: Entry) -> tuple[Fix, ...]:
    """A fix for a list in brackets whose one name should stand alone."""
    value = entry.value
    items = value.elements()
    is_in_brackets = isinstance(value, Collection) and value.is_flow and entry.alias is None
    if len(items) != 1 or items[0].string is None or not is_in_brackets:
        return ()
    return (Fix(f"Change to {code(items[0].string)}", (set_value(value, items[0].string),)),)


def _list_fix(entry: Entry) -> tuple[Fix, ...]:
    text = entry.value.string
    if text is None or entry.alias is not None:
        return ()
    return (Fix("Make it a list", (set_value(entry.value, re.split(r"[,\s]+", text.strip())),)),)


def _lookup_findings(scopes: CrewScopes, config: Config, name: WrittenName) -> Iterator[Finding]:
    crew = scopes.crew
    text: str = name.scalar.value
    member = crew.python_class.members.get(text)
    if member is not None and member.decorator == name.name_key.decorator:
        yield from _lost_hit_findings(crew, config, name)
    elif not name.name_key.may_be_a_model:
        scope = scopes.scope_of(name)
        finding = scope.check(Reference(name.scalar, scope))
        if finding is not None:
            yield finding
    elif member is not None and member.is_plain_method and member.decorator is None:
        problem = f"The method {code(text)} has no `@llm`, so CrewAI asks the provider for a model of this name."
        fixes = tuple(add_decorator(crew, member, "llm"))
        yield Finding("missing-decorator", WARNING, name.scalar.span, f"{problem} Add `@llm` to it.", fixes)


def _lost_hit_findings(crew: Crew, config: Config, name: WrittenName) -> Iterator[Finding]:
    """A finding for a name that is found, but that the task that is built from it does not get."""
    builds = [build for build in crew.builds_of(config, name.entry.name) if build.argument(name.key) is None]
    if not builds:
        return
    span = name.scalar.inner_span.first_line
    if name.key == "callbacks":
        parent = name.entry.value
        assert isinstance(parent, Mapping)
        entry = parent.entries["callbacks"]
        message = f"A task has no `callbacks`. {DROPPED} Pass one function to `Task` as `callback=`."
        yield Finding("dropped-value", WARNING, entry.key.span, message, remove_entry(parent, entry))
    elif name.key in OUTPUT_MODEL_KEYS and crew.release.has(changes.CREW_BASE_IS_A_METACLASS):
        advice = f"Pass the class to `Task` as {code(name.key + '=')}."
        if crew.release.has(changes.OUTPUT_MODEL_NAMES_ARE_DROPPED):
            problem = f"CrewAI finds this class, but the task gets no {code(name.key)} from YAML, silently."
            yield Finding("dropped-value", WARNING, span, f"{problem} {advice}")
        else:
            problem = f"CrewAI {crew.release.version} cannot take {code(name.key)} from YAML: `Task` raises."
            yield Finding("dropped-value", ERROR, span, f"{problem} {advice}")
