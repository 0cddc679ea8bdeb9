"""The fixes for a key that finds no prompt: creating the prompt, and using the text of a Markdown file."""

from __future__ import annotations

import ast
import re
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.changes import NewValue
from agent_config_ls.model.editing import set_text
from agent_config_ls.model.findings import Edit, Fix, LazyEdits, NewFile
from agent_config_ls.model.placeholders import PROMPT_PLACEHOLDER
from agent_config_ls.model.python_editing import write_code
from agent_config_ls.model.python_values import python_document
from agent_config_ls.model.symbols import Reference
from agent_config_ls.model.wording import code
from agent_config_ls.model.writing import block_lines, indented, inline_text
from agent_config_ls.syntax.format_string import stray_braces
from agent_config_ls.syntax.python import is_identifier
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.tree import Mapping

from ..locate.packages import Mount
from ..python.exports import possible_series
from ..resolve.resources import ResourceIndex
from .url_advice import path_as_key

_KEY_FIT_FOR_A_FILE = re.compile(r"[^\W_][\w-]*(?:/[^\W_][\w-]*)*")
_TEXT_SUFFIXES = (".md", ".txt")
# The `path` of a prompt whose key would otherwise be only its file's name.
_USUAL_PATH = "system"


class _NewPrompt(NamedTuple):
    """A prompt to write: its module's path in the folder, its `path` argument, and the code for its text."""

    mount: Mount
    stem: str
    path: str
    text_code: str

    @property
    def file(self) -> Path:
        """The module."""
        return self.mount.folder / f"{self.stem}.py"

    @property
    def key(self) -> str:
        """The key that LLLM will give it."""
        return f"{self.mount.key_prefix}{self.stem}/{self.path}"


def prompt_fixes(resources: ResourceIndex, reference: Reference) -> list[Fix]:
    """The fixes that supply a missing prompt, if it belongs in the root package."""
    address = resources.address(reference.name, "prompts")
    if address is None or address.package_name != resources.root.name:
        return []
    if resources.skip_reason(reference.name, "prompts"):
        return []
    locations = list(resources.discovery(resources.root).key_locations("prompts", address.key))
    for mount, relative_key in locations:
        for suffix in _TEXT_SUFFIXES:
            stem = path_as_key(relative_key).removeprefix(f"{mount.folder.name}/")
            text_file = mount.folder / f"{stem}{suffix}"
            if _KEY_FIT_FOR_A_FILE.fullmatch(stem) and resources.files.is_file(text_file):
                return _text_file_fixes(resources, reference, mount, stem, text_file)

    if not locations or not _KEY_FIT_FOR_A_FILE.fullmatch(locations[0].relative_key):
        return []
    mount, relative_key = locations[0]
    stem, slash, path = relative_key.rpartition("/")
    if not slash:
        stem = relative_key
        path = _USUAL_PATH
    prompt = _NewPrompt(mount, stem, path, f'"{PROMPT_PLACEHOLDER}"')
    return _creation(resources, reference, prompt, f"Create the prompt {code(prompt.key)}")


def _text_file_fixes(resources: ResourceIndex, reference: Reference, mount: Mount, stem: str, file: Path) -> list[Fix]:
    """A fix that makes a prompt which reads the file, and one that copies its text into the config."""
    text = resources.files.text(file).replace("\r\n", "\n")
    fixes = []
    # In Python, a stray brace would keep the module from loading. In the config it gets a fix of its own.
    if not any(stray_braces(text)):
        text_code = f'Path(__file__).with_name("{file.name}").read_text(encoding="utf-8")'
        title = f"Create a `Prompt` that reads {code(file.name)}"
        fixes += _creation(resources, reference, _NewPrompt(mount, stem, _USUAL_PATH, text_code), title)
    edits = _inline_prompt_edits(resources, reference, text)
    if edits:
        fixes.append(Fix(f"Copy the text of {code(file.name)} into `system_prompt`", edits))
    return fixes


