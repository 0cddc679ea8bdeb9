"""The lints on loops that edit loops, skills or commands (meta-loops), and on those with `category: harness`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.findings import WARNING, Finding, Related
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Scalar

from ...catalog.constants import PROMPT_TYPES
from ...locate.built_ins import ELIDED
from ...resolve.loop import Loop
from ...resolve.reachability import states_on_cycles
from ...resolve.state import State
from .actions import span_of_match
from .blocking import meta_loop_span
from .settings import opt_out

_IMAGE_SUFFIX = r"\.(?:png|jpe?g|webp)"
_ASKS_TO_SEE_IMAGE = re.compile(
    rf"screenshot{_IMAGE_SUFFIX}|(?i:read the screenshot|view the (?:generated )?(?:website|page|image))"
)
# The first image file of a line, and later on that line a word for looking at it.
_IMAGE_THEN_VERB = re.compile(rf"^(?>.*?{_IMAGE_SUFFIX}\b).*\b(?:read|view|evaluate|score|judge)", re.I | re.M)
# What marks a prompt as one that writes files.
_WRITES_FILES = re.compile(r"yaml_state_editor|replace_action|to_file:")
_BASELINE_KEYS = ("previous", "reference", "source", "target")


def harness_findings(loop: Loop) -> Iterator[Finding]:
    """The warnings for a complete loop that is a meta-loop, or is in the category `harness`."""
    switches = loop.lint_switches
    meta_span = meta_loop_span(loop)
    if meta_span is not None and "meta_self_eval_ok" not in switches:
        yield from _no_baseline_findings(loop, meta_span)
    if meta_span is not None and "generator_fix_ok" not in switches:
        yield from _patched_output_findings(loop)
    if loop.merged.get("category").string != "harness":
        return
    if "meta_self_eval_ok" not in switches:
        for state in loop.states.values():
            yield from _image_check_findings(loop, state)
    if "artifact_versioning_ok" not in switches and not loop.merged.get("artifact_versioning"):
        yield from _overwritten_artifact_findings(loop)


def _no_baseline_findings(loop: Loop, span: Span) -> Iterator[Finding]:
    """The warning for a meta-loop that captures values, none of which an evaluator reads."""
    captures = tuple(loop.capturing_states)
    if not captures:
        return
    for state in loop.states.values():
        if state.facts.evaluator_type is None:
            continue
        for key in _BASELINE_KEYS:
            text = state.node.get("evaluate", key).string or ""
            if text == ELIDED or any(rest.startswith(captures) for rest in text.split("captured.")[1:]):
                return
    message = (
        "This makes the loop a meta-loop: one that edits loops, skills or commands. No evaluator reads a captured "
        "value, so nothing shows that a change helped. Capture a score first, and compare with it in an evaluator's "
        f"`previous` or `target`. {opt_out('meta_self_eval_ok')}"
    )
    yield Finding("no-baseline", WARNING, span, message)


def _patched_output_findings(loop: Loop) -> Iterator[Finding]:
    """A warning for each shell state that names a file which a prompt of the loop writes."""
    writer_by_file: dict[str, State] = {}
    for state in loop.states.values():
        facts = state.facts
        if facts.action_type in PROMPT_TYPES and facts.run_files and _WRITES_FILES.search(facts.action.string or ""):
            writer_by_file.update(dict.fromkeys(map(_file_name, facts.run_files), state))
    if not writer_by_file:
        return
    for state, action in _shell_states_with_run_files(loop):
        file = next((file for file in state.facts.run_files if _file_name(file) in writer_by_file), None)
        if file is not None:
            writer = writer_by_file[_file_name(file)]
            message = (
                f"The prompt of {code(writer.name)} generates {code(_file_name(file))}, so a change made here is "
                f"lost when it is generated again. Put the change in that prompt. {opt_out('generator_fix_ok')}"
            )
            related = (Related(writer.entry.key.span, "This state generates the file."),)
            yield Finding("patched-generated-file", WARNING, span_of_match(action, file), message, related=related)


def _image_check_findings(loop: Loop, state: State) -> Iterator[Finding]:
    """The warning for a prompt that is to look at an image, and whose word alone ends the run."""
    facts = state.facts
    if facts.action_type != "prompt" or facts.evaluator_type != "output_contains":
        return
    on_yes = state.node.get("on_yes") or state.node.get("on_success")
    following = loop.states.get(on_yes.string)
    prompt = facts.action.string or ""
    if following is None or not following.facts.is_terminal:
        return
    if _ASKS_TO_SEE_IMAGE.search(prompt) or _IMAGE_THEN_VERB.search(prompt):
        message = (
            "The run ends as soon as the model says that the image passes, and `output_contains` cannot tell whether "
            f"it saw the image. Route to a shell state that checks the result first. {opt_out('meta_self_eval_ok')}"
        )
        yield Finding("unverified-image-check", WARNING, on_yes.span, message)


def _overwritten_artifact_findings(loop: Loop) -> Iterator[Finding]:
    writers = list(_shell_states_with_run_files(loop))
    if not writers:
        return
    repeated = states_on_cycles(loop)
    for state, action in writers:
        if state.name in repeated:
            file = state.facts.run_files[0]
            message = (
                f"This state can run several times and uses {code(file['name'])} each time, so only the last version "
                "is kept. Save a copy for each iteration, and set `artifact_versioning: true`. "
                f"{opt_out('artifact_versioning_ok')}"
            )
            yield Finding("overwritten-artifact", WARNING, span_of_match(action, file), message)


def _shell_states_with_run_files(loop: Loop) -> Iterator[tuple[State, Scalar]]:
    for state in loop.states.values():
        facts = state.facts
        if facts.action_type in ("shell", None) and facts.run_files and isinstance(facts.action, Scalar):
            yield state, facts.action


def _file_name(file: re.Match[str]) -> str:
    """The name in a match of `StateFacts.run_files`, without a pipe that follows it."""
    return file["name"].partition("|")[0].rstrip("/")
