"""The models that a crew's YAML and its Python choose."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.model.merging import mapping_of
from agent_config_ls.model.python_values import Code
from agent_config_ls.syntax.python import argument
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.tree import ABSENT, Entry, Node, string_scalars

from ...catalog.constants import MODEL_KEYS, Section
from ...catalog.release import Release
from ...shared.models import model_uses_in, use_of_arguments
from ..python.classes import PythonCode
from ..python.constructor_calls import constructor_calls
from .crew import Crew


def yaml_model_uses(crews: list[Crew], section: Section, entries: Iterable[Entry]) -> Iterator[ModelUse]:
    """The models in some entries of a YAML file that some crews read. The name of one of their methods is none."""
    config = crews[0].configs[section]
    setting_files = class_files(crews)
    keys = [key for key, name_key in config.name_keys.items() if name_key.may_be_a_model]
    for name in string_scalars(entry.value.get(key) for entry in entries for key in keys):
        if not any(name.value in crew.python_class.members for crew in crews):
            use = use_of_arguments(config.release, name, ABSENT)
            yield use._replace(setting_files=setting_files)


def python_model_uses(
    code: PythonCode, release: Release, document: PythonDocument, setting_files: Iterable[Path]
) -> Iterator[ModelUse]:
    """The models in a file's calls of `LLM`, `Agent` and `Crew`. It and the `setting_files` may set a base URL."""
    uses = [_use_of_call(code, release, document, call) for call in llm_calls(code, document)]
    for found in constructor_calls(code, document):
        models = [keyword for keyword in found.call.keywords if keyword.arg in MODEL_KEYS]
        entries = [Entry(document.identifier(model), _value_of(code, document, model.value)) for model in models]
        uses += model_uses_in(release, mapping_of(entries))
    for use in uses:
        yield use._replace(setting_files=(document.source.path, *setting_files))


def llm_calls(code: PythonCode, document: PythonDocument) -> list[ast.Call]:
    """Each call of CrewAI's `LLM` in a file."""
    return [call for call, name in code.crewai_calls(document).items() if name == "LLM"]


def class_files(crews: list[Crew]) -> tuple[Path, ...]:
    """The files of some crews' classes."""
    return tuple(document.source.path for crew in crews for document in crew.python_class.documents)


def _use_of_call(code: PythonCode, release: Release, document: PythonDocument, call: ast.Call) -> ModelUse:
    model = argument(call, 0, "model")
    name = ABSENT if model is None else _value_of(code, document, model)
    use = use_of_arguments(release, name, document.keywords(call))
    # What `**` passes, or a line that does not parse, may hold a base URL.
    is_open = any(keyword.arg is None for keyword in call.keywords) or document.is_broken_in(call)
    return use._replace(is_checked=not is_open)


def _value_of(code: PythonCode, document: PythonDocument, expression: ast.expr) -> Node:
    """An argument's value: the string that a variable stands for, or else the argument as it is written."""
    value = code.resolver.resolve(document, expression)
    if isinstance(value, Code):
        string = value.document.string(value.node)
        if string is not None:
            return string
    return document.value(expression)
