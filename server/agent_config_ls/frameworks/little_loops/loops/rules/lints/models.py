"""The lints on how one state uses a model, or waits for a person."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import HINT, WARNING, Finding
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Scalar

from ...locate.built_ins import ELIDED
from ...resolve.state import State
from ..related_keys import non_null_entry
from .actions import span_of_match
from .blocking import SKILL_CALL
from .settings import LintSettings, opt_out, suppresses_catalog

_EVIDENCE_WORDS = ("evidence", "quote", "verbatim")


def model_findings(state: State, settings: LintSettings) -> Iterator[Finding]:
    """The findings for an evaluator's prompt and session, a weak model that writes, and a skill's pruning profile."""
    if "evidence_contract_ok" not in settings.switches:
        yield from _evidence_findings(state)
    if "session_mode_ok" not in settings.switches:
        yield from _continued_session_findings(state, settings)
    if "haiku_generator_ok" not in settings.switches:
        yield from _haiku_findings(state)
    if "pruning_profile_ok" not in settings.switches:
        yield from _pruning_profile_findings(state, settings)


def approval_timeout_findings(state: State) -> Iterator[Finding]:
    """The warning for a `human_approval` state with no `timeout`."""
    if state.facts.action_type == "human_approval" and state.node.get("timeout").is_null:
        message = (
            "This approval has no `timeout`, so it waits for the config's `hitl.default_timeout`, "
            "which is 30 minutes unless set. Add a `timeout` in seconds."
        )
        yield Finding("approval-without-timeout", WARNING, state.node.get("action_type").span, message)


def _evidence_findings(state: State) -> Iterator[Finding]:
    prompt = state.node.get("evaluate").entry("prompt")
    if prompt is None or prompt.value.string in (None, ELIDED) or not state.facts.is_judged_by_model:
        return
    text = str(prompt.value.string).lower()
    if not any(word in text for word in _EVIDENCE_WORDS):
        message = (
            "This prompt asks for no evidence, so the model tends to answer `yes` too easily. Ask it to quote the "
            f'output: validation looks for "quote", "verbatim" or "evidence". {opt_out("evidence_contract_ok")}'
        )
        yield Finding("no-evidence-request", WARNING, prompt.key.span, message)


def _continued_session_findings(state: State, settings: LintSettings) -> Iterator[Finding]:
    if state.facts.evaluator_type != "llm_structured":
        return
    own_mode = non_null_entry(state.node, "session_mode")
    if own_mode is None and settings.continues_sessions:
        span = state.entry.key.span
    elif own_mode is not None and own_mode.value.string == "continue":
        span = own_mode.value_span
    else:
        return
    message = (
        "With `session_mode: continue`, the model that judges this state gets a summary of the previous session, "
        f"so its verdict is not independent. Set `session_mode: fresh` on the state. {opt_out('session_mode_ok')}"
    )
    yield Finding("evaluator-continues-session", WARNING, span, message)


def _haiku_findings(state: State) -> Iterator[Finding]:
    facts = state.facts
    choice = state.node.get("model")
    if "haiku" not in (choice.string or "").lower():
        choice = state.node.get("model_hint")
        if choice.string != "burst":
            return
    # An action that the index of built-in loops has left out may be a slash command, which a model judges.
    if facts.is_judged_by_model or (facts.action.string == ELIDED and facts.action_type is None):
        return
    message = (
        f"{code(choice.string)} picks a small, fast model, which little-loops advises only for states that a model "
        f"judges. Here it writes the output. Choose a stronger model. {opt_out('haiku_generator_ok')}"
    )
    yield Finding("haiku-generator", WARNING, choice.span, message)


def _pruning_profile_findings(state: State, settings: LintSettings) -> Iterator[Finding]:
    action = state.facts.action
    if not isinstance(action, Scalar) or not state.facts.looks_like_slash_command:
        return
    call = SKILL_CALL.search(action.value)
    if call is None:
        return
    own_profile = state.node.get("pruning_profile")
    is_suppressed = settings.suppresses_catalog if own_profile.is_null else suppresses_catalog(own_profile)
    if is_suppressed:
        message = (
            f"The pruning profile has `suppress_catalog: true`, so the host may not find {code(call[0])}. "
            f"Remove that setting for this state. {opt_out('pruning_profile_ok')}"
        )
        yield Finding("suppressed-catalog", WARNING, span_of_match(action, call), message)
    elif own_profile.is_null and not settings.has_pruning_profile:
        message = (
            "With no `pruning_profile`, each call of this skill also sends the session-start text, about 1,000 tokens. "
            f"`ll-loop validate` warns about it. Add one to the state or the loop. {opt_out('pruning_profile_ok')}"
        )
        yield Finding("recommended-key", HINT, span_of_match(action, call), message)
