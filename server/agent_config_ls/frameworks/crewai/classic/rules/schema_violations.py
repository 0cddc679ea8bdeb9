"""What CrewAI does about a value of the wrong type: pydantic converts what it can, and the call raises on the rest."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from agent_config_ls.model.editing import set_value
from agent_config_ls.model.findings import ERROR, HINT, Finding, Fix
from agent_config_ls.model.merging import mapping_of
from agent_config_ls.model.violation_findings import violation_finding, violation_span
from agent_config_ls.model.violations import Violation, find_violations
from agent_config_ls.model.wording import code, describe_value
from agent_config_ls.syntax.format_string import PLAIN_PLACEHOLDER
from agent_config_ls.syntax.python_nodes import Expression
from agent_config_ls.syntax.tree import Entry, Mapping

from ...catalog import changes
from ...catalog.constants import ClassName
from ...catalog.release import Release
from ...catalog.schemas import constructor_schema
from ..resolve.builds import Build

# What each key takes that no literal can be.
_OBJECTS = {
    "agent": "an agent",
    "manager_agent": "an agent",
    "agents": "a list of agents",
    "tasks": "a list of tasks",
    "context": "a list of tasks",
    "tools": "a list of tools",
    "callback": "a function",
    "step_callback": "a function",
    "task_callback": "a function",
    "callbacks": "a list of functions",
    "cache_handler": "a cache handler",
    "output_json": "a pydantic class",
    "output_pydantic": "a pydantic class",
    "knowledge_sources": "a list of knowledge sources",
}
# Older releases take any value for these, and fail once they use it.
_FAIL_WHEN_USED = ("callback", "step_callback", "task_callback", "tools")


def build_violation_findings(release: Release, build: Build) -> Iterator[Finding]:
    """The findings for the values that a call surely ends up with."""
    # Those of a whole entry are cached, so most keys need no look of their own.
    violations = find_violations(build.values, constructor_schema(build.class_name, release))
    keys = {"agent", *_FAIL_WHEN_USED, *(violation.path[0] for violation in violations)}
    entries = [entry for entry in build.values.pairs() if entry.name in keys]
    in_effect = [entry for entry in entries if build.known(entry.name) is not None or not build.is_open]
    return violation_findings(release, build.class_name, in_effect, build)


def violation_findings(
    release: Release, class_name: ClassName, entries: Iterable[Entry], build: Build | None = None
) -> Iterator[Finding]:
    """The findings for values that a class is given, by the call `build` if there is one."""
    if not release.has_known_keys:
        return
    schema = constructor_schema(class_name, release)
    consequence = f"`{class_name}` raises a ValidationError."
    for entry in entries:
        if entry.name not in schema.properties or not _reaches_validation(release, entry, build):
            continue
        violations = find_violations(mapping_of([entry]), schema)
        for violation in violations:
            if violation.kind == "deprecated-key":
                yield violation_finding(violation, HINT, "")
            elif isinstance(entry.value, Expression):
                continue
            elif entry.name in _OBJECTS or violation.schema.types == ("null",):
                yield _not_an_object_finding(entry, violation, f"{code(class_name)} raises.")
            else:
                yield _with_own_fix(violation, violation_finding(violation, ERROR, consequence))
        is_literal = bool(entry.value) and not isinstance(entry.value, Expression)
        is_empty_agent = entry.name == "agent" and entry.value.plain() == {}
        if ((entry.name in _FAIL_WHEN_USED and is_literal) or is_empty_agent) and not violations:
            violation = Violation("wrong-type", (entry.name,), entry.value, schema, entry)
            yield _not_an_object_finding(entry, violation, "CrewAI raises when it gets to use it.")


def _reaches_validation(release: Release, entry: Entry, build: Build | None) -> bool:
    """Whether a value gets to the class as it is written, rather than as what its names stand for."""
    if build is None:
        return True
    if build.is_keyword(entry):
        # A `config` that we cannot see may replace a `None`.
        return not (entry.value.is_null and build.is_open)
    if build.config is None or entry.name not in build.config.name_keys:
        return True
    is_known_behaviour = release.has(changes.NAMES_ARE_LOOKED_UP)
    return is_known_behaviour and not build.config.is_looked_up(entry.name, entry.value)


def _not_an_object_finding(entry: Entry, violation: Violation, consequence: str) -> Finding:
    expected = _OBJECTS.get(entry.name, "an object that Python makes")
    subject = "this" if violation.node is entry.value else "this item"
    problem = f"{code(entry.name)} takes {expected}, but {subject} is {describe_value(violation.node, entry.name)}."
    advice = "Pass the object itself."
    if entry.key.source.path.suffix != ".py":
        advice = f"Pass it in Python, as {code(entry.name + '=')}."
    span = violation_span(violation)
    return Finding("wrong-type", ERROR, span, f"{problem} {consequence} {advice}", is_local=not entry.value.is_null)


def _with_own_fix(violation: Violation, finding: Finding) -> Finding:
    """A finding with a fix for the old `verbose=2`, and for `role: {topic}`, which YAML reads as a mapping."""
    node = violation.node
    types = violation.schema.types
    written = node.span.text
    if "boolean" in types and type(node.plain()) is int:
        edit = set_value(node, True)
        advice = f"Write {code(edit.text)}."
    elif "string" in types and isinstance(node, Mapping) and PLAIN_PLACEHOLDER.fullmatch(written):
        edit = set_value(node, written)
        advice = "Put the placeholder in quotes."
    else:
        return finding
    fix = Fix(f"Change to {code(edit.text)}", (edit,))
    return replace(finding, message=f"{finding.message} {advice}", fixes=(fix,))
