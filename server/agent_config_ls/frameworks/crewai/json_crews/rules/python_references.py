"""Python references that are written wrongly, lead nowhere, or name the wrong kind of thing."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.editing import change_to, remove_entry
from agent_config_ls.model.findings import ERROR, Finding
from agent_config_ls.model.python_imports import (
    find_attribute,
    find_module,
    may_have_any_name,
    python_module,
    submodule_names,
)
from agent_config_ls.model.python_values import Code, Value, ValueResolver
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, sentences
from agent_config_ls.syntax.tree import Scalar

from ..catalog.constants import DOES_NOT_LOAD
from ..catalog.python_keys import Expected
from ..python.objects import class_of_instance, kind_of, lineage_of
from ..resolve.blocks import Block
from ..resolve.folder import CrewFolder
from ..resolve.python_references import PythonReference, module_file, references_in, value_named
from .signatures import signature_problem

_WELL_KNOWN_PACKAGES = ("crewai", "crewai_tools", "pydantic")


def python_reference_findings(block: Block) -> Iterator[Finding]:
    """The errors for a block's references. One that `settings` replaces is never resolved, but its form is checked."""
    for layer in block.layers:
        for reference in references_in(block.class_name, layer):
            yield from _form_findings(reference)
    for reference in block.python_references:
        path = reference.entry.value
        if isinstance(path, Scalar) and reference.dotted is not None:
            finding = _missing_name_finding(block.folder, path, reference.dotted) or _kind_finding(block, reference)
            if finding is not None:
                yield finding


def _form_findings(reference: PythonReference) -> Iterator[Finding]:
    for entry in reference.mapping.pairs():
        if entry is not reference.entry:
            message = f"A Python reference has no key but `python`. {DOES_NOT_LOAD} Remove {code(entry.name)}."
            yield Finding("unknown-key", ERROR, entry.key.span, message, remove_entry(reference.mapping, entry))
    if reference.dotted is not None:
        return
    path = reference.entry.value
    message = "A Python reference is a string of the form `module.name`, with nothing but dots between names."
    fixes = []
    with_dots = (path.string or "").replace(".py:", ".").replace(":", ".").replace("/", ".").removesuffix("()")
    if isinstance(path, Scalar) and "." in with_dots and all(part.isidentifier() for part in with_dots.split(".")):
        fixes.append(change_to(path, with_dots))
    yield Finding("bad-import-path", ERROR, reference.entry.value_span, f"{message} {DOES_NOT_LOAD}", tuple(fixes))


def _missing_name_finding(folder: CrewFolder, path: Scalar, dotted: str) -> Finding | None:
    module_name, _, name = dotted.rpartition(".")
    file = module_file(folder, module_name)
    if file is None:
        return _missing_module_finding(folder, path, module_name, name)
    roots = (folder.path,)
    if find_attribute(folder.files, roots, file, name) or may_have_any_name(folder.files, roots, file):
        return None
    if module_file(folder, dotted) is not None:
        return _unknown_name_finding(path, f"{code(dotted)} is a module, and the path must end in something inside it.")
    suggestion = nearest(name, python_module(folder.files, file).bindings)
    problem = f"The module {code(module_name)} defines no {code(name)}."
    return _unknown_name_finding(path, problem, f"{module_name}.{suggestion}" if suggestion else None)


def _missing_module_finding(folder: CrewFolder, path: Scalar, module_name: str, name: str) -> Finding:
    problem = f"There is no module {code(module_name)} under the crew file's folder, and CrewAI looks nowhere else."
    for other in (f"src.{module_name}", _respelt(folder, module_name)):
        if module_file(folder, other) is not None:
            return _unknown_name_finding(path, problem, f"{other}.{name}")
    package = module_name.partition(".")[0]
    if package in sys.stdlib_module_names or package in _WELL_KNOWN_PACKAGES:
        return _unknown_name_finding(
            path, problem, advice="Import the name in a module of your own, and refer to that."
        )
    return _unknown_name_finding(path, problem)


def _respelt(folder: CrewFolder, module_name: str) -> str:
    """A module's path, with the nearest name in place of each part that is not there."""
    parts: list[str] = []
    parent: Path | None = folder.path
    for part in module_name.split("."):
        names = [] if parent is None else submodule_names(folder.files, parent)
        parts.append(part if part in names else nearest(part, names) or part)
        module = find_module(folder.files, [folder.path], ".".join(parts))
        parent = None if module is None else module.folder
    return ".".join(parts)


def _unknown_name_finding(path: Scalar, problem: str, suggestion: str | None = None, advice: str = "") -> Finding:
    fixes = []
    if suggestion is not None:
        advice = f"Did you mean {code(suggestion)}?"
        fixes.append(change_to(path, suggestion))
    message = sentences(problem, DOES_NOT_LOAD, advice)
    return Finding("unknown-python-name", ERROR, path.inner_span, message, tuple(fixes), unknown_name=path.value)


def _kind_finding(block: Block, reference: PythonReference) -> Finding | None:
    resolver = block.folder.resolver
    value = value_named(block.folder, reference.dotted)
    span = reference.entry.value_span
    actual = _what_it_is_instead(resolver, value, reference.expected)
    if actual is not None:
        problem = f"{code(reference.path[0])} takes {_words_for(reference.expected)}"
        message = f"{problem}, but {code(reference.dotted)} is {actual}. {DOES_NOT_LOAD}"
        return Finding("unusable-reference", ERROR, span, message)
    if isinstance(value, Code) and kind_of(resolver, value) == "function":
        problem_in_signature = signature_problem(block, reference, value)
        if problem_in_signature is not None:
            return Finding("unusable-reference", ERROR, span, problem_in_signature)
    return None


def _what_it_is_instead(resolver: ValueResolver, value: Value, expected: Expected) -> str | None:
    """Words for a value that is surely not what is expected. None if it is, or may be."""
    kind = kind_of(resolver, value)
    if kind is None:
        return None
    if expected.kind == "function":
        return f"a {kind}" if kind in ("module", "plain value") else None
    if expected.kind == "class" and kind == "class":
        return None if lineage_of(resolver, value).may_extend(expected.base) else "another class"
    if expected.kind == "object" and kind == "instance":
        lineage = lineage_of(resolver, class_of_instance(resolver, value))
        is_another = bool(expected.base) and lineage.extends("BaseModel") and not lineage.may_extend(expected.base)
        return "an instance of another class" if is_another else None
    if expected.kind == "object" and kind == "plain value":
        return None
    return "an instance" if kind == "instance" else f"a {kind}"


def _words_for(expected: Expected) -> str:
    if expected.kind == "class":
        return f"a subclass of {code(expected.base)}"
    if expected.kind == "function":
        return "a function"
    if expected.base:
        return f"an instance of {code(expected.base)}"
    return "an object that is already built"
