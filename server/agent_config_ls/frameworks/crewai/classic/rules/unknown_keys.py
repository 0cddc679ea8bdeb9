"""Keys and keyword arguments that `Agent`, `Task` or `Crew` does not have, and silently drops."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import change_to, remove_entry
from agent_config_ls.model.findings import WARNING, Finding, Fix
from agent_config_ls.model.python_editing import remove_keyword, write_code
from agent_config_ls.model.violations import find_violations
from agent_config_ls.model.wording import code, sentences
from agent_config_ls.syntax.python_nodes import Expression
from agent_config_ls.syntax.tree import Entry, Mapping, Node

from ...catalog.constants import DROPPED, OUTPUT_MODEL_KEYS, TITLES, ClassName
from ...catalog.release import Release
from ...catalog.schemas import constructor_schema, is_key
from ...shared.key_advice import KeyAdvice, key_advice
from ..resolve.builds import Build
from ..resolve.configs import Config
from ..resolve.crew import Crew

_OPTION_ADVICE = "give the agent an `LLM({}=...)` as its `llm`"


def unknown_key_findings(crew: Crew, config: Config, entry: Entry) -> Iterator[Finding]:
    """A warning for each unknown key of an entry. One that the class's code spells as a string is read by hand."""
    for inner in entry.value.pairs():
        for finding in key_findings(crew.release, config.section.class_name, entry.value, inner):
            # A task's `callbacks` is looked up before it is dropped, and has a finding of its own.
            if not config.is_looked_up(inner.name, inner.value) and inner.name not in crew.python.strings:
                yield finding


def key_findings(release: Release, class_name: ClassName, mapping: Node, entry: Entry) -> Iterator[Finding]:
    """A warning for one key of a mapping in YAML, if the class does not have it."""
    name = str(entry.name)
    if not release.has_known_keys or is_key(class_name, entry.name, release) or name.startswith("x-"):
        return
    assert isinstance(mapping, Mapping)
    advice = _advice(release, class_name, entry, is_in_yaml=True)
    fixes = [change_to(entry.key, key) for key in advice.keys if not mapping.entry(key)]
    fixes += remove_entry(mapping, entry)
    message = sentences(f"{code(entry.name)} is not a key of {TITLES[class_name]}.", DROPPED, advice.sentence)
    yield Finding("unknown-key", WARNING, entry.key.span, message, tuple(fixes), unknown_name=name, is_local=True)


def unknown_argument_findings(release: Release, build: Build) -> Iterator[Finding]:
    """A warning for each keyword argument that the class does not have."""
    if not release.has_known_keys:
        return
    for keyword in build.call.keywords:
        entry = build.keywords.entry(keyword.arg)
        # `ConditionalTask` takes this itself.
        is_condition = build.is_conditional and keyword.arg == "condition"
        if entry is None or is_condition or is_key(build.class_name, entry.name, release):
            continue
        advice = _advice(release, build.class_name, entry, is_in_yaml=False)
        fixes = [change_to(entry.key, key) for key in advice.keys if not build.keywords.entry(key)]
        if _asks_for_markdown(release, build, entry):
            fixes = [Fix("Change to `markdown=True`", (write_code(build.document.span(keyword), "markdown=True"),))]
        fixes.append(Fix(f"Remove {code(entry.name)}", (remove_keyword(build.document, build.call, keyword),)))
        problem = f"{code(build.class_name)} has no argument {code(entry.name)}."
        message = sentences(problem, DROPPED, advice.sentence)
        span = entry.key.span
        yield Finding("unknown-argument", WARNING, span, message, tuple(fixes), unknown_name=entry.name, is_local=True)


def _advice(release: Release, class_name: ClassName, entry: Entry, is_in_yaml: bool) -> KeyAdvice:
    """What to write instead, with only those keys that the value would do for as it stands."""
    advice = key_advice(release, class_name, str(entry.name), _OPTION_ADVICE)
    fitting = [key for key in advice.keys if _fits(release, class_name, key, entry.value, is_in_yaml)]
    return advice._replace(keys=tuple(fitting))


def _fits(release: Release, class_name: ClassName, key: str, value: Node, is_in_yaml: bool) -> bool:
    """Whether a value may do under a key, as far as its type tells."""
    if isinstance(value, Expression):
        return key != "expected_output"
    if key in OUTPUT_MODEL_KEYS:
        return False
    if is_in_yaml and key in ("agent", "context", "tools", "step_callback", "cache_handler"):
        return True
    return not find_violations(value, constructor_schema(class_name, release).properties[key])


def _asks_for_markdown(release: Release, build: Build, entry: Entry) -> bool:
    is_format = entry.name == "output_format" and (entry.value.string or "").lower() in ("markdown", "md")
    return is_format and is_key(build.class_name, "markdown", release) and not build.keywords.entry("markdown")
