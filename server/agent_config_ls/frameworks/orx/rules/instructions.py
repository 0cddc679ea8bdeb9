"""Braces in an agent's instructions, which go through `str.format_map` once session state holds anything."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import double_braces
from agent_config_ls.model.findings import ERROR, HINT, Finding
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
    """Findings for instructions not yet written, for their first stray brace, and for each misspelt `output_key`."""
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
        if placeholder is not None and placeholder.target is None:
            yield from _misspelt_output_key(scopes, placeholder)


def _stray_brace(instructions: Scalar, first: Braces, is_state_filled: bool) -> Finding:
    if is_state_filled:
        severity = ERROR
        condition = "An earlier step stores an `output_key`, so"
    else:
        severity = HINT
        condition = "Once session state holds anything,"
    message = (
        f"{condition} these instructions go through `str.format_map`, and this brace raises in mid-run. "
        "Double the braces."
    )
    span = instructions.span_of(first.start, first.end).first_line
    return Finding("stray-brace", severity, span, message, (double_braces(instructions),))


def _misspelt_output_key(scopes: SpecScopes, placeholder: Reference) -> Iterator[Finding]:
    if not scopes.output_keys.symbols:
        return
    suggestion = scopes.output_keys.known_names.nearest(placeholder.name)
    if suggestion:
        message = (
            f"No agent stores {code(placeholder.name)}, so it stays as written unless the caller supplies it. "
            f"Did you mean {code(suggestion)}?"
        )
        fix = placeholder.change_to(suggestion)
        yield Finding("unknown-output-key", HINT, placeholder.span, message, (fix,), unknown_name=placeholder.name)