def _creation(resources: ResourceIndex, reference: Reference, prompt: _NewPrompt, title: str) -> list[Fix]:
    """The fix that writes a prompt and points the reference at it. None if its key is taken or its module is broken."""
    document = python_document(resources.files, prompt.file)
    if document.has_errors or resources.discovery(resources.root).find("prompts", prompt.key):
        return []
    prefix, colon, key = reference.name.rpartition(":")
    edits = [] if key == prompt.key else [set_text(reference.scalar, prefix + colon + prompt.key, reference.part)]

    series = possible_series(resources.files, resources.root.project_folder)
    if not series:
        return []
    home = series[0].homes["Prompt"]
    if resources.files.is_file(prompt.file):
        all_edits = LazyEdits(lambda: [*_appended(document, *_prompt_code(document, prompt, home)), *edits])
        return [Fix(title, all_edits, placeholders=(PROMPT_PLACEHOLDER,))]
    imports, definition = _prompt_code(document, prompt, home)
    newline = reference.scalar.source.newline
    new_file = NewFile(prompt.file, (newline * 2).join([*imports, definition]) + newline)
    return [Fix(title, tuple(edits), (new_file,), placeholders=(PROMPT_PLACEHOLDER,))]


def _prompt_code(document: PythonDocument, prompt: _NewPrompt, home: str) -> tuple[list[str], str]:
    """The imports that a module lacks for a new prompt, and its definition. `home` is the module of `Prompt`."""
    modules_by_name = {"Prompt": home}
    if prompt.text_code.startswith("Path("):
        modules_by_name = {"Path": "pathlib", **modules_by_name}
    imports = []
    for name, module in modules_by_name.items():
        if document.variables.variable_in(document.tree, name) is None:
            imports.append(f"from {module} import {name}")
    variable = _free_variable(document, prompt.path)
    return imports, f'{variable} = Prompt(path="{prompt.path}", prompt={prompt.text_code})'


def _free_variable(document: PythonDocument, path: str) -> str:
    """A variable for a prompt that hides no name of its module."""
    name = re.sub(r"\W", "_", path)
    if not is_identifier(name):
        name = f"prompt_{name}"
    taken = {node.id for node in ast.walk(document.tree) if isinstance(node, ast.Name)}
    while name in taken or document.variables.variable_in(document.tree, name):
        name += "_prompt"
    return name


def _appended(document: PythonDocument, imports: list[str], definition: str) -> list[Edit]:
    """The edits that add imports under a module's last one at the top, and a definition at its end."""
    source = document.source
    newline = source.newline
    end = len(source.text)
    leading_imports = []
    for statement in document.tree.body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            leading_imports.append(statement)
        elif leading_imports:
            break
    edits = []
    lines = ["", definition]
    if leading_imports and imports:
        line_end = source.line_end(document.span(leading_imports[-1]).end)
        edits.append(write_code(source.span(line_end, line_end), "".join(newline + line for line in imports)))
    elif imports:
        lines = ["", *imports, *lines]
    if source.line_before(end):
        lines.insert(0, "")
    return [*edits, write_code(source.span(end, end), newline.join(lines) + newline)]


def _inline_prompt_edits(resources: ResourceIndex, reference: Reference, text: str) -> tuple[Edit, ...]:
    """The edits that turn a `system_prompt_path` into a `system_prompt` with a text. None for a key in Python."""
    source = reference.scalar.source
    if source.path.suffix == ".py" or not text.strip():
        return ()
    located = resources.files.document(source.path).scalar_at(reference.scalar.start)
    if located is None or located.entry is None or not isinstance(located.parent, Mapping):
        return ()
    if located.parent.entry("system_prompt"):
        return ()
    key = located.entry.key
    text = text.strip()
    written = inline_text(text, source)
    # A block needs the rest of the line for itself.
    if not located.parent.is_flow and not source.rest_of_line(reference.scalar.end).text.strip():
        first_line, *lines = block_lines({"key": text}, source)
        indentation = " " * source.column_of(key.start)
        written = source.newline.join([first_line.removeprefix("key: "), *indented(lines, indentation)])
    value_span = reference.scalar.span
    return set_text(key, "system_prompt"), Edit(value_span, written, (NewValue(value_span, text),))
