"""Braces in an agent's instructions, which go through `str.format_map` once session state holds anything."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import double_braces
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding, Related
from agent_config_ls.model.placeholders import prompt_placeholder_findings
from agent_config_ls.model.symbols import Reference
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.format_string import Braces, braces_in
from agent_config_ls.syntax.tree import Scalar

from ..resolve.build_order import BuildOrder
from ..resolve.spec import Agent
from ..scopes.references import placeholder_reference
from ..scopes.spec_scopes import SpecScopes


def instruction_findings(scopes: SpecScopes, build_order: BuildOrder, name: object, agent: Agent) -> Iterator[Finding]:
    """Findings for instructions not yet written, for their first stray brace, and for each `{key}` left unfilled."""
    instructions = agent.read("instructions")
    if not isinstance(instructions, Scalar) or instructions.string is None:
        return
    yield from prompt_placeholder_findings(instructions)
    all_braces = list(braces_in(instructions.string))
    stray = [braces for braces in all_braces if not braces.is_placeholder]
    if stray:
        yield _stray_brace(instructions, stray[0], is_state_filled=name in build_order.agents_after_output)
    for braces in all_braces:
        placeholder = placeholder_reference(scopes, instructions, braces)
        if placeholder is None:
            continue
        if placeholder.target is None:
            yield from _misspelt_output_key(scopes, placeholder)
        elif name in build_order.built:
            yield from _read_too_early(scopes, build_order, name, placeholder)


def _stray_brace(instructions: Scalar, first: Braces, is_state_filled: bool) -> Finding:
    if is_state_filled:
        severity = ERROR
        condition = "An earlier agent stores an `output_key`, so"
    else:
        severity = HINT
        condition = "Once session state holds anything,"
    message = (
        f"{condition} each `{{key}}` in these instructions is filled in. This brace is not part of one, "
        "and makes the agent fail when it runs. Double the braces."
    )
    span = instructions.span_of(first.start, first.end).first_line
    return Finding("stray-brace", severity, span, message, (double_braces(instructions),))


def _misspelt_output_key(scopes: SpecScopes, placeholder: Reference) -> Iterator[Finding]:
    if not scopes.output_keys.symbols:
        return
    suggestion = scopes.output_keys.known_names.nearest(placeholder.name)
    if suggestion:
        message = (
            f"No agent has the `output_key` {code(placeholder.name)}, so the placeholder stays as written unless "
            f"your code puts it in session state. Did you mean {code(suggestion)}?"
        )
        fix = placeholder.change_to(suggestion)
        yield Finding("unknown-output-key", HINT, placeholder.span, message, (fix,), unknown_name=placeholder.name)


def _read_too_early(
    scopes: SpecScopes, build_order: BuildOrder, reader: object, placeholder: Reference
) -> Iterator[Finding]:
    """The finding for an `output_key` that no agent can have stored when the reader starts.

    Reading it from a loop's last pass, or from the agent's own last turn, is a known pattern and only a hint.
    """
    key = placeholder.name
    order = build_order.output_order
    if order is None or order.can_be_stored_before(key, reader):
        return
    writer = scopes.output_keys.writer_by_key.get(key)
    # An `output_key` that its agent ignores has its own finding.
    if writer is None:
        return
    unfilled = f"the model gets the text {code('{' + key + '}')} in place of a value"
    severity = WARNING
    if order.is_stored_on_repeat(key, reader):
        severity = HINT
        message = f"No agent has stored {code(key)} on the loop's first iteration, so {unfilled} then."
    elif scopes.spec.agents[reader].read("output_key").string == key:
        severity = HINT
        message = f"This agent stores {code(key)} only after it answers, so on the first turn {unfilled}."
    elif not order.is_stored(key):
        message = (
            f"Only {code(writer)} stores {code(key)}, and `main_agent` never runs it, so {unfilled}. "
            "Run it before this agent."
        )
    else:
        when = "runs at the same time" if order.is_stored_alongside(key, reader) else "finishes later"
        message = (
            f"The agent that stores {code(key)} {when}, so on the first turn {unfilled}. "
            "List it before this agent in a `sequential` agent."
        )
    related = (Related(scopes.spec.agents[writer].read("output_key").span, "It is stored here."),)
    yield Finding("output-key-read-too-early", severity, placeholder.span, message, related=related)
