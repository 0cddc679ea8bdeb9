"""What a class's code does with `self.agents_config` and `self.tasks_config`."""

from __future__ import annotations

import ast
from collections import defaultdict
from dataclasses import dataclass, field

from agent_config_ls.syntax.python_nodes import PythonString
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.python_variables import Function

from ...catalog.constants import CONSTRUCTORS, Section
from .classes import Member, PythonClass
from .dict_uses import DictUse, dict_use


@dataclass(eq=False)
class EntryRead:
    """A `self.agents_config["key"]` in a `method`. `attribute` is its `self.agents_config`.

    `config_of` and `spread_into` are the calls of `Agent` or `Task` that get the entry as `config` and as `**`.
    An entry that `escapes` is changed, or goes to code that we do not follow. One that `is_optional` may be absent,
    and the read then `gives_none` if it is a `get` with no default. `fields` read single keys of the entry.
    """

    section: Section
    method: Member
    attribute: ast.Attribute
    key: PythonString
    is_optional: bool = False
    gives_none: bool = False
    escapes: bool = False
    config_of: list[ast.Call] = field(default_factory=list)
    spread_into: list[ast.Call] = field(default_factory=list)
    fields: list[DictUse] = field(default_factory=list)


@dataclass
class ConfigReads:
    """The reads of one section. If it `is_open`, code loops over it or changes it, so any entry may be there or used.

    `mentions` are other strings that name an entry, as in `"key" in self.agents_config`. `early` are the reads
    in an `__init__` that runs before the file is loaded.
    """

    entries: list[EntryRead] = field(default_factory=list)
    mentions: list[PythonString] = field(default_factory=list)
    early: list[EntryRead] = field(default_factory=list)
    is_open: bool = False


def config_reads(python_class: PythonClass, section: Section) -> ConfigReads:
    """Every use that a class and its bases make of a section."""
    reads = ConfigReads()
    assignments = python_class.assignments(section.attribute)
    # Loading comes after `__init__`, and overwrites what that assigned.
    reads.is_open = any(method.name != "__init__" for method, _ in assignments)
    # A method that it calls sees what it assigned, though, and may remember its result.
    if assignments and calls_in_init(python_class):
        reads.is_open = True
    for method, attribute in python_class.own_attributes.get(section.attribute, []):
        is_loaded_by_hand = method.name == "__init__" and bool(assignments)
        if isinstance(attribute.ctx, ast.Load) and not is_loaded_by_hand:
            for use in method.document.variables.uses_of_value(attribute):
                _add_use(python_class, reads, section, method, attribute, use)

    tested = {mention.value for mention in reads.mentions}
    for read in reads.entries:
        read.is_optional = read.is_optional or read.key.value in tested
    return reads


def reads_by_key(python_class: PythonClass, section: Section) -> dict[object, list[EntryRead]]:
    """The reads of each entry of a section, by its key."""
    by_key: dict[object, list[EntryRead]] = defaultdict(list)
    for read in python_class.cached(config_reads, section).entries:
        by_key[read.key.value].append(read)
    return dict(by_key)


def calls_in_init(python_class: PythonClass) -> list[ast.Call]:
    """Each `self.method(...)` that `__init__` itself runs."""
    init = python_class.members.get("__init__")
    if init is None:
        return []
    variables = init.document.variables
    calls = []
    for attribute in init.own_attributes:
        call = variables.parent(attribute)
        if not isinstance(call, ast.Call) or call.func is not attribute or attribute.attr not in python_class.members:
            continue
        function = next(outer for outer in variables.ancestors(call) if isinstance(outer, ast.Lambda | Function))
        if function is init.node:
            calls.append(call)
    return calls


def _add_use(
    python_class: PythonClass,
    reads: ConfigReads,
    section: Section,
    method: Member,
    attribute: ast.Attribute,
    use: ast.expr,
) -> None:
    document = method.document
    usage = dict_use(document, use)
    if usage.kind in ("other", "loop", "store") or (usage.kind != "print" and usage.key is None):
        reads.is_open = reads.is_open or method.name != "__init__"
    if usage.key is None:
        return
    if usage.kind not in ("subscript", "get"):
        reads.mentions.append(usage.key)
        return
    read = EntryRead(section, method, attribute, usage.key)
    read.is_optional = usage.kind == "get" or _catches_errors(document, use)
    is_direct_argument = isinstance(document.variables.parent(usage.node), ast.keyword)
    read.gives_none = isinstance(usage.node, ast.Call) and len(usage.node.args) == 1 and is_direct_argument
    for entry_use in document.variables.uses_of_value(usage.node):
        _add_use_of_entry(python_class, read, entry_use)
    if method.name == "__init__":
        reads.early.append(read)
    else:
        reads.entries.append(read)


def _add_use_of_entry(python_class: PythonClass, read: EntryRead, use: ast.expr) -> None:
    document = read.method.document
    keyword = document.variables.parent(use)
    if isinstance(keyword, ast.keyword) and keyword.arg in ("config", None):
        call = document.variables.parent(keyword)
        if isinstance(call, ast.Call) and python_class.code.crewai_name(document, call.func) in CONSTRUCTORS:
            calls = read.config_of if keyword.arg else read.spread_into
            calls.append(call)
            return
    usage = dict_use(document, use)
    if usage.kind in ("other", "loop", "store"):
        read.escapes = True
    elif usage.key is not None:
        read.fields.append(usage)


def _catches_errors(document: PythonDocument, node: ast.AST) -> bool:
    """Whether a `try` around a node goes on after an exception."""
    for outer in document.variables.ancestors(node):
        if isinstance(outer, ast.Try) and any(
            not isinstance(handler.body[-1], ast.Raise) for handler in outer.handlers
        ):
            return True
    return False
