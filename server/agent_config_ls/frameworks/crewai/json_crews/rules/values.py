"""Findings for values of the right type that CrewAI rejects, never uses, or takes for something else."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PureWindowsPath
from urllib.parse import unquote

from agent_config_ls.model.editing import remove_entry
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Related
from agent_config_ls.model.placeholders import text_placeholder_findings
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar, descendants, string_scalars

from ...catalog.constants import MODEL_KEYS, OUTPUT_MODEL_KEYS, REQUIRED_KEYS
from ...shared.values import (
    VARIABLE,
    guardrail_without_agent_finding,
    model_findings,
    output_file_findings,
    two_output_models_finding,
)
from ..catalog.constants import DOES_NOT_LOAD, MODEL_NAME_KEYS
from ..resolve.blocks import Agent, Block, Task
from ..resolve.crew import Crew
from ..resolve.python_references import dotted_name, is_reference, value_named
from .schema_violations import reference_fixes

_INSTEAD_OF_A_VARIABLE = 'Write the value, or `{"python": "module.name"}` for one that comes from Python.'
_VARIABLE_IN_BRACES = re.compile(r"\$\{[\w-]+\}")
# A scheme of one letter is a drive on Windows.
_URL = re.compile(r"(?!file:)[a-z][a-z0-9+.-]+:", re.I)
_FILE_URL_START = re.compile(r"^file:(?://(?:localhost)?)?", re.I)


def value_findings(block: Block) -> Iterator[Finding]:
    """The findings for a block's texts, models and embedder."""
    for text in block.texts:
        yield from text_placeholder_findings(text.scalar)
    for entry in block.values.pairs():
        if entry.name not in block.schema.properties or is_reference(entry.value):
            continue
        if entry.name in MODEL_KEYS:
            yield from _model_findings(entry)
        elif entry.name == "embedder" and isinstance(entry.value, Mapping):
            yield from _embedder_findings(entry)


def overridden_key_findings(agent: Agent) -> Iterator[Finding]:
    """A warning for each key at the top of an agent that `settings` replaces. A required one has to stay."""
    top = agent.node
    if not isinstance(top, Mapping):
        return
    for winner in agent.values.pairs():
        for loser in winner.overridden:
            is_required = loser.name in REQUIRED_KEYS["Agent"]
            advice = "Write the value here alone." if is_required else "Remove one of the two."
            message = f"{code(loser.name)} under `settings` overrides this value, which has no effect. {advice}"
            fixes = () if is_required else remove_entry(top, loser)
            related = (Related(winner.key.span, "The value in effect."),)
            yield Finding("overridden-value", WARNING, loser.key.span, message, fixes, related)


def task_value_findings(crew: Crew, task: Task) -> Iterator[Finding]:
    """The findings for a task's files, guardrails and output classes."""
    values = task.values
    for path in string_scalars([values.get("output_file")]):
        yield from output_file_findings(task.release, path)
    for entry in task.node.get("input_files").pairs():
        for path in string_scalars([entry.value, entry.value.get("source"), entry.value.get("path")]):
            yield from _input_file_findings(task, path)

    guardrails = values.get("guardrails")
    for rule in string_scalars([values.get("guardrail"), guardrails, *guardrails.elements()]):
        if crew.process == "hierarchical" and values.get("agent").is_null:
            yield guardrail_without_agent_finding(rule)
        elif value_named(task.folder, dotted_name(rule)) is not None:
            problem = "CrewAI takes this text for an LLM guardrail, and never calls the function."
            fixes = () if rule is guardrails else reference_fixes(rule)
            yield Finding("dropped-value", WARNING, rule.span, f"{problem} Write a Python reference.", fixes)

    classes = [
        entry for entry in values.pairs() if entry.name in OUTPUT_MODEL_KEYS and isinstance(entry.value, Mapping)
    ]
    if len(classes) > 1:
        yield two_output_models_finding(classes[-1])


def _model_findings(entry: Entry) -> Iterator[Finding]:
    model = entry.value
    names = string_scalars([model, *(model.get(key) for key in MODEL_NAME_KEYS)])
    for name in names:
        yield from model_findings(entry.name, name, _INSTEAD_OF_A_VARIABLE)
    if not isinstance(model, Mapping):
        return
    yield from _variable_findings(entry, [node for _, _, node in descendants(model) if node not in names])
    if not any(model.get(key) for key in (*MODEL_NAME_KEYS, "llm_type")):
        message = f"{code(entry.name)} names no model. {DOES_NOT_LOAD} Give it a `model`, such as `openai/gpt-5.5`."
        yield Finding("missing-key", ERROR, entry.key.span, message)


def _embedder_findings(entry: Entry) -> Iterator[Finding]:
    yield from _variable_findings(entry, [node for _, _, node in descendants(entry.value)])
    if not entry.value:
        message = f"`embedder` is empty. {DOES_NOT_LOAD} Give it a `provider`, such as `openai`, or remove it."
        yield Finding("missing-key", ERROR, entry.key.span, message)


def _variable_findings(entry: Entry, options: list[Node]) -> Iterator[Finding]:
    for option in string_scalars(options):
        # A secret may hold a `$` by chance.
        variable = VARIABLE.fullmatch(option.value) or _VARIABLE_IN_BRACES.search(option.value)
        if variable is not None:
            problem = f"Nothing is filled in or expanded in {code(entry.name)}"
            message = f"{problem}, so the provider gets {code(variable[0])} as it is written. {_INSTEAD_OF_A_VARIABLE}"
            yield Finding("unexpanded-variable", WARNING, option.span_of(*variable.span()), message, is_local=True)


def _input_file_findings(task: Task, path: Scalar) -> Iterator[Finding]:
    text: str = path.value
    if _URL.match(text):
        return
    if _FILE_URL_START.match(text):
        text = unquote(_FILE_URL_START.sub("", text))
    folder = task.folder.path
    # A path with a drive is taken as it stands only on Windows.
    is_for_windows = bool(PureWindowsPath(text).drive) and not folder.drive
    if is_for_windows or not task.folder.files.real_path(folder / text).is_relative_to(folder):
        message = f"An input file must lie in the crew file's folder. {DOES_NOT_LOAD} Move it there, or give a URL."
        yield Finding("invalid-value", ERROR, path.span, message, is_local=True)
