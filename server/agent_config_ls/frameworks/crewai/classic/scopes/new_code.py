"""Fixes that write what a crew lacks: a decorator, a method, an entry or a file."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import partial

from agent_config_ls.model.additions import add_entries, fill_empty_file
from agent_config_ls.model.findings import Edit, Fix, LazyEdits, NewFile
from agent_config_ls.model.placeholders import TEXT_PLACEHOLDER
from agent_config_ls.model.python_editing import add_import, add_lines_above, add_lines_below, indentation_of
from agent_config_ls.model.wording import code
from agent_config_ls.model.writing import block_lines, inline_text
from agent_config_ls.syntax.python import Definition, is_identifier
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import Mapping

from ...catalog.constants import AGENTS, REQUIRED_KEYS
from ..python.classes import Member
from ..resolve.configs import Config
from ..resolve.crew import Crew


def add_decorator(crew: Crew, method: Member, decorator: str) -> Iterator[Fix]:
    """A fix that decorates a method. There is none if the file has another thing of the decorator's name."""
    spelling = _spelling(crew, method.document, "crewai.project", decorator)
    if spelling is not None and isinstance(method.node, Definition):
        name, imports = spelling
        edit = add_lines_above(method.document, method.node, [f"@{name}"])
        yield Fix(f"Add {code('@' + decorator)} to {code(method.name)}", (*imports, edit))


def create_method(crew: Crew, config: Config, name: str, before: Member | None = None) -> Iterator[Fix]:
    """A fix that writes the method for an entry, and the entry too if there is none. It goes `before` another."""
    if not is_identifier(name) or name in crew.python_class.members or not _takes_entries(config):
        return
    kind = config.section.kind
    title = f"Create the {code('@' + kind)} method {code(name)}"
    if not config.root.entry(name):
        title = f"Create the {kind} {code(name)}"
    edits = LazyEdits(partial(_method_edits, crew, config, name, before))
    yield Fix(title, edits, placeholders=(TEXT_PLACEHOLDER,))


def create_entry(crew: Crew, config: Config, name: str) -> Iterator[Fix]:
    """A fix that adds an entry to a YAML file."""
    if name and _takes_entries(config):
        edits = LazyEdits(lambda: [_entry_edit(crew, config, [name])])
        yield Fix(f"Create {code(name)} in {code(config.file_name)}", edits, placeholders=(TEXT_PLACEHOLDER,))


def create_entries(crew: Crew, config: Config) -> Iterator[Fix]:
    """A fix that fills an empty or missing file with an entry for each key that the class reads."""
    names = [str(key) for key in config.reads_by_key]
    path = config.location.path
    if not names or path is None:
        return
    if config.document is None:
        lines = block_lines({name: _new_entry(crew, config, name) for name in names}, Source(path, ""))
        yield Fix(f"Create {code(config.file_name)}", new_files=(NewFile(path, "\n".join(lines) + "\n"),))
    elif _takes_entries(config):
        edits = LazyEdits(lambda: [_entry_edit(crew, config, names)])
        yield Fix(f"Create the entries that {code(crew.name)} reads", edits, placeholders=(TEXT_PLACEHOLDER,))


def _takes_entries(config: Config) -> bool:
    if config.document is None:
        return False
    is_empty = config.root.is_null and config.root.start == config.root.end
    return is_empty or isinstance(config.root, Mapping)


def _entry_edit(crew: Crew, config: Config, names: list[str], first: bool = False) -> Edit:
    assert config.document is not None
    values = {name: _new_entry(crew, config, name) for name in names}
    if isinstance(config.root, Mapping):
        return add_entries(config.root, values, first)
    return fill_empty_file(config.document.source, config.root, values)


def _new_entry(crew: Crew, config: Config, name: str) -> dict[str, str]:
    entry = dict.fromkeys(REQUIRED_KEYS[config.section.class_name], TEXT_PLACEHOLDER)
    if config.section is AGENTS:
        return entry | {"role": name.replace("_", " ").capitalize()}
    reads = config.reads_by_key.get(name, [])
    has_agent = any(crew.builds[call].keywords.entry("agent") for read in reads for call in read.config_of)
    agents = crew.python.decorated("agent")
    # Unless the call gives it one, a task of a sequential crew needs an agent here.
    if agents and not has_agent:
        entry["agent"] = agents[0].name
    return entry


def _method_edits(crew: Crew, config: Config, name: str, before: Member | None) -> Iterator[Edit]:
    section = config.section
    document = crew.python_class.document
    decorator, decorator_imports = _spelling(crew, document, "crewai.project", section.kind) or (section.kind, [])
    constructor, class_imports = _spelling(crew, document, "crewai", section.class_name) or (section.class_name, [])
    yield from decorator_imports
    yield from class_imports

    key = inline_text(name, document.source)
    if any(read.key.quote == "'" for other in crew.configs.values() for read in other.reads.entries):
        key = f"'{name}'"
    body = crew.python_class.node.body
    step = indentation_of(document, body[0]).removeprefix(indentation_of(document, crew.python_class.node))
    lines = [
        f"@{decorator}",
        f"def {name}(self) -> {constructor}:",
        f"{step}return {constructor}(config=self.{section.attribute}[{key}])",
    ]
    index = _index_for_method(crew, section.kind, before)
    first = body[0]
    if index == 0 and isinstance(first, Definition):
        yield add_lines_above(document, first, [*lines, ""])
    else:
        yield add_lines_below(document, body[max(index - 1, 0)], ["", *lines])
    if not config.root.entry(name):
        # The entry of a task in a `context` must stand higher in the file too.
        yield _entry_edit(crew, config, [name], first=before is not None)


def _index_for_method(crew: Crew, decorator: str, before: Member | None) -> int:
    """Where in the class's body a new method goes: after those of its kind, and above the `@crew` method."""
    body = crew.python_class.node.body
    decorators: dict[ast.AST, str | None] = {
        member.node: member.decorator for member in crew.python_class.written_members
    }
    same_kind = [index for index, statement in enumerate(body) if decorators.get(statement) == decorator]
    later_kinds = [index for index, statement in enumerate(body) if decorators.get(statement) in ("task", "crew")]
    for index, statement in enumerate(body):
        if before is not None and statement is before.node:
            return index
    if same_kind:
        return same_kind[-1] + 1
    return min(later_kinds, default=len(body))


def _spelling(crew: Crew, document: PythonDocument, module: str, name: str) -> tuple[str, list[Edit]] | None:
    """How a file names one of CrewAI's names, with the import that it lacks. None if the name is taken there."""
    for alias in document.variables.imports:
        is_at_top = isinstance(document.variables.parent(document.variables.parent(alias) or alias), ast.Module)
        if is_at_top and alias.name == name and crew.code.crewai_name(document, alias) == name:
            return alias.asname or name, []
    edit = add_import(document, module, name)
    if edit is None or document.variables.variable_in(document.tree, name):
        return None
    return name, [edit]
