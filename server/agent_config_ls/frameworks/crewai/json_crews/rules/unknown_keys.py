"""Keys that the loader does not take. Unlike in a classic crew, each one is fatal."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import change_to, remove_entry
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.wording import code, sentences
from agent_config_ls.syntax.tree import Entry, Mapping

from ...catalog.constants import TITLES
from ...catalog.schemas import is_key
from ...shared.key_advice import KeyAdvice, key_advice
from ..catalog.constants import DOES_NOT_LOAD, LOADER_KEYS, RUNTIME_KEYS
from ..resolve.blocks import Block, Task

_OPTION_ADVICE = 'write it in an `llm` object, as `{{"model": …, "{}": …}}`'


def unknown_key_findings(block: Block) -> Iterator[Finding]:
    """An error for each key of an agent, a task or a crew that the loader refuses."""
    for layer in block.layers:
        if not isinstance(layer, Mapping):
            continue
        for entry in layer.pairs():
            finding = _key_finding(block, layer, entry)
            if finding is not None:
                yield finding


def keys_meant_by_unknown_ones(block: Block) -> set[str]:
    """The keys that the unknown ones at a block's top level seem to be misspellings of."""
    unknown = [entry.name for entry in block.node.pairs() if entry.name not in block.schema.properties]
    return {key for name in unknown if not block.may_have_own_field(name) for key in _advice(block, name).keys}


def _key_finding(block: Block, layer: Mapping, entry: Entry) -> Finding | None:
    name = entry.name
    if name in RUNTIME_KEYS[block.class_name]:
        return _finding(
            layer, entry, f"{code(name)} is set only by CrewAI itself, at run time.", KeyAdvice("Remove it.")
        )
    if name in LOADER_KEYS[block.class_name] and layer is not block.node:
        return _finding(
            layer, entry, f"{code(name)} is not a key of `settings`.", KeyAdvice("Move it to the top level.")
        )
    if block.may_have_own_field(name):
        return None
    if name == "condition" and isinstance(block, Task):
        return _condition_finding(block, layer, entry)
    if name in block.schema.properties or is_key(block.class_name, name, block.release):
        return None

    advice = _advice(block, name)
    finding = _finding(layer, entry, f"{code(name)} is not a key of {TITLES[block.class_name]}.", advice)
    if block.release.has_known_keys or name == "$schema":
        return finding
    if advice.keys:
        return finding.downgraded(WARNING, f"CrewAI {block.release.version} is newer than our list of keys.")
    return None


def _condition_finding(task: Task, layer: Mapping, entry: Entry) -> Finding | None:
    written_type = task.node.get("type")
    # A `type` that is wrong has a finding of its own.
    is_built_in = written_type.is_null or written_type.string in task.schema.properties["type"].choices
    if task.is_conditional or not (is_built_in or task.own_class):
        return None
    advice = KeyAdvice('Give the task `"type": "ConditionalTask"`, or remove this.')
    return _finding(layer, entry, "Only a conditional task has a `condition`.", advice)


def _advice(block: Block, name: str) -> KeyAdvice:
    if name == "$schema":
        return KeyAdvice("Remove it, and name the schema in your editor's settings.")
    usual_keys = [key for key, schema in block.schema.properties.items() if schema.description]
    if block.own_class is not None:
        usual_keys += block.own_class.members
    return key_advice(block.release, block.class_name, name, _OPTION_ADVICE, usual_keys)


def _finding(layer: Mapping, entry: Entry, problem: str, advice: KeyAdvice) -> Finding:
    fixes = [change_to(entry.key, key) for key in advice.keys if layer.entry(key) is None]
    fixes += remove_entry(layer, entry)
    message = sentences(problem, DOES_NOT_LOAD, advice.sentence)
    return Finding("unknown-key", ERROR, entry.key.span, message, tuple(fixes), unknown_name=entry.name, is_local=True)
