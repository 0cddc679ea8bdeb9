"""The lints on a loop's top-level keys."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import HINT, WARNING, Finding, Fix, LazyEdits
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Mapping, Scalar

from ...catalog.schema import loop_schema
from ...locate.built_ins import ELIDED
from ...resolve.callers import caller_of
from ...resolve.loop import Loop
from ..related_keys import non_null_entry
from ..top_level import entry_allowing_template_mode

_TEMPLATE_SUFFIX = ".llat"


def top_level_lint_findings(loop: Loop) -> Iterator[Finding]:
    """The findings for a complete loop's description, scope, input, model hint and artifact."""
    yield from _recommended_key_findings(loop)
    yield from _optional_input_findings(loop)
    yield from _unused_model_hint_findings(loop)
    yield from _template_suffix_findings(loop)
    yield from _sub_loop_artifact_findings(loop)


def _recommended_key_findings(loop: Loop) -> Iterator[Finding]:
    """One hint for a missing `description` and `scope`. A loop does the same work without them."""
    sentences = []
    if _lacks(loop, "description"):
        sentences.append("With no `description`, listings and audits cannot say what the loop is for.")
    if _lacks(loop, "scope"):
        sentences.append(
            "With no `scope`, a run locks the whole project, so no other loop can run at the same time. "
            "List the paths that it writes to, or `.` for all."
        )
    if sentences:
        name = loop.document.root.entry("name")
        span = loop.document.source.first_line if name is None else name.key.span
        yield Finding("recommended-key", HINT, span, " ".join([*sentences, "`ll-loop validate` warns about this."]))


def _optional_input_findings(loop: Loop) -> Iterator[Finding]:
    name = loop.merged.get("input_key")
    if name.string in (None, "input") or not _lacks(loop, "required_inputs"):
        return
    line = f"required_inputs: [{name.string}]"
    message = (
        f"The input {code(name.string)} is not required, so a run that is given none goes on with an empty value. "
        f"Add {code(line)} to stop it at the start."
    )
    fixes: tuple[Fix, ...] = ()
    own = loop.document.root
    if isinstance(own, Mapping) and own.entry("required_inputs") is None:
        edits = LazyEdits(lambda: [add_entries(own, {"required_inputs": [name.string]})])
        fixes = (Fix(f"Add {code(line)}", edits),)
    yield Finding("input-not-required", WARNING, name.span, message, fixes)


def _unused_model_hint_findings(loop: Loop) -> Iterator[Finding]:
    hint = non_null_entry(loop.merged.get("llm"), "model_hint")
    if hint is None:
        return
    for state in loop.states.values():
        facts = state.facts
        # An action that the index of built-in loops has left out may be a slash command.
        if facts.is_prompt or facts.evaluator_type == "llm_structured" or facts.action.string == ELIDED:
            return
    message = "`model_hint` has no effect, as no state has a prompt action or an `llm_structured` evaluator. Remove it."
    yield Finding("inert-key", WARNING, hint.key.span, message)


def _template_suffix_findings(loop: Loop) -> Iterator[Finding]:
    destination = loop.merged.get("artifact_output", "to")
    if not isinstance(destination, Scalar) or destination.string in (None, ELIDED):
        return
    if destination.value.endswith(_TEMPLATE_SUFFIX) or entry_allowing_template_mode(loop) is None:
        return
    message = "This template's name does not end in `.llat`, so it can be rendered only by its full path. Add `.llat`."
    fix = change_to(destination, destination.value.rstrip("/") + _TEMPLATE_SUFFIX)
    yield Finding("template-without-suffix", WARNING, destination.span, message, (fix,))


def _sub_loop_artifact_findings(loop: Loop) -> Iterator[Finding]:
    output = non_null_entry(loop.merged, "artifact_output")
    name = loop.merged.get("name").string
    if output is None or not output.value or name is None:
        return
    caller = caller_of(loop, name)
    if caller is not None:
        message = (
            f"{code(caller.name)} runs this loop as a sub-loop, and `artifact_output` has no effect in such a run. "
            "Set it in the calling loop."
        )
        yield Finding("inert-key", WARNING, output.key.span, message)


def _lacks(loop: Loop, key: str) -> bool:
    """Whether a top-level key is absent or empty. A misspelt one has its own finding."""
    if loop.merged.get(key):
        return False
    known_keys = loop_schema().properties
    unknown_keys = [str(entry.name) for entry in loop.merged.pairs() if entry.name not in known_keys]
    return not any(nearest(unknown, [key]) for unknown in unknown_keys)
