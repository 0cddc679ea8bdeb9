"""What goes wrong when a loop is loaded and run, in whichever file the cause is written."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from agent_config_ls.model.findings import ERROR, WARNING, Finding, Severity
from agent_config_ls.model.merging import without_keys
from agent_config_ls.syntax.source import Span, SpanIdentity
from agent_config_ls.syntax.tree import Mapping

from ..catalog.constants import BLOCK_SECTIONS, THIS_STATE
from ..catalog.schema import loop_schema, state_schema
from ..resolve.loop import Loop
from ..resolve.routes import checked_entry_points
from ..resolve.state import State
from ..scopes.files import SubLoopScope
from ..scopes.fragments import FragmentScope
from ..scopes.states import StateScope
from .captures import bypassed_capture_findings, unknown_capture_findings
from .context import DeclaredContext, misspelt_context_findings
from .lints.blocking import self_evaluation_findings
from .lints.failures import silent_failure_findings
from .lints.findings import loop_lint_findings, state_lint_findings
from .lints.settings import LintSettings, lint_settings
from .lints.unquoted_values import unquoted_value_findings
from .names import incomplete_state_findings, sub_loop_findings, unknown_target_findings
from .parameters import fragment_parameter_findings, loop_parameter_findings
from .routes import route_findings
from .schema_violations import schema_findings
from .sources import library_findings, parent_findings
from .state_keys import state_key_findings
from .terminal_states import no_terminal_state_findings, terminal_action_findings
from .texts import merged_text_findings
from .top_level import top_level_findings
from .unreachable_states import states_in_reach, unreachable_state_findings


class FindingIdentity(NamedTuple):
    """What is equal for one mistake, whichever loop runs into it.

    It holds no node, so a loop's findings can be cached in this form and compared with those of another loop.
    """

    rule: str
    severity: Severity
    unknown_name: str | None
    span_identity: SpanIdentity


def finding_identity(finding: Finding) -> FindingIdentity:
    """The identity of the mistake that a finding reports."""
    return FindingIdentity(finding.rule, finding.severity, finding.unknown_name, finding.span.identity)


class Validation:
    """The checks of one resolved loop, which run when `findings` is first read.

    After that, `local_spans` has, for a finding that lies in another file, the span of this file's state
    that runs into it.
    """

    def __init__(self, loop: Loop) -> None:
        self.loop = loop
        self.local_spans: dict[FindingIdentity, Span] = {}
        # All states share these scopes, which cache their advice for unknown names.
        self._state_scope = StateScope(loop)
        self._fragment_scope = FragmentScope(loop)
        self._sub_loop_scope = SubLoopScope(loop.lookup, loop.path)

    @cached_property
    def findings(self) -> list[Finding]:
        """Everything that the loop runs into. A check is left out while what it rests on is unknown."""
        loop = self.loop
        findings = list(parent_findings(loop))
        if not loop.knows_structure or loop.missing_keys:
            return findings
        findings.extend(library_findings(loop))
        findings.extend(self._findings_outside_states())
        if not loop.knows_states:
            return findings
        for state in loop.states.values():
            for finding in self._state_findings(state):
                self._record_local_span(state, finding)
                findings.append(finding)
        if not loop.is_complete:
            return findings
        findings.extend(no_terminal_state_findings(loop))
        findings.extend(self_evaluation_findings(loop))
        findings.extend(loop_lint_findings(loop))
        # A broken route makes states unreachable too, which is not a second mistake.
        if any(finding.severity == ERROR for finding in findings):
            return findings
        reachable = states_in_reach(loop)
        findings.extend(unreachable_state_findings(loop, reachable))
        findings.extend(silent_failure_findings(loop, reachable))
        for state, finding in bypassed_capture_findings(loop):
            self._record_local_span(state, finding)
            findings.append(finding)
        return findings

    def _findings_outside_states(self) -> Iterator[Finding]:
        loop = self.loop
        # Blocks are checked one at a time, as part of the merged state that uses them.
        left_out = [section for section in BLOCK_SECTIONS if isinstance(loop.merged.get(section), Mapping)]
        if loop.has_flow:
            left_out.append("states")
        yield from schema_findings(without_keys(loop.merged, *left_out), loop_schema(), loop.lint_switches)
        yield from loop_parameter_findings(loop)
        yield from top_level_findings(loop)
        if loop.knows_states:
            yield from unknown_target_findings(checked_entry_points(loop.merged), self._state_scope)

    def _state_findings(self, state: State) -> Iterator[Finding]:
        """The findings in one state. This runs for every state on each keystroke, so a cheap test guards each rule."""
        loop = self.loop
        facts = state.facts
        if not state.is_complete:
            yield from incomplete_state_findings(state, self._fragment_scope)
            return
        if facts.had_no_lint_with != self._lint_settings:
            yield from _check_own_lines(loop, state, self._lint_settings)
        if facts.script_problems is not None:
            yield from unquoted_value_findings(loop, state)
        if not all(target in loop.states for target in facts.targets):
            routes = [route for route in facts.routes if route.value.string != THIS_STATE]
            yield from unknown_target_findings(routes, self._state_scope)
        if facts.calls_sub_loop:
            yield from sub_loop_findings(loop, state, self._sub_loop_scope)
        if facts.is_terminal:
            yield from terminal_action_findings(loop, state)
        if loop.is_complete and (facts.capture_uses or facts.unknown_field_variables):
            yield from unknown_capture_findings(loop, state)
        if not facts.context_names <= self._declared_context.names:
            yield from misspelt_context_findings(state, self._declared_context)

    @cached_property
    def _lint_settings(self) -> LintSettings:
        return lint_settings(self.loop)

    @cached_property
    def _declared_context(self) -> DeclaredContext:
        return DeclaredContext(self.loop)

    def _record_local_span(self, state: State, finding: Finding) -> None:
        """For a state's finding that lies in another file, note the state's key or `fragment` if this file has it."""
        loop = self.loop
        if finding.span.path == loop.path:
            return
        span = state.entry.key.span
        if state.fragment is not None and finding.span.path not in loop.chain.paths:
            span = state.fragment_name.span
        if span.path == loop.path:
            self.local_spans.setdefault(finding_identity(finding), span)


def _check_own_lines(loop: Loop, state: State, settings: LintSettings) -> list[Finding]:
    """The findings that rest on one state's lines. If there are none, that is noted in the state's cached facts.

    A clean state is then skipped until it is edited. So whether a rule here finds anything must follow from
    the state, its fragment and the lint settings alone. Findings themselves are not cached, as their spans
    are good only until the next edit. Many real states have a lint and no mistake, so the two are noted apart.
    """
    facts = state.facts
    mistakes = []
    if facts.had_no_mistake_with != settings:
        mistakes = _mistakes_in_own_lines(loop, state)
    has_mistakes = any(finding.severity <= WARNING for finding in mistakes)
    findings = [*mistakes, *state_lint_findings(state, settings, has_mistakes)]
    facts.had_no_mistake_with = None if mistakes else settings
    facts.had_no_lint_with = None if findings else settings
    return findings


def _mistakes_in_own_lines(loop: Loop, state: State) -> list[Finding]:
    switches = loop.lint_switches
    return [
        *schema_findings(state.node, state_schema(), switches, path=(loop.states_section, state.name)),
        *state_key_findings(loop, state),
        *route_findings(loop, state),
        *merged_text_findings(state, switches),
        *fragment_parameter_findings(state),
    ]
