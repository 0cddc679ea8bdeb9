"""Items of `tools` that lead to no tool, to one that cannot be built, or to another than the one meant."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding
from agent_config_ls.model.python_imports import Module, find_module, python_module
from agent_config_ls.model.python_values import Code, Installed, Value
from agent_config_ls.model.symbols import unresolved_findings
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list, sentences
from agent_config_ls.syntax.tree import Mapping, Node, Scalar

from ...catalog import changes
from ..catalog.constants import CUSTOM_PREFIX, DOES_NOT_LOAD, PLATFORM_PREFIX
from ..catalog.tools import PACKAGE, shipped_tools
from ..python.objects import kind_of, lineage_of
from ..python.tool_classes import ToolFile, lacks_run_method, needed_arguments
from ..resolve.blocks import Block
from ..resolve.folder import CrewFolder
from ..resolve.python_references import is_reference
from ..resolve.tools import TOOL_TYPE, ClassPath, class_path
from ..scopes.references import class_path_references
from .tool_names import bare_name_finding, unknown_export_finding


def tool_findings(block: Block) -> Iterator[Finding]:
    """The findings for the tools in effect of an agent or a task."""
    for item in block.values.get("tools").elements():
        path = class_path(item)
        if path is not None:
            yield from _class_path_findings(block.folder, item, path)
        elif isinstance(item, Mapping) and item.entry(TOOL_TYPE) is None:
            yield _object_without_class_finding(item)
        elif isinstance(item, Scalar) and item.string is not None:
            yield from _name_findings(block.folder, item)


def _name_findings(folder: CrewFolder, item: Scalar) -> Iterator[Finding]:
    name: str = item.value
    if not name:
        yield Finding("unknown-tool", HINT, item.span, "CrewAI skips an empty tool name. Remove it.", is_local=True)
    elif name.startswith(CUSTOM_PREFIX):
        yield from _custom_tool_findings(folder, item)
    elif name.startswith(PLATFORM_PREFIX):
        yield from _platform_findings(folder, item)
    elif (export := shipped_tools().export_for(name)) in shipped_tools().tools:
        yield from _construction_findings(folder, item, item, Installed(f"{PACKAGE}.{export}"), str(export))
    else:
        yield bare_name_finding(folder, item)


def _platform_findings(folder: CrewFolder, item: Scalar) -> Iterator[Finding]:
    if not folder.release.has(changes.PLATFORM_TOOLS):
        problem = (
            f"`platform:` comes with CrewAI {changes.PLATFORM_TOOLS}, and the project uses {folder.release.version}."
        )
        yield Finding("unknown-tool", ERROR, item.inner_span, f"{problem} {DOES_NOT_LOAD}")
    elif item.value == PLATFORM_PREFIX:
        message = f"`platform:` names no app. {DOES_NOT_LOAD} Write one after the colon."
        yield Finding("unknown-tool", ERROR, item.inner_span, message)


def _object_without_class_finding(item: Mapping) -> Finding:
    problem = "A tool that is an object needs `tool_type`."
    advice = 'Write `{"tool_type": "module.Class"}`, with the arguments beside it.'
    if is_reference(item):
        problem = "A tool cannot be a Python reference."
        advice = "Write `module:Class`, or `custom:NAME` for `tools/NAME.py`."
    return Finding("unusable-tool", ERROR, item.span.first_line, f"{problem} {DOES_NOT_LOAD} {advice}")


def _custom_tool_findings(folder: CrewFolder, item: Scalar) -> Iterator[Finding]:
    stem = item.value.removeprefix(CUSTOM_PREFIX)
    path = folder.tool_path(stem)
    if path is None:
        yield _missing_file_finding(folder, item, stem)
        return
    file_name = code(f"tools/{stem}.py")
    bindings = [binding for bindings in python_module(folder.files, path).bindings.values() for binding in bindings]
    if any((binding.module or "").startswith(".") and not binding.is_conditional for binding in bindings):
        problem = f"{file_name} has a relative import, and CrewAI runs it outside any package."
        yield Finding("unusable-tool", ERROR, item.inner_span, f"{problem} {DOES_NOT_LOAD} Import by the full path.")
        return
    tool_file = folder.tool_file(path)
    chosen = tool_file.chosen
    if not tool_file.is_certain:
        return
    if chosen is None:
        problem = f"{file_name} has no subclass of `BaseTool`, and a `@tool` function does not count."
        yield Finding("unusable-tool", ERROR, item.inner_span, f"{problem} {DOES_NOT_LOAD} Write the tool as a class.")
        return
    failures = list(_construction_findings(folder, item, item, tool_file.classes[chosen], chosen))
    yield from failures or _hidden_class_findings(folder, item, tool_file, stem)


def _missing_file_finding(folder: CrewFolder, item: Scalar, stem: str) -> Finding:
    problem = f"There is no file {code(f'tools/{stem}.py')}."
    if not (stem.isascii() and stem.isidentifier()):
        problem = "`custom:` takes the name of a file in `tools/`, without `.py`, in letters, digits and `_`."
    bare_stem = stem.removesuffix(".py").rpartition("/")[2]
    suggestion = bare_stem if bare_stem in folder.tool_stems else nearest(bare_stem, folder.tool_stems)
    suggestion = suggestion or _stem_that_defines(folder, stem)
    if suggestion is None:
        message = f"{problem} {DOES_NOT_LOAD} Create it, with a subclass of `BaseTool`."
        return Finding("unknown-tool", ERROR, item.inner_span, message, unknown_name=item.value)
    name = CUSTOM_PREFIX + suggestion
    message = f"{problem} {DOES_NOT_LOAD} Did you mean {code(name)}?"
    return Finding("unknown-tool", ERROR, item.inner_span, message, (change_to(item, name),), unknown_name=item.value)


def _stem_that_defines(folder: CrewFolder, class_name: str) -> str | None:
    for stem in folder.tool_stems:
        if python_module(folder.files, folder.tools_path / f"{stem}.py").binding(class_name):
            return stem
    return None


def _hidden_class_findings(folder: CrewFolder, item: Scalar, tool_file: ToolFile, stem: str) -> Iterator[Finding]:
    """A warning if the file defines a tool class that is neither the one built nor an ancestor of that."""
    chosen = str(tool_file.chosen)
    in_use = lineage_of(folder.resolver, tool_file.classes[chosen]).own
    path = folder.tool_path(stem)
    hidden = []
    for name, value in tool_file.classes.items():
        if isinstance(value, Code) and value.document.source.path == path and value not in in_use:
            hidden.append(name)
    if hidden:
        problem = f"CrewAI takes the tool class whose name sorts first in {code(f'tools/{stem}.py')}, imported or not."
        consequence = f"That is {code(chosen)}, so {code_list(hidden)} is never used."
        advice = "Keep one tool class in the file, and import others through their module."
        yield Finding("hidden-tool", WARNING, item.inner_span, f"{problem} {consequence} {advice}")


def _class_path_findings(folder: CrewFolder, item: Node, path: ClassPath) -> Iterator[Finding]:
    if not path.module or not path.name:
        form = "module:Class" if path.scalar is item else "module.Class"
        message = f"This is not of the form {code(form)}. {DOES_NOT_LOAD}"
        yield Finding("bad-import-path", ERROR, path.scalar.span, message)
    elif path.module == PACKAGE and path.name in shipped_tools().tools:
        yield from _construction_findings(folder, item, path.scalar, Installed(f"{PACKAGE}.{path.name}"), path.name)
    elif path.module == PACKAGE and "." not in path.name:
        yield unknown_export_finding(folder, path.scalar, path.name_part)
    elif path.module.partition(".")[0] != PACKAGE:
        yield from _project_class_findings(folder, item, path)


def _project_class_findings(folder: CrewFolder, item: Node, path: ClassPath) -> Iterator[Finding]:
    references = list(class_path_references(folder, path))
    yield from unresolved_findings(references)
    module = find_module(folder.files, folder.import_roots, path.module)
    if module is None or not references or references[-1].target is None:
        return
    value = folder.resolver.attribute_of(Module(module.file), path.name)
    kind = kind_of(folder.resolver, value)
    if kind == "class" and lineage_of(folder.resolver, value).may_extend("BaseTool"):
        yield from _construction_findings(folder, item, path.scalar, value, path.name)
    elif kind is not None:
        message = f"{code(path.name)} is not a subclass of `BaseTool`. {DOES_NOT_LOAD} Name the tool's class."
        yield Finding("unusable-tool", ERROR, path.scalar.span_of(*path.name_part), message)


def _construction_findings(
    folder: CrewFolder, item: Node, text: Scalar, tool_class: Value, name: str
) -> Iterator[Finding]:
    """An error, on the `text` that names it, if a tool class cannot be built with the arguments that an item gives."""
    if isinstance(tool_class, Installed) and folder.release.version > shipped_tools().release:
        return
    lineage = lineage_of(folder.resolver, tool_class)
    if lacks_run_method(lineage):
        message = f"{code(name)} has no `_run` method, so it cannot be built. {DOES_NOT_LOAD} Add one."
        yield Finding("unusable-tool", ERROR, text.inner_span, message)
        return
    missing = [argument for argument in needed_arguments(lineage) if item.entry(argument) is None]
    if not missing:
        return
    advice = "Add what is missing beside `tool_type`."
    if item is text and lineage.own:
        advice = "Set a default in the class."
    elif item is text:
        advice = f'Write `{{"tool_type": "{PACKAGE}.{name}"}}`, with the arguments beside it.'
    message = sentences(f"{code(name)} cannot be built without {code_list(missing)}.", DOES_NOT_LOAD, advice)
    yield Finding("unusable-tool", ERROR, text.inner_span, message)
